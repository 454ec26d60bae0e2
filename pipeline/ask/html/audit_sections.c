/* The verdict of the audit, and the findings with their boards. */
#include <inttypes.h>

#include "ext/rules/board_read.h"
#include "ext/rules/move_list.h"
#include "pipeline/ask/checked.h"
#include "pipeline/ask/html/parts.h"
#include "pipeline/ask/html/sections.h"
#include "pipeline/base/text.h"

enum { MOST_OF_A_KIND = 12, MOST_MARKS_DRAWN = 6000 };

typedef struct {
    Page *page;
    const Scope *scope;
    Node section;
    int64_t total, clean_shown, faulty_shown;
} LogList;

/* Clean logs have a cap of their own, so that they never crowd out a faulty one. */
static void add_log(void *context, const LogAudit *log) {
    LogList *list = context;
    Page *page = list->page;
    int64_t *shown = log->errors || log->conflicts ? &list->faulty_shown : &list->clean_shown;
    if (!filter_fits_source(list->scope->filter, log->name))
        return;
    list->total++;
    if (*shown == MOST_ROWS)
        return;
    ++*shown;
    Node row = page_add(page, list->section, "log");
    part_text(page, row, "name", log->name);
    part_text(page, row, "event", log->event);
    page_set(page, row, "checked", log->checked);
    part_count(page, row, "games", log->games);
    part_count(page, row, "errors", log->errors);
    part_count(page, row, "conflicts", log->conflicts);
    page_flag(page, row, "has_errors", log->errors);
    page_flag(page, row, "has_conflicts", log->conflicts);
}

static bool add_logs(Page *page, const Scope *scope, Error *error) {
    LogList list = {page, scope, .section = page_add(page, PAGE_ROOT, "logs")};
    bool ok = checked_each_log(scope->db, add_log, &list, error);
    part_cap(page, list.section, list.clean_shown + list.faulty_shown, list.total);
    page_flag(page, list.section, "is_narrowed", scope->games);
    return ok && filter_check(scope->filter, error);
}

static bool add_rulings(Page *page, const Scope *scope, Error *error) {
    Query rulings = query_start(scope->db, SQL_LIST_RULINGS, NO_VALUES);
    Node list = PAGE_ROOT;
    int64_t shown = 0, total = 0;
    for (; query_next(&rulings); shown++) {
        list = list ? list : page_add(page, PAGE_ROOT, "rulings");
        Node ruling = page_add(page, list, "ruling");
        part_text(page, ruling, "subject", query_span(&rulings, 0));
        part_text(page, ruling, "result", query_span(&rulings, 1));
        part_text(page, ruling, "reason", query_span(&rulings, 2));
        total = query_int(&rulings, 3);
    }
    part_cap(page, list, shown, total);
    return query_end(&rulings, error);
}

bool section_logs_and_rulings(Page *page, const Scope *scope, Error *error) {
    return add_logs(page, scope, error) && add_rulings(page, scope, error);
}

static void add_remark(Page *page, Node audit, int64_t count, const char *one, const char *many) {
    if (count)
        page_printf(page, audit, "remark", "%s %s", count_text(count).text,
                    count == 1 ? one : many);
}

void section_verdict(Page *page, const Summary *summary) {
    static const char *const LABELS[STATUS_COUNT] = {
        "no moves or board", "won by X", "won by O", "drawn", "unfinished", "illegal"};
    Node audit = page_add(page, PAGE_ROOT, "audit");
    int64_t errors = summary_errors(summary);
    page_printf(page, audit, "games", "%s game%s", COUNTED(summary->games));
    if (errors)
        page_printf(page, audit, "errors", "%s error%s", COUNTED(errors));
    page_flag(page, audit, "nothing_to_judge", summary->games == summary->verdicts[STATUS_NONE]);
    add_remark(page, audit, summary_warnings(summary), "warning", "warnings");
    add_remark(page, audit, summary_settled(summary), "finding is settled by a ruling",
               "findings are settled by rulings");
    add_remark(page, audit, summary->by_forfeit, "forfeit", "forfeits");
    add_remark(page, audit, summary->by_claim,
               "result is taken as logged, with no finished game to check",
               "results are taken as logged, with no finished game to check");
    for (int i = 1; i <= STATUS_COUNT; i++)
        if (summary->verdicts[i % STATUS_COUNT])
            part_count(page, page_set(page, audit, "tally", span_of(LABELS[i % STATUS_COUNT])),
                       "count", summary->verdicts[i % STATUS_COUNT]);
}

enum { BOARD, MOVES, PLAYER_X, PLAYER_O };

typedef struct {
    Page *page;
    Node kinds[CODE_COUNT];
    int shown[CODE_COUNT], marks_left;
    Query game;
} Findings;

static int faulty_square(Query *game, Code code, int64_t ply, Shape shape) {
    MoveList list;
    move_list_read(query_span(game, MOVES), shape, &(Options){0}, SPELLING_ACTIONS, &list);
    bool is_about_a_move = (int)code < FAULT_COUNT && list.count && list.count == ply;
    return is_about_a_move ? list.moves[list.count - 1].action : -1;
}

static void add_board(Findings *findings, Node parent, Code code, int64_t ply) {
    Page *page = findings->page;
    Board board;
    if (!board_read(query_span(&findings->game, BOARD), &(Options){0}, &board, NULL) ||
        findings->marks_left < shape_cells(board.shape))
        return;
    Shape shape = board.shape;
    Node drawn = page_set(page, parent, "board", query_span(&findings->game, BOARD));
    int faulty = faulty_square(&findings->game, code, ply, shape);
    part_shape(page, drawn, shape);
    page_flag(page, drawn, "large", shape.cols > 5);
    for (int square = 0; square < shape_cells(shape); square++) {
        Mark mark = board.cells[square];
        if (!mark && square != faulty)
            continue;
        part_cell(page, drawn, shape, square, mark,
                  square == faulty                           ? "fault"
                  : referee_makes_line(&board, square, mark) ? "line"
                                                             : NULL);
        findings->marks_left--;
    }
}

static void add_finding(void *context, Code code, Query *row) {
    Findings *findings = context;
    Page *page = findings->page;
    if (!findings->kinds[code] || findings->shown[code] == MOST_OF_A_KIND)
        return;
    findings->shown[code]++;
    Node finding = page_add(page, findings->kinds[code], "finding");
    part_text(page, finding, "file", query_span(row, FINDING_SOURCE));
    page_printf(page, finding, "line", "%" PRId64, query_int(row, FINDING_LINE));
    part_text(page, finding, "message", query_span(row, FINDING_MESSAGE));
    if (code == CODE_UNREADABLE_ROW)
        part_text(page, finding, "raw", query_span(row, FINDING_RAW));
    page_flag(page, finding, "is_settled", query_int(row, FINDING_IS_SETTLED));
    query_restart(&findings->game, VALUES(value_int(query_int(row, FINDING_GAME_KEY))));
    if (!query_next(&findings->game))
        return;
    page_printf(page, finding, "game_key", "%" PRId64, query_int(row, FINDING_GAME_KEY));
    part_text(page, finding, "player_x", query_span(&findings->game, PLAYER_X));
    part_text(page, finding, "player_o", query_span(&findings->game, PLAYER_O));
    add_board(findings, finding, code, query_int(row, FINDING_PLY));
}

/* Doubts about a reading stand at the top of the page, and not here. */
bool section_findings(Page *page, const Scope *scope, const Summary *summary, Error *error) {
    Findings findings = {page, .marks_left = MOST_MARKS_DRAWN};
    for (Code code = CODE_NONE + 1; code < CODE_COUNT; code++) {
        int64_t total = summary->open[code] + summary->settled[code];
        if (!total || code == CODE_DOUBTFUL_READING)
            continue;
        Node kind = findings.kinds[code] = page_add(page, PAGE_ROOT, "kind");
        page_set(page, kind, "code", span_of(code_name(code)));
        page_set(page, kind, "severity", span_of(code_severity(code)));
        part_count(page, kind, "count", total);
        part_cap(page, kind, MOST_OF_A_KIND, total);
    }
    findings.game = query_start(scope->db, SQL_GAME_TO_DRAW, NO_VALUES);
    bool ok = scope_scan_findings(scope, add_finding, &findings, error);
    return query_end(&findings.game, error) && ok;
}
