#include "pipeline/ask/ratings.h"

#include <stdlib.h>

#include "pipeline/ask/stats/normal.h"

const Column RATING_COLUMN_LIST[RATING_COLUMNS] = {
    {"player", TEXT_COLUMN}, {"rating", 1}, {"low", 1}, {"high", 1}, {"games", 0}, {"pool", 0},
    {"note", TEXT_COLUMN},
};

const Measure RATING_MEASURE = {"Rating", .player = 0, .value = 1, .low = 2, .pool = 5};

/* Unrated players go by their share of the points, so that a strict ladder is in its order. */
static double sort_key(const Rating *row) {
    return row->is_rated ? row->rating : (double)(row->wins - row->losses) / (double)row->games;
}

static int group_of(const Rating *row) {
    return row->is_rated ? row->pool : row->wins == row->games ? 0 : MOST_RATED + 1;
}

static int best_first(const void *one, const void *other) {
    const Rating *a = one, *b = other;
    if (group_of(a) != group_of(b))
        return group_of(a) - group_of(b);
    return fabs(sort_key(a) - sort_key(b)) < 1e-6 ? a->player - b->player
           : sort_key(a) > sort_key(b)            ? -1
                                                  : 1;
}

bool ratings_in_order(const RatingFit *fit, Buffer *rows, Error *error) {
    buffer_add_span(rows, buffer_span(&fit->ratings));
    if (rows->len)
        qsort(rows->data, (size_t)BUFFER_COUNT(*rows, Rating), sizeof(Rating), best_first);
    return buffer_check(rows, error);
}

static const char *note_for(const RatingFit *fit, const Rating *row) {
#define NO_RATING ", so no finite rating fits; try --prior 1"
    if (row->is_rated)
        return fit->rated_pools > 1 ? "comparable only within its pool" : NULL;
    return row->wins == row->games     ? "won every game" NO_RATING
           : row->losses == row->games ? "lost every game" NO_RATING
                                       : "every pairing went all one way" NO_RATING;
#undef NO_RATING
}

Value ratings_value(double rating) {
    return value_real(round(rating * 1000) / 1000);
}

void ratings_values(const League *league, const RatingFit *fit, const Rating *row,
                    Value values[RATING_COLUMNS]) {
    const double figures[] = {row->rating, row->rating - Z_95 * row->error,
                              row->rating + Z_95 * row->error};
    values[0] = value_span(dict_key(&league->players, row->player));
    for (int i = 0; i < COUNT_OF(figures); i++)
        values[i + 1] = row->is_rated ? ratings_value(figures[i]) : value_null();
    values[4] = value_int(row->games);
    values[5] = value_int(row->pool);
    values[6] = value_string(note_for(fit, row));
}

/* A game that does not say who started counts as half a start. */
static double share_of_starts(const Rating *row) {
    return ((double)row->starts + (double)(row->games - row->known_starts) / 2) /
           (double)row->games;
}

bool ratings_starts_differ(const Rating *a, const Rating *b, int points) {
    return fabs(share_of_starts(a) - share_of_starts(b)) > points / 100.0;
}

static bool some_start_more_often(const RatingFit *fit) {
    const Rating *rows = BUFFER_ITEMS(fit->ratings, Rating), *most = NULL, *least = NULL;
    for (const Rating *row = rows; row < rows + rating_fit_count(fit); row++) {
        if (!row->is_rated)
            continue;
        most = !most || share_of_starts(row) > share_of_starts(most) ? row : most;
        least = !least || share_of_starts(row) < share_of_starts(least) ? row : least;
    }
    return most && least && ratings_starts_differ(most, least, SMALL_GAP_IN_STARTS);
}

void ratings_write_limits(const RatingFit *fit, const RatingChoices *choices, Buffer *out) {
    if (!fit->ratings.len)
        buffer_add_text(
            out,
            "No game has a result and two different named players, so there is nobody to rate.\n");
    if (choices->with_first_move && !fit->has_first_move && some_start_more_often(fit))
        buffer_add_text(out, "The first-move term is left out, as these games give it no finite "
                             "value. Players who started more often may be rated too high.\n");
    ratings_write_need_of_prior(fit, out);
}

bool ratings_lack_anchor(const RatingFit *fit, const RatingChoices *choices) {
    if (choices->anchor == NO_ANCHOR)
        return false;
    const Rating *anchor = rating_fit_find(fit, choices->anchor);
    return !anchor || !anchor->is_rated;
}

void ratings_write_first_move(const RatingFit *fit, Buffer *out) {
    double margin = Z_95 * fit->first_move_error;
    if (fit->has_first_move)
        buffer_printf(out, "First-move term: %.2f (95%% interval %.2f to %.2f).\n",
                      round(fit->first_move * 100) / 100 + 0.0, fit->first_move - margin,
                      fit->first_move + margin);
}

void ratings_write_notes(const RatingFit *fit, const RatingChoices *choices, Buffer *out) {
    ratings_write_limits(fit, choices, out);
    if (fit->rated_pools > 1)
        buffer_add_text(out, "The players fall into pools that never met, or whose games against "
                             "each other all went one way. Ratings compare only within a pool.\n");
    if (fit->rated_pools && ratings_lack_anchor(fit, choices))
        buffer_add_text(out, "The anchor has no rating here, so these ratings are measured from "
                             "their mean, and are left out of figures.\n");
}

bool ratings_check_anchor(const League *league, const RatingFit *fit, const RatingChoices *choices,
                          Error *error) {
    if (!fit->ratings.len || !ratings_lack_anchor(fit, choices))
        return true;
    const char *name = dict_key(&league->players, choices->anchor).at;
    return rating_fit_find(fit, choices->anchor)
               ? fail(error,
                      "--anchor: '%s' has no finite rating to measure from; choose another player, "
                      "or add --prior 1",
                      name)
               : fail(error, "--anchor: '%s' has no counted game; choose another player", name);
}

void ratings_write_prior(const RatingChoices *choices, Buffer *out) {
    if (choices->prior > 0)
        buffer_printf(out,
                      "With --prior %g, each player also has %g drawn game%s against an average "
                      "one, which pulls the ratings together.\n",
                      choices->prior, choices->prior, choices->prior == 1 ? "" : "s");
}

void ratings_write_need_of_prior(const RatingFit *fit, Buffer *out) {
    if (fit->needs_prior)
        buffer_add_text(out, "Some results went all one way, so the size of those rating gaps "
                             "comes from the prior and not from the games.\n");
}
