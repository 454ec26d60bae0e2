/* ttt accuracy: blunders and misses by player. */
#include "pipeline/report/accuracy.h"

#include "pipeline/commands/results.h"
#include "pipeline/report/standings.h"

static bool add_rows(Results *results, const Scope *scope, void *context, Error *error) {
    bool *any_moves = context;
    Accuracy accuracy;
    bool ok = accuracy_of(scope, &accuracy, error);
    for (int i = 0; ok && i < BUFFER_COUNT(accuracy.rows, PlayerAccuracy); i++) {
        const PlayerAccuracy *row = &BUFFER_ITEMS(accuracy.rows, PlayerAccuracy)[i];
        Value values[ACCURACY_COLUMNS];
        *any_moves |= row->has_moves;
        accuracy_values(&scope->league, row, values);
        results_add(results, values);
    }
    accuracy_destroy(&accuracy);
    return ok;
}

static bool print(Results *results, Error *error) {
    bool any_moves = false;
    ResultsTable table = {ACCURACY_COLUMN_LIST, ACCURACY_COLUMNS, ACCURACY_SPARE_COLUMNS,
                          .add_rows = add_rows, .context = &any_moves};
    if (!results_print(results, &table, error))
        return false;
    if (!results->selection.whole.league.players.count)
        buffer_add_text(&results->notes, NO_NAMES_NOTE);
    else if (!any_moves)
        buffer_add_text(&results->notes, "These players' games have no moves to judge.\n");
    return true;
}

static Exit run(const Arguments *arguments, Error *error) {
    return results_run(arguments, COUNTS_MOVES, print, error);
}

const Command ACCURACY = {
    .name = "accuracy",
    .operands = "DB",
    .summary = "count each player's blunders and misses",
    .details =
        "Judges every legal move, and lists the players with the fewest blunders a move first. A "
        "blunder makes the mover's result worse under perfect play, "
        "and is known only on 3x3. A count is empty, not 0, where the log has no moves to judge. "
        "The 95% interval of the blunder rate goes by games, and illegal_rate is the share of all "
        "tries that were illegal or refused. --by mark gives a row as X and a row as O.",
    .example = "ttt accuracy cup.db --format csv",
    .least = 1,
    .most = 1,
    .groups = {SLICING_FLAGS, FORMAT_FLAGS},
    .run = run,
};
