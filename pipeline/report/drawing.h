/* Draws a stored game for a terminal: its boards side by side, one for each move. */
#ifndef TTT_DRAWING_H
#define TTT_DRAWING_H

#include "ext/rules/options.h"
#include "pipeline/base/buffer.h"

typedef struct {
    Span moves, board, rules; /* as in the games view */
    bool last_move_is_bad;
    bool bad_move_is_out_of_turn;
} Drawing;

/* Fits the boards into `width` columns, and ends with a key to the marks. */
void drawing_write(const Drawing *drawing, int width, Buffer *out);

#endif
