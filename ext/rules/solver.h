/*
 * Perfect play on every board of at most 25 squares. 3x3 with k = 3 is looked up in a table, and
 * `search` may then be NULL. The other boards are searched, in memory that the caller owns.
 */
#ifndef TTT_SOLVER_H
#define TTT_SOLVER_H

#include "ext/rules/game.h"
#include "ext/rules/search.h"

enum { SOLVER_MAX_CELLS = BITBOARD_MAX_CELLS };

/* The functions below are only for these boards. */
static inline bool solver_covers(Shape shape) {
    return shape_cells(shape) <= SOLVER_MAX_CELLS;
}
static inline bool solver_needs_search(Shape shape) {
    return solver_covers(shape) && !shape_is_classic(shape);
}

/* STATUS_X, STATUS_O or STATUS_DRAW. */
Status solver_value(Search *search, const Game *game);

/* In an unfinished game: the quickest win, else a draw, else the slowest loss; the lowest such. */
int solver_best_move(Search *search, const Game *game);

/* Whether a legal move makes the mover's result worse. */
bool solver_is_blunder(Search *search, const Game *game, Move move);

#endif
