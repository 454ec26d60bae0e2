/* One move, and the reader of its spellings: 4, "1,1", "b2", "X:(1,1)", "('ann', (1, 1))". */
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
Move move_of_action(int64_t action, Shape shape, const Options *options);
Move move_of_pair(int64_t row, int64_t col, Shape shape, const Options *options);

/* `name`, unless NULL, gets the mover's name where the move has one. It points into `text`. */
Move move_read(Span text, Shape shape, const Options *options, Span *name);

/* The seat of `name` among `seats`, the first two names seen, which it adds to. */
Seat move_seat(Span name, Span seats[2]);

#endif
