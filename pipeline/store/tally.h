/* Counts one source's results by pair of names while it loads, for ttt_tally. */
#ifndef TTT_TALLY_H
#define TTT_TALLY_H

#include "pipeline/audit/batch.h"
#include "pipeline/store/league.h"

/* Zero it and set the first two. Its meetings hold keys of ttt_name, and 0 marks a free slot. */
typedef struct {
    sqlite3 *db;
    int64_t source;
    Meeting *slots;
    uint32_t capacity, count;
} Tally;

/* Starts fetching the slot that tally_add will want, which is seldom in the cache. */
void tally_expect(const Tally *tally, int32_t x, int32_t o);

bool tally_add(Tally *tally, int32_t x, int32_t o, const Kind *kind, Error *error);

/* Adds the counts to the database and forgets them. */
bool tally_flush(Tally *tally, Error *error);
void tally_destroy(Tally *tally);

#endif
