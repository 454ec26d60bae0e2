/*
 * One --pattern, such as "{x} vs {o}: {result}", and matching it. Each hole takes as little as it
 * can, so the text after it is looked for once, and a match takes time in step with the line.
 */
#ifndef TTT_PATTERN_H
#define TTT_PATTERN_H

#include "pipeline/base/dict.h"

enum { PATTERN_MOST_BYTES = 4096, PATTERN_MOST_LINES = 64, PATTERN_MOST_COLUMNS = 64 };

/* Some text, and then a hole or the end of a line. */
typedef struct {
    Slice text;
    int column; /* of the hole, or one of these: */
} PatternPart;

enum { PATTERN_UNNAMED = -1, PATTERN_LINE_END = -2 };

/* A zeroed one may be destroyed. */
typedef struct {
    Buffer parts, text;
    int lines, holes;
    uint64_t columns; /* a bit for each that it fills */
} Pattern;

/* Numbers its columns by `names`, to which it adds. Destroy it even if this fails. */
bool pattern_compile(Pattern *pattern, const char *text, Dict *names, Error *error);
void pattern_destroy(Pattern *pattern);

/* Adds the text as a terminal shows it: with no colour codes, and with plain spaces. It never
 * grows. */
void pattern_add_shown(Buffer *out, Span text);

/* What a named hole took. It keeps its spaces, which may be cells of a board. */
typedef struct {
    int column;
    Span text;
} Capture;

/*
 * Matches as many lines as the pattern has, and fills `captures`, which has room for all its holes.
 * Returns how many it filled, or -1 if the lines do not match.
 */
int pattern_match(const Pattern *pattern, const Span *lines, Capture *captures);

/* Whether the line has all the pattern's words, in any letter case. It must have some. */
bool pattern_nearly_matches(const Pattern *pattern, Span line);

#endif
