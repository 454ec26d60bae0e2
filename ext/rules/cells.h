/* Reads the cells of a board one at a time, and checks that they keep to one way of spelling. */
#ifndef TTT_CELLS_H
#define TTT_CELLS_H

#include "ext/rules/options.h"

typedef struct {
    const Options *options;
    uint8_t *cells; /* the caller's; BOARD_MAX_CELLS long */
    int count;
    unsigned spellings; /* those seen so far */
} Cells;

/* The Mark that a whole token spells (X, b'o', -1, 1.0, None, nothing), or -1. */
int cell_read(Span token, const Options *options);

/*
 * Adds the token as one cell. Returns false, adding nothing, if it is not one or there is no room.
 */
bool cells_add(Cells *cells, Span token);

/* Adds cells written with nothing between them, as in "X.O" or "10-1". */
bool cells_add_run(Cells *cells, Span run, Why *why);

/* Fails if the spellings seen leave the meaning of one in doubt. */
bool cells_agree(const Cells *cells, Why *why);

#endif
