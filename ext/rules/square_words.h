/* The squares of a 3x3 board in words: "top-left", "bottom middle", "centre". */
#ifndef TTT_SQUARE_WORDS_H
#define TTT_SQUARE_WORDS_H

#include "ext/rules/span.h"

/* Takes such a name off the front of `text` and returns its square, or returns -1. */
int square_words_take(Span *text);

#endif
