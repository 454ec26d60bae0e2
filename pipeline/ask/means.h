/*
 * The columns of accuracy --mean: the mean of a log's column, such as tokens, over each mover's
 * tries, be they legal, illegal or refused; or over its games, if a whole game has one value.
 */
#ifndef TTT_MEANS_H
#define TTT_MEANS_H

#include "pipeline/ask/inquiry.h"
#include "pipeline/ask/turns.h"

/* Movers are numbered as the league's players are. The unnamed X and the unnamed O follow them. */
static inline int mover_of(const League *league, const ScopeGame *game, Mark side) {
    int player = game->players[side - MARK_X];
    return player >= 0 ? player : league->players.count + (int)(side - MARK_X);
}
static inline int mover_count(const League *league) {
    return league->players.count + 2;
}

/* It must not move while it is in use. */
typedef struct {
    LogColumns columns;
    Turns turns;
    Buffer sums;   /* by mover and then column, for the scope that was counted last */
    Buffer totals; /* by column, for all the scopes so far */
    Buffer tries;  /* of the game in hand, by turn and then column */
} Means;

/* Adds their columns to the table. Finish the means even if this fails; that adds their remarks. */
bool means_start(Means *means, Inquiry *inquiry, Table *table, Error *error);
bool means_finish(Means *means, Table *table, bool ok, Error *error);

bool means_count(Means *means, const Scope *scope, Error *error);

/* Sets a value for each column. It is NULL if the mover has no number there. */
void means_fill(const Means *means, int mover, Value *values);

#endif
