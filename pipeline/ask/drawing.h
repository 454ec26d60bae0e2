/* Draws boards side by side for a terminal: the moves of a stored game, or mistakes. */
#ifndef TTT_DRAWING_H
#define TTT_DRAWING_H

#include "ext/rules/options.h"
#include "pipeline/ask/mistakes.h"

typedef struct {
    Span moves, board, rules; /* as in the games view */
    bool last_move_is_bad;
    bool bad_move_is_out_of_turn;
} Drawing;

/* Fits the boards into `width` columns, and ends with a key to the marks. */
void drawing_write(const Drawing *drawing, int width, Buffer *out);

/*
 * Each of the next `most` positions, with its commonest blunder and a best move. The caller gives
 * the key, once.
 */
void drawing_write_mistakes(Mistakes *mistakes, MoveJudge *judge, int most, int width, Buffer *out);

#define DRAWING_MISTAKES_KEY                                                                       \
    "?X? the commonest blunder there   (.) a best move\nSquares count from 0, row by row.\n"

#endif
