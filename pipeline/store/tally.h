/* Counts one source's results by pair of names while it loads, for ttt_tally. */
#ifndef TTT_TALLY_H
#define TTT_TALLY_H

#include "pipeline/audit/batch.h"
#include "pipeline/store/league.h"

typedef struct Tally Tally;

/* Players are keys of ttt_name, and the source's start at `first_name`. NULL if memory runs out. */
Tally *tally_new(sqlite3 *db, int64_t source, int64_t first_name);
void tally_free(Tally *tally);

/* Starts fetching the memory that tally_add will need for these players. */
void tally_expect(const Tally *tally, int32_t x, int32_t o);
bool tally_add(Tally *tally, int32_t x, int32_t o, const Kind *kind, Error *error);

/* Adds the counts to the database, after the last game. */
bool tally_finish(Tally *tally, Error *error);

#endif
