/* The mean of a log's column, such as tokens, over each mover's tries: legal, illegal or refused.
 */
#ifndef TTT_MEANS_H
#define TTT_MEANS_H

#include "pipeline/ask/other_accounts.h"

typedef struct {
    Filter filter; /* with the columns, and no condition */
    OtherAccounts accounts;
    Buffer sums;   /* by mover and then column, for the scope that was counted last */
    Buffer totals; /* by column, for all the scopes so far */
} Means;

/* `columns` holds const char *. Finish the means even if this fails. */
bool means_init(Means *means, sqlite3 *db, const Buffer *columns, Error *error);

/* Frees them, and fails if memory ran out. */
bool means_finish(Means *means, Error *error);

bool means_count(Means *means, const Scope *scope, Error *error);

/* NULL if the mover, as accuracy_mover numbers them, has no number in that column. */
Value means_value(const Means *means, int mover, int column);

/* Lines on values that were left out, and on columns that have one value for a whole game. */
void means_write_notes(const Means *means, Buffer *out);

#endif
