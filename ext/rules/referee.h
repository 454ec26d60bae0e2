/* The rules of the game, for any board of m rows and n columns where k in a row win. */
#ifndef TTT_REFEREE_H
#define TTT_REFEREE_H

#include "ext/rules/board.h"

/* Why legal play cannot reach a board. */
typedef enum {
    FLAW_NONE,
    FLAW_TOO_MANY_X,
    FLAW_TOO_MANY_O,
    FLAW_BOTH_WON,
    FLAW_PLAYED_ON,
    FLAW_WON_TWICE,
    FLAW_O_STARTED,
    FLAW_X_STARTED,
} Flaw;

typedef struct {
    uint8_t lines;    /* MARK_X | MARK_O for the sides that have a line */
    uint8_t starters; /* MARK_X | MARK_O for the sides whose start can lead here */
    uint8_t flaw;     /* set if `starters` is empty */
    bool full;
    int16_t counts[2]; /* of X and of O */
} Facts;

Facts referee_examine(const Board *board);

/* Whether `mark` on `square` is, or would be, part of a winning line. */
bool referee_makes_line(const Board *board, int square, Mark mark);

#endif
