/* The referee's answers for all 3^9 boards of the 3x3 game, worked out once and then constant. */
#ifndef TTT_CLASSIC_H
#define TTT_CLASSIC_H

#include "ext/rules/referee.h"

enum { CLASSIC_BOARDS = 19683 };

/* What a mark on each square adds to a board's index, times the Mark. */
extern const int CLASSIC_WEIGHTS[CLASSIC_CELLS];

static inline int classic_index(const uint8_t *cells) {
    return cells[0] + 3 * cells[1] + 9 * cells[2] + 27 * cells[3] + 81 * cells[4] + 243 * cells[5] +
           729 * cells[6] + 2187 * cells[7] + 6561 * cells[8];
}

void classic_board(int index, Board *board);

/* By classic_index. The byte arrays repeat the facts most asked for, to fit the nearest cache. */
typedef struct {
    Facts facts[CLASSIC_BOARDS];
    uint8_t lines[CLASSIC_BOARDS];
    uint8_t statuses[CLASSIC_BOARDS]; /* as if the board were legal */
} Classic;

/* Any thread may call this. */
const Classic *classic_table(void);

#endif
