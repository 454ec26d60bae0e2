/* ttt standings: the table, or the crosstable. */
#include "pipeline/report/standings.h"

#include "pipeline/commands/common.h"

static bool print(const Arguments *arguments, const Scope *scope, Format format, Error *error) {
    Buffer standings = {0}, notes = {0};
    Summary summary = {0};
    bool ok = ranking_of(&scope->league, &standings, error) &&
              summary_add_scope(&summary, scope, error) &&
              (arguments_flag(arguments, "cross") ? standings_print_cross : standings_print)(
                  &scope->league, &standings, format, error);
    if (ok)
        standings_write_notes(&scope->league, &standings, &summary, &notes);
    ok = ok && common_print_notes(&notes, format, error);
    buffer_destroy(&standings);
    buffer_destroy(&notes);
    return ok;
}

static Exit run(const Arguments *arguments, Error *error) {
    return common_report(arguments, print, error);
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
               "Ties break by points among the tied, then Sonneborn-Berger, then wins.",
    .example = "ttt standings cup.db --where round=1",
    .least = 1,
    .most = 1,
    .groups = {FLAGS, WHERE_FLAGS, FORMAT_FLAGS},
    .run = run,
};
