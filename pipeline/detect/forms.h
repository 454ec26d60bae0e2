/* What one value looks like, whatever its column. Whether its game is legal plays no part. */
#ifndef TTT_FORMS_H
#define TTT_FORMS_H

#include "pipeline/map/reading.h"

typedef enum {
    FORM_WHOLE,       /* 4, or 4.0 */
    FORM_MARK,        /* X, black, 2 */
    FORM_LETTER,      /* a mark that is no number */
    FORM_FLAG,        /* true, no, 0 */
    FORM_SIZE,        /* 4, 4x5 */
    FORM_SQUARE,      /* 4, b2, "1,1", on a board of any size */
    FORM_ON_BOARD,    /* a square of this log's board, from 0 or from 1 */
    FORM_MOVES,       /* two or more squares */
    FORM_GAME,        /* four or more, nearly all different */
    FORM_LARGER_GAME, /* likewise, but only on a larger board */
    FORM_SORTED,      /* three or more, in rising order */
    FORM_BOARD,       /* in the usual marks, or those of the flags */
    FORM_RESULT,      /* X, 1-0, "it is a draw" */
    FORM_CODE,        /* a number or a word that results are often told in: -1, 0.5, loss, true */
    FORM_COUNT,
} Form;

/* A bit for each form that the text has. With `named`, "11 22 01" may be moves, and not a date. */
unsigned forms_of(Span text, const Reading *reading, bool named, Spelling *spelling);

/* Whether the field is a board under these options, of any size. Its k is 0 if nothing gives it. */
bool form_is_board(const Record *record, int column, const Options *options, Shape *shape);

/* Whether the field is a board, or plainly a game's moves. */
bool form_is_play(const Record *record, int column, const Reading *reading);

/* What a result's text means with no players to go by. */
Claim form_claim(const Reading *reading, Span text);

#endif
