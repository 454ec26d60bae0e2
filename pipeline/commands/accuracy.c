/* ttt accuracy: blunders and misses by player. */
#include "pipeline/ask/accuracy.h"

#include "pipeline/ask/means.h"
#include "pipeline/commands/results.h"

/* A terminal has no room for the columns after illegal_rate. */
enum { COLUMNS_ON_SCREEN = 11 };

typedef struct {
    Means means;
    Buffer columns, spare, names, row; /* the usual columns, and then the means */
    bool any_moves, any_named, any_unsolved;
} AccuracyTable;

static bool add_rows(Results *results, const Scope *scope, void *context, Error *error) {
    AccuracyTable *table = context;
    Value *values = BUFFER_ITEMS(table->row, Value);
    Buffer rows = {0};
    bool ok = accuracy_of(scope, &results->judge, &rows, NULL, error) &&
              means_count(&table->means, scope, error);
    for (int i = 0; ok && i < BUFFER_COUNT(rows, PlayerAccuracy); i++) {
        const PlayerAccuracy *row = &BUFFER_ITEMS(rows, PlayerAccuracy)[i];
        table->any_named |= row->mover < scope->league.players.count;
        table->any_moves |= row->has_moves;
        table->any_unsolved |= row->blunders.moves < row->moves;
        accuracy_values(&scope->league, row, values);
        for (int mean = 0; mean < filter_column_count(&table->means.filter); mean++)
            values[ACCURACY_COLUMNS + mean] = means_value(&table->means, row->mover, mean);
        results_add(results, values);
    }
    buffer_destroy(&rows);
    return ok;
}

static bool make_columns(AccuracyTable *table, Error *error) {
    static const uint8_t SPARE[COLUMNS_ON_SCREEN] = {
        [5] = SPARE_IF_EMPTY, [6] = SPARE_IF_EMPTY, [10] = SPARE_IF_EMPTY};
    const Filter *means = &table->means.filter;
    for (int i = 0; i < filter_column_count(means); i++)
        buffer_printf(&table->names, "mean_%s%c", buffer_text(&filter_column(means, i)->name),
                      '\0');
    Span names = buffer_span(&table->names);
    for (int i = 0; i < ACCURACY_COLUMNS + filter_column_count(means); i++) {
        bool is_mean = i >= ACCURACY_COLUMNS;
        Column column =
            is_mean ? (Column){span_take(&names, '\0').at, ANY_MAGNITUDE} : ACCURACY_COLUMN_LIST[i];
        uint8_t spare = is_mean ? NEVER_SPARE : i < COLUMNS_ON_SCREEN ? SPARE[i] : SPARE_ALWAYS;
        buffer_add(&table->columns, &column, sizeof column);
        buffer_add(&table->spare, &spare, sizeof spare);
        buffer_push(&table->row, sizeof(Value));
    }
    return !(table->names.failed || table->columns.failed || table->spare.failed ||
             table->row.failed) ||
           fail_memory(error);
}

static void write_notes(Results *results, const AccuracyTable *table) {
    means_write_notes(&table->means, &results->notes);
    if (table->any_moves && !table->any_named)
        buffer_add_text(
            &results->notes,
            "No player is named. If the log has names, read it with --map player=COLUMN "
            "(who made each move), or --map x=COLUMN --map o=COLUMN.\n");
    if (table->any_unsolved)
        buffer_printf(&results->notes,
                      "Blunders are known only on boards of up to %d squares; solved_moves counts "
                      "the moves on those.\n",
                      SOLVER_MAX_CELLS);
    if (!table->any_moves)
        buffer_add_text(&results->notes, "These games have no moves to judge.\n");
    else if (results_are_on_screen(results) && !arguments_flag(results->arguments, "columns"))
        buffer_add_text(
            &results->notes,
            "There are more columns: --format csv prints all, and --columns picks some.\n");
}

static bool print(Results *results, Error *error) {
    AccuracyTable own = {0};
    Buffer means = {0};
    arguments_all(results->arguments, "mean", &means);
    bool ok = means_init(&own.means, results->selection.whole.db, &means, error) &&
              make_columns(&own, error);
    ResultsTable table = {BUFFER_ITEMS(own.columns, Column),
                          BUFFER_COUNT(own.columns, Column),
                          BUFFER_ITEMS(own.spare, uint8_t),
                          .add_rows = add_rows,
                          .context = &own,
                          .measures = {&BLUNDER_MEASURE, &ILLEGAL_MEASURE}};
    ok = ok && results_print(results, &table, error);
    if (ok)
        write_notes(results, &own);
    ok = means_finish(&own.means, error) && ok;
    Buffer *buffers[] = {&means, &own.columns, &own.spare, &own.names, &own.row};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
    return ok;
}

static Exit run(const Arguments *arguments, Error *error) {
    return results_run(arguments, COUNTS_MOVES, print, error);
}

static const Flag FLAGS[] = {
    {"mean", "COLUMN",
     "add mean_COLUMN: the mean of this column of the log, such as tokens, over each player's "
     "moves; may be repeated",
     0},
    {0},
};

const Command ACCURACY = {
    .name = "accuracy",
    .operands = "DB",
    .summary = "count each player's blunders and misses",
    .details = "Judges every legal move, and lists the players with the fewest blunders a move "
               "first. A blunder makes the mover's result worse under perfect play, and is known "
               "on boards of up to 25 squares. illegal_rate is the share of all tries that were "
               "illegal or refused. Columns that end in _low and _high bound a 95% interval. A "
               "count is empty, not 0, where the log has no moves to judge. Sides with no name "
               "count as (unnamed X) and (unnamed O). --by mark gives a row as X and a row as O.",
    .example = "ttt accuracy cup.db --format csv",
    .least = 1,
    .most = 1,
    .groups = {FLAGS, WHERE_FLAGS, SLICING_FLAGS, FIGURE_FLAGS, COLUMN_FLAGS},
    .takes_logs = true,
    .run = run,
};
