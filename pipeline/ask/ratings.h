/* The table of ratings with 95% intervals, and plain words where a rating does not exist. */
#ifndef TTT_RATINGS_H
#define TTT_RATINGS_H

#include "pipeline/ask/figure.h"
#include "pipeline/ask/stats/rating_fit.h"
#include "pipeline/print/table.h"

enum { RATING_COLUMNS = 7 };

extern const Column RATING_COLUMN_LIST[RATING_COLUMNS];
extern const Measure RATING_MEASURE;

/* Fills `rows` with a copy of each Rating, the best first within each pool. */
bool ratings_in_order(const RatingFit *fit, Buffer *rows, Error *error);

void ratings_values(const League *league, const RatingFit *fit, const Rating *row,
                    Value values[RATING_COLUMNS]);

/* A rating or a difference, without digits that mean nothing. */
Value ratings_value(double rating);

/* In percentage points: enough to bias a fit with no first-move term, and enough to be noticed. */
enum { SMALL_GAP_IN_STARTS = 5, LARGE_GAP_IN_STARTS = 25 };

/* Whether the shares of their games that two players started are more than `points` apart. */
bool ratings_starts_differ(const Rating *a, const Rating *b, int points);

/* A line with the first-move term, if the fit has one. */
void ratings_write_first_move(const RatingFit *fit, Buffer *out);

/* Lines on what the fit lacks, the pools and the anchor. */
void ratings_write_notes(const RatingFit *fit, const RatingChoices *choices, Buffer *out);

/* Of those, only the lines that bear on differences between ratings. */
void ratings_write_limits(const RatingFit *fit, const RatingChoices *choices, Buffer *out);

/* Whether an anchor was asked for that has no rating in the fit. */
bool ratings_lack_anchor(const RatingFit *fit, const RatingChoices *choices);

/* Refuses an anchor that has no rating in the fit. */
bool ratings_check_anchor(const League *league, const RatingFit *fit, const RatingChoices *choices,
                          Error *error);

/* A line that says what the prior did, if there is one. */
void ratings_write_prior(const RatingChoices *choices, Buffer *out);

/* A line for a fit in which some gaps are finite only because of the prior. */
void ratings_write_need_of_prior(const RatingFit *fit, Buffer *out);

#endif
