#include "pipeline/read/records.h"

#include <csv.h>
#include <stdlib.h>

#include "pipeline/read/field.h"
#include "pipeline/read/unquoted.h"

enum { NO_QUOTE = 0xff /* never a byte of UTF-8 */, MAX_BLANK_RUN = 1 << 21 };

static const char BOM[] = "\xef\xbb\xbf";

typedef enum { PARSED, IN_QUOTES, MALFORMED, NO_MEMORY } Parse;

struct Records {
    Lines *lines;
    struct csv_parser parser;
    char delimiter;
    int64_t skip, skipped;
    int width; /* of the last sound row */
    Record record;
    const char *cursor, *end; /* follow libcsv through the row's text */
    bool quoting, row_ended;
    bool had_quotes; /* the last row did, so the next is likely to */
    Buffer unescaped, requoted;
    Field fields[RECORD_MAX_FIELDS];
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
    csv_init(&records->parser, CSV_STRICT);
    csv_set_delim(&records->parser, (unsigned char)delimiter);
    csv_set_blk_size(&records->parser, 1 << 16);
    return records;
}

void records_close(Records *records) {
    if (!records)
        return;
    csv_free(&records->parser);
    buffer_destroy(&records->requoted);
    buffer_destroy(&records->unescaped);
    free(records);
}

static const char *past_spaces(const Records *records, const char *at) {
    while (at < records->end && (*at == ' ' || *at == '\t') && *at != records->delimiter)
        at++;
    return at;
}

/* Finds a field that has quotes or padding in the row's own text, and moves the cursor past it. */
static Field locate(Records *records, Span value) {
    const char *start = past_spaces(records, records->cursor);
    const char *end = start + value.len;
    Span padded;
    if (records->quoting && start < records->end && *start == '"') {
        records->had_quotes = true;
        size_t escapes = span_has(value, '"') ? span_count(value, '"') : 0;
        padded = escapes
                     ? buffer_slice(&records->unescaped, buffer_keep(&records->unescaped, value))
                     : (Span){start + 1, value.len};
        end = past_spaces(records, end + escapes + 2);
    } else {
        end = past_spaces(records, end);
        padded = span_between(records->cursor, end);
    }
    Field field = field_of(padded);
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
    if ((after == records->end || *after == records->delimiter) && !field_may_be_padded(in_place) &&
        (!len || *in_place.at != '"')) {
        *field = (Field){in_place, in_place};
        records->cursor = after + 1;
    } else {
        *field = locate(records, (Span){bytes, len});
    }
}

static void on_row(int terminator, void *context) {
    (void)terminator;
    ((Records *)context)->row_ended = true;
}

static Parse feed(Records *records, Span text) {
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
    records->row_ended = records->had_quotes = false;
}

static Parse parse(Records *records, Span text, bool quoting) {
    start_row(records, text);
    records->unescaped.len = 0;
    if (!buffer_room(&records->unescaped, text.len)) /* so that it never moves under the fields */
        return NO_MEMORY;
    if (quoting != records->quoting)
        csv_set_quote(&records->parser, quoting ? '"' : NO_QUOTE);
    records->quoting = quoting;
    Parse outcome = feed(records, text);
    if (outcome == IN_QUOTES)
        outcome = feed(records, span_of("\n"));
    if (outcome != PARSED)
        csv_fini(&records->parser, NULL, NULL, NULL);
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
        split_rows += span_has(line, records->delimiter) || records->width == 1;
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
    Parse outcome = requoted->failed ? NO_MEMORY : parse(records, standard, true);
    records->record.raw = text;
    return outcome;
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

/*
 * Reads a row whose first line did not parse alone: as the standard says if it is valid, else with
 * backslashes as escapes, else as one line with stray quotes.
 */
static bool parse_awkward(Records *records, Parse outcome, int64_t *count, Error *error) {
    Lines *lines = records->lines;
    Span text, line = records->record.raw;
    bool is_open = outcome == IN_QUOTES, may_be_escaped = is_open || span_has(line, '\\');
    records->record.is_ascii = false; /* or not known to be */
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
            outcome = backslashes ? parse_backslashed(records, text) : parse(records, text, true);
        if (outcome == PARSED)
            return true;
    }
    *count = 1;
    if (outcome == NO_MEMORY || parse(records, line, false) == NO_MEMORY)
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

/* Reads the row that starts with `line`, through libcsv. It has no fields if it is skipped. */
static bool read_row(Records *records, Span line, Error *error) {
    Lines *lines = records->lines;
    if (line.len >= 3 && line.at[0] == BOM[0] && span_starts(line, BOM)) {
        line = span_after(line, 3);
        lines->rest = span_after(lines->rest, 3);
    }
    records->record.count = 0;
    if (!line.len || lines->number <= records->skip ||
        (lines->number == 1 && records_declared_delimiter(line))) {
        lines_consume(lines, line, 1);
        return true;
    }
    int64_t count = 1;
    records->record.is_ascii = text_is_ascii(line);
    Parse outcome = parse(records, line, true);
    if (outcome != PARSED && !parse_awkward(records, outcome, &count, error))
        return false;
    if (records->record.count > RECORD_MAX_FIELDS)
        return fail_at(error, lines->number,
                       "the row has %d columns, and the limit is 4,096; check --delimiter, or drop "
                       "the columns that are not needed",
                       records->record.count);
    lines_consume(lines, records->record.raw, count);
    return true;
}

static bool split_unquoted(Records *records) {
    Lines *lines = records->lines;
    Span text = {lines->rest.at,
                 lines->rest.len < RECORD_MAX_BYTES ? lines->rest.len : RECORD_MAX_BYTES};
    if (records->had_quotes || lines->number <= records->skip + 1 || !text.len ||
        text.at[0] == BOM[0] ||
        !unquoted_split(text, records->delimiter, &records->record, records->fields))
        return false;
    lines_consume(lines, records->record.raw, 1);
    return true;
}

bool records_next(Records *records, const Record **record, Error *error) {
    Record *row = &records->record;
    *record = NULL;
    for (int64_t run = 0; run < MAX_BLANK_RUN + records->skip; run++, records->skipped++) {
        row->line = records->lines->number;
        row->bad_quoting = false;
        if (!split_unquoted(records)) {
            Span line;
            if (!lines_peek(records->lines, &line, error) ||
                (line.at && !read_row(records, line, error)))
                return false;
            if (!line.at)
                return true;
        }
        if (record_has_text(row)) {
            records->width = row->bad_quoting ? records->width : row->count;
            *record = row;
            return true;
        }
    }
    return fail_at(error, records->lines->number,
                   "over two million blank lines come in a row, which is the limit; remove them");
}

int64_t records_skipped(const Records *records) {
    return records->skipped;
}
