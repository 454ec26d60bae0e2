/* The games and moves that some figures are about, and the way to go through them. */
#ifndef TTT_SCOPE_H
#define TTT_SCOPE_H

#include "ext/rules/options.h"
#include "pipeline/store/league.h"

/* What many games have in common: a row of ttt_kind. */
typedef struct {
    Slice source;    /* in the scope's `text` */
    char basis[16];  /* as in the games view */
    char shape[12];  /* as in 4x4:3; empty for a game with no moves or board */
    Options options; /* its rules, with the shape filled in */
    Mark first;
    Status verdict, claimed, result;
    bool by_forfeit, last_move_is_bad, is_duplicate;
    bool is_other_account; /* of a game that counts elsewhere; no scan visits it */
    int64_t games;         /* in the whole database */
} GameKind;

/* An illegal move or a refused attempt. */
typedef struct {
    int64_t game_key;
    int player, ply;
    bool was_refused;
    Mark unnamed; /* its side, if the player has no name */
} BadMove;

/*
 * Some games, or some of their turns, in order of key. They are copied out of the database, where
 * those of one slice may lie on every page. A zeroed list is empty.
 */
typedef struct {
    Buffer bytes;
    int64_t count;
    size_t last; /* where the last game starts */
} Picks;

enum { EVERY_PLAYER = -1 };

/* A copy shares all its memory with the scope that scope_init made. */
typedef struct {
    sqlite3 *db;
    League league; /* it has meetings only after scope_tally */
    Buffer kinds, text, bad_moves;
    bool has_many_shapes; /* in the whole database */
    const Picks *games;   /* NULL for all */
    const Picks *turns;   /* NULL for all the turns of those games */
    int player;           /* scans keep to this one's games and moves; or EVERY_PLAYER */
} Scope;

/* Makes the scope of the whole database. Destroy it even if this fails. */
bool scope_init(Scope *scope, sqlite3 *db, bool with_bad_moves, Error *error);
void scope_destroy(Scope *scope);

/* Gives a copy the meetings of all its players, folded. Destroy them afterwards. */
bool scope_tally(Scope *scope, Error *error);

static inline bool scope_has_player(const Scope *scope, int player) {
    return scope->player == EVERY_PLAYER || scope->player == player;
}

/* Of all its players. */
int64_t scope_game_count(const Scope *scope);

/*
 * It lasts for one visit. Its bad moves are its first turns, and the legal moves of its list
 * follow.
 */
typedef struct {
    int64_t key;
    const GameKind *kind;
    int players[2]; /* -1 where one is not named */
    Span source, moves;
    Span extra;     /* only with SCAN_EXTRAS */
    Span id, board; /* only with SCAN_ID_AND_BOARD too */
    const BadMove *bad_moves;
    int bad_move_count;
    Span turns; /* a bit for each turn, set if it is in scope; empty if all are */
} ScopeGame;

static inline bool scope_has_turn(const ScopeGame *game, int turn) {
    return !game->turns.len ||
           ((size_t)turn / 8 < game->turns.len && game->turns.at[turn / 8] >> turn % 8 & 1);
}

enum {
    SCAN_GAMES = 0,
    SCAN_TURNS = 1, /* the games that have a turn in scope */
    SCAN_EXTRAS = 2,
    SCAN_ID_AND_BOARD = 4,
    SCAN_SAMPLE = 8, /* only about SAMPLE_GAMES, from all through the scope */
};
enum { SAMPLE_GAMES = 8192 };

/* Goes in order of key, duplicates included. A visit must not start another scan. */
typedef void (*GameVisit)(void *context, const ScopeGame *game);
bool scope_scan(const Scope *scope, unsigned mode, GameVisit visit, void *context, Error *error);

/* Each adds to the list a game from a scan of `scope`, unless it is the last there already. */
void picks_add_game(Picks *picks, const Scope *scope, const ScopeGame *game);
void picks_add_turn(Picks *picks, const Scope *scope, const ScopeGame *game, int turn, int turns);

/* Takes out the games whose place in the list has a byte that is set. */
void picks_drop(Picks *picks, const char *is_dropped);

/* The first item with this key, or NULL, in a list whose items start with their keys, in order. */
const void *keyed_find(const Buffer *list, size_t item_size, int64_t key, int *count);

/* In games.c: adds the place of a row of SQL_GAME_TO_LIST, as ttt show takes it. Gives its line. */
int64_t games_write_place(Query *game, Span source, Buffer *out);

#endif
