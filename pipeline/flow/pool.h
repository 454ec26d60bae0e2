/* One reading for several logs of a lot, chosen on their records end to end. */
#ifndef TTT_POOL_H
#define TTT_POOL_H

#include "pipeline/flow/lot.h"

/* All that it points to must outlive the pool. */
typedef struct {
    Lot *lot;
    const int *numbers; /* of the logs */
    int count;
    const Request *request;
    JsonColumns *columns; /* for JSON, else NULL */
} PoolPlan;

typedef struct {
    LotLog bytes;
    Log log;
} PooledLog;

/* It must not move while it is open. A zeroed one may be closed. */
typedef struct {
    RecordSource source;
    PoolPlan plan;
    PooledLog first; /* stays open, for its names and flags */
    PooledLog current;
    int next;
    int64_t first_part, last_part;
    Record record;
    Pass pass;
} Pool;

/* A log that cannot be read is left out, to be refused in its turn. Close it even if this fails. */
bool pool_open(Pool *pool, const PoolPlan *plan, Error *error);
void pool_close(Pool *pool);

#endif
