#include "pipeline/print/table.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "pipeline/base/text.h"
#include "pipeline/print/terminal.h"

const Column TILE_COLUMNS[] = {
    {"label", TEXT_COLUMN, NEVER_SPARE}, {"figure", TEXT_COLUMN, NEVER_SPARE}, {0}};

bool table_read_format(const char *name, Format *format, Error *error) {
    static const char *const NAMES[] = {"table", "csv", "json", "markdown", "latex", "svg"};
    for (*format = FORMAT_TABLE; *format <= FORMAT_SVG; ++*format)
        if (!name || span_is(span_of(name), NAMES[*format]))
            return true;
    return fail(error,
                "--format must be table, csv, json, markdown or latex, not '%s'; standings, "
                "ratings and accuracy also take svg",
                name);
}

Table table_start(const TableForm *form, Format format) {
    Table table = {form, format, format == FORMAT_TABLE && terminal_is(stdout), .most = INT64_MAX};
    for (const Column *column = form->columns; column && column->name; column++)
        table_add_column(&table, *column);
    for (int i = 0; i < COUNT_OF(table.figures); i++)
        table.figures[i] = (Figure){&form->measures[i], .series = DICT_OF(int)};
    return table;
}

void table_destroy(Table *table) {
    for (int i = 0; i < table_column_count(table); i++)
        free((char *)table_column(table, i)->name);
    for (int i = 0; i < COUNT_OF(table->figures); i++)
        figure_destroy(&table->figures[i]);
    Buffer *buffers[] = {&table->remarks, &table->columns, &table->chosen,
                         &table->text,    &table->cells,   &table->pictures};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
}

void table_add_column(Table *table, Column column) {
    column.name = memory_needed(strdup(column.name));
    buffer_add(&table->columns, &column, sizeof column);
}

int table_find_column(const Table *table, Span name) {
    int column = table_column_count(table) - 1;
    while (column >= 0 && !span_equal(span_of(table_column(table, column)->name), name))
        column--;
    return column;
}

/* One that is named like a column of the table's own gets "by_" in front. */
void table_add_leading_column(Table *table, const char *name) {
    Buffer shown = {0};
    buffer_printf(&shown, "%s%s", table_find_column(table, span_of(name)) >= 0 ? "by_" : "", name);
    table_add_column(table, (Column){buffer_text(&shown), TEXT_COLUMN, NEVER_SPARE});
    buffer_destroy(&shown);
    Column *columns = BUFFER_ITEMS(table->columns, Column) + table->leading;
    size_t others = (size_t)(table_column_count(table) - ++table->leading);
    Column added = columns[others];
    memmove(columns + 1, columns, others * sizeof *columns);
    columns[0] = added;
}

static bool refuse_column(const Table *table, Span name, Error *error) {
    Buffer message = {0};
    buffer_printf(&message, "--columns: the table has no column '%s'; it has",
                  span_excerpt(name).text);
    for (int i = table->leading; i < table_column_count(table); i++)
        buffer_printf(&message, "%s %s", i > table->leading ? "," : "",
                      table_column(table, i)->name);
    return fail_with(&message, error);
}

/* The leading columns always lead, so to name one changes nothing. */
static bool choose_columns(Table *table, Error *error) {
    for (int i = 0; i < (table->wanted ? table->leading : table_column_count(table)); i++)
        buffer_add(&table->chosen, &i, sizeof i);
    for (Span rest = span_of(table->wanted); rest.len;) {
        Span name = span_trim(span_take(&rest, ','));
        int column = table_find_column(table, name);
        if (column < 0)
            return refuse_column(table, name, error);
        if (column >= table->leading)
            buffer_add(&table->chosen, &column, sizeof column);
    }
    return BUFFER_COUNT(table->chosen, int) > table->leading ||
           refuse_column(table, span_of(table->wanted), error);
}

/* A figure draws the first of the chosen columns that has an interval. */
static bool choose_measure(Table *table, Error *error) {
    const TableForm *form = table->form;
    const Measure *measures = form->measures;
    if (!measures[0].title)
        return fail(error, "--format svg draws standings (without --cross), ratings and accuracy; "
                           "for this table give csv, json, markdown or latex");
    for (int i = 0; i < BUFFER_COUNT(table->chosen, int); i++)
        for (table->measure = 0; table->measure < COUNT_OF(form->measures); table->measure++)
            if (measures[table->measure].title && table->leading + measures[table->measure].value ==
                                                      BUFFER_ITEMS(table->chosen, int)[i])
                return true;
    return fail(error, "--format svg draws an estimate that has an interval; give --columns %s%s%s",
                form->columns[measures[0].value].name, measures[1].title ? " or --columns " : "",
                measures[1].title ? form->columns[measures[1].value].name : "");
}

void table_write_value(Buffer *out, const Value *value, int decimals) {
    if (decimals == ANY_MAGNITUDE)
        decimals = value->real == 0 ? 0 : (int)fmax(0, 3 - floor(log10(fabs(value->real))));
    if (value->type == SQLITE_INTEGER)
        buffer_printf(out, "%" PRId64, value->integer);
    else if (value->type == SQLITE_FLOAT && decimals < 0)
        buffer_printf(out, "%.15g", value->real + 0.0);
    else if (value->type == SQLITE_FLOAT) /* never "-0" */
        buffer_printf(out, "%.*f", decimals,
                      fabs(value->real) * pow(10, decimals) <= 0.5 ? 0 : value->real);
    else
        text_add_printable(out, value->text);
}

static bool is_number(Span text) {
    char digits[32];
    char *end = digits;
    if (text.len > 1 && text.len < sizeof digits && (is_digit(text.at[1]) || text.at[1] == '.')) {
        snprintf(digits, sizeof digits, "%.*s", SPAN_ARGS(text));
        strtod(digits, &end);
    }
    return (size_t)(end - digits) == text.len;
}

/* Whether a spreadsheet would run the text, once its padding and control codes are gone. */
static bool is_formula(Span text) {
    Buffer visible = {0};
    text_add_printable(&visible, text);
    Span start = text_trim(buffer_span(&visible));
    bool runs = start.len && span_has(span_of("=+-@"), start.at[0]) && !is_number(start);
    buffer_destroy(&visible);
    return runs;
}

static void write_csv_text(Buffer *out, Span text) {
    bool quoted = text_trim(text).len != text.len || span_has(text, ',') || span_has(text, '"') ||
                  span_has(text, '\n') || span_has(text, '\r');
    buffer_add_text(out, quoted ? "\"" : "");
    buffer_add_text(
        out,
        text.len && !is_letter(text.at[0]) && !is_digit(text.at[0]) && is_formula(text) ? "'" : "");
    while (text.len) {
        size_t plain = 0;
        while (plain < text.len && text.at[plain] != '"' && !is_space(text.at[plain]))
            plain++;
        text_add_printable(out, (Span){text.at, plain});
        if (plain < text.len)
            buffer_add_span(out,
                            text.at[plain] == '"' ? span_of("\"\"") : (Span){text.at + plain, 1});
        text = span_after(text, plain + (plain < text.len));
    }
    buffer_add_text(out, quoted ? "\"" : "");
}

static void write_json_member(Buffer *out, const char *name, const Value *value) {
    text_add_json(out, span_of(name));
    buffer_add_text(out, value->type == SQLITE_NULL ? ": null" : ": ");
    if (value->type == SQLITE_TEXT)
        text_add_json(out, value->text);
    else
        table_write_value(out, value, TEXT_COLUMN);
}

static void write_cell(Table *table, int place, const Column *column, const Value *value) {
    Buffer *text = &table->text;
    Slice cell = {(uint32_t)text->len, 0};
    if (table->format == FORMAT_JSON) {
        buffer_add_text(text, place ? ", " : table->rows ? ",\n {" : "{");
        write_json_member(text, column->name, value);
    } else if (table->format == FORMAT_CSV) {
        buffer_add(text, ",", place > 0);
        if (value->type == SQLITE_TEXT)
            write_csv_text(text, value->text);
        else
            table_write_value(text, value, TEXT_COLUMN);
    } else {
        aligned_write_cell(text, table->format, value, column->decimals);
        cell.len = (uint32_t)text->len - cell.at;
        buffer_add(&table->cells, &cell, sizeof cell);
    }
}

/* With no values, it writes the header. */
static void write_row(Table *table, const Value *values) {
    Span leading = table->slice.values;
    for (int i = 0; i < BUFFER_COUNT(table->chosen, int); i++) {
        int column = BUFFER_ITEMS(table->chosen, int)[i];
        Value value = !values              ? value_string(table_column(table, column)->name)
                      : i < table->leading ? value_span(span_take(&leading, '\0'))
                                           : values[column - table->leading];
        write_cell(table, i, table_column(table, column), &value);
    }
    if (table->format == FORMAT_CSV || table->format == FORMAT_JSON)
        buffer_add_char(&table->text, table->format == FORMAT_CSV ? '\n' : '}');
}

static void flush(Table *table) {
    fputs(buffer_text(&table->text), stdout);
    table->text.len = 0;
}

bool table_begin(Table *table, Error *error) {
    if (!choose_columns(table, error))
        return false;
    if (table->format == FORMAT_JSON)
        buffer_add_char(&table->text, '[');
    else if (table->format < FORMAT_SVG)
        write_row(table, NULL);
    return table->format != FORMAT_SVG || choose_measure(table, error);
}

static double number_of(Value value) {
    return value.type == SQLITE_FLOAT ? value.real : NAN;
}

static void add_point(Figure *figure, const TableSlice *slice, const Value *row) {
    const Measure *measure = figure->measure;
    Point point = {.x = slice->x,
                   .value = number_of(row[measure->value]),
                   .low = number_of(row[measure->low]),
                   .high = number_of(row[measure->low + 1])};
    figure_add(figure, point, row[measure->player].text,
               measure->pool ? row[measure->pool].integer : 0,
               figure->axis.len ? slice->curve : slice->label);
}

/* A text is held by its place in the table's own, in `integer`. */
static void hold_values(Table *table, const Value *values) {
    for (int i = 0; i < table_column_count(table); i++) {
        Value value = values[i];
        if (value.type == SQLITE_TEXT)
            value.integer = buffer_keep(&table->text, value.text).at;
        buffer_add(&table->cells, &value, sizeof value);
    }
}

void table_add(Table *table, const Value *values) {
    if (table->rows == table->most) {
        table->left_out++;
        return;
    }
    for (int i = 0; table->format == FORMAT_SVG && i < COUNT_OF(table->figures); i++)
        if (table->figures[i].measure->title)
            add_point(&table->figures[i], &table->slice, values);
    if (table->format == FORMAT_HTML)
        hold_values(table, values);
    else if (table->format != FORMAT_SVG)
        write_row(table, values);
    if (table->format == FORMAT_CSV || table->format == FORMAT_JSON)
        flush(table);
    table->rows++;
}

bool table_takes_pictures(const Table *table) {
    return table->form->layout == LAYOUT_CARDS &&
           (table->format == FORMAT_HTML || (table->is_on_screen && !table->wanted));
}

void table_add_picture(Table *table, const Picture *picture) {
    Picture *held = buffer_push(&table->pictures, sizeof *held);
    *held = *picture;
    held->heading = buffer_keep(&table->text, table->slice.label);
}

void table_remark(Table *table, const char *format, ...) {
    Buffer *remarks = &table->remarks;
    size_t start = remarks->len;
    va_list args;
    va_start(args, format);
    buffer_vprintf(remarks, format, args);
    va_end(args);
    for (size_t i = start; i < remarks->len; i++)
        if (remarks->data[i] == '\n')
            remarks->data[i] = ' ';
    buffer_add_char(remarks, '\n');
}

void table_print(Table *table) {
    if (table->format == FORMAT_SVG)
        figure_write(&table->figures[table->measure], INT_MAX, &table->text);
    if (table->format == FORMAT_JSON)
        buffer_add_text(&table->text, "]\n");
    if (table_takes_pictures(table))
        pictures_print(&table->pictures, &table->text);
    else if (table->cells.len)
        aligned_print(table);
    else
        flush(table);
    if (table->remarks.len && table->format == FORMAT_TABLE && !table_takes_pictures(table))
        putchar('\n');
    terminal_print_prose(table_remarks_stream(table->format), buffer_span(&table->remarks));
}

bool table_print_query(Query rows, Error *error) {
    static const TableForm PLAIN = {0};
    Table table = table_start(&PLAIN, FORMAT_TABLE);
    int count = sqlite3_column_count(rows.statement);
    Value *values = memory_new((size_t)count * sizeof *values);
    for (int i = 0; i < count; i++)
        table_add_column(&table, (Column){sqlite3_column_name(rows.statement, i),
                                          i ? TEXT_COLUMN : 0, NEVER_SPARE});
    for (bool ok = table_begin(&table, error); ok && query_next(&rows); table_add(&table, values))
        for (int i = 0; i < count; i++)
            values[i] = query_value(&rows, i);
    table_print(&table);
    table_destroy(&table);
    free(values);
    return query_end(&rows, error);
}
