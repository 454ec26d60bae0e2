/* Perfect play on 3x3 with k = 3, and the quality of a move on any board. */
#ifndef TTT_SOLVER_H
#define TTT_SOLVER_H

#include "ext/rules/game.h"

/* STATUS_X, STATUS_O or STATUS_DRAW; STATUS_NONE if the game is not the classic one. */
Status solver_value(const Game *game);

/* The quickest win, else a draw, else the slowest loss; the lowest among equals. -1 if none. */
int solver_best(const Game *game);

typedef struct {
    bool blunder; /* always false where solver_value has no answer */
    bool missed_win;
    bool missed_block;
} Quality;

/* Judges a legal move before it is played. */
Quality solver_judge(const Game *game, Move move);

#endif
