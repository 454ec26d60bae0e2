/*
 * One move, and the reader of its spellings: 4, "1,1", "b2", "r1c1", "top-left", "X:(1,1)",
 * "('ann', (1, 1))", "{'row': 1, 'col': 1}".
 */
#ifndef TTT_MOVE_H
#define TTT_MOVE_H

#include "ext/rules/options.h"

enum { ACTION_OFF_BOARD = -1, ACTION_UNREADABLE = -2 };

/* Which of two names made a move, where the log names movers but gives no marks. */
typedef enum { SEAT_UNKNOWN, SEAT_FIRST, SEAT_SECOND, SEAT_STRANGER } Seat;

typedef struct {
    int16_t action; /* a square from 0, or an ACTION_ value */
    uint8_t mark;   /* MARK_NONE for the side to move */
    uint8_t seat;
} Move;

/* These take numbers as the input counts them, from options->base. */
static inline Move move_at(int64_t row, int64_t col, Shape shape, const Options *options) {
    row -= options->base;
    col -= options->base;
    if (row < 0 || row >= shape.rows || col < 0 || col >= shape.cols)
        return (Move){.action = ACTION_OFF_BOARD};
    row = options->from_bottom ? shape.rows - 1 - row : row;
    return (Move){.action = (int16_t)(row * shape.cols + col)};
}

static inline Move move_of_pair(int64_t first, int64_t second, Shape shape,
                                const Options *options) {
    return options->cols_first ? move_at(second, first, shape, options)
                               : move_at(first, second, shape, options);
}

static inline Move move_of_action(int64_t action, Shape shape, const Options *options) {
    int base = options->base, line = options->cols_first ? shape.rows : shape.cols;
    if (action < base || action - base >= shape_cells(shape))
        return (Move){.action = ACTION_OFF_BOARD};
    int square = (int)action - base;
    if (!options->cols_first && !options->from_bottom)
        return (Move){.action = (int16_t)square};
    return move_of_pair(square / line + base, square % line + base, shape, options);
}

/* The b and the 2 of "b2", which count from a and 1 whatever the base. */
Move move_of_letter(char letter, int64_t number, Shape shape, const Options *options);

/* `name`, unless NULL, gets the mover's name where the move has one. It points into `text`. */
Move move_read(Span text, Shape shape, const Options *options, Span *name);

/* The seat of `name` among `seats`, the first two names seen, which it adds to. */
Seat move_seat(Span name, Span seats[2]);

#endif
