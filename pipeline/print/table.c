#include "pipeline/print/table.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "pipeline/base/text.h"
#include "pipeline/print/table_layout.h"

bool table_read_format(const char *name, Format *format, Error *error) {
    static const char *const NAMES[] = {"table", "csv", "json", "markdown", "latex"};
    for (*format = FORMAT_LATEX; *format != FORMAT_TABLE; --*format)
        if (span_is(span_of(name), NAMES[*format]))
            return true;
    return !name || span_is(span_of(name), "table") ||
           fail(error,
                "--format must be table, csv, json, markdown or latex, not '%s'; standings, "
                "ratings and accuracy also take svg",
                name);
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
    bool runs = visible.failed ||
                (start.len && span_has(span_of("=+-@"), start.at[0]) && !is_number(start));
    buffer_destroy(&visible);
    return runs;
}

static bool is_in_word(Span text, size_t at) {
    return at < text.len && (is_letter(text.at[at]) || is_digit(text.at[at]));
}

static void write_csv_text(Buffer *out, Span text) {
    bool quoted = text_trim(text).len != text.len || span_has(text, ',') || span_has(text, '"') ||
                  span_has(text, '\n') || span_has(text, '\r');
    buffer_add_text(out, quoted ? "\"" : "");
    buffer_add_text(out, text.len && !is_in_word(text, 0) && is_formula(text) ? "'" : "");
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

static void write_csv_row(Table *table, const Value *values) {
    for (int i = 0; i < table->column_count; i++) {
        if (values && values[i].type != SQLITE_TEXT)
            table_write_value(&table->text, &values[i], -1);
        else
            write_csv_text(&table->text, values ? values[i].text : span_of(table->columns[i].name));
        buffer_add_char(&table->text, i + 1 < table->column_count ? ',' : '\n');
    }
}

static void write_json_row(Table *table, const Value *values) {
    buffer_add_text(&table->text, table->row_count ? ",\n {" : "{");
    for (int i = 0; i < table->column_count; i++) {
        buffer_add_text(&table->text, i ? ", " : "");
        text_add_json(&table->text, span_of(table->columns[i].name));
        buffer_add_text(&table->text, values[i].type == SQLITE_NULL ? ": null" : ": ");
        if (values[i].type == SQLITE_TEXT)
            text_add_json(&table->text, values[i].text);
        else
            table_write_value(&table->text, &values[i], -1);
    }
    buffer_add_char(&table->text, '}');
}

/* Whether Markdown could take this character for markup, or for the start of a link. */
static bool needs_backslash(Span text, size_t at) {
    switch (text.at[at]) {
    case '_':
        return !at || !is_in_word(text, at - 1) || !is_in_word(text, at + 1);
    case ':':
        return at + 1 < text.len && !is_digit(text.at[at + 1]) && text.at[at + 1] != ' ';
    case '.':
        return at >= 3 && span_is((Span){text.at + at - 3, 3}, "www");
    default:
        return span_has(span_of("\\`*[]|~$@"), text.at[at]);
    }
}

static void write_markdown_text(Buffer *out, Span raw) {
    Buffer printable = {0};
    text_add_printable(&printable, raw);
    Span text = buffer_span(&printable);
    for (size_t i = 0; i < text.len; i++) {
        if (span_has(span_of("<>&"), text.at[i])) {
            text_add_html(out, (Span){text.at + i, 1});
            continue;
        }
        buffer_add_text(out, needs_backslash(text, i) ? "\\" : "");
        buffer_add_char(out, text.at[i]);
    }
    out->failed |= printable.failed;
    buffer_destroy(&printable);
}

/* Only what needs no package and no font encoding. NULL for a character that is plain. */
static const char *latex_for(char c) {
    static const char *const FORMS[128] = {
        ['#'] = "\\#",
        ['$'] = "\\$",
        ['%'] = "\\%",
        ['&'] = "\\&",
        ['_'] = "\\_",
        ['{'] = "\\{",
        ['}'] = "\\}",
        ['\\'] = "\\textbackslash{}",
        ['^'] = "\\textasciicircum{}",
        ['~'] = "\\textasciitilde{}",
        ['<'] = "\\textless{}",
        ['>'] = "\\textgreater{}",
        ['|'] = "\\textbar{}",
        ['"'] = "\\texttt{\\char34}",
        ['`'] = "\\textasciigrave{}",
        /* The line break before a row would take these two as its own. */
        ['['] = "{[}",
        ['*'] = "{*}"};
    return (unsigned char)c < COUNT_OF(FORMS) ? FORMS[(unsigned char)c] : NULL;
}

static void write_latex_value(Buffer *out, const Value *value, int decimals) {
    Buffer shown = {0};
    table_write_value(&shown, value, decimals);
    for (size_t i = 0; i < shown.len; i++) {
        char c = shown.data[i];
        if (i && c == shown.data[i - 1] && span_has(span_of("-',"), c))
            buffer_add_text(out, "{}"); /* or the two would print as one sign */
        const char *form = c == '-' && value->type != SQLITE_TEXT ? "$-$" : latex_for(c);
        buffer_add_span(out, form ? span_of(form) : (Span){&c, 1});
    }
    out->failed |= shown.failed;
    buffer_destroy(&shown);
}

static void hold_row(Table *table, const Value *values) {
    for (int i = 0; i < table->column_count; i++) {
        Slice cell = {(uint32_t)table->text.len, 0};
        Value name = value_string(table->columns[i].name);
        const Value *value = values ? &values[i] : &name;
        if (table->format == FORMAT_MARKDOWN && value->type == SQLITE_TEXT)
            write_markdown_text(&table->text, value->text);
        else if (table->format == FORMAT_LATEX)
            write_latex_value(&table->text, value, table->columns[i].decimals);
        else
            table_write_value(&table->text, value, table->columns[i].decimals);
        cell.len = (uint32_t)table->text.len - cell.at;
        buffer_add(&table->cells, &cell, sizeof cell);
    }
}

static void flush(Table *table) {
    fputs(buffer_text(&table->text), table->out);
    table->text.len = 0;
}

Table table_start(FILE *out, Format format, const Column *columns, int column_count) {
    Table table = {.out = out, .format = format, .columns = columns, .column_count = column_count};
    if (format == FORMAT_JSON)
        buffer_add_char(&table.text, '[');
    else
        (format == FORMAT_CSV ? write_csv_row : hold_row)(&table, NULL);
    return table;
}

void table_add(Table *table, const Value *values) {
    (table_is_rounded(table->format) ? hold_row
     : table->format == FORMAT_CSV   ? write_csv_row
                                     : write_json_row)(table, values);
    table->row_count++;
    if (!table_is_rounded(table->format))
        flush(table);
}

void table_add_row_of(Table *table, Query *query) {
    enum { MOST_COLUMNS = 16 };
    Value values[MOST_COLUMNS] = {{0}};
    for (int i = 0; i < table->column_count && i < MOST_COLUMNS; i++)
        values[i] = query_value(query, i);
    table_add(table, values);
}

void table_destroy(Table *table) {
    buffer_destroy(&table->text);
    buffer_destroy(&table->cells);
}

bool table_finish(Table *table, Error *error) {
    if (table->format == FORMAT_JSON)
        buffer_add_text(&table->text, "]\n");
    bool ok = !table->text.failed && !table->cells.failed &&
              (!table_is_rounded(table->format) || table_layout_print(table));
    if (!table_is_rounded(table->format))
        flush(table);
    table_destroy(table);
    return ok || fail_memory(error);
}

bool table_print_query(Query rows, Error *error) {
    Buffer columns = {0};
    for (int i = 0; i < sqlite3_column_count(rows.statement); i++)
        buffer_add(&columns, &(Column){sqlite3_column_name(rows.statement, i), i ? TEXT_COLUMN : 0},
                   sizeof(Column));
    Table table = table_start(stdout, FORMAT_TABLE, BUFFER_ITEMS(columns, Column),
                              BUFFER_COUNT(columns, Column));
    while (query_next(&rows))
        table_add_row_of(&table, &rows);
    table_finish(&table, error);
    buffer_destroy(&columns);
    return query_end(&rows, error);
}
