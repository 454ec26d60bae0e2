/* The verdict of the audit, and the findings with their boards. */
#include <inttypes.h>

#include "ext/rules/board_read.h"
#include "ext/rules/move_list.h"
#include "pipeline/base/text.h"
#include "pipeline/report/html/sections.h"

enum { MOST_OF_A_KIND = 12, MOST_MARKS_DRAWN = 6000 };

static void set_count(Page *page, Node parent, const char *name, int64_t count) {
    page_set(page, parent, name, span_of(count_text(count).text));
}

static bool add_sources(Page *page, const Scope *scope, Error *error) {
    Query sources = query_start(scope->db, SQL_LIST_SOURCES, NO_VALUES);
    Node list = page_add(page, PAGE_ROOT, "sources");
    int64_t shown = 0, total = 0;
    for (; query_next(&sources); shown++) {
        Node source = page_add(page, list, "source");
        section_set_text(page, source, "name", query_span(&sources, 0));
        page_printf(page, source, "size", "%s game%s", COUNTED(query_int(&sources, 1)));
        total = query_int(&sources, 2);
    }
    section_note_cap(page, list, shown, total);
    return query_end(&sources, error);
}

static bool add_rulings(Page *page, const Scope *scope, Error *error) {
    Query rulings = query_start(scope->db, SQL_LIST_RULINGS, NO_VALUES);
    Node list = PAGE_ROOT;
    int64_t shown = 0, total = 0;
    for (; query_next(&rulings); shown++) {
        list = list ? list : page_add(page, PAGE_ROOT, "rulings");
        Node ruling = page_add(page, list, "ruling");
        section_set_text(page, ruling, "subject", query_span(&rulings, 0));
        section_set_text(page, ruling, "result", query_span(&rulings, 1));
        section_set_text(page, ruling, "reason", query_span(&rulings, 2));
        total = query_int(&rulings, 3);
    }
    section_note_cap(page, list, shown, total);
    return query_end(&rulings, error);
}

bool section_verdict(Page *page, const Scope *scope, const Summary *summary, Error *error) {
    static const char *const NAMES[STATUS_COUNT] = {"no_verdict", "x_wins",     "o_wins",
                                                    "draws",      "unfinished", "illegal"};
    Node audit = page_add(page, PAGE_ROOT, "audit");
    int64_t errors = summary_errors(summary);
    page_printf(page, audit, "games", "%s game%s", COUNTED(summary->games));
    page_printf(page, audit, "warnings", "%s warning%s", COUNTED(summary_warnings(summary)));
    if (errors)
        page_printf(page, audit, "errors", "%s error%s", COUNTED(errors));
    if (summary_settled(summary))
        set_count(page, audit, "settled", summary_settled(summary));
    if (summary->games == summary->verdicts[STATUS_NONE])
        page_add(page, audit, "nothing_to_judge");
    set_count(page, audit, "by_claim", summary->by_claim);
    set_count(page, audit, "by_forfeit", summary->by_forfeit);
    for (int status = 0; status < STATUS_COUNT; status++)
        if (status || summary->verdicts[status])
            set_count(page, audit, NAMES[status], summary->verdicts[status]);
    return add_sources(page, scope, error) && add_rulings(page, scope, error);
}

enum { SOURCE, LINE, MESSAGE, IS_SETTLED, BOARD, MOVES, PLAYER_X, PLAYER_O, PLY, RAW };

static int faulty_square(Query *finding, Code code, Shape shape) {
    MoveList list;
    move_list_read(query_span(finding, MOVES), shape, &(Options){0}, SPELLING_ACTIONS, &list);
    bool is_about_a_move =
        (int)code < FAULT_COUNT && list.count && list.count == query_int(finding, PLY);
    return is_about_a_move ? list.moves[list.count - 1].action : -1;
}

static void add_board(Page *page, Node parent, Query *finding, Code code, int *marks_left) {
    Board board;
    if (!board_read(query_span(finding, BOARD), &(Options){0}, &board, NULL) ||
        *marks_left < shape_cells(board.shape))
        return;
    Shape shape = board.shape;
    Node drawn = page_set(page, parent, "board", query_span(finding, BOARD));
    int faulty = faulty_square(finding, code, shape);
    page_printf(page, drawn, "rows", "%d", shape.rows);
    page_printf(page, drawn, "cols", "%d", shape.cols);
    if (shape.cols > 5)
        page_add(page, drawn, "large");
    for (int square = 0; square < shape_cells(shape); square++) {
        Mark mark = board.cells[square];
        if (!mark && square != faulty)
            continue;
        Node cell = page_add(page, drawn, "cell");
        page_printf(page, cell, "col", "%d", square % shape.cols);
        page_printf(page, cell, "row", "%d", square / shape.cols);
        if (mark)
            page_set(page, cell, "mark", span_of(mark == MARK_X ? "x" : "o"));
        if (square == faulty || referee_makes_line(&board, square, mark))
            page_set(page, cell, "shade", span_of(square == faulty ? "fault" : "line"));
        --*marks_left;
    }
}

static bool add_kind(Page *page, const Scope *scope, Code code, int64_t total, int *marks_left,
                     Error *error) {
    Node kind = page_add(page, PAGE_ROOT, "kind");
    page_set(page, kind, "code", span_of(code_name(code)));
    Query findings = query_start(scope->db, SQL_FINDINGS_TO_DRAW,
                                 VALUES(value_string(code_name(code)), value_int(MOST_OF_A_KIND)));
    page_set(page, kind, "severity", span_of(code_severity(code)));
    set_count(page, kind, "count", total);
    section_note_cap(page, kind, MOST_OF_A_KIND, total);
    while (query_next(&findings)) {
        Node finding = page_add(page, kind, "finding");
        section_set_text(page, finding, "file", query_span(&findings, SOURCE));
        page_printf(page, finding, "line", "%" PRId64, query_int(&findings, LINE));
        section_set_text(page, finding, "message", query_span(&findings, MESSAGE));
        section_set_text(page, finding, "player_x", query_span(&findings, PLAYER_X));
        section_set_text(page, finding, "player_o", query_span(&findings, PLAYER_O));
        if (code == CODE_UNREADABLE_ROW)
            section_set_text(page, finding, "raw", query_span(&findings, RAW));
        if (query_int(&findings, IS_SETTLED))
            page_add(page, finding, "is_settled");
        add_board(page, finding, &findings, code, marks_left);
    }
    return query_end(&findings, error);
}

bool section_findings(Page *page, const Scope *scope, const Summary *summary, Error *error) {
    int marks_left = MOST_MARKS_DRAWN;
    for (Code code = CODE_NONE + 1; code < CODE_COUNT; code++) {
        int64_t total = summary->open[code] + summary->settled[code];
        if (total && !add_kind(page, scope, code, total, &marks_left, error))
            return false;
    }
    return true;
}
