/* The empty squares on which each side would complete a line, and the moves that overlook them. */
#ifndef TTT_THREATS_H
#define TTT_THREATS_H

#include "ext/rules/game.h"
#include "ext/rules/quality.h"

/* Kept up move by move, since a large board is slow to look through. 3x3 uses its table instead. */
typedef struct {
    uint8_t marks[BOARD_MAX_CELLS]; /* MARK_X | MARK_O */
    int counts[3];                  /* by Mark */
} Threats;

/* For a game on its empty board. */
void threats_start(Threats *threats, const Game *game);

/* Takes in the move on `square`. Call it for each move, in order, at once or some moves later. */
void threats_update(Threats *threats, const Game *game, int square);

/* Judges a legal move before it is played. It knows of blunders only on 3x3. */
Quality threats_judge(const Threats *threats, const Game *game, Move move);

#endif
