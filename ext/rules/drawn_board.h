/*
 * Boards as consoles and prompts draw them, with bars between the cells:
 *
 *      X | O |          +---+---+---+        1   2   3
 *     ---+---+---       | X | 2 | 3 |     A  X | O |
 */
#ifndef TTT_DRAWN_BOARD_H
#define TTT_DRAWN_BOARD_H

#include "ext/rules/options.h"

typedef struct {
    char text[8 * BOARD_MAX_CELLS];
    size_t len;
} PlainBoard;

/*
 * Rewrites a drawing with commas between its cells and slashes between its rows, or returns false.
 * "-|-|-" may be a rule or three blanks; with `thin_rules`, it is a rule.
 */
bool drawn_board_rewrite(Span text, const Options *options, bool thin_rules, PlainBoard *plain);

#endif
