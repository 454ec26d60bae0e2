/* Turns entries into judged games and findings. */
#ifndef TTT_AUDIT_H
#define TTT_AUDIT_H

#include "pipeline/audit/batch.h"
#include "pipeline/audit/verdict.h"
#include "pipeline/base/dict.h"
#include "pipeline/map/mapper.h"

/* The audit of one log. */
typedef struct {
    int64_t games;
    int64_t games_with_moves, games_with_boards; /* that the log gives, and not the replay */
    int64_t rows_in_games, rows_unreadable;
    Dict unknown_results;
    Buffer rejections;
} Audit;

void audit_init(Audit *audit);
void audit_destroy(Audit *audit);

/* A sound game costs no allocation, once the batch has grown to its size. */
bool audit_entry(Audit *audit, const Entry *entry, Batch *batch, Error *error);

/* Adds the findings that concern the log's rows as a whole. */
bool audit_rows(const RowCounts *counts, const Reading *reading, Batch *batch, Error *error);

#endif
