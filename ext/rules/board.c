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

int shape_square_before(Shape shape, int symmetry, int square) {
    int row = square / shape.cols, col = square % shape.cols;
    row = symmetry & FLIP_ROWS ? shape.rows - 1 - row : row;
    col = symmetry & FLIP_COLS ? shape.cols - 1 - col : col;
    return symmetry & TRANSPOSE ? col * shape.cols + row : row * shape.cols + col;
}

/* Compares the standard forms of the board under two symmetries, as strcmp would. */
static int compare_symmetries(const Board *board, int a, int b) {
    int order = 0;
    for (int square = 0; square < shape_cells(board->shape) && !order; square++)
        order = mark_letter(board->cells[shape_square_before(board->shape, a, square)]) -
                mark_letter(board->cells[shape_square_before(board->shape, b, square)]);
    return order;
}

static int least_symmetry(const Board *board) {
    int least = 0;
    for (int symmetry = 1; symmetry < shape_symmetries(board->shape); symmetry++)
        if (compare_symmetries(board, symmetry, least) < 0)
            least = symmetry;
    return least;
}

void board_canonical(const Board *board, Board *least) {
    int symmetry = least_symmetry(board);
    least->shape = board->shape;
    for (int square = 0; square < shape_cells(board->shape); square++)
        least->cells[square] = board->cells[shape_square_before(board->shape, symmetry, square)];
}

int board_canonical_square(const Board *board, int square) {
    int least = least_symmetry(board);
    for (int image = 0; image < shape_cells(board->shape); image++)
        for (int symmetry = 0; symmetry < shape_symmetries(board->shape); symmetry++)
            if (shape_square_before(board->shape, symmetry, image) == square &&
                compare_symmetries(board, symmetry, least) == 0)
                return image;
    return -1;
}
