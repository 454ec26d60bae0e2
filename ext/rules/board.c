#include "ext/rules/board.h"

void board_clear(Board *board, Shape shape) {
    board->shape = shape;
    if (shape_is_classic(shape)) /* a constant size compiles to two stores */
        memset(board->cells, MARK_NONE, CLASSIC_CELLS);
    else
        memset(board->cells, MARK_NONE, (size_t)shape_cells(shape));
}

void board_set(Board *board, Shape shape, const uint8_t *cells) {
    board->shape = shape;
    memcpy(board->cells, cells, (size_t)shape_cells(shape));
}

size_t board_write(Shape shape, const uint8_t *cells, char *text) {
    char *out = text;
    if (shape_is_classic(shape)) {
        UNROLLED
        for (int i = 0; i < CLASSIC_CELLS; i++)
            *out++ = mark_letter(cells[i]);
    } else {
        for (int row = 0; row < shape.rows; row++) {
            for (int col = 0; col < shape.cols; col++)
                *out++ = mark_letter(*cells++);
            *out++ = row + 1 < shape.rows ? '/' : ':';
        }
        if (shape.k >= 10)
            *out++ = (char)('0' + shape.k / 10);
        *out++ = (char)('0' + shape.k % 10);
    }
    *out = '\0';
    return (size_t)(out - text);
}

int board_added_square(const Board *before, const uint8_t *after) {
    int added = BOARD_UNCHANGED;
    for (int square = 0; square < shape_cells(before->shape); square++) {
        if (before->cells[square] == after[square])
            continue;
        if (before->cells[square] || added != BOARD_UNCHANGED)
            return BOARD_NOT_ONE_MOVE;
        added = square;
    }
    return added;
}

enum { FLIP_ROWS = 1, FLIP_COLS = 2, TRANSPOSE = 4 };

static void transform(const Board *board, int symmetry, uint8_t *cells) {
    Shape shape = board->shape;
    for (int row = 0; row < shape.rows; row++)
        for (int col = 0; col < shape.cols; col++) {
            int r = symmetry & FLIP_ROWS ? shape.rows - 1 - row : row;
            int c = symmetry & FLIP_COLS ? shape.cols - 1 - col : col;
            *cells++ = board->cells[symmetry & TRANSPOSE ? c * shape.cols + r : r * shape.cols + c];
        }
}

static bool sorts_before(const uint8_t *a, const uint8_t *b, int count) {
    for (int i = 0; i < count; i++)
        if (a[i] != b[i])
            return mark_letter(a[i]) < mark_letter(b[i]);
    return false;
}

void board_canonical(const Board *board, Board *least) {
    Shape shape = board->shape;
    int symmetries = shape.rows == shape.cols ? 8 : 4;
    board_set(least, shape, board->cells);
    for (int symmetry = 1; symmetry < symmetries; symmetry++) {
        uint8_t cells[BOARD_MAX_CELLS] = {0};
        transform(board, symmetry, cells);
        if (sorts_before(cells, least->cells, shape_cells(shape)))
            board_set(least, shape, cells);
    }
}
