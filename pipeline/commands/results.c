#include "pipeline/commands/results.h"

#include <math.h>

#include "pipeline/base/text.h"
#include "pipeline/report/summary.h"
#include "pipeline/report/terminal.h"

enum { MOST_SLICE_NOTES = 60 };

const Flag SLICING_FLAGS[] = {
    {"where", "COLUMN=VALUE",
     "count only games with this source, or this value in one of the log's other columns. It also "
     "takes !=, the numeric <, <=, > and >=, and ~ with a glob. Repeat it for more values or more "
     "columns",
     0},
    {"by", "COLUMN", "give the results once for each value of this column; may be repeated", 0},
    {"distinct", NULL, "count only once a game that one pair repeats move for move", 0},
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
    Results results = {.arguments = arguments};
    sqlite3 *db = common_format(arguments, &results.format, error)
                      ? database_open(arguments->operands[0], DATABASE_READ, error)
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
    buffer_destroy(&results.row);
    buffer_destroy(&slicing.wheres);
    buffer_destroy(&slicing.bys);
    database_close(db);
    return exit_of(ok);
}

bool results_are_on_screen(const Results *results) {
    return results->format == FORMAT_TABLE && terminal_is(stdout);
}

void results_add(Results *results, const Value *values) {
    int leading = selection_by_count(&results->selection);
    Value *row = BUFFER_ITEMS(results->row, Value);
    memcpy(row + leading, values, (size_t)(results->table.column_count - leading) * sizeof *row);
    table_add(&results->table, row);
}

typedef struct {
    Results *results;
    const ResultsTable *table;
    Buffer columns, spare, names;
    int64_t slice_notes;
} Printing;

/* Puts the label before each line that has been added since `start`. */
static void label_notes(Printing *printing, size_t start) {
    Buffer *notes = &printing->results->notes, lines = {0};
    buffer_add_span(&lines,
                    buffer_slice(notes, (Slice){(uint32_t)start, (uint32_t)(notes->len - start)}));
    notes->len = start;
    for (Span rest = buffer_span(&lines); rest.len;) {
        Span line = span_take(&rest, '\n');
        if (printing->slice_notes++ < MOST_SLICE_NOTES)
            buffer_printf(notes, "%s: %.*s\n", buffer_text(&printing->results->label),
                          SPAN_ARGS(line));
    }
    notes->failed |= lines.failed;
    buffer_destroy(&lines);
}

static bool print_slice(void *context, const Scope *scope, Span values, Error *error) {
    Printing *printing = context;
    Results *results = printing->results;
    size_t start = results->notes.len;
    results->label.len = 0;
    selection_write_label(&results->selection, values, &results->label);
    for (int i = 0; results->row.len && i < selection_by_count(&results->selection); i++)
        BUFFER_ITEMS(results->row, Value)[i] = value_span(span_take(&values, '\0'));
    if (!buffer_check(&results->label, error) ||
        !printing->table->add_rows(results, scope, printing->table->context, error))
        return false;
    if (results->label.len && results->notes.len > start)
        label_notes(printing, start);
    return true;
}

/* A --by column that is named like one of the table's own gets "by_" in front. */
static bool start_table(Printing *printing, Error *error) {
    Results *results = printing->results;
    const ResultsTable *table = printing->table;
    int leading = selection_by_count(&results->selection), count = leading + table->column_count;
    for (int i = 0; i < leading; i++) {
        const char *name = buffer_text(&selection_by(&results->selection, i)->name);
        bool clashes = false;
        for (int j = 0; j < table->column_count; j++)
            clashes |= strcmp(name, table->columns[j].name) == 0;
        buffer_printf(&printing->names, "%s%s%c", clashes ? "by_" : "", name, '\0');
    }
    Span names = buffer_span(&printing->names);
    for (int i = 0; i < count; i++) {
        Column column = i < leading ? (Column){span_take(&names, '\0').at, TEXT_COLUMN}
                                    : table->columns[i - leading];
        uint8_t spare = i < leading || !table->spare ? NEVER_SPARE : table->spare[i - leading];
        buffer_add(&printing->columns, &column, sizeof column);
        buffer_add(&printing->spare, &spare, sizeof spare);
    }
    if (!buffer_push(&results->row, (size_t)count * sizeof(Value)) || printing->names.failed ||
        printing->columns.failed || printing->spare.failed)
        return fail_memory(error);
    results->table =
        table_start(stdout, results->format, BUFFER_ITEMS(printing->columns, Column), count);
    if (results_are_on_screen(results)) {
        results->table.spare = BUFFER_ITEMS(printing->spare, uint8_t);
        results->table.screen_width = terminal_width(stdout);
        results->table.widest = table->widest;
    }
    return true;
}

static bool print_doubts(const Results *results, Error *error) {
    Buffer doubts = {0};
    bool ok = summary_write_doubts(&results->selection.whole, &doubts, error);
    if (ok && doubts.len) {
        terminal_print(common_notes_stream(results->format), buffer_span(&doubts));
        fputs(results->format == FORMAT_TABLE ? "\n" : "", stdout);
    }
    buffer_destroy(&doubts);
    return ok;
}

bool results_print(Results *results, const ResultsTable *table, Error *error) {
    Printing printing = {.results = results, .table = table};
    selection_write_notes(&results->selection, &results->notes);
    bool ok = print_doubts(results, error) && (!table->columns || start_table(&printing, error)) &&
              selection_each(&results->selection, MOST_SLICES, print_slice, &printing, error) &&
              (!table->columns || table_finish(&results->table, error));
    if (printing.slice_notes > MOST_SLICE_NOTES)
        buffer_printf(&results->notes,
                      "Left out: %s more remark%s; --where shows those of one slice.\n",
                      COUNTED(printing.slice_notes - MOST_SLICE_NOTES));
    table_destroy(&results->table);
    buffer_destroy(&printing.columns);
    buffer_destroy(&printing.spare);
    buffer_destroy(&printing.names);
    return ok;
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
