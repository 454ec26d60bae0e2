#include "pipeline/read/csv/records.h"

#include <csv.h>
#include <stdlib.h>

enum { MAX_BLANK_RUN = 1 << 21, NO_QUOTE = 0xff /* never a byte of UTF-8 */ };

typedef enum { PARSED, IN_QUOTES, MALFORMED } Parse;

/* One row, on its way through libcsv. */
typedef struct {
    struct csv_parser parser;
    char delimiter;
    Record record;
    const char *cursor, *end; /* follow libcsv through the row's text */
    bool quoting, row_ended;
    bool had_escapes; /* or spaces before a quote: either keeps it from plain_row_split */
    Buffer unescaped;
    Field fields[RECORD_MAX_FIELDS];
} CsvRow;

struct Records {
    Lines *lines;
    int64_t skip, skipped;
    int width; /* of the last sound row */
    Buffer requoted;
    CsvRow row;
};

Records *records_open(Lines *lines, char delimiter, int64_t skip) {
    Records *records = memory_needed(malloc(sizeof *records));
    memset(records, 0, offsetof(Records, row.fields));
    records->lines = lines;
    records->skip = skip;
    records->row.delimiter = delimiter;
    records->row.record.fields = records->row.fields;
    csv_init(&records->row.parser, CSV_STRICT);
    csv_set_delim(&records->row.parser, (unsigned char)delimiter);
    csv_set_blk_size(&records->row.parser, 1 << 16);
    return records;
}

void records_close(Records *records) {
    if (!records)
        return;
    csv_free(&records->row.parser);
    buffer_destroy(&records->row.unescaped);
    buffer_destroy(&records->requoted);
    free(records);
}

static const char *past_spaces(const CsvRow *row, const char *at) {
    while (at < row->end && (*at == ' ' || *at == '\t') && *at != row->delimiter)
        at++;
    return at;
}

/* Finds a field that has quotes or padding in the row's own text, and moves the cursor past it. */
static Field locate(CsvRow *row, Span value) {
    const char *start = past_spaces(row, row->cursor);
    const char *end = start + value.len;
    Span padded;
    if (row->quoting && start < row->end && *start == '"') {
        size_t escapes = span_has(value, '"') ? span_count(value, '"') : 0;
        row->had_escapes |= escapes || start != row->cursor;
        padded = escapes ? buffer_slice(&row->unescaped, buffer_keep(&row->unescaped, value))
                         : (Span){start + 1, value.len};
        end = past_spaces(row, end + escapes + 2);
    } else {
        end = past_spaces(row, end);
        padded = span_between(row->cursor, end);
    }
    row->cursor = end + 1;
    return field_of(padded);
}

/* libcsv trims a field and reuses its buffer, so fields point into the row's own text instead. */
static void on_field(void *bytes, size_t len, void *context) {
    CsvRow *row = context;
    if (row->record.count++ >= RECORD_MAX_FIELDS)
        return;
    Field *field = &row->fields[row->record.count - 1];
    Span in_place = {row->cursor, len};
    const char *after = in_place.at + len;
    if ((after == row->end || *after == row->delimiter) && !field_may_be_padded(in_place) &&
        (!len || *in_place.at != '"')) {
        *field = (Field){in_place, in_place};
        row->cursor = after + 1;
    } else {
        *field = locate(row, (Span){bytes, len});
    }
}

static void on_row(int terminator, void *context) {
    (void)terminator;
    ((CsvRow *)context)->row_ended = true;
}

static Parse feed(CsvRow *row, Span text) {
    if (csv_parse(&row->parser, text.at, text.len, on_field, on_row, row) == text.len)
        return row->row_ended ? PARSED : IN_QUOTES;
    if (csv_error(&row->parser) != CSV_EPARSE)
        memory_ran_out();
    return MALFORMED;
}

static void start_row(CsvRow *row, Span text) {
    row->record.raw = text;
    row->record.count = 0;
    row->cursor = text.at;
    row->end = text.at + text.len;
    row->row_ended = row->had_escapes = false;
}

/*
 * Sets the record's raw, fields and count. The fields lie in the text, or in `unescaped` if they
 * held a quote. The count may pass RECORD_MAX_FIELDS. Without `quoting`, a quote is mere text.
 */
static Parse parse_row(CsvRow *row, Span text, bool quoting) {
    start_row(row, text);
    row->unescaped.len = 0;
    buffer_room(&row->unescaped, text.len); /* so that it never moves under the fields */
    csv_set_quote(&row->parser, quoting ? '"' : NO_QUOTE);
    row->quoting = quoting;
    Parse outcome = feed(row, text);
    if (outcome == IN_QUOTES)
        outcome = feed(row, span_of("\n"));
    if (outcome != PARSED)
        csv_fini(&row->parser, NULL, NULL, NULL);
    return outcome == IN_QUOTES && !span_has(text, '"') ? PARSED : outcome; /* a blank line */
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
    Parse outcome = parse_row(&records->row, standard, true);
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
    for (int backslashes = !is_open; backslashes <= may_be_escaped; backslashes++) {
        *count = find_closing_line(records, backslashes, &text);
        if (*count < 0 && !backslashes)
            return fail_at(error, lines->number,
                           "a quoted field that starts here is longer than 1 MiB, the limit for a "
                           "record; close its quote or shorten it");
        if (*count > 0)
            outcome = backslashes ? parse_backslashed(records, text)
                                  : parse_row(&records->row, text, true);
        if (outcome == PARSED)
            return true;
    }
    *count = 1;
    parse_row(&records->row, line, false);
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
    Parse outcome = parse_row(&records->row, line, true);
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

/* Leaves `*row` NULL at the end of the text. */
static bool take_row(Records *records, Record **row, Error *error) {
    Span line;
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
