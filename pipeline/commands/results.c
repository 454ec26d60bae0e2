#include "pipeline/commands/results.h"

#include <math.h>

#include "pipeline/print/terminal.h"

const Flag WHERE_FLAGS[] = {
    {"where", "COLUMN=VALUE",
     "keep only games with this value in source, event, shape or one of the log's other columns. "
     "It also takes !=, the numeric <, <=, > and >=, and ~ with a glob. Repeat it for more values "
     "or more columns",
     0},
    {0},
};

const Flag SLICING_FLAGS[] = {
    {"by", "COLUMN[:WIDTH]",
     "give the results once for each value of this column, or for each bin of this width, as in "
     "step:1000; may be repeated",
     0},
    {"distinct", NULL, "count only once a game that one pair repeats move for move", 0},
    {0},
};

const Flag COLUMN_FLAGS[] = {{"columns", "A,B,...", "print only these columns, in this order", 0},
                             {0}};

const Flag FIGURE_FLAGS[] = {
    {"format", "table|csv|json|markdown|latex|svg",
     "how to print the rows (default table). svg draws the estimates with their intervals, as "
     "curves if --by is numeric",
     0},
    {0},
};

const Flag ANCHOR_FLAGS[] = {
    {"anchor", "PLAYER", "rate relative to this player, not to the mean", 0},
    {"anchor-rating", "R", "the rating of the anchor, or else of the mean (default 0)", 0},
    {0},
};

const Flag FIT_FLAGS[] = {
    {"prior", "N",
     "add N drawn games between each player and an average one, so that all get a finite rating",
     0},
    {"no-first-move", NULL, "leave out the term for moving first", 0},
    {0},
};

Exit results_run(const Arguments *arguments, unsigned counts, ResultsPrint print, Error *error) {
    Results results = {.arguments = arguments, .format = FORMAT_SVG};
    const char *format = arguments_flag(arguments, "format");
    sqlite3 *db =
        span_is(span_of(format), "svg") || table_read_format(format, &results.format, error)
            ? common_open(arguments, error)
            : NULL;
    if (!db)
        return EXIT_NOT_DONE;
    Slicing slicing = {.distinct = arguments_flag(arguments, "distinct"), .counts = counts};
    arguments_all(arguments, "where", &slicing.wheres);
    arguments_all(arguments, "by", &slicing.bys);
    bool ok = buffer_check(&slicing.wheres, error) && buffer_check(&slicing.bys, error) &&
              selection_init(&results.selection, db, &slicing, error) && print(&results, error) &&
              common_print_notes(&results.notes, results.format, error);
    selection_destroy(&results.selection);
    buffer_destroy(&results.notes);
    buffer_destroy(&results.label);
    judging_end(&results.judge, NULL);
    buffer_destroy(&slicing.wheres);
    buffer_destroy(&slicing.bys);
    database_close(db);
    return ok && results.gate_failed ? EXIT_FOUND : exit_of(ok);
}

bool results_are_on_screen(const Results *results) {
    return results->format == FORMAT_TABLE && terminal_is(stdout);
}

bool results_find_player(const Results *results, const char *typed, int *player, Error *error) {
    const Scope *scope = &results->selection.whole;
    Buffer cleaned = {0};
    const char *name = NULL;
    bool ok =
        common_name(typed, &cleaned, &name, error) &&
        scope_find_player(scope, name, player, error) &&
        (*player >= 0 ||
         fail(error, "no game has a player named '%s'; ttt standings lists the names", name)) &&
        (!league_is_bye(&scope->league, *player) ||
         fail(error, "'%s' stands for a bye, and is no player; ttt standings lists the names",
              name));
    buffer_destroy(&cleaned);
    return ok;
}

bool results_keep_to_player(Results *results, Error *error) {
    const char *typed = arguments_flag(results->arguments, "player");
    return !typed || results_find_player(results, typed, &results->selection.whole.player, error);
}

bool results_rating_choices(const Results *results, RatingChoices *choices, Error *error) {
    const Arguments *arguments = results->arguments;
    const char *anchor = arguments_flag(arguments, "anchor"),
               *level = arguments_flag(arguments, "anchor-rating"),
               *prior = arguments_flag(arguments, "prior");
    *choices = (RatingChoices){.with_first_move = !arguments_flag(arguments, "no-first-move"),
                               .anchor = NO_ANCHOR};
    if (level && !(filter_number(span_of(level), &choices->level) && fabs(choices->level) <= 1e6))
        return fail(
            error, "--anchor-rating must be a number within a million of 0, such as 1500, not '%s'",
            level);
    if (prior && !(filter_number(span_of(prior), &choices->prior) &&
                   (choices->prior == 0 || (choices->prior >= 0.01 && choices->prior <= 1e6))))
        return fail(error,
                    "--prior must be a number of games from 0.01 to a million, such as 1, not '%s'",
                    prior);
    return !anchor || results_find_player(results, anchor, &choices->anchor, error);
}
