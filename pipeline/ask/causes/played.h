/* One log's stored games, read back in the form that the models of faulty programs look at. */
#ifndef TTT_PLAYED_H
#define TTT_PLAYED_H

#include "ext/audit/code.h"
#include "ext/rules/move_list.h"
#include "pipeline/ask/roles.h"

#define CODE_BIT(code) (1U << (code))

/* The findings of one game. */
typedef struct {
    int64_t key;
    unsigned codes;    /* a CODE_BIT for each */
    int ply, offender; /* of its illegal step; -1 unless a named player made that */
    int64_t done_line; /* of its wrong_done */
} Faults;

typedef struct Played {
    Faults faults; /* all but the key is 0 in a sound game */
    int place;     /* of those in the log's list, or -1 */
    const struct PlayedLog *log;
    const struct Played *before, *after; /* its neighbours in the log, or NULL */
    int players[2];                      /* -1 where one is not named */
    Mark starter;                        /* X, if nothing shows who started */
    bool sides_are_known;                /* if not, X only stands for whoever started */
    Status verdict, claimed;
    Status ending; /* as the verdict, but for play that goes on after the end */

    /* Its legal moves come first. Refused attempts are left out, and a square may be -1. */
    int legal, count;
    int16_t squares[MOVE_LIST_MAX];
    uint8_t marks[MOVE_LIST_MAX];
    bool has_all_moves; /* format 1 kept none past an illegal step */
    int64_t last_line;  /* of its last move, if it has a wrong_done */

    Board board;  /* after the legal moves; with no moves, as logged */
    Board logged; /* the last that the log gives, else the same */
} Played;

/* Zero it, and set the members down to `style`. It must not move while it is in use. */
typedef struct PlayedLog {
    sqlite3 *db;
    int64_t id, first_game, end;
    bool has_packed_moves;
    LogStyle style;

    bool has_done, has_both_boards; /* as columns; the latter before each move and after it */
    Buffer faults;                  /* of Faults, in order of key */
    Dict players;                   /* after aliases; to the games that each played, if counted */
    Dict kinds, names;
    Query games, moves;
    int64_t next; /* the key of the next row of `games` */
    Played held[3];
} PlayedLog;

/* Reads the findings with these codes. End the log even if this fails. */
bool played_start(PlayedLog *log, unsigned codes, Error *error);

/* Fails if reading a game did. */
bool played_end(PlayedLog *log, Error *error);

/* It lasts until the next call. Keys that rise are quickest. */
const Played *played_game(PlayedLog *log, int64_t key);

static inline bool played_has(const Played *game, unsigned codes) {
    return game->faults.codes & codes;
}

#endif
