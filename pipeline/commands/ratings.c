/* ttt ratings: Elo-scale ratings with intervals. */
#include "pipeline/ask/ratings.h"

#include "pipeline/ask/repetition.h"
#include "pipeline/commands/results.h"

/* With more slices, a line on each one's first-move term would bury the warnings. */
enum { MOST_TERMS_TOLD = 8 };

static bool add_rows(Results *results, const Scope *scope, void *choices, Error *error) {
    RatingFit fit;
    Buffer rows = {0};
    bool ok = rating_fit(&scope->league, choices, false, &fit, error) &&
              (results->label.len || ratings_check_anchor(&scope->league, &fit, choices, error)) &&
              ratings_in_order(&fit, &rows, error);
    bool is_off_scale = ok && results->format == FORMAT_SVG && ratings_lack_anchor(&fit, choices);
    for (int i = 0; ok && !is_off_scale && i < BUFFER_COUNT(rows, Rating); i++) {
        Value values[RATING_COLUMNS];
        ratings_values(&scope->league, &fit, &BUFFER_ITEMS(rows, Rating)[i], values);
        results_add(results, values);
    }
    if (ok && results->selection.slices.count <= MOST_TERMS_TOLD)
        ratings_write_first_move(&fit, &results->notes);
    if (ok)
        ratings_write_notes(&fit, choices, &results->notes);
    rating_fit_destroy(&fit);
    buffer_destroy(&rows);
    return ok && repetition_write_warning(scope, &results->notes, error);
}

static bool print(Results *results, Error *error) {
    static const uint8_t SPARE[RATING_COLUMNS] = {[RATING_COLUMNS - 1] = SPARE_IF_EMPTY};
    RatingChoices choices;
    ResultsTable table = {RATING_COLUMN_LIST,   RATING_COLUMNS,      SPARE,
                          .add_rows = add_rows, .context = &choices, .measures = {&RATING_MEASURE}};
    if (!results_rating_choices(results, &choices, error) || !results_print(results, &table, error))
        return false;
    ratings_write_prior(&choices, &results->notes);
    return true;
}

static Exit run(const Arguments *arguments, Error *error) {
    return results_run(arguments, COUNTS_RESULTS, print, error);
}

const Command RATINGS = {
    .name = "ratings",
    .operands = "DB",
    .summary = "rate the players, with 95% intervals",
    .details = "Fits Bradley-Terry ratings on the Elo scale, centred on 0, with a draw as half a "
               "win and one term for moving first. low and high bound a 95% interval. "
               "Ratings compare only within a pool, and a note says why a player has none.",
    .example = "ttt ratings cup.db --anchor random",
    .least = 1,
    .most = 1,
    .groups = {ANCHOR_FLAGS, FIT_FLAGS, WHERE_FLAGS, SLICING_FLAGS, FIGURE_FLAGS, COLUMN_FLAGS},
    .takes_logs = true,
    .run = run,
};
