/* Perfect play from each board of the 3x3 game, worked out once and then constant. */
#ifndef TTT_CLASSIC_PLAY_H
#define TTT_CLASSIC_PLAY_H

#include "ext/rules/classic.h"
#include "ext/rules/quality.h"

typedef struct {
    int16_t score; /* for the side to move: above 0 wins, and the sooner the higher */
    int16_t best;  /* a square, or -1 */
    Quality moves[CLASSIC_CELLS];
} ClassicPlay;

/* For a position that play can reach. Any thread may call this. */
const ClassicPlay *classic_play(int index, Mark turn);

#endif
