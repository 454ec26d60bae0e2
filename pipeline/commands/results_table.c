/* Prints the rows of every slice as one table, or draws them as one figure. */
#include <limits.h>

#include "pipeline/ask/caveats.h"
#include "pipeline/ask/summary.h"
#include "pipeline/base/text.h"
#include "pipeline/commands/results.h"
#include "pipeline/print/terminal.h"

enum { MOST_SLICE_NOTES = 60 };

struct Printing {
    Results *results;
    const ResultsTable *table;
    Buffer chosen;                /* of int: the table's columns that are printed */
    Buffer columns, spare, names; /* of what is printed: the --by columns, and then those */
    Buffer row;                   /* of Value, likewise */
    Table output;
    Figure figure;
    Span slice_values;
    int64_t slice_notes;
};

void results_add(Results *results, const Value *values) {
    Printing *printing = results->printing;
    if (results->format == FORMAT_SVG) {
        figure_add(&printing->figure, printing->slice_values, values);
        return;
    }
    Value *row = BUFFER_ITEMS(printing->row, Value);
    int leading = selection_by_count(&results->selection);
    for (int i = 0; i < leading; i++)
        row[i] = value_span(selection_value(printing->slice_values, i));
    for (int i = 0; i < BUFFER_COUNT(printing->chosen, int); i++)
        row[leading + i] = values[BUFFER_ITEMS(printing->chosen, int)[i]];
    table_add(&printing->output, row);
}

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
    const ResultsTable *table = printing->table;
    size_t start = results->notes.len;
    results->label.len = 0;
    selection_write_label(&results->selection, values, NO_AXIS, &results->label);
    printing->slice_values = values;
    if (!buffer_check(&results->label, error) ||
        (!table->keeps_shapes_apart && !caveats_write_shapes(scope, &results->notes, error)) ||
        !table->add_rows(results, scope, table->context, error))
        return false;
    if (results->label.len && results->notes.len > start)
        label_notes(printing, start);
    return true;
}

static int find_column(const ResultsTable *table, Span name) {
    int column = table->column_count - 1;
    while (column >= 0 && !span_equal(span_of(table->columns[column].name), name))
        column--;
    return column;
}

static bool refuse_column(const ResultsTable *table, Span name, Error *error) {
    Buffer message = {0};
    buffer_printf(&message, "--columns: the table has no column '%s'; it has",
                  span_excerpt(name).text);
    for (int i = 0; i < table->column_count; i++)
        buffer_printf(&message, "%s %s", i ? "," : "", table->columns[i].name);
    return fail_with(&message, error);
}

static bool is_by_column(const Selection *selection, Span name) {
    for (int i = 0; i < selection_by_count(selection); i++)
        if (span_equal(buffer_span(&selection_by(selection, i)->name), name))
            return true;
    return false;
}

/* The --by columns always lead, so to name one changes nothing. */
static bool choose_columns(Printing *printing, const char *wanted, Error *error) {
    const ResultsTable *table = printing->table;
    for (int i = 0; !wanted && i < table->column_count; i++)
        buffer_add(&printing->chosen, &i, sizeof i);
    for (Span rest = span_of(wanted); rest.len;) {
        Span name = span_trim(span_take(&rest, ','));
        int column = find_column(table, name);
        if (column >= 0)
            buffer_add(&printing->chosen, &column, sizeof column);
        else if (!is_by_column(&printing->results->selection, name))
            return refuse_column(table, name, error);
    }
    return buffer_check(&printing->chosen, error) &&
           (printing->chosen.len || refuse_column(table, span_of(wanted), error));
}

/* A --by column that is named like one of the table's own gets "by_" in front. */
static bool start_table(Printing *printing, bool may_hide_columns, Error *error) {
    Results *results = printing->results;
    const ResultsTable *table = printing->table;
    int leading = selection_by_count(&results->selection),
        count = leading + BUFFER_COUNT(printing->chosen, int);
    for (int i = 0; i < leading; i++) {
        const char *name = buffer_text(&selection_by(&results->selection, i)->name);
        buffer_printf(&printing->names, "%s%s%c",
                      find_column(table, span_of(name)) >= 0 ? "by_" : "", name, '\0');
    }
    Span names = buffer_span(&printing->names);
    for (int i = 0; i < count; i++) {
        int own = i < leading ? -1 : BUFFER_ITEMS(printing->chosen, int)[i - leading];
        Column column =
            own < 0 ? (Column){span_take(&names, '\0').at, TEXT_COLUMN} : table->columns[own];
        uint8_t spare =
            own >= 0 && table->spare && may_hide_columns ? table->spare[own] : NEVER_SPARE;
        buffer_add(&printing->columns, &column, sizeof column);
        buffer_add(&printing->spare, &spare, sizeof spare);
    }
    if (!buffer_push(&printing->row, (size_t)count * sizeof(Value)) || printing->names.failed ||
        printing->columns.failed || printing->spare.failed)
        return fail_memory(error);
    printing->output =
        table_start(stdout, results->format, BUFFER_ITEMS(printing->columns, Column), count);
    if (results_are_on_screen(results)) {
        printing->output.spare = BUFFER_ITEMS(printing->spare, uint8_t);
        printing->output.screen_width = terminal_width(stdout);
        printing->output.widest = table->widest;
    }
    return true;
}

/* It draws the first of the chosen columns that has an interval. */
static bool start_figure(Printing *printing, Error *error) {
    const ResultsTable *table = printing->table;
    const Measure *const *measures = table->measures;
    if (!measures[0])
        return fail(error, "--format svg draws standings (without --cross), ratings and accuracy; "
                           "for this table give csv, json, markdown or latex");
    for (int i = 0; i < BUFFER_COUNT(printing->chosen, int); i++)
        for (int j = 0; j < COUNT_OF(table->measures) && measures[j]; j++)
            if (measures[j]->value == BUFFER_ITEMS(printing->chosen, int)[i]) {
                printing->figure = figure_start(measures[j], &printing->results->selection);
                return true;
            }
    return fail(error, "--format svg draws an estimate that has an interval; give --columns %s%s%s",
                table->columns[measures[0]->value].name, measures[1] ? " or --columns " : "",
                measures[1] ? table->columns[measures[1]->value].name : "");
}

static bool start_output(Printing *printing, Error *error) {
    const char *wanted = arguments_flag(printing->results->arguments, "columns");
    if (!printing->table->columns)
        return true;
    return choose_columns(printing, wanted, error) &&
           (printing->results->format == FORMAT_SVG ? start_figure(printing, error)
                                                    : start_table(printing, !wanted, error));
}

static bool finish_output(Printing *printing, Error *error) {
    if (printing->results->format != FORMAT_SVG)
        return !printing->table->columns || table_finish(&printing->output, error);
    Buffer svg = {0};
    bool ok = figure_write(&printing->figure, INT_MAX, &svg, error);
    fputs(ok ? buffer_text(&svg) : "", stdout);
    buffer_destroy(&svg);
    return ok;
}

/* What may make the whole table wrong stands above it. */
static bool print_warnings(const Results *results, Error *error) {
    Buffer warnings = {0};
    bool ok = summary_write_doubts(&results->selection.whole, &warnings, error) &&
              caveats_write_varying(&results->selection, &warnings, error);
    if (ok && warnings.len) {
        terminal_print(common_notes_stream(results->format), buffer_span(&warnings));
        fputs(results->format == FORMAT_TABLE ? "\n" : "", stdout);
    }
    buffer_destroy(&warnings);
    return ok;
}

bool results_print(Results *results, const ResultsTable *table, Error *error) {
    Printing printing = {.results = results, .table = table};
    results->printing = &printing;
    bool ok = print_warnings(results, error) && start_output(&printing, error) &&
              selection_each(&results->selection, MOST_SLICES, print_slice, &printing, error) &&
              finish_output(&printing, error);
    if (printing.slice_notes > MOST_SLICE_NOTES)
        buffer_printf(&results->notes,
                      "Left out: %s more remark%s; --where shows those of one slice.\n",
                      COUNTED(printing.slice_notes - MOST_SLICE_NOTES));
    results->printing = NULL;
    table_destroy(&printing.output);
    figure_destroy(&printing.figure);
    Buffer *buffers[] = {&printing.chosen, &printing.columns, &printing.spare, &printing.names,
                         &printing.row};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
    return ok;
}
