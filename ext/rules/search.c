#include "ext/rules/search.h"

enum { MOST_LINES = 72, TABLE_BITS = 20 };

typedef struct {
    uint64_t key;
    uint8_t too_few, enough;
} Proof;

struct Search {
    Shape shape;
    int line_count;
    Squares lines[MOST_LINES];
    Proof table[1 << TABLE_BITS];
};

size_t search_size(void) {
    return sizeof(Search);
}

static void list_lines(Search *search, Shape shape) {
    static const int STEPS[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    memset(search, 0, sizeof *search);
    search->shape = shape;
    for (int square = 0; square < shape_cells(shape); square++)
        for (int i = 0; i < (shape.k > 1 ? 4 : 1); i++) {
            int row = square / shape.cols, col = square % shape.cols, length = 0;
            Squares line = 0;
            for (; length < shape.k && row < shape.rows && col >= 0 && col < shape.cols;
                 row += STEPS[i][0], col += STEPS[i][1], length++)
                line |= 1U << (row * shape.cols + col);
            if (length == shape.k)
                search->lines[search->line_count++] = line;
        }
}

static int count_squares(Squares squares) {
    int count = 0;
    for (; squares; squares &= squares - 1)
        count++;
    return count;
}

static bool wins(Search *search, Squares own, Squares other, bool to_move, int moves) {
    Squares live = 0, threats[2] = {0};
    uint64_t potential = 0;
    for (int i = 0; i < search->line_count; i++) {
        Squares line = search->lines[i], empty = line & ~(own | other);
        if ((line & own) && (line & other))
            continue;
        if (!empty)
            return line & own;
        live |= empty;
        if (!(line & other))
            potential += 1U << (25 - count_squares(empty));
        if (!(empty & (empty - 1))) {
            threats[0] |= line & other ? 0 : empty;
            threats[1] |= line & own ? 0 : empty;
        }
    }
    if (!moves || potential < 1U << (25 - to_move))
        return false;
    if (threats[!to_move])
        return to_move;
    uint64_t key = (uint64_t)own << 27 | (uint64_t)other << 2 | (unsigned)to_move << 1 | 1;
    Proof *proof = &search->table[key * 0x9E3779B97F4A7C15U >> (64 - TABLE_BITS)];
    if (proof->key == key && (moves <= proof->too_few || moves >= proof->enough))
        return moves >= proof->enough;
    bool result = !to_move;
    for (Squares left = threats[to_move] ? threats[to_move] : live; left && result != to_move;
         left &= left - 1)
        result = to_move ? wins(search, own | (left & -left), other, false,
                                moves - (moves < SEARCH_ALL_MOVES))
                         : wins(search, own, other | (left & -left), true, moves);
    if (proof->key != key)
        *proof = (Proof){key, 0, UINT8_MAX};
    if (result)
        proof->enough = (uint8_t)moves;
    else
        proof->too_few = (uint8_t)moves;
    return result;
}

bool search_wins(Search *search, Bitboard position, Mark side, int moves) {
    if (!shape_equal(search->shape, position.shape))
        list_lines(search, position.shape);
    return wins(search, position.marks[side - 1], position.marks[2 - side], position.turn == side,
                moves);
}
