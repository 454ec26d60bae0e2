/* ttt games: lists games, by the names that show and rule take. */
#include <inttypes.h>

#include "pipeline/commands/results.h"

enum { GAME_COLUMNS = 8 };

static const Column COLUMNS[GAME_COLUMNS] = {
    {"game", TEXT_COLUMN},   {"player_x", TEXT_COLUMN}, {"player_o", TEXT_COLUMN},
    {"result", TEXT_COLUMN}, {"basis", TEXT_COLUMN},    {"verdict", TEXT_COLUMN},
    {"moves", TEXT_COLUMN},  {"place", TEXT_COLUMN},
};

typedef struct {
    Results *results;
    Dict shared_ids; /* those that several games have */
    Query game;
    Buffer place;
} GameLister;

/*
 * Whether it survives a shell, a spreadsheet and a table, and cannot be taken for a flag or a
 * place.
 */
static bool is_plain_id(Span id) {
    for (size_t i = 0; i < id.len; i++)
        if (!is_letter(id.at[i]) && !is_digit(id.at[i]) &&
            (!i || !span_has(span_of("-_./"), id.at[i])))
            return false;
    return id.len;
}

static Value player_value(const League *league, int player) {
    return player < 0 ? value_null() : value_span(dict_key(&league->players, player));
}

static void add_game(void *context, const ScopeGame *game) {
    enum { ID, LINE, SHARES_ITS_LINE };
    GameLister *lister = context;
    const Scope *scope = &lister->results->selection.whole;
    query_restart(&lister->game, VALUES(value_int(game->key)));
    if (!query_next(&lister->game))
        return;
    Span id = query_span(&lister->game, ID);
    lister->place.len = 0;
    buffer_printf(&lister->place, "%.*s:%" PRId64, SPAN_ARGS(game->source),
                  query_int(&lister->game, LINE));
    if (query_int(&lister->game, SHARES_ITS_LINE))
        buffer_printf(&lister->place, ":%.*s", SPAN_ARGS(id));
    Span place = buffer_span(&lister->place);
    const Value values[GAME_COLUMNS] = {
        value_span(is_plain_id(id) && dict_find(&lister->shared_ids, id) < 0 ? id : place),
        player_value(&scope->league, game->players[0]),
        player_value(&scope->league, game->players[1]),
        value_string(status_name(game->kind->result)),
        value_span(buffer_slice(&scope->text, game->kind->basis)),
        value_string(status_name(game->kind->verdict)),
        value_span(game->moves),
        value_span(place),
    };
    results_add(lister->results, values);
}

static bool add_rows(Results *results, const Scope *scope, void *context, Error *error) {
    GameLister *lister = context;
    (void)results;
    lister->game = query_start(scope->db, SQL_GAME_TO_LIST, NO_VALUES);
    bool ok = scope_scan(scope, SCAN_GAMES, add_game, lister, error);
    return query_end(&lister->game, error) && ok && buffer_check(&lister->place, error);
}

static bool find_shared_ids(sqlite3 *db, Dict *ids, Error *error) {
    Query query = query_start(db, SQL_SHARED_GAME_IDS, NO_VALUES);
    bool ok = true;
    while (ok && query_next(&query))
        ok = dict_add(ids, query_span(&query, 0)) >= 0 || fail_memory(error);
    return query_end(&query, error) && ok;
}

static bool print(Results *results, Error *error) {
    static const uint8_t SPARE[GAME_COLUMNS] = {NEVER_SPARE,    SPARE_IF_EMPTY, SPARE_IF_EMPTY,
                                                SPARE_IF_EMPTY, SPARE_IF_EMPTY, SPARE_IF_EMPTY,
                                                SPARE_IF_EMPTY, NEVER_SPARE};
    GameLister lister = {results, .shared_ids = DICT_OF(char)};
    ResultsTable table = {COLUMNS,
                          GAME_COLUMNS,
                          SPARE,
                          .add_rows = add_rows,
                          .context = &lister,
                          .keeps_shapes_apart = true};
    bool ok = results_keep_to_player(results, error) &&
              find_shared_ids(results->selection.whole.db, &lister.shared_ids, error) &&
              results_print(results, &table, error);
    buffer_destroy(&lister.place);
    dict_destroy(&lister.shared_ids);
    return ok;
}

static Exit run(const Arguments *arguments, Error *error) {
    return results_run(arguments, COUNTS_GAMES, print, error);
}

static const Flag FLAGS[] = {{"player", "NAME", "only this player's games", 0}, {0}};

const Command GAMES = {
    .name = "games",
    .operands = "DB",
    .summary = "list the games",
    .details = "Lists the games in the order of their logs. game is the name that ttt show and ttt "
               "rule take: the log's id if no other game has it, and otherwise SOURCE:LINE.",
    .example = "ttt games cup.db --player sloppy --where round=1",
    .least = 1,
    .most = 1,
    .groups = {FLAGS, WHERE_FLAGS, SLICING_FLAGS, FORMAT_FLAGS, COLUMN_FLAGS},
    .takes_logs = true,
    .run = run,
};
