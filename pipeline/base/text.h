/* UTF-8 text: cleaning what comes in, and keeping it mere text wherever it goes out. */
#ifndef TTT_TEXT_H
#define TTT_TEXT_H

#include "pipeline/base/buffer.h"

/* The length of the longest start of `text` that is ASCII. */
size_t text_ascii_length(Span text);

/* Whether it is ASCII with no NUL. */
static inline bool text_is_ascii(Span text) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t word = ones, seen = 0;
    for (size_t at = 0; at + sizeof word < text.len; at += sizeof word) {
        memcpy(&word, text.at + at, sizeof word);
        seen |= word | (word - ones);
    }
    if (text.len >= sizeof word)
        memcpy(&word, text.at + text.len - sizeof word, sizeof word);
    else if (text.len)
        memcpy(&word, text.at, text.len);
    return !((seen | word | (word - ones)) & ones << 7);
}

/* Whether no byte of it is a control code or beyond ASCII. */
static inline bool text_is_plain(Span text) {
    for (size_t i = 0; i < text.len; i++)
        if ((signed char)text.at[i] < ' ')
            return false;
    return true;
}

/* Drops padding at both ends: spaces of every kind, NULs and byte-order marks. */
Span text_trim(Span text);

/* A player's name as it is stored: NFC, with no-break spaces made plain. */
void text_add_name(Buffer *out, Span name);

/* A file's name as it is stored: each byte that is not UTF-8 is spelled out, as in \xE9. */
void text_add_file_name(Buffer *out, Span name);

/* Text with letter case and width folded away, for comparing. */
void text_add_folded(Buffer *out, Span text);

/* With its quotes. Returns whether the text stands between them unchanged. */
bool text_add_json(Buffer *out, Span text);

void text_add_html(Buffer *out, Span text);       /* also safe inside an attribute */
void text_add_shell_word(Buffer *out, Span text); /* quoted if a shell needs it */

/* Text for a terminal: line breaks and tabs become spaces, and other control codes go. */
void text_add_printable(Buffer *out, Span text);

/* How many terminal columns printable text takes. */
int text_width(Span text);

/* A count with its thousands marked, as in 2,000,000. */
typedef struct {
    char text[28];
} Count;
Count count_text(int64_t count);

static inline const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

/* The arguments of "%s game%s". */
#define COUNTED(count) count_text(count).text, plural(count)

#endif
