/*
 * A board as a neural network takes it: two or three planes of 0s and 1s. A square that is set in
 * the first plane has the sign 1, in the second 2, and in neither 0, so the option `marks` can say
 * which plane is whose. A third plane holds the rest of the squares, or is all alike.
 */
#ifndef TTT_PLANES_H
#define TTT_PLANES_H

#include "ext/rules/options.h"

typedef struct {
    int count;
    bool is_set[3 * BOARD_MAX_CELLS];
} Planes;

/* Whether so many values are the planes of this board. */
static inline bool planes_fit(int count, Shape shape) {
    return count == 2 * shape_cells(shape) || count == 3 * shape_cells(shape);
}

/* Fills the board, whose shape must be set and fit. `are_last` if they go square by square. */
bool planes_to_board(const Planes *planes, bool are_last, const Options *options, Board *board,
                     Why *why);

/* Reads planes that are written as lists. Returns false for any other text. */
bool planes_read(Span text, const Options *options, Board *board);

#endif
