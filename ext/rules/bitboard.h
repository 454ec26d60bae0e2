/* A position on a board of at most 25 squares, with a bit for each square, row by row. */
#ifndef TTT_BITBOARD_H
#define TTT_BITBOARD_H

#include "ext/rules/board.h"

enum { BITBOARD_MAX_CELLS = 25 };

typedef uint32_t Squares;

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
    bits.marks[bits.turn - 1] |= 1U << square;
    bits.turn = (uint8_t)mark_other(bits.turn);
    return bits;
}

#endif
