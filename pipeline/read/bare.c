#include "pipeline/read/bare.h"

enum { BLOCK = 64, LEAST_REACH = 128 };

void bare_init(Bare *bare, char delimiter) {
    csv_init(&bare->parser, CSV_REPALL_NL); /* so that no blank line passes unseen */
    csv_set_delim(&bare->parser, (unsigned char)delimiter);
    csv_set_blk_size(&bare->parser, BARE_MOST_BYTES);
    bare->reach = LEAST_REACH;
}

void bare_destroy(Bare *bare) {
    csv_free(&bare->parser);
}

static bool ends_line(char c) {
    return c == '\n' || c == '\r';
}

/* Quotes, bytes beyond ASCII, and the padding that libcsv does not trim: NUL, \v and \f. */
static bool is_odd(char c) {
    return ((signed char)c <= 0) | (c == '"') | (c == '\v') | (c == '\f');
}

/* A loop of fixed length with no branch, which compilers turn into vector code. */
static bool block_is_odd(const char *block) {
    unsigned char odd = 0;
    for (int i = 0; i < BLOCK; i++)
        odd |= is_odd(block[i]);
    return odd;
}

/* The whole lines before the first odd byte. One more byte follows them, to tell CR from CRLF. */
static Span lines_in_reach(Span text, size_t reach) {
    size_t len = 0;
    while (len < reach && len + BLOCK < text.len && !block_is_odd(text.at + len))
        len += BLOCK;
    while (len && !ends_line(text.at[len - 1]))
        len--;
    return (Span){text.at, len};
}

static void on_field(void *bytes, size_t len, void *context) {
    (void)bytes;
    Bare *bare = context;
    Span text = {bare->cursor, len};
    bare->cursor += len + 1;
    *bare->next_field++ = (Field){text, text};
}

static void start_row(Bare *bare, int64_t line) {
    *bare->next_row = (Record){.line = line,
                               .raw.at = bare->cursor,
                               .fields = bare->next_field,
                               .is_ascii = true,
                               .verbatim = true};
}

/* If libcsv dropped padding, the cursor has fallen short of the line's ending. */
static void on_row(int terminator, void *context) {
    Bare *bare = context;
    Record *row = bare->next_row;
    row->count = (int)(bare->next_field - row->fields);
    row->raw.len = (size_t)(bare->cursor - row->raw.at) - 1;
    if (bare->spoiled)
        return;
    if (row->count && bare->cursor[-1] == terminator && row->raw.len >= (size_t)row->count) {
        bare->next_row++;
        start_row(bare, row->line + 1);
    } else if (!row->count && row > bare->rows && memcmp(bare->cursor - 1, "\r\n", 2) == 0) {
        row->raw.at = ++bare->cursor;
    } else {
        bare->spoiled = true;
    }
}

int bare_parse(Bare *bare, Lines *lines) {
    Span text = lines_in_reach(lines->rest, bare->reach);
    bare->cursor = text.at;
    bare->next_field = bare->fields;
    bare->next_row = bare->rows;
    bare->spoiled = false;
    start_row(bare, lines->number);
    /* It can fail only for want of its buffer, and has then taken nothing. */
    csv_parse(&bare->parser, text.at, text.len, on_field, on_row, bare);
    /* What follows a spoiled row was parsed in vain, so reach far only after some success. */
    if (bare->spoiled)
        bare->reach = LEAST_REACH;
    else if (bare->reach < BARE_MOST_BYTES)
        bare->reach *= 2;
    int count = (int)(bare->next_row - bare->rows);
    if (count) {
        Span last = bare->rows[count - 1].raw;
        lines_consume(lines, span_between(text.at, last.at + last.len), count);
    }
    return count;
}
