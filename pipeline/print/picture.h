/* A board with one move pointed out, and how a terminal draws such boards side by side. */
#ifndef TTT_PICTURE_H
#define TTT_PICTURE_H

#include "ext/rules/board.h"
#include "pipeline/base/buffer.h"

enum { CAPTION_SIZE = 32 };

typedef struct {
    Board board;      /* with no rows, there is nothing to draw */
    int square, best; /* the move, and a better one; or -1 */
    Mark mover;       /* drawn on that square, if it is set */
    bool is_faulty, is_blunder;
    bool lacks_marks;               /* X and O stand for A, who started, and B */
    char captions[2][CAPTION_SIZE]; /* above it and below */
    Slice heading;                  /* over it and the next pictures that have the same */
} Picture;

static inline char picture_letter(const Picture *picture, Mark mark) {
    return (picture->lacks_marks ? ".AB" : ".XO")[mark];
}

/* Fits them into the width of standard output. Their headings are in `text`. */
void pictures_print(const Buffer *pictures, const Buffer *text);

#endif
