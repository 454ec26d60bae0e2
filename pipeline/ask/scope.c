#include "pipeline/ask/scope.h"

#include <stdio.h>

#include "pipeline/base/hash.h"

enum { MOST_EXTRAS_HELD = 16 << 20 }; /* bytes */

static GameKind kind_of_row(Scope *scope, Query *row) {
    enum { SOURCE = 2, FIRST, RULES, VERDICT, CLAIMED, RESULT, BASIS, LAST_IS_BAD, TWICE, GAMES };
    GameKind kind = {.source = buffer_keep(&scope->text, query_span(row, SOURCE)),
                     .first = (Mark)status_of_name(query_string(row, FIRST)),
                     .verdict = status_of_name(query_string(row, VERDICT)),
                     .claimed = status_of_name(query_string(row, CLAIMED)),
                     .result = status_of_name(query_string(row, RESULT)),
                     .by_forfeit = span_is(query_span(row, BASIS), "forfeit"),
                     .is_other_account = span_is(query_span(row, BASIS), "other_account"),
                     .last_move_is_bad = query_int(row, LAST_IS_BAD),
                     .is_duplicate = query_int(row, TWICE),
                     .games = query_int(row, GAMES)};
    Shape *shape = &kind.options.shape;
    options_read(query_span(row, RULES), &kind.options, NULL);
    options_shape(&kind.options, shape, NULL);
    snprintf(kind.basis, sizeof kind.basis, "%.*s", SPAN_ARGS(query_span(row, BASIS)));
    if (kind.verdict)
        snprintf(kind.shape, sizeof kind.shape, "%dx%d:%d", shape->rows, shape->cols, shape->k);
    return kind;
}

static bool read_kinds(Scope *scope, Error *error) {
    Query query = query_start(scope->db, SQL_SCOPE_KINDS, NO_VALUES);
    Shape first = {0};
    while (query_next(&query) && query_int(&query, 0) > 0) {
        if (!scope->kinds.len)
            buffer_push(&scope->kinds, ((size_t)query_int(&query, 1) + 1) * sizeof(GameKind));
        GameKind kind = kind_of_row(scope, &query);
        BUFFER_ITEMS(scope->kinds, GameKind)[query_int(&query, 0)] = kind;
        first = first.k ? first : kind.options.shape;
        scope->has_many_shapes |= !shape_equal(first, kind.options.shape);
    }
    return query_end(&query, error);
}

static bool read_bad_moves(Scope *scope, Error *error) {
    Query query = query_start(scope->db, SQL_BAD_MOVES, NO_VALUES);
    while (query_next(&query)) {
        BadMove move = {query_int(&query, 0),
                        dict_find(&scope->league.players, query_span(&query, 1)),
                        (int)query_int(&query, 2), query_int(&query, 3),
                        (Mark)status_of_name(query_string(&query, 4))};
        buffer_add(&scope->bad_moves, &move, sizeof move);
    }
    return query_end(&query, error);
}

bool scope_init(Scope *scope, sqlite3 *db, bool with_bad_moves, Error *error) {
    *scope = (Scope){.db = db, .player = EVERY_PLAYER};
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
    Scope everyone = *scope;
    everyone.player = EVERY_PLAYER;
    league->meetings = (Buffer){0};
    league->folded = 0;
    bool ok = scope->games ? scope_scan(&everyone, SCAN_GAMES, tally_game, league, error)
                           : league_add_all(league, scope->db, error);
    league_fold(league);
    return ok;
}

int64_t scope_game_count(const Scope *scope) {
    int64_t games = 0;
    for (int i = 0; !scope->games && i < BUFFER_COUNT(scope->kinds, GameKind); i++)
        if (!BUFFER_ITEMS(scope->kinds, GameKind)[i].is_other_account)
            games += BUFFER_ITEMS(scope->kinds, GameKind)[i].games;
    return scope->games ? scope->games->count : games;
}

static int64_t key_at(const Buffer *list, size_t at) {
    int64_t key = INT64_MAX;
    if (at < list->len)
        memcpy(&key, list->data + at, sizeof key);
    return key;
}

/* Looks on from the byte `*at`, and moves that past the items that it finds. */
static const void *take_keyed(const Buffer *list, size_t size, int64_t key, size_t *at,
                              int *count) {
    if (key_at(list, *at) < key)
        for (size_t end = list->len; *at < end;) {
            size_t middle = *at + (end - *at) / size / 2 * size;
            if (key_at(list, middle) < key)
                *at = middle + size;
            else
                end = middle;
        }
    size_t first = *at;
    for (*count = 0; *at < list->len && key_at(list, *at) == key; ++*count)
        *at += size;
    return *count ? list->data + first : NULL;
}

const void *keyed_find(const Buffer *list, size_t item_size, int64_t key, int *count) {
    return take_keyed(list, item_size, key, &(size_t){0}, count);
}

/* What stands before a picked game's moves, and then the bits of its turns. */
typedef struct {
    int64_t key;
    int32_t kind, players[2];
    uint16_t moves_size, turns_size;
} Pick;

static size_t read_pick(const Picks *picks, size_t at, Pick *pick) {
    memcpy(pick, picks->bytes.data + at, sizeof *pick);
    return sizeof *pick + pick->moves_size + pick->turns_size;
}

/* Returns the bits of its turns. */
static char *add_pick(Picks *picks, const Scope *scope, const ScopeGame *game, int turns) {
    if (!picks->count || key_at(&picks->bytes, picks->last) != game->key) {
        Pick pick = {game->key,
                     (int32_t)(game->kind - BUFFER_ITEMS(scope->kinds, GameKind)),
                     {game->players[0], game->players[1]},
                     (uint16_t)game->moves.len,
                     (uint16_t)((turns + 7) / 8)};
        picks->last = picks->bytes.len;
        picks->count++;
        buffer_add(&picks->bytes, &pick, sizeof pick);
        buffer_add(&picks->bytes, game->moves.at, pick.moves_size);
        if (turns)
            buffer_push(&picks->bytes, pick.turns_size);
        buffer_prefetch(&picks->bytes);
    }
    return picks->bytes.data + picks->bytes.len - (turns + 7) / 8;
}

void picks_add_game(Picks *picks, const Scope *scope, const ScopeGame *game) {
    add_pick(picks, scope, game, 0);
}

void picks_add_turn(Picks *picks, const Scope *scope, const ScopeGame *game, int turn, int turns) {
    ((uint8_t *)add_pick(picks, scope, game, turns))[turn / 8] |= (uint8_t)(1U << turn % 8);
}

void picks_drop(Picks *picks, const char *is_dropped) {
    size_t kept = 0;
    for (size_t at = 0, size = 0; at < picks->bytes.len; at += size, is_dropped++) {
        size = read_pick(picks, at, &(Pick){0});
        memmove(picks->bytes.data + kept, picks->bytes.data + at, size);
        kept += *is_dropped ? 0 : size;
        picks->count -= *is_dropped;
    }
    picks->bytes.len = kept;
}

typedef struct {
    const Scope *scope;
    GameVisit visit;
    void *context;
    ScopeGame game;
    size_t next_bad_move;
    Dict extras; /* from the key of each that games share, to a Slice of `text` */
    Buffer text;
    Query shared_extra;
} ScopeScan;

/* Fills in what follows from the game's key, kind and players. Returns whether to visit it. */
static inline bool complete(ScopeScan *scan, int64_t kind) {
    const Scope *scope = scan->scope;
    ScopeGame *game = &scan->game;
    if (kind <= 0 || kind >= BUFFER_COUNT(scope->kinds, GameKind) ||
        !(scope_has_player(scope, game->players[0]) || scope_has_player(scope, game->players[1])))
        return false;
    game->kind = &BUFFER_ITEMS(scope->kinds, GameKind)[kind];
    game->source = buffer_slice(&scope->text, game->kind->source);
    if (scope->bad_moves.len)
        game->bad_moves = take_keyed(&scope->bad_moves, sizeof(BadMove), game->key,
                                     &scan->next_bad_move, &game->bad_move_count);
    return !game->kind->is_other_account;
}

static Span text_of(sqlite3_value *value) {
    const char *text = (const char *)sqlite3_value_text(value);
    return (Span){text, (size_t)sqlite3_value_bytes(value)};
}

/*
 * A game has its `extra`, or the key of one. To look that up for each would double a scan's time.
 */
static Span extra_of(ScopeScan *scan, sqlite3_value *stored) {
    if (sqlite3_value_type(stored) != SQLITE_INTEGER)
        return text_of(stored);
    int64_t key = sqlite3_value_int64(stored);
    if (scan->text.len > MOST_EXTRAS_HELD) {
        dict_clear(&scan->extras);
        scan->text.len = 0;
    }
    Slice *extra = dict_put(&scan->extras, KEY_OF(key));
    if (!extra->len) {
        query_restart(&scan->shared_extra, VALUES(value_int(key)));
        if (query_next(&scan->shared_extra))
            *extra = buffer_keep(&scan->text, query_span(&scan->shared_extra, 0));
    }
    return buffer_slice(&scan->text, *extra);
}

static void scan_row(sqlite3_context *context, int argc, sqlite3_value **argv) {
    enum { KEY, KIND, X, O, MOVES, EXTRA, ID, BOARD };
    ScopeScan *scan = sqlite3_user_data(context);
    ScopeGame *game = &scan->game;
    game->key = sqlite3_value_int64(argv[KEY]);
    game->players[0] = league_player(&scan->scope->league, sqlite3_value_int64(argv[X]));
    game->players[1] = league_player(&scan->scope->league, sqlite3_value_int64(argv[O]));
    if (!complete(scan, sqlite3_value_int64(argv[KIND])))
        return;
    game->moves = text_of(argv[MOVES]);
    if (argc > EXTRA)
        game->extra = extra_of(scan, argv[EXTRA]);
    if (argc > BOARD) {
        game->id = text_of(argv[ID]);
        game->board = text_of(argv[BOARD]);
    }
    scan->visit(scan->context, game);
}

/* From 0 to 1, and in step with no round of games. */
static double irregular(int64_t number) {
    return (double)(hash_of(KEY_OF(number)) >> 11) / 0x1p53;
}

/* It reads a short run of games from each stretch of keys. */
static bool scan_sample(Query *query, Error *error) {
    enum { RUNS = 256, RUN = SAMPLE_GAMES / RUNS };
    int64_t keys[2];
    bool ok = sql_ints(query->db, SQL_SCOPE_KEYS, NO_VALUES, keys, 2, error);
    int64_t stretch = (keys[1] - keys[0]) / RUNS + 1;
    for (int i = 0; ok && i < RUNS; i++) {
        double place = irregular(i) * (double)(stretch - RUN);
        int64_t first = keys[0] + i * stretch + (int64_t)place;
        ok = query_run(query, VALUES(value_int(first), value_int(first + RUN - 1)), error);
    }
    return ok;
}

static bool scan_database(ScopeScan *scan, unsigned mode, Error *error) {
    sqlite3 *db = scan->scope->db;
    if (!sql_define(db, "ttt_visit", scan_row, scan, error))
        return false;
    char sql[256];
    snprintf(sql, sizeof sql, SQL_SCOPE_SCAN,
             mode & SCAN_ID_AND_BOARD ? ", extra, game, board"
             : mode & SCAN_EXTRAS     ? ", extra"
                                      : "");
    Query query = query_start(db, sql, NO_VALUES);
    bool ok = mode & SCAN_SAMPLE && scope_game_count(scan->scope) > SAMPLE_GAMES
                  ? scan_sample(&query, error)
                  : query_run(&query, VALUES(value_int(0), value_int(INT64_MAX)), error);
    return query_end(&query, error) && ok;
}

/* `*at` is the key of the query's row. To step over a few rows is quicker than to seek. */
static void read_columns(ScopeScan *scan, Query *rows, int64_t *at, unsigned mode) {
    ScopeGame *game = &scan->game;
    enum { KEY, EXTRA, ID, BOARD, WIDEST_GAP = 4 };
    if (!*at || game->key - *at > WIDEST_GAP)
        query_restart(rows, VALUES(value_int(game->key)));
    while (*at < game->key && query_next(rows))
        *at = query_int(rows, KEY);
    game->extra = extra_of(scan, sqlite3_column_value(rows->statement, EXTRA));
    if (mode & SCAN_ID_AND_BOARD) {
        game->id = query_span(rows, ID);
        game->board = query_span(rows, BOARD);
    }
}

static bool scan_picks(ScopeScan *scan, const Picks *picks, unsigned mode, Error *error) {
    Query rows = mode & SCAN_EXTRAS ? query_start(scan->scope->db, SQL_SCOPE_COLUMNS, NO_VALUES)
                                    : (Query){0};
    int64_t row_key = 0;
    double share = mode & SCAN_SAMPLE ? SAMPLE_GAMES / (double)picks->count : 1;
    for (size_t at = 0; at < picks->bytes.len;) {
        Pick pick;
        const char *moves = picks->bytes.data + at + sizeof pick;
        at += read_pick(picks, at, &pick);
        ScopeGame *game = &scan->game;
        game->key = pick.key;
        memcpy(game->players, pick.players, sizeof pick.players);
        game->moves = (Span){moves, pick.moves_size};
        game->turns = (Span){moves + pick.moves_size, pick.turns_size};
        if ((share < 1 && irregular(pick.key) >= share) || !complete(scan, pick.kind))
            continue;
        if (rows.statement)
            read_columns(scan, &rows, &row_key, mode);
        scan->visit(scan->context, game);
    }
    return query_end(&rows, error);
}

bool scope_scan(const Scope *scope, unsigned mode, GameVisit visit, void *context, Error *error) {
    const Picks *picks = mode & SCAN_TURNS && scope->turns ? scope->turns : scope->games;
    ScopeScan scan = {scope, visit, context, .extras = DICT_OF(Slice)};
    if (mode & SCAN_EXTRAS)
        scan.shared_extra = query_start(scope->db, SQL_SHARED_EXTRA, NO_VALUES);
    bool ok = picks ? scan_picks(&scan, picks, mode, error) : scan_database(&scan, mode, error);
    dict_destroy(&scan.extras);
    buffer_destroy(&scan.text);
    return query_end(&scan.shared_extra, error) && ok;
}
