/* A run of bytes that someone else owns. It may hold NULs and need not end in one. */
#ifndef TTT_SPAN_H
#define TTT_SPAN_H

#include "ext/rules/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef struct {
    const char *at;
    size_t len;
} Span;

/* The two arguments that "%.*s" takes. */
#define SPAN_ARGS(span) (int)(span).len, (span).len ? (span).at : ""

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
static inline bool is_letter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}
static inline bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
static inline bool is_quote(char c) {
    return c == '\'' || c == '"';
}
static inline bool is_opener(char c) {
    return c == '[' || c == '(';
}
static inline bool is_closer(char c) {
    return c == ']' || c == ')';
}
static inline char lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

static inline Span span_of(const char *text) {
    return (Span){text, text ? strlen(text) : 0};
}
static inline Span span_between(const char *from, const char *to) {
    return (Span){from, (size_t)(to - from)};
}
static inline Span span_after(Span text, size_t count) {
    return (Span){text.at + count, text.len - count};
}
static inline bool span_equal(Span a, Span b) {
    return a.len == b.len && (a.len == 0 || memcmp(a.at, b.at, a.len) == 0);
}
static inline bool span_has(Span text, char c) {
    return text.len && memchr(text.at, c, text.len);
}

Span span_trim(Span text);
size_t span_count(Span text, char c);
bool span_starts(Span text, const char *prefix);

/* Splits off what comes before the first `separator`, or everything if there is none. */
Span span_take(Span *rest, char separator);

/* These ignore the case of ASCII letters. `words` is split by "|". */
bool span_alike(Span a, Span b);
bool span_is(Span text, const char *word);
bool span_is_any(Span text, const char *words);

/* Whether this is how a program prints a missing value: None, null, NaN and the like. */
bool span_is_null(Span text);

/* Reads a whole number, also when saved as 4.0 or 4e0. Huge ones stop at SPAN_HUGE. */
#define SPAN_HUGE INT64_C(1000000000000000000)
bool span_whole(Span text, int64_t *value);

/* The text cut to fit a message, with control codes and broken characters shown as "?". */
typedef struct {
    char text[52];
} Excerpt;
Excerpt span_excerpt(Span text);

/* Why something could not be read: part of a sentence. */
typedef struct {
    char text[200];
} Why;

/* Fills `why`, unless it is NULL, and returns false. */
PRINTF_LIKE(2, 3) bool why_not(Why *why, const char *format, ...);

#endif
