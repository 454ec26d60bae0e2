#include "pipeline/read/csv_row.h"

#include "pipeline/read/field.h"

enum { NO_QUOTE = 0xff /* never a byte of UTF-8 */ };

void csv_row_init(CsvRow *row, char delimiter) {
    memset(row, 0, offsetof(CsvRow, fields));
    row->delimiter = delimiter;
    row->record.fields = row->fields;
    csv_init(&row->parser, CSV_STRICT);
    csv_set_delim(&row->parser, (unsigned char)delimiter);
    csv_set_blk_size(&row->parser, 1 << 16);
}

void csv_row_destroy(CsvRow *row) {
    csv_free(&row->parser);
    buffer_destroy(&row->unescaped);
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
    return csv_error(&row->parser) == CSV_EPARSE ? MALFORMED : NO_MEMORY;
}

static void start_row(CsvRow *row, Span text) {
    row->record.raw = text;
    row->record.count = 0;
    row->cursor = text.at;
    row->end = text.at + text.len;
    row->row_ended = row->had_escapes = false;
}

Parse csv_row_parse(CsvRow *row, Span text, bool quoting) {
    start_row(row, text);
    row->unescaped.len = 0;
    if (!buffer_room(&row->unescaped, text.len)) /* so that it never moves under the fields */
        return NO_MEMORY;
    csv_set_quote(&row->parser, quoting ? '"' : NO_QUOTE);
    row->quoting = quoting;
    Parse outcome = feed(row, text);
    if (outcome == IN_QUOTES)
        outcome = feed(row, span_of("\n"));
    if (outcome != PARSED)
        csv_fini(&row->parser, NULL, NULL, NULL);
    return outcome == IN_QUOTES && !span_has(text, '"') ? PARSED : outcome; /* a blank line */
}
