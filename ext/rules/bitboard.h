/* A position on a board of at most 25 squares, with a bit for each square, row by row. */
#ifndef TTT_BITBOARD_H
#define TTT_BITBOARD_H

#include "ext/rules/board.h"

enum {
    BITBOARD_MAX_CELLS = 25,
    BITBOARD_MAX_MOVES = (BITBOARD_MAX_CELLS + 1) / 2, /* of one side */
};

typedef uint32_t Squares;

#define EVERY_SQUARE ((Squares)((1U << BITBOARD_MAX_CELLS) - 1))

static inline bool squares_are_several(Squares squares) {
    return (squares & (squares - 1)) != 0;
}

/* Adds the bits up in twos, fours and eights. */
static inline int squares_count(Squares squares) {
    squares -= squares >> 1 & 0x55555555U;
    squares = (squares & 0x33333333U) + (squares >> 2 & 0x33333333U);
    return (int)(((squares + (squares >> 4)) & 0x0F0F0F0FU) * 0x01010101U >> 24);
}

/* There must be one. */
static inline int squares_lowest(Squares squares) {
#ifdef __GNUC__
    return __builtin_ctz(squares);
#else
    return squares_count(~squares & (squares - 1));
#endif
}

/* It has no padding, so it can be a key. */
typedef struct {
    Squares marks[2]; /* of X and of O */
    Shape shape;
    uint8_t turn; /* a Mark */
} Bitboard;

static inline Bitboard bitboard_of(const Board *board, Mark turn) {
    Bitboard bits = {.shape = board->shape, .turn = (uint8_t)turn};
    for (int square = 0; square < shape_cells(board->shape); square++)
        if (board->cells[square])
            bits.marks[board->cells[square] - 1] |= 1U << square;
    return bits;
}

static inline void bitboard_unpack(Bitboard bits, Board *board) {
    board->shape = bits.shape;
    for (int square = 0; square < shape_cells(bits.shape); square++)
        board->cells[square] = (uint8_t)((bits.marks[0] >> square & 1) * MARK_X +
                                         (bits.marks[1] >> square & 1) * MARK_O);
}

static inline Bitboard bitboard_after(Bitboard bits, int square) {
    bits.marks[0] |= (Squares)(bits.turn == MARK_X) << square;
    bits.marks[1] |= (Squares)(bits.turn == MARK_O) << square;
    bits.turn = (uint8_t)mark_other(bits.turn);
    return bits;
}

#endif
