/* Has the referee judge each entry, and packs its verdict and findings into a batch. */
#ifndef TTT_AUDIT_H
#define TTT_AUDIT_H

#include "pipeline/audit/unknowns.h"
#include "pipeline/map/mapper.h"

/* The audit of one log. */
typedef struct {
    int64_t games;
    int64_t games_with_moves, games_with_boards; /* that the log gives, and not the replay */
    int64_t rows_in_games, rows_unreadable;
    int64_t o_started;
    int64_t winners_unchecked; /* games in which only the logged result told who started */
    int64_t denials_checked;   /* results that only say who did not win, beside a finished game */
    Unknowns unknowns;
} Audit;

void audit_init(Audit *audit);
void audit_destroy(Audit *audit);

/*
 * Returns the game's first error, or CODE_NONE if none casts doubt on the reading: a forfeit that
 * the log declares does not, nor does a rare start by O. A sound game costs no allocation, once the
 * batch has grown to its size.
 */
Code audit_entry(Audit *audit, const Entry *entry, Batch *batch);

/* Adds the findings that concern the log as a whole. */
void audit_finish(Audit *audit, const RowCounts *counts, const Reading *reading, Batch *batch);

/* "40 games: 22 won by X, 18 drawn". */
void audit_write_verdicts(const int64_t verdicts[STATUS_COUNT], Buffer *out);

#endif
