/* ttt standings: the table, or the crosstable. */
#include "pipeline/ask/standings.h"

#include <stdlib.h>

#include "pipeline/ask/caveats.h"
#include "pipeline/ask/summary.h"
#include "pipeline/base/text.h"
#include "pipeline/commands/results.h"
#include "pipeline/print/terminal.h"

enum { WIDEST = 100, MOST_CROSSED = 2000, LEADING = 3, LABEL_SIZE = 12 };

/* No slice has more players than the whole, which `places` counts. */
typedef struct {
    int places;
    Value *values;
} Crosstable;

static void add_cross_row(Results *results, const Crosstable *cross, const League *league,
                          const Buffer *standings, int row) {
    const Standing *all = BUFFER_ITEMS(*standings, Standing);
    int count = BUFFER_COUNT(*standings, Standing);
    Value *values = cross->values;
    values[0] = value_int(row + 1);
    values[1] = value_span(dict_key(&league->players, all[row].player));
    values[2] = value_real(score_points((Score){all[row].wins, all[row].draws, all[row].losses}));
    for (int i = 0; i < cross->places; i++) {
        Score score =
            i < count ? standings_score(league, all[row].player, all[i].player) : (Score){0};
        bool shows_gap = results->format == FORMAT_TABLE && i < count;
        values[LEADING + i] = score_games(score) ? value_real(score_points(score))
                              : shows_gap        ? value_string(i == row ? "-" : ".")
                                                 : value_null();
    }
    results_add(results, values);
}

static bool add_rows(Results *results, const Scope *scope, void *cross, Error *error) {
    Buffer standings = {0};
    bool ok = ranking_of(&scope->league, &standings, error);
    for (int i = 0; ok && i < BUFFER_COUNT(standings, Standing); i++) {
        Value values[STANDING_TABLE_COLUMNS];
        standings_values(&scope->league, &BUFFER_ITEMS(standings, Standing)[i], values);
        if (cross)
            add_cross_row(results, cross, &scope->league, &standings, i);
        else
            results_add(results, values);
    }
    if (ok)
        standings_write_uneven(&scope->league, &standings, &results->notes);
    buffer_destroy(&standings);
    return ok;
}

/* Opponents are headed by their place, which is short and cannot clash with another column. */
static bool print_cross(Results *results, int places, Error *error) {
    if (places > MOST_CROSSED)
        return fail(error,
                    "a crosstable takes at most 2,000 players, and there are %s; narrow it with "
                    "--where, or query the pairings view",
                    count_text(places).text);
    Column *columns = calloc((size_t)places + LEADING, sizeof *columns);
    Crosstable cross = {places, calloc((size_t)places + LEADING, sizeof(Value))};
    char(*labels)[LABEL_SIZE] = calloc((size_t)places + 1, LABEL_SIZE);
    bool ok = (columns && cross.values && labels) || fail_memory(error);
    if (ok) {
        memcpy(columns,
               (const Column[LEADING]){{"place", 0}, {"player", TEXT_COLUMN}, {"points", 1}},
               LEADING * sizeof *columns);
        for (int i = 0; i < places; i++) {
            snprintf(labels[i], LABEL_SIZE, "%d", i + 1);
            columns[LEADING + i] = (Column){labels[i], 1};
        }
        ResultsTable table = {columns, places + LEADING, .add_rows = add_rows, .context = &cross};
        ok = results_print(results, &table, error);
    }
    free(columns);
    free(cross.values);
    free(labels);
    return ok;
}

static void wrap_notes(Buffer *notes) {
    Buffer wrapped = {.failed = notes->failed};
    terminal_wrap(buffer_span(notes), WIDEST, &wrapped);
    buffer_destroy(notes);
    *notes = wrapped;
}

static bool print(Results *results, Error *error) {
    const Scope *whole = &results->selection.whole;
    ResultsTable table = {STANDING_COLUMN_LIST,
                          STANDING_TABLE_COLUMNS,
                          STANDING_SPARE_COLUMNS,
                          WIDEST,
                          add_rows,
                          .measures = {&SCORE_MEASURE}};
    Buffer standings = {0};
    Summary summary = {0};
    bool ok = summary_add_scope_findings(&summary, whole, error) &&
              caveats_write_left_out(whole, &results->notes, error) &&
              ranking_of(&whole->league, &standings, error) &&
              (arguments_flag(results->arguments, "cross")
                   ? print_cross(results, BUFFER_COUNT(standings, Standing), error)
                   : results_print(results, &table, error));
    int64_t errors = summary_errors(&summary);
    if (errors)
        buffer_printf(&results->notes, "%s error%s unsettled; see ttt check.\n",
                      count_text(errors).text, errors == 1 ? " is" : "s are");
    standings_write_look_alikes(&whole->league, &standings, &results->notes);
    if (results_are_on_screen(results))
        wrap_notes(&results->notes);
    buffer_destroy(&standings);
    return ok;
}

static Exit run(const Arguments *arguments, Error *error) {
    return results_run(arguments, COUNTS_RESULTS, print, error);
}

static const Flag FLAGS[] = {
    {"cross", NULL,
     "print the crosstable: the points that each row's player took from the player in each place",
     0},
    {0}};

const Command STANDINGS = {
    .name = "standings",
    .operands = "DB",
    .summary = "rank the players",
    .details = "Ranks the players on the games that have a result and two different named players, "
               "after rulings and aliases. A win is 1 point and a draw a half. "
               "Ties break by points among the tied if all of them have met, then "
               "Sonneborn-Berger, then wins. BYE is no player. score is the share of the points, "
               "and score_low and score_high bound its 95% interval.",
    .example = "ttt standings cup.db --where round=1",
    .least = 1,
    .most = 1,
    .groups = {FLAGS, WHERE_FLAGS, SLICING_FLAGS, FIGURE_FLAGS, COLUMN_FLAGS},
    .takes_logs = true,
    .run = run,
};
