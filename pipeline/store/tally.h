/*
 * Results by pair of names, so that standings need not scan the games. A source in which too many
 * pairs met keeps none: its tallies would be nearly as many as its games, and far slower to store.
 */
#ifndef TTT_TALLY_H
#define TTT_TALLY_H

#include "pipeline/audit/batch.h"
#include "pipeline/base/dict.h"
#include "pipeline/store/meeting.h"
#include "pipeline/store/query.h"

/* The counts of one source while it loads. Players are keys of ttt_name. */
typedef struct {
    int32_t first_name;
    Dict meetings; /* X, O and the starter, to their Meeting */
    /*
     * That soon outgrows the processor's cache. So among the source's first names, games that X
     * starts and nobody forfeits are counted here, until a count is full. A small source has none.
     */
    struct TallyGrid *grid;
    int games_before_grid;
    bool gave_up;
} Tally;

Tally tally_start(int64_t first_name);
void tally_destroy(Tally *tally);

/* Starts fetching the memory that tally_add will need for these players. */
void tally_prefetch(const Tally *tally, int32_t x, int32_t o);
bool tally_add(Tally *tally, int32_t x, int32_t o, const Kind *kind, Error *error);

/* Adds the counts to ttt_tally after the last game, unless it gave up. */
bool tally_store(Tally *tally, sqlite3 *db, int64_t source, Error *error);

/*
 * Visits all results between named players in the database, from tallies or from games. Players are
 * keys of ttt_name, and a pair may come many times.
 */
bool tally_scan(sqlite3 *db, MeetingVisit visit, void *context, Error *error);

#endif
