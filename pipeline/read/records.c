#include "pipeline/read/records.h"

#include <stdlib.h>

#include "pipeline/read/ahead.h"
#include "pipeline/read/csv_row.h"
#include "pipeline/read/field.h"
#include "pipeline/read/plain_row.h"

enum { MAX_BLANK_RUN = 1 << 21, LONGEST_PLAIN_RUN = 20 };

struct Records {
    Lines *lines;
    int64_t skip, skipped;
    int width; /* of the last sound row */
    Ahead *ahead;
    bool is_ahead; /* the last row came from there */
    Buffer requoted;
    CsvRow row;
};

typedef struct {
    Record record;
    size_t first_field;
} RowAhead;

typedef struct {
    Buffer rows, fields, unescaped;
    int plain_run;
    CsvRow parser;
} RowsAhead;

static bool start_rows(void *state, size_t bytes, char delimiter) {
    RowsAhead *rows = state;
    if (!rows->parser.delimiter)
        csv_row_init(&rows->parser, delimiter);
    rows->plain_run = 0;
    rows->rows.len = rows->fields.len = rows->unescaped.len = 0;
    return buffer_room(&rows->unescaped, bytes); /* so that it never moves under the fields */
}

static bool add_row(void *state, Span line) {
    RowsAhead *rows = state;
    CsvRow *row = &rows->parser;
    if (csv_row_parse(row, line, true) != PARSED || row->record.count > RECORD_MAX_FIELDS)
        return false;
    rows->plain_run = row->had_escapes ? 0 : rows->plain_run + 1;
    if (rows->plain_run > LONGEST_PLAIN_RUN) /* such rows are split more quickly in turn */
        return false;
    row->record.is_ascii = text_is_ascii(line);
    for (int i = 0; row->unescaped.len && i < row->record.count; i++)
        if ((uintptr_t)row->fields[i].padded.at - (uintptr_t)row->unescaped.data <
            row->unescaped.len)
            row->fields[i] = field_of(buffer_slice(
                &rows->unescaped, buffer_keep(&rows->unescaped, row->fields[i].padded)));
    buffer_add(&rows->rows, &(RowAhead){row->record, rows->fields.len / sizeof(Field)},
               sizeof(RowAhead));
    buffer_add(&rows->fields, row->fields, (size_t)row->record.count * sizeof(Field));
    return !rows->rows.failed && !rows->fields.failed;
}

static void destroy_rows(void *state) {
    RowsAhead *rows = state;
    csv_row_destroy(&rows->parser);
    buffer_destroy(&rows->rows);
    buffer_destroy(&rows->fields);
    buffer_destroy(&rows->unescaped);
}

Records *records_open(Lines *lines, char delimiter, int64_t skip, Error *error) {
    static const LineParser PARSER = {sizeof(RowsAhead), start_rows, add_row, destroy_rows};
    Ahead *ahead = ahead_new(lines, &PARSER, delimiter, error);
    Records *records = ahead ? malloc(sizeof *records) : NULL;
    if (!records) {
        ahead_free(ahead);
        fail_memory(error);
        return NULL;
    }
    memset(records, 0, offsetof(Records, row));
    records->lines = lines;
    records->skip = skip;
    records->ahead = ahead;
    csv_row_init(&records->row, delimiter);
    return records;
}

void records_close(Records *records) {
    if (!records)
        return;
    ahead_free(records->ahead);
    csv_row_destroy(&records->row);
    buffer_destroy(&records->requoted);
    free(records);
}

/* Counts the quotes that open or close a field. With `backslashes`, \" is none of those. */
static size_t count_quotes(Span line, bool backslashes) {
    size_t count = 0;
    for (size_t i = 0; i < line.len; i++) {
        count += line.at[i] == '"';
        i += backslashes && line.at[i] == '\\';
    }
    return count;
}

/*
 * Finds the lines up to the first that leaves no quote open. Returns how many they are, 0 if the
 * quote is never closed, or -1 for a field past the limit.
 */
static int64_t find_closing_line(const Records *records, bool backslashes, Span *text) {
    Span rest = records->lines->rest;
    size_t quotes = 0;
    int64_t count = 0, split_rows = 0;
    *text = (Span){rest.at, 0};
    do {
        Span line = lines_split(&rest);
        quotes += count_quotes(line, backslashes);
        split_rows += span_has(line, records->row.delimiter) || records->width == 1;
        count++;
        *text = span_between(text->at, line.at + line.len);
    } while (quotes % 2 && rest.len && text->len <= RECORD_MAX_BYTES);
    if (text->len > RECORD_MAX_BYTES) /* rows that follow a stray quote, or one huge field */
        return split_rows * 2 > count ? 0 : -1;
    return quotes % 2 ? 0 : count;
}

/* Parses a row that writes \" and \\ for a quote and a backslash, as some exports do. */
static Parse parse_backslashed(Records *records, Span text) {
    Buffer *requoted = &records->requoted;
    bool in_quotes = false;
    if (!memmem(text.at, text.len, "\\\"", 2))
        return MALFORMED;
    requoted->len = 0;
    for (size_t i = 0; i < text.len; i++) {
        in_quotes ^= text.at[i] == '"';
        if (in_quotes && text.at[i] == '\\' && i + 1 < text.len &&
            span_has(span_of("\"\\"), text.at[i + 1]))
            buffer_add_text(requoted, text.at[++i] == '"' ? "\"\"" : "\\");
        else
            buffer_add_char(requoted, text.at[i]);
    }
    Span standard = {buffer_text(requoted), requoted->len};
    Parse outcome = requoted->failed ? NO_MEMORY : csv_row_parse(&records->row, standard, true);
    records->row.record.raw = text;
    return outcome;
}

/* Whether quotes stand only inside fields and in pairs, as in a JSON list between tabs. */
static bool quotes_are_text(const Records *records) {
    for (int i = 0; i < records->row.record.count && i < RECORD_MAX_FIELDS; i++) {
        Span text = records->row.fields[i].text;
        if (span_starts(text, "\"") || span_count(text, '"') % 2)
            return false;
    }
    return true;
}

static void drop_stray_quotes(Records *records) {
    for (int i = 0; i < records->row.record.count && i < RECORD_MAX_FIELDS; i++) {
        Span *text = &records->row.fields[i].text;
        while (text->len && text->at[0] == '"')
            *text = span_after(*text, 1);
        while (text->len && text->at[text->len - 1] == '"')
            text->len--;
    }
}

/*
 * Reads a row whose first line did not parse alone: as the standard says if it is valid, else with
 * backslashes as escapes, else as one line with stray quotes.
 */
static bool parse_awkward(Records *records, Parse outcome, int64_t *count, Error *error) {
    Lines *lines = records->lines;
    Span text, line = records->row.record.raw;
    bool is_open = outcome == IN_QUOTES, may_be_escaped = is_open || span_has(line, '\\');
    records->row.record.is_ascii = false; /* or not known to be */
    if (lines->rest.len < RECORD_MAX_BYTES + 3 &&
        !lines_gather(lines, RECORD_MAX_BYTES * 3 / 2, error))
        return false;
    line.at = lines->rest.at;
    for (int backslashes = !is_open; outcome != NO_MEMORY && backslashes <= may_be_escaped;
         backslashes++) {
        *count = find_closing_line(records, backslashes, &text);
        if (*count < 0 && !backslashes)
            return fail_at(error, lines->number,
                           "a quoted field that starts here is longer than 1 MiB, the limit for a "
                           "record; close its quote or shorten it");
        if (*count > 0)
            outcome = backslashes ? parse_backslashed(records, text)
                                  : csv_row_parse(&records->row, text, true);
        if (outcome == PARSED)
            return true;
    }
    *count = 1;
    if (outcome == NO_MEMORY || csv_row_parse(&records->row, line, false) == NO_MEMORY)
        return fail_memory(error);
    records->row.record.bad_quoting = !quotes_are_text(records);
    if (records->row.record.bad_quoting)
        drop_stray_quotes(records);
    return true;
}

char records_declared_delimiter(Span line) {
    if (line.len > 2 && line.at[0] == '"' && line.at[line.len - 1] == '"')
        line = (Span){line.at + 1, line.len - 2};
    return (char)(line.len == 5 && span_starts(line, "sep=") && line.at[4] > 0 ? line.at[4] : 0);
}

/* Reads the row that starts with `line`, through libcsv. It has no fields if it is skipped. */
static bool read_row(Records *records, Span line, Error *error) {
    Lines *lines = records->lines;
    records->row.record.count = 0;
    if (!line.len || lines->number <= records->skip ||
        (lines->number == 1 && records_declared_delimiter(line))) {
        lines_consume(lines, line, 1);
        return true;
    }
    int64_t count = 1;
    records->row.record.is_ascii = text_is_ascii(line);
    Parse outcome = csv_row_parse(&records->row, line, true);
    if (outcome != PARSED && !parse_awkward(records, outcome, &count, error))
        return false;
    if (records->row.record.count > RECORD_MAX_FIELDS)
        return fail_at(error, lines->number,
                       "the row has %d columns, and the limit is 4,096; check --delimiter, or drop "
                       "the columns that are not needed",
                       records->row.record.count);
    lines_consume(lines, records->row.record.raw, count);
    return true;
}

static bool split_plain_row(Records *records) {
    Lines *lines = records->lines;
    Span text = {lines->rest.at,
                 lines->rest.len < RECORD_MAX_BYTES ? lines->rest.len : RECORD_MAX_BYTES};
    if (records->row.had_escapes || lines->number <= records->skip + 1 || !text.len ||
        !plain_row_split(text, records->row.delimiter, &records->row.record, records->row.fields))
        return false;
    lines_consume(lines, records->row.record.raw, 1);
    return true;
}

/* Only rows that need libcsv are worth other threads. Leaves `*row` NULL if none is ready. */
static bool take_row_ahead(Records *records, Record **row, Error *error) {
    ParsedLine parsed;
    if (!ahead_next(records->ahead, &parsed, error))
        return false;
    if (!(records->is_ahead = parsed.state))
        return true;
    RowsAhead *rows = parsed.state;
    RowAhead *found = &BUFFER_ITEMS(rows->rows, RowAhead)[parsed.number];
    *row = &found->record;
    found->record.line = parsed.line;
    found->record.fields = BUFFER_ITEMS(rows->fields, Field) + found->first_field;
    return true;
}

/* Leaves `*row` NULL at the end of the text. */
static bool take_row(Records *records, Record **row, Error *error) {
    Span line;
    if ((records->row.had_escapes || records->is_ahead) && !take_row_ahead(records, row, error))
        return false;
    if (*row)
        return true;
    *row = &records->row.record;
    (*row)->line = records->lines->number;
    (*row)->bad_quoting = false;
    if (split_plain_row(records))
        return true;
    if (!lines_peek(records->lines, &line, error))
        return false;
    *row = line.at ? *row : NULL;
    return !line.at || read_row(records, line, error);
}

bool records_next(Records *records, const Record **record, Error *error) {
    for (int64_t run = 0; run < MAX_BLANK_RUN + records->skip; run++, records->skipped++) {
        Record *row = NULL;
        if (!take_row(records, &row, error))
            return false;
        *record = row;
        if (!row)
            return true;
        if (record_has_text(row)) {
            records->width = row->bad_quoting ? records->width : row->count;
            return true;
        }
    }
    return fail_at(error, records->lines->number,
                   "over two million blank lines come in a row, which is the limit; remove them");
}

int64_t records_skipped(const Records *records) {
    return records->skipped;
}
