/* Referees one entry: its moves and boards, up to the first illegal step. Claims play no part. */
#ifndef TTT_VERDICT_H
#define TTT_VERDICT_H

#include "ext/audit/code.h"
#include "pipeline/base/buffer.h"
#include "pipeline/map/entry.h"

typedef struct {
    int turn, ply;
    Mark mover;
} Rejection;

typedef struct {
    Status status;        /* STATUS_NONE if the log gives no move, attempt or board */
    Mark starter;         /* MARK_NONE if the log leaves it open */
    Mark to_move;         /* in an unfinished game, if the log shows it */
    Mark forfeiter;       /* the side whose bad move or attempt is the log's last */
    const uint8_t *board; /* the log's final board, else the last legal position, else NULL */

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

/* `rejections`, unless NULL, is filled with a Rejection for each refused attempt. */
void verdict_reach(const Entry *entry, Verdict *verdict, Buffer *rejections);

#endif
