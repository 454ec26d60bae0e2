/* Makes a --pattern to start from, out of a text's own lines. */
#ifndef TTT_TEXT_SUGGEST_H
#define TTT_TEXT_SUGGEST_H

#include "pipeline/base/buffer.h"

/*
 * Adds to `command` a --pattern for each of the commonest kinds of line. The words in which lines
 * of one kind differ become the columns {c1}, {c2} and so on.
 */
void pattern_suggest(Span text, Buffer *command);

/* How many lines, from the start of the text, are one board; or 0. */
int pattern_board_lines(Span text);

#endif
