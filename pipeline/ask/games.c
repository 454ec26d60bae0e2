/* Which games are there? They go by the names that show and rule take. */
#include <inttypes.h>

#include "pipeline/ask/inquiry.h"

typedef struct {
    const Inquiry *inquiry;
    Table *table;
    Dict shared_ids; /* those that several games have */
    Query game;
    Buffer place;
} Lister;

/* Whether it survives a shell, a spreadsheet and a table, and is like no flag and no place. */
static bool is_plain_id(Span id) {
    for (size_t i = 0; i < id.len; i++)
        if (!is_letter(id.at[i]) && !is_digit(id.at[i]) &&
            (!i || !span_has(span_of("-_./"), id.at[i])))
            return false;
    return id.len;
}

enum { ID, LINE, SHARES_ITS_LINE, BOARD, CLAIMED, RULES }; /* of SQL_GAME_TO_LIST */

int64_t games_write_place(Query *game, Span source, Buffer *out) {
    int64_t line = query_int(game, LINE);
    Span id = query_span(game, ID);
    buffer_printf(out, "%.*s:%" PRId64, SPAN_ARGS(source), line);
    if (query_int(game, SHARES_ITS_LINE))
        buffer_printf(out, ":%.*s", SPAN_ARGS(id));
    return line;
}

static void add_game(void *context, const ScopeGame *game) {
    Lister *lister = context;
    query_restart(&lister->game, VALUES(value_int(game->key)));
    if (!query_next(&lister->game))
        return;
    Span id = query_span(&lister->game, ID);
    lister->place.len = 0;
    games_write_place(&lister->game, game->source, &lister->place);
    Span place = buffer_span(&lister->place);
    table_add(
        lister->table,
        (Value[]){
            value_span(is_plain_id(id) && dict_find(&lister->shared_ids, id) < 0 ? id : place),
            inquiry_name(lister->inquiry, game->players[0]),
            inquiry_name(lister->inquiry, game->players[1]),
            value_string(status_name(game->kind->result)), value_span(span_of(game->kind->basis)),
            value_string(status_name(game->kind->verdict)), value_span(game->moves),
            value_span(place), query_value(&lister->game, BOARD),
            query_value(&lister->game, CLAIMED), query_value(&lister->game, RULES)});
}

static bool add_games(Inquiry *inquiry, Table *table, void *lister, Error *error) {
    (void)table;
    return scope_scan(&inquiry->scope, SCAN_GAMES, add_game, lister, error);
}

static bool ask(Inquiry *inquiry, Table *table, Error *error) {
    sqlite3 *db = inquiry->scope.db;
    Lister lister = {
        inquiry, table, DICT_OF(char), query_start(db, SQL_GAME_TO_LIST, NO_VALUES), {0}};
    Query ids = query_start(db, SQL_SHARED_GAME_IDS, NO_VALUES);
    while (query_next(&ids))
        dict_add(&lister.shared_ids, query_span(&ids, 0));
    bool ok =
        query_end(&ids, error) && inquiry_answer(inquiry, table, 0, add_games, &lister, error);
    buffer_destroy(&lister.place);
    dict_destroy(&lister.shared_ids);
    return query_end(&lister.game, error) && ok;
}

static const Column COLUMNS[] = {
    {"game", TEXT_COLUMN, NEVER_SPARE},        {"player_x", TEXT_COLUMN, SPARE_IF_EMPTY},
    {"player_o", TEXT_COLUMN, SPARE_IF_EMPTY}, {"result", TEXT_COLUMN, SPARE_IF_EMPTY},
    {"basis", TEXT_COLUMN, SPARE_IF_EMPTY},    {"verdict", TEXT_COLUMN, SPARE_IF_EMPTY},
    {"moves", TEXT_COLUMN, SPARE_IF_EMPTY},    {"place", TEXT_COLUMN, NEVER_SPARE},
    {"board", TEXT_COLUMN, SPARE_ALWAYS},      {"claimed", TEXT_COLUMN, SPARE_ALWAYS},
    {"rules", TEXT_COLUMN, SPARE_ALWAYS},      {0},
};

const Question ASK_GAMES = {{.columns = COLUMNS}, COUNTS_GAMES, ask};
