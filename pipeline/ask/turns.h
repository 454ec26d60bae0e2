/*
 * Reads columns where a game has more than one value of them: in each of its turns, and under
 * --shared-ids in each log that tells of it.
 */
#ifndef TTT_TURNS_H
#define TTT_TURNS_H

#include "pipeline/ask/log_columns.h"

typedef struct {
    LogColumns *columns;
    bool needs_rows, needs_squares;
    Buffer list;   /* of LoggedTurn, numbered as in a ScopeGame */
    bool has_rows; /* with columns of their own; if not, each turn has the game's */
    Buffer text, last_values;
    Query rows;
    Buffer accounts, accounts_text, all_extras;
} Turns;

/* Once the columns are all added. Finishing gives any failure of theirs or of the columns. */
bool turns_start(Turns *turns, LogColumns *columns, Error *error);
bool turns_finish(Turns *turns, bool ok, Error *error);

/*
 * Visits each account of a game, the one that counts first, with its columns read. A column that
 * its log lacks is taken from the others. `account` is the game but for its key, source and extra.
 */
void turns_each_account(Turns *turns, const ScopeGame *game, GameVisit visit, void *context);

Mark turns_mark_of_bad_move(const ScopeGame *game, const BadMove *move);

/* Replaces the list, and returns its length. */
int turns_read(Turns *turns, const ScopeGame *game);

/* Gives the columns the values of one turn of that list. */
void turns_load(const Turns *turns, const ScopeGame *game, int turn);

/* The same for the last row of one side. With no such row, values that vary are empty. */
void turns_load_side(Turns *turns, const ScopeGame *game, Mark side);

/* How a column's values change within the games that were looked at. Empty ones do not count. */
typedef struct {
    int games;         /* that tell: not those where each side may just keep to one value */
    bool sides_differ; /* some game has two values */
    bool own_differ;   /* one side has */
    bool comes_back;   /* a side has its last value again, after the other side had another */
} Variation;

/* Adds a game to that, and gives the column its last value that is not empty. */
void turns_watch(Turns *turns, const ScopeGame *game, LogColumn *column, Variation *variation);

#endif
