/* ttt accuracy: blunders and misses by player. */
#include "pipeline/report/accuracy.h"

#include "pipeline/commands/common.h"

static bool print(const Arguments *arguments, const Scope *scope, Format format, Error *error) {
    (void)arguments;
    Buffer rows = {0}, notes = {0};
    bool ok = accuracy_of(scope, &rows, error);
    if (ok) {
        Table table = table_start(stdout, format, ACCURACY_COLUMN_LIST, ACCURACY_COLUMNS);
        for (int i = 0; i < BUFFER_COUNT(rows, Accuracy); i++) {
            Value values[ACCURACY_COLUMNS];
            accuracy_values(&scope->league, &BUFFER_ITEMS(rows, Accuracy)[i], values);
            table_add(&table, values);
        }
        if (!rows.len)
            buffer_add_text(&notes, "No game names its players; load the log again with --map "
                                    "x=COLUMN --map o=COLUMN.\n");
        ok = table_finish(&table, error) && common_print_notes(&notes, format, error);
    }
    buffer_destroy(&rows);
    buffer_destroy(&notes);
    return ok;
}

static Exit run(const Arguments *arguments, Error *error) {
    return common_report(arguments, print, error);
}

const Command ACCURACY = {
    .name = "accuracy",
    .operands = "DB",
    .summary = "count each player's blunders and misses",
    .details =
        "Judges every legal move, and lists the players with the fewest blunders a move first. A "
        "blunder makes the mover's result worse under perfect play, "
        "and is known only on 3x3. A count is empty, not 0, where the log has no moves to judge.",
    .example = "ttt accuracy cup.db --format csv",
    .least = 1,
    .most = 1,
    .groups = {WHERE_FLAGS, FORMAT_FLAGS},
    .run = run,
};
