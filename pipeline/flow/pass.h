/* One pass over a log: from its first row through the mapper and the referee, by a plan. */
#ifndef TTT_PASS_H
#define TTT_PASS_H

#include "pipeline/audit/audit.h"
#include "pipeline/flow/plan.h"

/* What a pass found. A zeroed one may be destroyed. */
typedef struct {
    Setback setback;  /* why it failed, if another plan would mend that */
    Detection *wider; /* a search that has seen late rows which differ from the first; or NULL */
    Audit audit;
    RowCounts rows;
    Dict loose_names; /* as in a MapPlan */
    bool is_cut_short;
    Suspicion suspicion;
    Remark doubt;
} Pass;

typedef struct {
    /* Takes what is in a full batch, and leaves it empty. */
    bool (*take)(void *context, Batch *batch, Error *error);
    void *context;
    int64_t most_games; /* or 0 for all */
} BatchSink;

/* Audits the log into batches. After a setback, drop what it gave. */
bool pass_run(const Plan *plan, BatchSink sink, Pass *pass, Error *error);
void pass_destroy(Pass *pass);

#endif
