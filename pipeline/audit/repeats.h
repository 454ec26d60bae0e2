/*
 * Finds the games of one log that share an id. An index on random ids would be slow to
 * build, so a small note of each game is spilled by hash, and the parts are compared at the end.
 * Ids, fields and players are compared by their hashes alone.
 */
#ifndef TTT_REPEATS_H
#define TTT_REPEATS_H

#include "pipeline/audit/batch.h"
#include "pipeline/base/spill.h"

typedef struct {
    Spill spill; /* by the hash of the id */
    Spill run;   /* shorter notes, while the log's ids have all counted up in ones */
    int64_t games, run_length, next_id;
    bool out_of_order; /* ids that only ever rise cannot repeat */
} Repeats;

/* Games are counted from 0 through the log. */
typedef struct {
    Code code; /* duplicate_game, replayed_game or reused_id */
    int64_t game, earlier;
    int64_t count; /* for reused_id, which is reported once */
} Repeat;

typedef bool (*RepeatSink)(void *context, const Repeat *repeat, Error *error);

void repeats_init(Repeats *repeats);
void repeats_destroy(Repeats *repeats);

/* Takes each batch of the log in turn. Fails past 2^32 - 1 games, or if it cannot spill. */
bool repeats_note(Repeats *repeats, const Batch *batch, Error *error);

/*
 * After the last batch: gives the sink each duplicate and replay, in no set order, and then the
 * first reused id.
 */
bool repeats_report(Repeats *repeats, RepeatSink sink, void *context, Error *error);

#endif
