/* Reads a board in any of its spellings: "X.OXX.XOO", rows, lists, numbers. */
#ifndef TTT_BOARD_READ_H
#define TTT_BOARD_READ_H

#include "ext/rules/options.h"

/* `why` may be NULL. */
bool board_read(Span text, const Options *options, Board *board, Why *why);

/* One more than the Mark that a byte spells among letters; 0 for any other byte. */
extern const uint8_t BOARD_LETTERS[256];

/* Nine letters and blanks, by far the commonest spelling. Returns false for any other text. */
static inline bool board_read_letters(Span text, uint8_t *cells) {
    if (text.len != CLASSIC_CELLS)
        return false;
    unsigned all = 0;
    UNROLLED
    for (int i = 0; i < CLASSIC_CELLS; i++) {
        unsigned mark = BOARD_LETTERS[(unsigned char)text.at[i]] - 1U;
        cells[i] = (uint8_t)mark;
        all |= mark;
    }
    return all <= (MARK_X | MARK_O);
}

/* Whether the options let nine letters mean what they do by default. */
static inline bool board_may_be_letters(const Options *options) {
    Shape given = options->shape;
    return !options->has_marks && ((!given.rows && !given.k) || shape_is_classic(given));
}

#endif
