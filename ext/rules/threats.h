/* The empty squares on which each side would complete a line, and the moves that overlook them. */
#ifndef TTT_THREATS_H
#define TTT_THREATS_H

#include "ext/rules/game.h"

/* Kept up move by move, since a large board is slow to look through. 3x3 uses its table instead. */
typedef struct {
    uint8_t marks[BOARD_MAX_CELLS]; /* MARK_X | MARK_O */
    int counts[3];                  /* by Mark */
} Threats;

typedef struct {
    bool blunder; /* the solver's to say */
    bool could_win, missed_win;
    bool had_to_block, missed_block; /* only where the mover could not win at once */
} Quality;

/* For a game on its empty board. */
void threats_start(Threats *threats, const Game *game);

/* For a game in which `square` has just been played. */
void threats_update(Threats *threats, const Game *game, int square);

/* The misses of a legal move, before it is played. */
Quality threats_judge(const Threats *threats, const Game *game, Move move);

#endif
