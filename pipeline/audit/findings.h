/* Puts what is wrong with a game into sentences that a tournament director could pass on. */
#ifndef TTT_FINDINGS_H
#define TTT_FINDINGS_H

#include "pipeline/audit/batch.h"
#include "pipeline/audit/verdict.h"
#include "pipeline/map/mapper.h"

/* One game on its way into a batch. */
typedef struct {
    const Entry *entry;
    const Verdict *verdict;
    Span players[2];
    Kind kind;
    int64_t game; /* as in a Finding */
    Batch *batch;
} Case;

/* Each adds its findings to the batch, if the case has any of that sort. */
void findings_of_unreadable_rows(const Case *game);
void findings_of_rejections(const Case *game, const Buffer *rejections);
void findings_of_illegal_step(const Case *game);
void findings_of_claim(const Case *game);

void findings_add_unknown_result(const Case *game);
void findings_add_no_result(const Case *game);
void findings_add_ragged_rows(Batch *batch, const RowCounts *counts, const Reading *reading);

#endif
