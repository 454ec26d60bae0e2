/* ttt mistakes: the positions in which blunders are made most often. */
#include "pipeline/ask/mistakes.h"

#include <limits.h>

#include "pipeline/ask/accuracy.h"
#include "pipeline/ask/drawing.h"
#include "pipeline/commands/results.h"
#include "pipeline/print/terminal.h"

enum { MOST_DRAWN = 12 };

typedef struct {
    bool draws, found_any, some_left_out, o_started;
} MistakesShown;

static bool draw(Results *results, MistakesShown *seen, Mistakes *mistakes, Error *error) {
    int most = arguments_flag(results->arguments, "all") ? INT_MAX : MOST_DRAWN;
    Buffer text = {0};
    drawing_write_mistakes(mistakes, &results->judge, most, terminal_width(stdout), &text);
    if (text.len && results->label.len)
        printf("%s%s%s\n\n", terminal_colour(COLOUR_BOLD), buffer_text(&results->label),
               terminal_colour(COLOUR_PLAIN));
    fputs(buffer_text(&text), stdout);
    seen->some_left_out |= mistakes->positions > most;
    bool ok = buffer_check(&text, error);
    buffer_destroy(&text);
    return ok;
}

static void list(Results *results, MistakesShown *seen, Mistakes *mistakes) {
    for (Mistake mistake; mistakes_next(mistakes, &results->judge, &mistake);) {
        results_add(results,
                    (Value[MISTAKE_COLUMNS]){value_span(mistake.text), value_int(mistake.action),
                                             value_int(mistake.best), value_int(mistake.count)});
        seen->o_started |= span_count(mistake.text, 'X') <
                           span_count(mistake.text, 'O') + (mistake.mover == MARK_O);
    }
}

static bool add_rows(Results *results, const Scope *scope, void *context, Error *error) {
    MistakesShown *seen = context;
    Mistakes mistakes = NO_MISTAKES;
    Buffer rows = {0};
    bool ok = accuracy_of(scope, &results->judge, &rows, &mistakes, error);
    if (ok && seen->draws)
        ok = draw(results, seen, &mistakes, error);
    else if (ok)
        list(results, seen, &mistakes);
    seen->found_any |= mistakes.positions > 0;
    buffer_destroy(&rows);
    return mistakes_finish(&mistakes, error) && ok;
}

static bool print(Results *results, Error *error) {
    MistakesShown seen = {.draws = results_are_on_screen(results) &&
                                   !arguments_flag(results->arguments, "columns")};
    ResultsTable table = {seen.draws ? NULL : MISTAKE_COLUMN_LIST, MISTAKE_COLUMNS,
                          .add_rows = add_rows, .context = &seen, .keeps_shapes_apart = true};
    if (!results_keep_to_player(results, error) || !results_print(results, &table, error))
        return false;
    if (!seen.found_any)
        buffer_add_text(&results->notes, "No blunders were found. They are known only in games "
                                         "with moves, on boards of up to 25 squares.\n");
    else if (seen.draws)
        fputs(DRAWING_MISTAKES_KEY, stdout);
    if (seen.some_left_out)
        buffer_printf(&results->notes, "These are the commonest %d; --all draws the rest.\n",
                      MOST_DRAWN);
    if (seen.o_started)
        buffer_add_text(&results->notes,
                        "O started some games, so a board does not always show who was to move; "
                        "--by mark does.\n");
    return true;
}

static Exit run(const Arguments *arguments, Error *error) {
    return results_run(arguments, COUNTS_MOVES, print, error);
}

static const Flag FLAGS[] = {
    {"player", "NAME", "only this player's moves", 0},
    {"all", NULL, "on a terminal, draw more than 12 positions", 0},
    {0},
};

const Command MISTAKES = {
    .name = "mistakes",
    .operands = "DB",
    .summary = "list the positions with the most blunders",
    .details = "Counts the blunders made in each position, on boards of up to 25 squares, with "
               "rotations and reflections taken "
               "together. board is the position before the move, action its commonest blunder, and "
               "best a best move; squares count from 0. On a terminal it draws them.",
    .example = "ttt mistakes cup.db --player sloppy",
    .least = 1,
    .most = 1,
    .groups = {FLAGS, WHERE_FLAGS, SLICING_FLAGS, FORMAT_FLAGS, COLUMN_FLAGS},
    .takes_logs = true,
    .run = run,
};
