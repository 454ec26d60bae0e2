/* A board of any size, and its standard form. Boards are plain values; nothing is allocated. */
#ifndef TTT_BOARD_H
#define TTT_BOARD_H

#include "ext/rules/span.h"

enum {
    BOARD_MAX_SIDE = 26,
    BOARD_MAX_CELLS = BOARD_MAX_SIDE * BOARD_MAX_SIDE,
    BOARD_TEXT_SIZE = BOARD_MAX_CELLS + BOARD_MAX_SIDE + 4, /* cells, slashes, ":k" and a NUL */
    CLASSIC_CELLS = 9,
};

typedef enum { MARK_NONE, MARK_X, MARK_O } Mark;

typedef struct {
    uint8_t rows, cols, k;
} Shape;

typedef struct {
    Shape shape;
    uint8_t cells[BOARD_MAX_CELLS]; /* Marks, row by row; those past the shape are not set */
} Board;

#define SHAPE_CLASSIC ((Shape){3, 3, 3})

static inline Mark mark_other(Mark mark) {
    return mark == MARK_X ? MARK_O : MARK_X;
}
static inline char mark_letter(Mark mark) {
    return ".XO"[mark];
}
static inline Mark mark_of_letter(char c) {
    return lower(c) == 'x' ? MARK_X : lower(c) == 'o' ? MARK_O : MARK_NONE;
}
static inline int shape_cells(Shape shape) {
    return shape.rows * shape.cols;
}
static inline bool shape_equal(Shape a, Shape b) {
    return memcmp(&a, &b, sizeof a) == 0;
}
static inline bool shape_is_classic(Shape shape) {
    return shape_equal(shape, SHAPE_CLASSIC);
}

void board_clear(Board *board, Shape shape);
void board_set(Board *board, Shape shape, const uint8_t *cells);

/* Writes the standard form and a NUL into BOARD_TEXT_SIZE bytes. Returns its length. */
size_t board_write(Shape shape, const uint8_t *cells, char *text);

enum { BOARD_UNCHANGED = -1, BOARD_NOT_ONE_MOVE = -2 };

/* The one square that `after` adds to `before`, or a BOARD_ value. */
int board_added_square(const Board *before, const uint8_t *after);

enum { BOARD_MAX_SYMMETRIES = 8 };

/* How many rotations and reflections keep the shape, counting the one that moves nothing. */
static inline int shape_symmetries(Shape shape) {
    return shape.rows == shape.cols ? BOARD_MAX_SYMMETRIES : BOARD_MAX_SYMMETRIES / 2;
}

/* The square whose mark a symmetry, numbered from 0, brings to `square`. */
int shape_square_before(Shape shape, int symmetry, int square);

/* The least of the board's rotations and reflections that have its shape. */
void board_canonical(const Board *board, Board *least);

/* Where `square` lies on that board: the least such square, if the board is symmetric. */
int board_canonical_square(const Board *board, int square);

#endif
