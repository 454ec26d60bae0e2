#include "pipeline/ask/findings.h"

#include <inttypes.h>

#include "ext/rules/board_read.h"
#include "pipeline/base/text.h"
#include "pipeline/print/terminal.h"

/* The columns of SQL_FINDINGS. */
enum { SOURCE, LINE, GAME_KEY, PLY, PLAYER, CODE, SEVERITY, MESSAGE, RAW, IS_SETTLED, COUNTED_KEY };

typedef struct {
    int64_t source, id;
} FindingKey;

typedef void (*FindingVisit)(void *context, Code code, Query *finding);

static Query start_findings(sqlite3 *db, const char *where, const char *order, Values values) {
    Buffer sql = {0};
    buffer_printf(&sql, "%s%s%s", SQL_FINDINGS, where, order);
    Query findings = query_start(db, buffer_text(&sql), values);
    buffer_destroy(&sql);
    return findings;
}

static bool is_selected(Selection *selection, Code code, Query *finding) {
    if (!selection->is_narrowed)
        return true;
    if (code == CODE_DOUBTFUL_READING) /* it is about all the games of its log */
        return filter_fits_source(&selection->filter, query_span(finding, SOURCE));
    return selection_has_game(selection, query_int(finding, COUNTED_KEY),
                              query_span(finding, SOURCE));
}

static void visit_rows(Inquiry *inquiry, Query *findings, FindingVisit visit, void *context) {
    while (query_next(findings)) {
        Code code = code_of_name(query_span(findings, CODE));
        if (is_selected(&inquiry->selection, code, findings))
            visit(context, code, findings);
    }
}

static void count_finding(void *context, Code code, Query *finding) {
    Summary *summary = context;
    ++(query_int(finding, IS_SETTLED) ? summary->settled : summary->open)[code];
}

bool findings_count(Inquiry *inquiry, Summary *summary, Error *error) {
    Query findings = start_findings(inquiry->scope.db, "", "", NO_VALUES);
    visit_rows(inquiry, &findings, count_finding, summary);
    return query_end(&findings, error);
}

static void print_line(Code code, Query *finding, Buffer *line) {
    bool settled = query_int(finding, IS_SETTLED);
    Colour colour = settled ? COLOUR_DIM : code < CODE_FIRST_WARNING ? COLOUR_RED : COLOUR_YELLOW;
    const char *plain = terminal_colour(COLOUR_PLAIN);
    line->len = 0;
    buffer_add_text(line, terminal_colour(COLOUR_BOLD));
    text_add_printable(line, query_span(finding, SOURCE));
    buffer_printf(line, ":%" PRId64 ":%s %s%s:%s ", query_int(finding, LINE), plain,
                  terminal_colour(colour), code_severity(code), plain);
    text_add_printable(line, query_span(finding, MESSAGE));
    buffer_printf(line, "%s %s[%s]%s\n", settled ? " (settled by a ruling)" : "",
                  terminal_colour(COLOUR_DIM), query_string(finding, CODE), plain);
    fputs(buffer_text(line), stdout);
}

typedef struct {
    Listing *listing;
    Query game;
    Buffer text;
} Lister;

enum { BOARD, MOVES, PLAYER_X, PLAYER_O };

static Picture picture_of(Query *game, Code code, int64_t ply) {
    Picture picture = {.square = -1, .best = -1};
    MoveList list;
    if (!board_read(query_span(game, BOARD), &(Options){0}, &picture.board, NULL))
        return (Picture){0};
    move_list_read(query_span(game, MOVES), picture.board.shape, &(Options){0}, SPELLING_ACTIONS,
                   &list);
    if ((int)code < FAULT_COUNT && list.count && list.count == ply)
        picture.square = list.moves[list.count - 1].action;
    return picture;
}

/* Why a row is unreadable may quote a field that slipped into the wrong column. */
static void add_card(Lister *lister, Table *table, Code code, Query *finding) {
    Query *game = &lister->game;
    query_restart(game, VALUES(value_int(query_int(finding, GAME_KEY))));
    bool has_game = query_next(game), is_settled = query_int(finding, IS_SETTLED);
    Picture picture = has_game ? picture_of(game, code, query_int(finding, PLY)) : (Picture){0};
    lister->text.len = 0;
    buffer_printf(&lister->text, "%s:%" PRId64, query_string(finding, SOURCE),
                  query_int(finding, LINE));
    table_add_picture(table, &picture);
    table_add(table, (Value[]){query_value(finding, GAME_KEY),
                               code == CODE_UNREADABLE_ROW
                                   ? value_string("this row cannot be read; ttt check says why")
                                   : query_value(finding, MESSAGE),
                               query_value(finding, CODE), value_span(buffer_span(&lister->text)),
                               has_game ? query_value(game, PLAYER_X) : value_null(),
                               has_game ? query_value(game, PLAYER_O) : value_null(),
                               value_string(is_settled ? "settled by a ruling" : NULL)});
}

static Table *table_for(const Listing *listing, Code code, bool is_settled) {
    return code < CODE_FIRST_WARNING && !is_settled ? listing->errors : listing->others;
}

static void list_finding(void *context, Code code, Query *finding) {
    Lister *lister = context;
    Listing *listing = lister->listing;
    bool is_settled = query_int(finding, IS_SETTLED);
    Table *table = table_for(listing, code, is_settled);
    Value values[IS_SETTLED];
    count_finding(&listing->summary, code, finding);
    if (listing->causes && causes_explain(listing->causes, query_int(finding, GAME_KEY), code)) {
        listing->folded[code]++;
        return;
    }
    int64_t count = ++listing->unexplained[is_settled][code];
    if ((listing->most_of_a_kind && count > listing->most_of_a_kind) ||
        (code == CODE_REJECTED_ATTEMPT && !listing->lists_attempts))
        return;
    if (table->format == FORMAT_TABLE) {
        print_line(code, finding, &lister->text);
        table->rows++;
    } else if (table->format != FORMAT_HTML) {
        for (int i = 0; i < COUNT_OF(values); i++)
            values[i] = query_value(finding, i);
        table_add(table, values);
    } else if (code != CODE_DOUBTFUL_READING) {
        add_card(lister, table, code, finding);
    }
}

static void remark_on_cards(const Listing *listing) {
    for (Code code = CODE_NONE + 1; code < CODE_COUNT; code++)
        for (int is_settled = 0; is_settled < 2; is_settled++) {
            int64_t count = listing->unexplained[is_settled][code];
            Table *table = table_for(listing, code, is_settled);
            if (!is_settled && listing->folded[code])
                table_remark(table,
                             "Left out: %s %s, which the likely bugs explain. --all lists them.",
                             count_text(listing->folded[code]).text, code_name(code));
            if (code == CODE_REJECTED_ATTEMPT && !listing->lists_attempts && count)
                table_remark(
                    table,
                    "%s refused attempt%s%s: Accuracy has each player's, and --all lists them.",
                    COUNTED(count), is_settled ? " in games with a ruling" : "");
            else if (listing->most_of_a_kind && count > listing->most_of_a_kind &&
                     code != CODE_DOUBTFUL_READING)
                table_remark(table, "Left out: %s of %s %s. --all lists them.",
                             count_text(count - listing->most_of_a_kind).text,
                             count_text(count).text, code_name(code));
        }
}

bool findings_list(Inquiry *inquiry, Listing *listing, Error *error) {
    const Buffer *keys = inquiry->findings;
    sqlite3 *db = inquiry->scope.db;
    bool is_page = listing->errors->format == FORMAT_HTML;
    Lister lister = {listing,
                     .game = is_page ? query_start(db, SQL_GAME_TO_DRAW, NO_VALUES) : (Query){0}};
    Query findings = start_findings(
        db, keys ? SQL_FINDING_BY_KEY : SQL_FINDINGS_TO_LIST, is_page ? "" : SQL_FINDINGS_IN_ORDER,
        VALUES(value_string(listing->codes), value_string(listing->source),
               inquiry_name(inquiry, inquiry->scope.player)));
    if (!keys)
        visit_rows(inquiry, &findings, list_finding, &lister);
    for (int i = 0; keys && i < BUFFER_COUNT(*keys, FindingKey); i++) {
        FindingKey key = BUFFER_ITEMS(*keys, FindingKey)[i];
        query_restart(&findings, VALUES(value_int(key.source), value_int(key.id)));
        visit_rows(inquiry, &findings, list_finding, &lister);
    }
    if (is_page)
        remark_on_cards(listing);
    buffer_destroy(&lister.text);
    bool ok = query_end(&lister.game, error);
    return query_end(&findings, error) && ok;
}

bool findings_print_subject(sqlite3 *db, Span source, int64_t game_key, int64_t finding_key,
                            Error *error) {
    Query findings =
        start_findings(db, SQL_FINDINGS_OF_SUBJECT, "",
                       VALUES(value_span(source), value_key(game_key), value_key(finding_key)));
    Buffer line = {0};
    while (query_next(&findings)) {
        if (!line.len)
            terminal_say(stdout, game_key ? "\n" : "This row made no game. It reads:\n  %.*s\n\n",
                         SPAN_ARGS(query_span(&findings, RAW)));
        print_line(code_of_name(query_span(&findings, CODE)), &findings, &line);
    }
    buffer_destroy(&line);
    return query_end(&findings, error);
}

bool findings_write_doubts(Inquiry *inquiry, bool with_causes, Buffer *out, Error *error) {
    enum { MOST_SHOWN = 5 };
    Query doubts = query_start(inquiry->scope.db, SQL_DOUBTFUL_READINGS, NO_VALUES);
    int64_t count = 0;
    while (query_next(&doubts)) {
        if (!filter_fits_source(&inquiry->selection.filter, query_span(&doubts, 0)) ||
            count++ >= MOST_SHOWN)
            continue;
        text_add_printable(out, query_span(&doubts, 0));
        buffer_add_text(out,
                        with_causes ? ": warning: " : ": ttt check says why, and what to try.\n");
        if (with_causes) {
            text_add_printable(out, query_span(&doubts, 1));
            buffer_printf(out, " [%s]\n", code_name(CODE_DOUBTFUL_READING));
        }
    }
    if (count > MOST_SHOWN)
        buffer_printf(out, "%s more log%s may have been misread; ttt check lists them first.\n",
                      COUNTED(count - MOST_SHOWN));
    return query_end(&doubts, error);
}

/* A finding concerns the player at fault, or both players if nobody is. */
bool findings_share_out(Inquiry *inquiry, Buffer *by_player, Error *error) {
    enum { SOURCE_ID, ID, AT_FAULT, X, O };
    const League *league = &inquiry->scope.league;
    Query findings = query_start(inquiry->scope.db, SQL_FINDINGS_WITH_PLAYERS, NO_VALUES);
    while (query_next(&findings)) {
        FindingKey key = {query_int(&findings, SOURCE_ID), query_int(&findings, ID)};
        int players[2] = {league_player(league, query_int(&findings, X)),
                          league_player(league, query_int(&findings, O))};
        if (query_string(&findings, AT_FAULT))
            players[0] = players[1] = dict_find(&league->players, query_span(&findings, AT_FAULT));
        for (int side = 0; side < 2; side++)
            if (players[side] >= 0 && (!side || players[0] != players[1]))
                buffer_add(&by_player[players[side]], &key, sizeof key);
    }
    return query_end(&findings, error);
}

const TableForm FINDINGS_FORM = {.columns = (const Column[]){{"source", TEXT_COLUMN, NEVER_SPARE},
                                                             {"line", 0, NEVER_SPARE},
                                                             {"game_key", 0, NEVER_SPARE},
                                                             {"ply", 0, NEVER_SPARE},
                                                             {"player", TEXT_COLUMN, NEVER_SPARE},
                                                             {"code", TEXT_COLUMN, NEVER_SPARE},
                                                             {"severity", TEXT_COLUMN, NEVER_SPARE},
                                                             {"message", TEXT_COLUMN, NEVER_SPARE},
                                                             {"raw", TEXT_COLUMN, NEVER_SPARE},
                                                             {0}}};

static const Column CARD_COLUMNS[] = {
    {"game_key", 0, NEVER_SPARE},           {"message", TEXT_COLUMN, NEVER_SPARE},
    {"code", TEXT_COLUMN, NEVER_SPARE},     {"place", TEXT_COLUMN, NEVER_SPARE},
    {"player_x", TEXT_COLUMN, NEVER_SPARE}, {"player_o", TEXT_COLUMN, NEVER_SPARE},
    {"settled", TEXT_COLUMN, NEVER_SPARE},  {0},
};

static const PageColumn CARD[] = {
    {"message", "", "message", 0},
    {"code", "", "code", 0},
    {"place", "", "detail", 0},
    {"player_x", "X: ", "detail", 0},
    {"player_o", "O: ", "detail", 0},
    {"settled", "", "detail key", 0},
    {0},
};

const TableForm ERRORS_FORM = {CARD_COLUMNS, .id = "findings", .title = "Games to settle",
                               .page = CARD, .layout = LAYOUT_CARDS};
const TableForm WARNINGS_FORM = {CARD_COLUMNS, .id = "warnings",
                                 .title = "Warnings, and what is settled", .page = CARD,
                                 .layout = LAYOUT_CARDS};
