/* ttt ratings: Elo-scale ratings with intervals. */
#include "pipeline/report/ratings.h"

#include "pipeline/commands/common.h"

static bool print(const Arguments *arguments, const Scope *scope, Format format, Error *error) {
    Ratings ratings = {0};
    Buffer name = {0};
    const char *anchor = NULL;
    bool ok =
        common_name(arguments_flag(arguments, "anchor"), &name, &anchor, error) &&
        ratings_of(scope, !arguments_flag(arguments, "no-first-move"), anchor, &ratings, error);
    if (ok) {
        Table table = table_start(stdout, format, RATING_COLUMN_LIST, RATING_COLUMNS);
        for (int i = 0; i < BUFFER_COUNT(ratings.rows, Rating); i++) {
            Value values[RATING_COLUMNS];
            ratings_values(&scope->league, &BUFFER_ITEMS(ratings.rows, Rating)[i], values);
            table_add(&table, values);
        }
        ok = table_finish(&table, error) && common_print_notes(&ratings.notes, format, error);
    }
    ratings_destroy(&ratings);
    buffer_destroy(&name);
    return ok;
}

static Exit run(const Arguments *arguments, Error *error) {
    return common_report(arguments, print, error);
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
    .groups = {RATING_FLAGS, WHERE_FLAGS, FORMAT_FLAGS},
    .run = run,
};
