/* Text as lines, ended by LF, CRLF or CR and numbered as an editor would. */
#ifndef TTT_LINES_H
#define TTT_LINES_H

#include "pipeline/read/decoder.h"

enum { RECORD_MAX_BYTES = 1 << 20 };

typedef struct {
    Decoder *decoder; /* NULL when all the text is already here */
    Buffer buffer;
    Span rest;                     /* from the next line on; valid until more is read */
    const char *next_lf, *next_cr; /* the next of each in `rest`, or its end; NULL if not sought */
    int64_t number;                /* of the next line */
} Lines;

/* Neither takes ownership. */
Lines lines_of_decoder(Decoder *decoder);
Lines lines_of_text(Span text);
void lines_destroy(Lines *lines);

/* Reads on until `rest` holds `bytes`, or all that is left. */
bool lines_gather(Lines *lines, size_t bytes, Error *error);

/* Whole lines from the start of the text, for detection. Nothing is consumed. */
bool lines_sample(Lines *lines, Span *sample, Error *error);

/* The next line without its ending, not yet consumed. `line->at` is NULL at the end of the text. */
bool lines_peek(Lines *lines, Span *line, Error *error);

/* Consumes `text`, which starts `rest` and spans `count` lines, and the ending after it. */
void lines_consume(Lines *lines, Span text, int64_t count);

/* Splits the first line off `text`, dropping its ending. */
Span lines_split(Span *text);

#endif
