/* The rules of the game, for any board of m rows and n columns where k in a row win. */
#ifndef TTT_REFEREE_H
#define TTT_REFEREE_H

#include "ext/rules/board.h"

/* STATUS_X and STATUS_O equal their Marks. */
typedef enum {
    STATUS_NONE,
    STATUS_X,
    STATUS_O,
    STATUS_DRAW,
    STATUS_UNFINISHED,
    STATUS_ILLEGAL,
    STATUS_COUNT
} Status;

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

static inline Status status_of_facts(Facts facts) {
    return facts.lines ? (Status)facts.lines : facts.full ? STATUS_DRAW : STATUS_UNFINISHED;
}

/* Whether `mark` on `square` is, or would be, part of a winning line. */
bool referee_makes_line(const Board *board, int square, Mark mark);

enum { REFEREE_DIRECTIONS = 4, REFEREE_MOST_GAPS = 2 * REFEREE_DIRECTIONS };

/* Lists and counts the empty squares that would complete a line through the mark on `square`. */
int referee_winning_gaps(const Board *board, int square, int gaps[REFEREE_MOST_GAPS]);

/*
 * Counts the stretches of k like cells that start on `square`, and gives each one's step from a
 * square to the next. On the empty board these are all the lines that can be made.
 */
int referee_lines_from(const Board *board, int square, int steps[REFEREE_DIRECTIONS]);

#endif
