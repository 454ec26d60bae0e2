/* One row of a log with a row a move, read but not yet placed in a game. */
#ifndef TTT_STEP_H
#define TTT_STEP_H

#include "pipeline/map/mapping.h"

/* A row logs at most two moves. Its boards may show one more, which opened the game. */
enum { STEP_LOGGED_MOVES = 2, STEP_MAX_MOVES = 3 };

typedef struct {
    Span id, players[2], first;
    Statement statement;
    Span movers[STEP_LOGGED_MOVES];
    Move moves[STEP_MAX_MOVES];
    int move_count;
    Mark mark; /* the row's own, even if it has no move */
    bool rejected, has_ply, has_before, has_after, has_final;
    int64_t ply;
    Board before, after, final;
} Step;

/* What cannot be read is noted in the row, and the rest is still filled in. */
void step_read(Step *step, Mapping *mapping);

/* Whether the row's board holds at most its own marks, as at the start of a game. */
bool step_board_is_fresh(const Step *step, const Mapping *mapping);

#endif
