/* The games and moves that some figures are about, and the ways to go through them. */
#ifndef TTT_SCOPE_H
#define TTT_SCOPE_H

#include "ext/audit/code.h"
#include "ext/rules/options.h"
#include "pipeline/ask/filter.h"
#include "pipeline/store/league.h"

/* What many games have in common: a row of ttt_kind. */
typedef struct {
    Slice source, basis; /* in the scope's `text` */
    Slice shape;         /* likewise, as in 4x4:3; empty for a game with no moves or board */
    Options options;     /* its rules, with the shape filled in */
    Mark first;
    Status verdict, result;
    bool by_claim, by_forfeit, by_ruling, is_disputed, last_move_is_bad, is_duplicate;
    bool is_other_account; /* of a game that counts elsewhere; no scan visits it */
    int64_t games;         /* in the whole database */
} GameKind;

/* An illegal move or a refused attempt. */
typedef struct {
    int64_t game_key, line;
    int player, ply;
    bool was_refused;
    Mark unnamed; /* its side, if the player has no name */
} BadMove;

/*
 * A game, or some of its turns. Its bad moves are its first turns, and the moves of its list
 * follow. Each bit of `turns` is one turn, counted from `first_turn`. A list of picks is in order
 * of key.
 */
typedef struct {
    int64_t game_key;
    uint32_t first_turn, turns;
} Pick;

enum { TURNS_A_PICK = 32, EVERY_PLAYER = -1 };

/* A copy shares all its memory with the scope that scope_init made. */
typedef struct {
    sqlite3 *db;
    const Filter *filter;
    League league; /* it has meetings only after scope_tally */
    Buffer kinds, text, bad_moves;
    bool has_many_shapes;   /* in the whole database */
    const Buffer *games;    /* of Pick; NULL for all */
    const Buffer *turns;    /* of Pick; NULL for all the turns of those games */
    const Buffer *findings; /* from a PlayerShare; NULL to look through them all */
    int player;             /* scans keep to this one's games, moves and faults; or EVERY_PLAYER */
} Scope;

/* Makes the scope of the whole database. Destroy it even if this fails. */
bool scope_init(Scope *scope, sqlite3 *db, const Filter *filter, bool with_bad_moves, Error *error);
void scope_destroy(Scope *scope);

/* Fills the league's meetings, folded. In a copy, empty them first and destroy them afterwards. */
bool scope_tally(Scope *scope, Error *error);

static inline bool scope_has_player(const Scope *scope, int player) {
    return scope->player == EVERY_PLAYER || scope->player == player;
}

int64_t scope_game_count(const Scope *scope);

/*
 * Whether a game, by the key of its counted account, is in scope. The key 0 stands for a row of the
 * source that is in no game. It has no columns, so it is in scope only if all of the source is.
 */
bool scope_has_game(const Scope *scope, int64_t key, Span source);

/* The player who goes by this name or alias, or -1. */
bool scope_find_player(const Scope *scope, const char *name, int *player, Error *error);

/* A player who is not named is -1. It lasts for one visit. */
typedef struct {
    int64_t key;
    const GameKind *kind;
    int players[2];
    Span source, shape, moves;
    Span extra; /* only with SCAN_EXTRAS */
    const BadMove *bad_moves;
    int bad_move_count;
    const Pick *picks; /* NULL if all its turns are in scope */
    int pick_count;
} ScopeGame;

/* With SCAN_TURNS it visits the games that have a turn in scope, and otherwise those in scope. */
typedef enum {
    SCAN_GAMES = 0,
    SCAN_EXTRAS = 1,
    SCAN_TURNS = 2,
    SCAN_TURNS_AND_EXTRAS = SCAN_TURNS | SCAN_EXTRAS,
} ScanMode;
typedef void (*GameVisit)(void *context, const ScopeGame *game);

/* Goes in order of key, duplicates included. A visit must not start another scan. */
bool scope_scan(const Scope *scope, ScanMode mode, GameVisit visit, void *context, Error *error);

static inline bool scope_has_turn(const ScopeGame *game, int turn) {
    for (int i = 0; i < game->pick_count; i++)
        if ((uint32_t)turn - game->picks[i].first_turn < TURNS_A_PICK)
            return game->picks[i].turns >> turn % TURNS_A_PICK & 1;
    return !game->picks;
}

/* The columns of the query that a FindingVisit is given. */
enum {
    FINDING_CODE,
    FINDING_IS_SETTLED,
    FINDING_GAME_KEY,
    FINDING_SOURCE,
    FINDING_PLAYER,
    FINDING_X,
    FINDING_O,
    FINDING_LINE,
    FINDING_PLY,
    FINDING_MESSAGE,
    FINDING_RAW,
    FINDING_COUNTED_KEY, /* of the account of its game that counts */
    FINDING_SOURCE_ID,
    FINDING_ID,
};
typedef void (*FindingVisit)(void *context, Code code, Query *finding);

/* Visits the findings in scope. A doubt about a reading is, if any of its source may be. */
bool scope_scan_findings(const Scope *scope, FindingVisit visit, void *context, Error *error);

/* One player's games and findings. A scope that is set to these has less to look through. */
typedef struct {
    Buffer games, findings;
} PlayerShare;

/* Fills a zeroed share for each player of the league. Destroy them even if this fails. */
bool scope_share_out(const Scope *scope, PlayerShare *shares, Error *error);

#endif
