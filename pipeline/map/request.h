/* The reading flags as the user gave them, before any log is looked at. */
#ifndef TTT_REQUEST_H
#define TTT_REQUEST_H

#include "ext/audit/result_words.h"
#include "ext/rules/move_list.h"
#include "pipeline/base/flags.h"
#include "pipeline/base/namesakes.h"
#include "pipeline/read/dialect.h"

typedef enum {
    ROLE_GAME,
    ROLE_X,
    ROLE_O,
    ROLE_KEEPER, /* these two are the players, where `side` says which is X */
    ROLE_OPPONENT,
    ROLE_FIRST,
    ROLE_SIZE, /* of this game's board: 4, or 4x5 */
    ROLE_K,
    ROLE_BOARD, /* the last */
    /* A row a game: */
    ROLE_BOARDS, /* one after each move; the last is judged */
    ROLE_MOVES,
    ROLE_X_MOVES,
    ROLE_O_MOVES,
    /* A row a move: */
    ROLE_PLY,
    ROLE_PLAYER,
    ROLE_MARK,
    ROLE_MOVE,
    ROLE_ROW,
    ROLE_COL,
    ROLE_BEFORE,
    ROLE_AFTER,
    ROLE_REPLY, /* the board after the move and the opponent's reply */
    /* Any log: */
    ROLE_SIDE, /* the mark of whoever kept the log */
    ROLE_RESULT,
    ROLE_DRAW,
    ROLE_X_WON,
    ROLE_O_WON,
    /* An environment's steps: */
    ROLE_DONE,
    ROLE_TRUNCATED,
    ROLE_COUNT,
} Role;

typedef struct {
    Span word;
    Claim claim;
} Meaning;

/* The options whose flag was given, as bits. */
enum {
    GIVEN_BASE = 1,
    GIVEN_LETTERS = 2,
    GIVEN_DIGITS = 4,
    GIVEN_ORDER = 8,
    GIVEN_ORIGIN = 16,
    GIVEN_PLANES = 32,
    GIVEN_FIRST = 64,
    GIVEN_VIEW = 128,
};

typedef enum { HEADER_DETECT, HEADER_YES, HEADER_NO } HeaderChoice;

enum { REQUEST_MAX_RESULTS = 256 };

/* A zeroed Request asks for nothing. Its text is borrowed from the flags' values. */
typedef struct {
    bool any;                    /* some reading flag was given */
    const char *map[ROLE_COUNT]; /* NULL to detect the role, "" for none */
    Meaning results[REQUEST_MAX_RESULTS];
    int result_count;
    const char *accepted; /* COLUMN=VALUE, or "" to say that every row is played */
    Options options;
    bool view_is_movers; /* on each board, X stands for whoever is to move */
    unsigned given;
    bool as_given; /* detect nothing */
    Spelling spelling;
    Dialect dialect;
    HeaderChoice header;
    const Namesakes *namesakes; /* the database's, or NULL; no flag sets it */
} Request;

/* Takes one flag, named without its dashes. */
bool request_set(Request *request, const char *flag, const char *value, Error *error);

const char *role_name(Role role);
const char *role_words(Role role);   /* "all the moves" */
const char *claim_name(Claim claim); /* as --result takes it */
const char *spelling_name(Spelling spelling);

static inline bool role_is_of_boards(Role role) {
    return role == ROLE_BOARD || role == ROLE_BOARDS || (role >= ROLE_BEFORE && role <= ROLE_REPLY);
}
/* Whether it holds moves or boards. */
static inline bool role_is_of_play(Role role) {
    return (role >= ROLE_BOARD && role <= ROLE_O_MOVES) ||
           (role >= ROLE_MOVE && role <= ROLE_REPLY);
}
static inline bool role_gives_moves(Role role) {
    return role_is_of_play(role) && !role_is_of_boards(role);
}

static inline bool role_is_of_games(Role role) {
    return role >= ROLE_BOARDS && role <= ROLE_O_MOVES;
}
static inline bool role_is_of_moves(Role role) {
    return role >= ROLE_PLY && role <= ROLE_REPLY;
}

#endif
