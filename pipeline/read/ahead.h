/*
 * Parses the lines to come on other cores. Most of the time for CSV with escaped quotes and for
 * JSON Lines goes in libcsv and yajl, and a line that is a whole record can be parsed with no
 * regard to the rest.
 */
#ifndef TTT_AHEAD_H
#define TTT_AHEAD_H

#include "pipeline/read/lines.h"

typedef struct Ahead Ahead;

/* Works on one stretch of lines at a time, with a state of its own, which starts zeroed. */
typedef struct {
    size_t state_size;
    /* Empties the state for a stretch of this many bytes. */
    bool (*start)(void *state, size_t bytes, char delimiter);
    /* Adds the line's result, or declines it and so ends the stretch. */
    bool (*add)(void *state, Span line);
    void (*destroy)(void *state);
} LineParser;

/* `state` is NULL if no line is ready. Else it holds the line's result, after `number` others. */
typedef struct {
    void *state;
    int number;
    int64_t line;
} ParsedLine;

/* Starts no thread until it has been asked for many lines. */
Ahead *ahead_new(Lines *lines, const LineParser *parser, char delimiter, Error *error);
void ahead_free(Ahead *ahead);

/*
 * Consumes the next line if it has been parsed. The result lasts until the next call. Only when no
 * line is ready may the caller read the lines itself.
 */
bool ahead_next(Ahead *ahead, ParsedLine *parsed, Error *error);

#endif
