/* Referees one entry: its play, up to the first illegal step, and then the result that counts. */
#ifndef TTT_VERDICT_H
#define TTT_VERDICT_H

#include "ext/audit/code.h"
#include "ext/audit/entry.h"
#include "ext/rules/move_list.h"

/* Why a result counts. */
typedef enum { BASIS_NONE, BASIS_BOARD, BASIS_FORFEIT, BASIS_CLAIM } Basis;

typedef struct {
    bool is_game;            /* if not, its rows are only unreadable, and the rest may not be set */
    Status status;           /* STATUS_NONE if the log gives no move, attempt or board */
    Mark starter;            /* MARK_NONE if the log leaves it open; the marks then let X start */
    bool starter_is_claimed; /* only the logged result told who started */
    Mark to_move;            /* in an unfinished game, if the log shows it */
    Mark forfeiter;          /* the side whose bad move or attempt is the log's last */
    const uint8_t *board;    /* the log's final board, else the last legal position, else NULL */

    Span players[2];
    Status claimed, result;
    Mark denied; /* the side that, the log says, did not win */
    Basis basis;

    Code code;     /* the illegal step, if there is one */
    int turn, ply; /* where it is; `ply` is 0 for a board alone */
    Mark offender;
    Why why;
    bool last_action_is_bad;

    Span standard; /* the moves in standard form; if this is set, `actions` is not */
    int action_count;
    int16_t actions[MOVE_LIST_MAX];
    int32_t action_turns[MOVE_LIST_MAX]; /* of a stepwise entry: the turn that gave each */
    Game game;                           /* room to work in */
} Verdict;

void verdict_reach(const Entry *entry, Verdict *verdict);

/* Whether the game is over, and did not end as the log says. */
static inline bool verdict_denies_claim(const Verdict *verdict) {
    return status_is_result(verdict->status) &&
           (verdict->claimed ? verdict->claimed != verdict->status
                             : (Status)verdict->denied == verdict->status);
}

#endif
