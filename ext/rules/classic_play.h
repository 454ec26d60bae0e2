/* Perfect play from each board of the 3x3 game, worked out once and then constant. */
#ifndef TTT_CLASSIC_PLAY_H
#define TTT_CLASSIC_PLAY_H

#include "ext/rules/classic.h"

/* For the side to move. The last two have a bit for each square. */
typedef struct {
    int16_t score;     /* above 0 wins, and the sooner the higher */
    int16_t best;      /* a square, or -1 */
    uint16_t wins;     /* the moves that complete a line */
    uint16_t blunders; /* the moves that make the result worse */
} ClassicPlay;

/* Two entries: with X to move, and with O. Any thread may call this. */
const ClassicPlay *classic_play(int index);

#endif
