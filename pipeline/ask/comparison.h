/* Is one player stronger than another? The figures, and the answer in words. */
#ifndef TTT_COMPARISON_H
#define TTT_COMPARISON_H

#include "pipeline/ask/ratings.h"

enum { COMPARISON_COLUMNS = 10 };

extern const Column COMPARISON_COLUMN_LIST[COMPARISON_COLUMNS];

/* The fit is of the league, which is folded, and has its covariance. */
typedef struct {
    const League *league;
    const RatingFit *fit;
    int player, opponent;
} Comparison;

/* A table shows a p too small for its column as text. */
void comparison_values(const Comparison *comparison, Format format,
                       Value values[COMPARISON_COLUMNS]);

/* A line with each one's results in all its games. */
void comparison_write_records(const Comparison *comparison, Buffer *out);

/*
 * Lines on why the difference is not what their games against each other suggest: they never met,
 * other games outweigh those, or one started far more often and the fit allows for it.
 */
void comparison_write_basis(const Comparison *comparison, Buffer *out);

/* A line of warning if the two did not start equally often and the fit does not allow for it. */
void comparison_write_warning(const Comparison *comparison, Buffer *out);

/* One sentence, on a line. */
void comparison_write_answer(const Comparison *comparison, Buffer *out);

/* What the games show of the player beside the opponent, at two-sided p < 0.05. */
typedef enum { SHOWS_WEAKER, SHOWS_NEITHER, SHOWS_STRONGER, CANNOT_COMPARE } Evidence;

/* A clean sweep, which has no finite difference, goes by the exact sign test. */
Evidence comparison_evidence(const Comparison *comparison);

#endif
