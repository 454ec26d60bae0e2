/* A game's turns, numbered as in a Pick, each with its mark and the columns of its own row. */
#ifndef TTT_TURNS_H
#define TTT_TURNS_H

#include "pipeline/ask/scope.h"

typedef struct {
    Mark mark;
    bool has_row;
    Slice extra;
} LoggedTurn;

/* Zero it but for `filter`. */
typedef struct {
    const Filter *filter;
    Buffer list;   /* of LoggedTurn */
    bool has_rows; /* with columns of their own; if not, each turn has the game's */
    Buffer text;
    Query rows;
} Turns;

Mark turns_mark_of_bad_move(const ScopeGame *game, const BadMove *move);

/* Replaces the list. The game must come from SCAN_EXTRAS. A failure shows at turns_finish. */
void turns_read(Turns *turns, const ScopeGame *game);

/* Gives the filter, which has read the game, the values of one turn. */
void turns_load_filter(const Turns *turns, const ScopeGame *game, int turn);

/*
 * The same for the last row of one side, which it finds. With no such row, values that vary are
 * empty.
 */
void turns_load_side(Turns *turns, const ScopeGame *game, Mark side);

/* Frees it all. */
bool turns_finish(Turns *turns, Error *error);

#endif
