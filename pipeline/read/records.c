#include "pipeline/read/records.h"

#include <csv.h>
#include <stdlib.h>

#include "pipeline/base/text.h"
#include "pipeline/read/bare.h"

enum { NO_QUOTE = 0xff /* never a byte of UTF-8 */, MAX_BLANK_RUN = 1 << 21 };

static const char BOM[] = "\xef\xbb\xbf";

typedef enum { PARSED, IN_QUOTES, MALFORMED, NO_MEMORY } Outcome;

struct Records {
    Lines *lines;
    struct csv_parser parser;
    char delimiter;
    int64_t skip, skipped;
    int width; /* of the last sound row */
    Record record;
    const char *cursor, *end; /* follow libcsv through the row's text */
    bool quoting, row_ended, has_text;
    Buffer unescaped;
    const Record *ahead, *ahead_end; /* bare rows that are parsed, but not yet handed on */
    Field fields[RECORD_MAX_FIELDS];
    Bare bare;
};

Records *records_open(Lines *lines, char delimiter, int64_t skip, Error *error) {
    Records *records = malloc(sizeof *records);
    if (!records) {
        fail_memory(error);
        return NULL;
    }
    memset(records, 0, offsetof(Records, fields));
    records->lines = lines;
    records->delimiter = delimiter;
    records->skip = skip;
    records->record.fields = records->fields;
    bare_init(&records->bare, delimiter);
    csv_init(&records->parser, CSV_STRICT);
    csv_set_delim(&records->parser, (unsigned char)delimiter);
    csv_set_blk_size(&records->parser, 1 << 16);
    return records;
}

void records_close(Records *records) {
    if (!records)
        return;
    csv_free(&records->parser);
    bare_destroy(&records->bare);
    buffer_destroy(&records->unescaped);
    free(records);
}

static const char *past_spaces(const Records *records, const char *at) {
    while (at < records->end && (*at == ' ' || *at == '\t') && *at != records->delimiter)
        at++;
    return at;
}

static bool may_be_padded(Span text) {
    return text.at && text.len &&
           ((signed char)text.at[0] <= ' ' || (signed char)text.at[text.len - 1] <= ' ');
}

/* Finds a field that has quotes or padding in the row's own text, and moves the cursor past it. */
static Field locate(Records *records, Span value) {
    const char *start = past_spaces(records, records->cursor);
    const char *end = start + value.len;
    Span padded;
    if (records->quoting && start < records->end && *start == '"') {
        size_t escapes = span_count(value, '"');
        padded = escapes
                     ? buffer_slice(&records->unescaped, buffer_keep(&records->unescaped, value))
                     : (Span){start + 1, value.len};
        end = past_spaces(records, end + escapes + 2);
    } else {
        end = past_spaces(records, end);
        padded = span_between(records->cursor, end);
    }
    Field field = {may_be_padded(padded) ? text_trim(padded) : padded, padded};
    records->record.verbatim &= field.text.len == (size_t)(end - records->cursor);
    records->cursor = end + 1;
    return field;
}

/* libcsv trims a field and reuses its buffer, so fields point into the row's own text instead. */
static void on_field(void *bytes, size_t len, void *context) {
    Records *records = context;
    if (records->record.count++ >= RECORD_MAX_FIELDS)
        return;
    Field *field = &records->fields[records->record.count - 1];
    Span in_place = {records->cursor, len};
    const char *after = in_place.at + len;
    if ((after == records->end || *after == records->delimiter) && !may_be_padded(in_place) &&
        (!len || *in_place.at != '"')) {
        *field = (Field){in_place, in_place};
        records->cursor = after + 1;
    } else {
        *field = locate(records, (Span){bytes, len});
    }
    records->has_text |= field->padded.len >= 9 || field->text.len;
}

static void on_row(int terminator, void *context) {
    (void)terminator;
    ((Records *)context)->row_ended = true;
}

static Outcome feed(Records *records, Span text) {
    if (csv_parse(&records->parser, text.at, text.len, on_field, on_row, records) == text.len)
        return records->row_ended ? PARSED : IN_QUOTES;
    return csv_error(&records->parser) == CSV_EPARSE ? MALFORMED : NO_MEMORY;
}

static void start_row(Records *records, Span text) {
    records->record.raw = text;
    records->record.count = 0;
    records->record.verbatim = true;
    records->cursor = text.at;
    records->end = text.at + text.len;
    records->row_ended = records->has_text = false;
}

static Outcome parse(Records *records, Span text, bool quoting) {
    Span ahead = records->lines->rest;
    bool ending_follows = text.at + text.len < ahead.at + ahead.len;
    start_row(records, text);
    records->unescaped.len = 0;
    if (!buffer_room(&records->unescaped, text.len)) /* so that it never moves under the fields */
        return NO_MEMORY;
    if (quoting != records->quoting)
        csv_set_quote(&records->parser, quoting ? '"' : NO_QUOTE);
    records->quoting = quoting;
    Outcome outcome = feed(records, (Span){text.at, text.len + ending_follows});
    if (outcome == IN_QUOTES && !ending_follows)
        outcome = feed(records, span_of("\n"));
    if (outcome != PARSED)
        csv_fini(&records->parser, NULL, NULL, NULL);
    return outcome == IN_QUOTES && !span_has(text, '"') ? PARSED : outcome; /* a blank line */
}

static bool is_whole_row(const Records *records, Span line) {
    return (int)span_count(line, records->delimiter) + 1 == records->width;
}

/*
 * Finds where a quoted field that runs past its line is closed. Returns the number of lines, or 0
 * if the quote is a stray: it is never closed, or each line it spans looks like a row of its own.
 * Returns -1 for a field past the limit.
 */
static int64_t find_closing_line(const Records *records, Span *text) {
    Span rest = records->lines->rest;
    size_t quotes = 0;
    int64_t count = 0, whole_rows = 0, split_rows = 0;
    *text = (Span){rest.at, 0};
    do {
        Span line = lines_split(&rest);
        quotes += span_count(line, '"');
        whole_rows += is_whole_row(records, line);
        split_rows += span_has(line, records->delimiter) || records->width == 1;
        count++;
        *text = span_between(text->at, line.at + line.len);
    } while (quotes % 2 && rest.len && text->len <= RECORD_MAX_BYTES);
    if (text->len > RECORD_MAX_BYTES)
        return split_rows * 2 > count ? 0 : -1;
    return quotes % 2 || (whole_rows == count && count > 2 && records->width > 1) ? 0 : count;
}

/* Whether quotes stand only inside fields and in pairs, as in a JSON list between tabs. */
static bool quotes_are_text(const Records *records) {
    for (int i = 0; i < records->record.count && i < RECORD_MAX_FIELDS; i++) {
        Span text = records->fields[i].text;
        if (span_starts(text, "\"") || span_count(text, '"') % 2)
            return false;
    }
    return true;
}

static void drop_stray_quotes(Records *records) {
    for (int i = 0; i < records->record.count && i < RECORD_MAX_FIELDS; i++) {
        Span *text = &records->fields[i].text;
        while (text->len && text->at[0] == '"')
            *text = span_after(*text, 1);
        while (text->len && text->at[text->len - 1] == '"')
            text->len--;
    }
}

/* Reads a row whose first line did not parse alone. */
static bool parse_awkward(Records *records, Outcome outcome, int64_t *count, Error *error) {
    Lines *lines = records->lines;
    Span text = records->record.raw;
    size_t line_len = text.len;
    records->record.is_ascii = false; /* or not known to be */
    if (outcome == IN_QUOTES) {
        if (!lines_gather(lines, RECORD_MAX_BYTES + 3, error))
            return false;
        *count = find_closing_line(records, &text);
        if (*count < 0)
            return fail_at(error, lines->number,
                           "a quoted field that starts here is longer than 1 MiB, the limit for a "
                           "record; close its quote or shorten it");
        outcome = *count ? parse(records, text, true) : MALFORMED;
        if (outcome == PARSED && (records->record.count >= records->width ||
                                  !is_whole_row(records, (Span){text.at, line_len})))
            return true;
    }
    *count = 1;
    if (outcome == NO_MEMORY || parse(records, (Span){text.at, line_len}, false) == NO_MEMORY)
        return fail_memory(error);
    records->record.bad_quoting = !quotes_are_text(records);
    if (records->record.bad_quoting)
        drop_stray_quotes(records);
    return true;
}

char records_declared_delimiter(Span line) {
    if (line.len > 2 && line.at[0] == '"' && line.at[line.len - 1] == '"')
        line = (Span){line.at + 1, line.len - 2};
    return (char)(line.len == 5 && span_starts(line, "sep=") && line.at[4] > 0 ? line.at[4] : 0);
}

/* Reads the row that starts with `line`. It has no text if it is blank or to be skipped. */
static bool read_row(Records *records, Span line, Error *error) {
    Lines *lines = records->lines;
    if (line.len >= 3 && line.at[0] == BOM[0] && span_starts(line, BOM)) {
        line = span_after(line, 3);
        lines->rest = span_after(lines->rest, 3);
    }
    records->record.line = lines->number;
    records->record.bad_quoting = records->has_text = false;
    if (!line.len || lines->number <= records->skip ||
        (lines->number == 1 && records_declared_delimiter(line))) {
        lines_consume(lines, line, 1);
        return true;
    }
    int64_t count = 1;
    records->record.is_ascii = text_is_ascii(line);
    Outcome outcome = parse(records, line, true);
    if (outcome != PARSED && !parse_awkward(records, outcome, &count, error))
        return false;
    if (records->record.count > RECORD_MAX_FIELDS)
        return fail_at(error, lines->number,
                       "the row has %d columns, and the limit is 4,096; check --delimiter, or drop "
                       "the columns that are not needed",
                       records->record.count);
    if (records->has_text && !records->record.bad_quoting)
        records->width = records->record.count;
    lines_consume(lines, records->record.raw, count);
    return true;
}

static bool read_one(Records *records, const Record **record, Error *error) {
    for (int64_t run = 0; run < MAX_BLANK_RUN + records->skip; run++, records->skipped++) {
        Span line;
        if (!lines_peek(records->lines, &line, error) ||
            (line.at && !read_row(records, line, error)))
            return false;
        if (!line.at || records->has_text) {
            *record = line.at ? &records->record : NULL;
            return true;
        }
    }
    return fail_at(error, records->lines->number,
                   "over two million blank lines come in a row, which is the limit; remove them");
}

/* Bets that the rows to come are as bare as the last. */
static bool read_ahead(Records *records) {
    int count = records->record.verbatim && records->record.is_ascii
                    ? bare_parse(&records->bare, records->lines)
                    : 0;
    records->ahead = records->bare.rows;
    records->ahead_end = records->ahead + count;
    if (count)
        records->width = records->ahead_end[-1].count;
    return count;
}

bool records_next(Records *records, const Record **record, Error *error) {
    if (records->ahead == records->ahead_end && !read_ahead(records))
        return read_one(records, record, error);
    *record = records->ahead++;
    return true;
}

int64_t records_skipped(const Records *records) {
    return records->skipped;
}
