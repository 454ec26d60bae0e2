/*
 * Writing for people: colour and width where the output is a terminal, and never a control code
 * from a log.
 */
#ifndef TTT_TERMINAL_H
#define TTT_TERMINAL_H

#include <stdio.h>

#include "pipeline/base/buffer.h"

typedef enum {
    COLOUR_PLAIN,
    COLOUR_BOLD,
    COLOUR_DIM,
    COLOUR_RED,
    COLOUR_YELLOW,
    COLOUR_GREEN
} Colour;

bool terminal_is(FILE *out);

/* 80 if `out` is not a terminal, or does not tell its size. */
int terminal_width(FILE *out);

/*
 * The code that turns the colour on for standard output: "" if that is no terminal, or NO_COLOR is
 * set.
 */
const char *terminal_colour(Colour colour);

/* Prints text less its control codes, line ends apart. Keeps the two standard streams in order. */
void terminal_print(FILE *out, Span text);
__attribute__((format(printf, 2, 3))) void terminal_say(FILE *out, const char *format, ...);

/*
 * Adds lines of text, broken at spaces so that they fit the width where they can. A line that is
 * indented stays whole, as do a flag with its value, and a command at the end of a line.
 */
void terminal_wrap(Span text, int width, Buffer *out);

/* As terminal_print, but wrapped if `out` is a terminal. */
void terminal_print_prose(FILE *out, Span text);

#endif
