#include "pipeline/read/lines.h"

enum { SAMPLE_BYTES = 1 << 18, SAMPLE_LINES = 40 };

Lines lines_of_decoder(Decoder *decoder) {
    return (Lines){.decoder = decoder, .rest = {"", 0}, .number = 1};
}

Lines lines_of_text(Span text) {
    return (Lines){.rest = text, .number = 1};
}

void lines_destroy(Lines *lines) {
    buffer_destroy(&lines->buffer);
}

/* Of the line that the buffer ends in. */
static int64_t last_line_number(Lines *lines) {
    int64_t number = lines->number - 1;
    buffer_add_char(&lines->buffer, '?');
    for (Span text = buffer_span(&lines->buffer); text.len; number++)
        lines_split(&text);
    return number;
}

bool lines_gather(Lines *lines, size_t bytes, Error *error) {
    if (!lines->decoder || lines->rest.len >= bytes)
        return true;
    if (lines->rest.len)
        memmove(lines->buffer.data, lines->rest.at, lines->rest.len);
    lines->buffer.len = lines->rest.len;
    for (bool ended = false; !ended && lines->buffer.len < bytes;) {
        if (!decoder_read(lines->decoder, &lines->buffer, &ended, error)) {
            error->line = error->line ? last_line_number(lines) : 0;
            return false;
        }
        if (ended)
            lines->decoder = NULL;
    }
    lines->rest = (Span){buffer_text(&lines->buffer), lines->buffer.len};
    lines->next_lf = lines->next_cr = NULL;
    return true;
}

bool lines_sample(Lines *lines, Span *sample, Error *error) {
    if (!lines_gather(lines, SAMPLE_BYTES, error))
        return false;
    bool may_cut_a_record =
        span_count(lines->rest, '\n') < SAMPLE_LINES || span_count(lines->rest, '"') % 2;
    if (may_cut_a_record && !lines_gather(lines, (size_t)2 * RECORD_MAX_BYTES, error))
        return false;
    *sample = lines->rest;
    size_t whole = sample->len;
    while (lines->decoder && whole && sample->at[whole - 1] != '\n' &&
           sample->at[whole - 1] != '\r')
        whole--;
    if (sample->len - whole <= RECORD_MAX_BYTES) /* a longer line stays, to be refused */
        sample->len = whole;
    return true;
}

static const char *next_byte(const char *known, Span text, char byte) {
    if (known && known >= text.at)
        return known;
    const char *found = memchr(text.at, byte, text.len);
    return found ? found : text.at + text.len;
}

bool lines_peek(Lines *lines, Span *line, Error *error) {
    for (;;) {
        lines->next_lf = next_byte(lines->next_lf, lines->rest, '\n');
        lines->next_cr = next_byte(lines->next_cr, lines->rest, '\r');
        *line = span_between(lines->rest.at,
                             lines->next_lf < lines->next_cr ? lines->next_lf : lines->next_cr);
        if (line->len > RECORD_MAX_BYTES)
            return fail_at(error, lines->number,
                           "the line is longer than 1 MiB, the limit for a record; check that this "
                           "is a log, and shorten or remove the line");
        if (line->len + 2 <= lines->rest.len) /* its whole ending is here, even if that is CRLF */
            return true;
        if (!lines->decoder) {
            line->at = lines->rest.len ? line->at : NULL;
            return true;
        }
        if (!lines_gather(lines, lines->rest.len + 1, error))
            return false;
    }
}

static Span after_ending(Span text) {
    bool crlf = text.len > 1 && text.at[0] == '\r' && text.at[1] == '\n';
    return span_after(text, (size_t)(text.len > 0) + crlf);
}

void lines_consume(Lines *lines, Span text, int64_t count) {
    lines->rest = after_ending(span_after(lines->rest, text.len));
    lines->number += count;
}

Span lines_split(Span *text) {
    Span line = {text->at, 0};
    while (line.len < text->len && text->at[line.len] != '\n' && text->at[line.len] != '\r')
        line.len++;
    *text = after_ending(span_after(*text, line.len));
    return line;
}
