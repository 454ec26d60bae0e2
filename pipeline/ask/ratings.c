/* How strong each player is, on the Elo scale; and plain words where a rating does not exist. */
#include <math.h>
#include <stdlib.h>

#include "pipeline/ask/inquiry.h"
#include "pipeline/ask/repetition.h"
#include "pipeline/ask/stats/rate.h"
#include "pipeline/base/text.h"

/* With more slices, a line on each one's first-move term would bury the other remarks. */
enum { MOST_TERMS_TOLD = 8 };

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

void ratings_in_order(const RatingFit *fit, Buffer *rows) {
    buffer_add_span(rows, buffer_span(&fit->ratings));
    qsort(rows->data, (size_t)BUFFER_COUNT(*rows, Rating), sizeof(Rating), best_first);
}

Value ratings_value(double rating) {
    return isnan(rating) ? value_null() : value_real(round(rating * 1000) / 1000);
}

void ratings_write_limits(const RatingFit *fit, Buffer *out) {
    if (!fit->ratings.len)
        buffer_add_text(
            out,
            "No game has a result and two different named players, so there is nobody to rate.\n");
    if (fit->is_mixed_with_starts)
        buffer_add_text(out,
                        "Some players started more often than others, and these games cannot "
                        "show what moving first is worth. A gap between them includes that, so "
                        "it has no interval. Let them take turns at starting, or, if it is "
                        "worth nothing, give --no-first-move.\n");
    if (fit->needs_prior)
        buffer_add_text(out, "Some results went all one way, so the size of those rating gaps "
                             "comes from the prior and not from the games.\n");
}

bool ratings_lack_anchor(const Inquiry *inquiry) {
    int anchor = inquiry->choices.anchor;
    const Rating *rating =
        anchor == NO_ANCHOR ? NULL : rating_fit_find(&inquiry->study->fit, anchor);
    return anchor != NO_ANCHOR && !(rating && rating->is_rated);
}

static const char *note_for(const RatingFit *fit, const Rating *row, bool lacks_anchor) {
#define NO_RATING ", so no finite rating fits; try --prior 1"
    if (row->is_rated)
        return lacks_anchor                ? "the anchor has no rating here to measure from"
               : fit->rated_pools > 1      ? "comparable only within its pool"
               : fit->is_mixed_with_starts ? "includes what moving first is worth"
                                           : NULL;
    return row->wins == row->games     ? "won every game" NO_RATING
           : row->losses == row->games ? "lost every game" NO_RATING
                                       : "every pairing went all one way" NO_RATING;
#undef NO_RATING
}

static void write_remarks(const Inquiry *inquiry, Table *table) {
    const Study *study = inquiry->study;
    const RatingFit *fit = &study->fit;
    double margin = Z_95 * fit->first_move_error;
    if (fit->has_first_move &&
        (inquiry->keeps_slice || inquiry->selection.slices.count <= MOST_TERMS_TOLD))
        table_remark(table,
                     "First-move term: %.2f (95%% interval %.2f to %.2f). That is what moving "
                     "first is worth.",
                     round(fit->first_move * 100) / 100 + 0.0, fit->first_move - margin,
                     fit->first_move + margin);
    if (fit->ratings.len || table->format != FORMAT_HTML)
        ratings_write_limits(fit, &table->remarks);
    if (fit->rated_pools > 1)
        table_remark(table, "The players fall into pools that never met, or whose games against "
                            "each other all went one way. Ratings compare only within a pool.");
    repetition_write(&study->scope.league, &study->shares, &table->remarks);
}

/* A slice without the anchor would be measured from its mean, which is another scale. */
static bool add_ratings(Inquiry *inquiry, Table *table, void *state, Error *error) {
    const RatingFit *fit = &inquiry->study->fit;
    int anchor = inquiry->choices.anchor;
    bool lacks_anchor = ratings_lack_anchor(inquiry);
    (void)state;
    if (lacks_anchor && fit->ratings.len && inquiry->study == &inquiry->whole)
        return fail(error,
                    rating_fit_find(fit, anchor)
                        ? "--anchor: '%s' has no finite rating to measure from; choose another "
                          "player, or add --prior 1"
                        : "--anchor: '%s' has no counted game; choose another player",
                    inquiry_name(inquiry, anchor).text.at);
    Buffer rows = {0};
    ratings_in_order(fit, &rows);
    for (int i = 0; i < BUFFER_COUNT(rows, Rating); i++) {
        const Rating *row = &BUFFER_ITEMS(rows, Rating)[i];
        double rating = row->is_rated && !lacks_anchor ? row->rating : NAN,
               margin = fit->is_mixed_with_starts ? NAN : Z_95 * row->error;
        if (scope_has_player(&inquiry->scope, row->player))
            table_add(table,
                      (Value[]){inquiry_name(inquiry, row->player), ratings_value(rating),
                                ratings_value(rating - margin), ratings_value(rating + margin),
                                value_int(row->games), value_int(row->pool),
                                value_string(note_for(fit, row, lacks_anchor))});
    }
    buffer_destroy(&rows);
    write_remarks(inquiry, table);
    return true;
}

/* With too many players to rate, a report says so and goes on. */
static bool ask(Inquiry *inquiry, Table *table, Error *error) {
    const RatingFit *fit = &inquiry->study->fit;
    bool ok = rating_fit_count(fit) <= MOST_RATED &&
              inquiry_answer(inquiry, table, NEEDS_FIT | MIXES_BOARDS, add_ratings, NULL, error);
    if (!inquiry->keeps_slice)
        inquiry_write_prior(inquiry, &table->remarks);
    if (ok || !inquiry->keeps_slice || rating_fit_count(fit) <= MOST_RATED)
        return ok;
    table_remark(table, "Left out: one fit takes at most 2,000 players, and there are %s.",
                 count_text(rating_fit_count(fit)).text);
    return true;
}

static const Column COLUMNS[] = {
    {"player", TEXT_COLUMN, NEVER_SPARE},
    {"rating", 1, NEVER_SPARE},
    {"low", 1, NEVER_SPARE},
    {"high", 1, NEVER_SPARE},
    {"games", 0, NEVER_SPARE},
    {"pool", 0, NEVER_SPARE},
    {"note", TEXT_COLUMN, SPARE_IF_EMPTY},
    {0},
};

static const PageColumn PAGE[] = {
    {"player", "Player", "name", 0},
    {"note", "", "", SHOW_BELOW},
    {"pool", "pool ", "", SHOW_BELOW | SHOW_IF_VARIED},
    {"rating", "Rating", "key", SHOW_WHOLE},
    {"low", "Interval", "quiet", SHOW_WHOLE | SHOW_RANGE},
    {"rating", "", "plot", SHOW_PLOT},
    {0},
};

const Question ASK_RATINGS = {
    {COLUMNS,
     {{"Rating", .player = 0, .value = 1, .low = 2, .pool = 5}},
     .id = "ratings",
     .title = "Ratings",
     .intro = "On the Elo scale. Each bar is a 95% interval. <code>ttt compare</code> says whether "
              "two players differ.",
     .more = "players. <code>ttt ratings</code> lists them all.",
     .page = PAGE},
    COUNTS_RESULTS,
    ask,
};
