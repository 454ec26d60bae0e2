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

/* Whether every byte of it is from 0x20 to 0x7F. */
static inline bool text_is_plain(Span text) {
    for (size_t i = 0; i < text.len; i++)
        if ((signed char)text.at[i] < ' ')
            return false;
    return true;
}

/* Drops padding at both ends: spaces of every kind, NULs and byte-order marks. */
Span text_trim(Span text);

/*
 * A player's name as it is stored: trimmed and in NFC, with no-break spaces made plain. Here and
 * below, a byte that is not UTF-8 becomes U+FFFD unless said otherwise; in a name, so does a NUL.
 */
void text_add_name(Buffer *out, Span name);

/* A file's name as it is stored: each byte that is not UTF-8 is spelled out, as in \xE9. */
void text_add_file_name(Buffer *out, Span name);

/*
 * What is left of a player's name without its letter case and its spaces, but for one between two
 * digits. Names with the same key are spellings of one name.
 */
void text_add_name_key(Buffer *out, Span name);

/* Text with letter case and width folded away, for comparing. */
void text_add_folded(Buffer *out, Span text);

/* With its quotes. Returns true only for printable ASCII that needed no escape. */
bool text_add_json(Buffer *out, Span text);

/* Safe inside a quoted attribute too. Control codes go as in text_add_printable. */
void text_add_html(Buffer *out, Span text);

/* Quoted if a shell needs it. Every byte is kept as it is, control codes too. */
void text_add_shell_word(Buffer *out, Span text);

/*
 * Text for a terminal: ASCII's line breaks and tabs become spaces. Other control codes go, as do
 * those that reorder text.
 */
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
