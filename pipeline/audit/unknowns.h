/*
 * The results of a log that are not understood. Each spelling is one finding, which waits until all
 * its games are counted, and then says what the user may do.
 */
#ifndef TTT_UNKNOWNS_H
#define TTT_UNKNOWNS_H

#include "pipeline/audit/batch.h"
#include "pipeline/base/dict.h"

typedef struct {
    Dict spellings;
    Buffer text, folded;
} Unknowns;

Unknowns unknowns_start(void);
void unknowns_destroy(Unknowns *unknowns);

/*
 * Counts a game. For a new spelling it returns the finding to fill in, with slices of `text`; else
 * NULL. When it holds too many, it reports them to the batch first.
 */
Finding *unknowns_count(Unknowns *unknowns, const Entry *entry, const Verdict *verdict,
                        Batch *batch);

/* Adds their findings to the batch, and forgets them. */
void unknowns_report(Unknowns *unknowns, Batch *batch);

#endif
