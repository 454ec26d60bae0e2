/* Replays a stored game, and judges each legal move. */
#ifndef TTT_JUDGING_H
#define TTT_JUDGING_H

#include "ext/rules/move_list.h"
#include "ext/rules/solver.h"
#include "pipeline/report/scope.h"

/* A move on 3x3. It has no padding, so it can be a key. */
typedef struct {
    int16_t board; /* the classic_index of the position before it */
    uint8_t mover, square;
} ClassicMove;

typedef struct {
    ClassicMove move; /* on other boards, only its mover is set */
    Quality quality;
} JudgedMove;

/*
 * Fills `judged` with the legal moves that are in scope, and returns how many there are. Only one
 * thread may call it.
 */
int judging_replay(const ScopeGame *game, JudgedMove judged[MOVE_LIST_MAX]);

#endif
