#include "pipeline/ask/scope.h"

#include "pipeline/ask/game_cursor.h"
#include "pipeline/store/aliases.h"

/* Games this close are read in one sweep, which is quicker than seeking each. */
enum { WIDEST_GAP = 8 };

static GameKind kind_of_row(Scope *scope, Query *row) {
    enum { SOURCE = 2, FIRST, RULES, VERDICT, RESULT, BASIS, LAST_MOVE_IS_BAD, DUPLICATE, GAMES };
    Span basis = query_span(row, BASIS);
    GameKind kind = {.source = buffer_keep(&scope->text, query_span(row, SOURCE)),
                     .first = (Mark)status_of_name(query_string(row, FIRST)),
                     .verdict = status_of_name(query_string(row, VERDICT)),
                     .result = status_of_name(query_string(row, RESULT)),
                     .by_claim = span_is(basis, "claim"),
                     .by_forfeit = span_is(basis, "forfeit"),
                     .by_ruling = span_is(basis, "ruling"),
                     .is_disputed = span_is(basis, "conflict"),
                     .is_other_account = span_is(basis, "other_account"),
                     .last_move_is_bad = query_int(row, LAST_MOVE_IS_BAD),
                     .is_duplicate = query_int(row, DUPLICATE),
                     .games = query_int(row, GAMES)};
    kind.basis = buffer_keep(&scope->text, basis);
    options_read(query_span(row, RULES), &kind.options, NULL);
    options_shape(&kind.options, &kind.options.shape, NULL);
    Shape shape = kind.options.shape;
    kind.shape.at = (uint32_t)scope->text.len;
    if (kind.verdict)
        buffer_printf(&scope->text, "%dx%d:%d", shape.rows, shape.cols, shape.k);
    kind.shape.len = (uint32_t)scope->text.len - kind.shape.at;
    return kind;
}

static bool read_kinds(Scope *scope, Error *error) {
    Query query = query_start(scope->db, SQL_SCOPE_KINDS, NO_VALUES);
    Shape first = {0};
    while (query_next(&query) && query_int(&query, 0) > 0) {
        if (!scope->kinds.len &&
            !buffer_push(&scope->kinds, ((size_t)query_int(&query, 1) + 1) * sizeof(GameKind)))
            break;
        GameKind kind = kind_of_row(scope, &query);
        BUFFER_ITEMS(scope->kinds, GameKind)[query_int(&query, 0)] = kind;
        first = first.k ? first : kind.options.shape;
        scope->has_many_shapes |= !shape_equal(first, kind.options.shape);
    }
    return query_end(&query, error) && buffer_check(&scope->kinds, error) &&
           buffer_check(&scope->text, error);
}

static bool read_bad_moves(Scope *scope, Error *error) {
    Query query = query_start(scope->db, SQL_BAD_MOVES, NO_VALUES);
    while (query_next(&query)) {
        BadMove move = {query_int(&query, 0),
                        query_int(&query, 1),
                        dict_find(&scope->league.players, query_span(&query, 2)),
                        (int)query_int(&query, 3),
                        query_int(&query, 4),
                        (Mark)status_of_name(query_string(&query, 5))};
        buffer_add(&scope->bad_moves, &move, sizeof move);
    }
    return query_end(&query, error) && buffer_check(&scope->bad_moves, error);
}

bool scope_init(Scope *scope, sqlite3 *db, const Filter *filter, bool with_bad_moves,
                Error *error) {
    *scope = (Scope){.db = db, .filter = filter, .player = EVERY_PLAYER};
    return league_init(&scope->league, db, error) && read_kinds(scope, error) &&
           (!with_bad_moves || read_bad_moves(scope, error));
}

void scope_destroy(Scope *scope) {
    league_destroy(&scope->league);
    buffer_destroy(&scope->kinds);
    buffer_destroy(&scope->text);
    buffer_destroy(&scope->bad_moves);
}

static void tally_game(void *league, const ScopeGame *game) {
    Meeting meeting = {{game->players[0], game->players[1]}, .first = game->kind->first};
    meeting_add_game(&meeting, game->kind->result, game->kind->by_forfeit);
    league_add(league, &meeting);
}

bool scope_tally(Scope *scope, Error *error) {
    League *league = &scope->league;
    if (!(scope->games ? scope_scan(scope, SCAN_GAMES, tally_game, league, error)
                       : league_add_all(league, scope->db, error)))
        return false;
    league_fold(league);
    return buffer_check(&league->meetings, error);
}

int64_t scope_game_count(const Scope *scope) {
    if (scope->games)
        return BUFFER_COUNT(*scope->games, Pick);
    int64_t games = 0;
    for (int i = 0; i < BUFFER_COUNT(scope->kinds, GameKind); i++)
        if (!BUFFER_ITEMS(scope->kinds, GameKind)[i].is_other_account)
            games += BUFFER_ITEMS(scope->kinds, GameKind)[i].games;
    return games;
}

bool scope_has_game(const Scope *scope, int64_t key, Span source) {
    int count = 0;
    if (!key)
        return filter_fits_all_of_source(scope->filter, source);
    return !scope->games ||
           game_cursor_take(&(GameCursor){scope->games, sizeof(Pick), 0}, key, &count);
}

bool scope_find_player(const Scope *scope, const char *name, int *player, Error *error) {
    Buffer resolved = {0};
    bool ok = aliases_resolve(scope->db, name, &resolved, error);
    *player = ok ? dict_find(&scope->league.players, buffer_span(&resolved)) : -1;
    buffer_destroy(&resolved);
    return ok;
}

typedef struct {
    const Scope *scope;
    GameVisit visit;
    void *context;
    GameCursor picks, bad_moves;
    bool picks_are_turns;
} ScopeScan;

static void scan_game(sqlite3_context *context, int argc, sqlite3_value **argv) {
    enum { KEY, KIND, X, O, MOVES, EXTRA };
    ScopeScan *scan = sqlite3_user_data(context);
    const Scope *scope = scan->scope;
    ScopeGame game = {.key = sqlite3_value_int64(argv[KEY])};
    int64_t kind = sqlite3_value_int64(argv[KIND]);
    if (scan->picks.list) {
        int count = 0;
        const Pick *picks = game_cursor_take(&scan->picks, game.key, &count);
        if (!picks)
            return;
        game.picks = scan->picks_are_turns ? picks : NULL;
        game.pick_count = scan->picks_are_turns ? count : 0;
    }
    game.players[0] = league_player(&scope->league, sqlite3_value_int64(argv[X]));
    game.players[1] = league_player(&scope->league, sqlite3_value_int64(argv[O]));
    if (kind <= 0 || kind >= BUFFER_COUNT(scope->kinds, GameKind) ||
        (scope->player != EVERY_PLAYER && game.players[0] != scope->player &&
         game.players[1] != scope->player))
        return;
    game.kind = &BUFFER_ITEMS(scope->kinds, GameKind)[kind];
    if (game.kind->is_other_account)
        return;
    game.source = buffer_slice(&scope->text, game.kind->source);
    game.shape = buffer_slice(&scope->text, game.kind->shape);
    game.moves = sql_argument(context, argv[MOVES]);
    if (argc > EXTRA)
        game.extra = sql_argument(context, argv[EXTRA]);
    if (scope->bad_moves.len)
        game.bad_moves = game_cursor_take(&scan->bad_moves, game.key, &game.bad_move_count);
    scan->visit(scan->context, &game);
}

static bool scan_picks(Query *query, const Buffer *list, Error *error) {
    const Pick *picks = BUFFER_ITEMS(*list, Pick);
    int count = BUFFER_COUNT(*list, Pick);
    for (int first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && picks[last + 1].game_key - picks[last].game_key <= WIDEST_GAP)
            last++;
        if (!query_run(query,
                       VALUES(value_int(picks[first].game_key), value_int(picks[last].game_key)),
                       error))
            return false;
    }
    return true;
}

bool scope_scan(const Scope *scope, ScanMode mode, GameVisit visit, void *context, Error *error) {
    bool by_turns = mode & SCAN_TURNS && scope->turns;
    const Buffer *picks = by_turns ? scope->turns : scope->games;
    ScopeScan scan = {
        scope,   visit, context, {picks, sizeof(Pick), 0}, {&scope->bad_moves, sizeof(BadMove), 0},
        by_turns};
    if (!sql_define(scope->db, "ttt_visit", scan_game, &scan, error))
        return false;
    Query query = query_start(
        scope->db, mode & SCAN_EXTRAS ? SQL_SCOPE_SCAN_EXTRAS : SQL_SCOPE_SCAN, NO_VALUES);
    bool ok = picks ? scan_picks(&query, picks, error)
                    : query_run(&query, VALUES(value_int(0), value_int(INT64_MAX)), error);
    return query_end(&query, error) && ok;
}
