/* The lines that one side can still complete in a search, and what can be told from them alone. */
#ifndef TTT_OPEN_LINES_H
#define TTT_OPEN_LINES_H

#include "ext/rules/bitboard.h"

/* 5x5 with k = 2 has the most. */
enum { MOST_LINES = 72 };

typedef struct {
    Squares empty;
    unsigned squares : BITBOARD_MAX_CELLS;
    unsigned need : 7; /* how many are empty */
} OpenLine;

typedef struct {
    int count;
    Squares squares, empty; /* of all the lines together */
    Squares wins;           /* playing one of these completes a line */
    Squares threats;        /* playing one of these leaves a line one mark short */
    OpenLine at[MOST_LINES];
} OpenLines;

/* Each mark that a line lacks halves its weight. It may lack at most BITBOARD_MAX_MOVES. */
enum { COMPLETE_LINE_WEIGHT = 1 << BITBOARD_MAX_MOVES };

static inline uint32_t open_line_weight(OpenLine line) {
    return (uint32_t)COMPLETE_LINE_WEIGHT >> line.need;
}

/* Every line of the empty board. Only `count` and `at` are set. */
void open_lines_of_shape(Shape shape, OpenLines *lines);

/*
 * These keep the lines that are still open, and that the side can fill with `moves` more moves.
 * The first takes any marks, and returns false if the side has completed a line.
 */
bool open_lines_after_marks(const OpenLines *from, Squares own, Squares other, int moves,
                            OpenLines *to);
void open_lines_after_own_move(const OpenLines *from, Squares square, int moves, OpenLines *to);
void open_lines_after_other_move(const OpenLines *from, Squares square, int moves, OpenLines *to);

/*
 * A fork is a move that leaves two squares to win on. Returns the squares on which the opponent
 * would spoil every fork that the side has, which is EVERY_SQUARE if it has none.
 */
Squares open_lines_fork_stops(const OpenLines *lines);

/* True only if the opponent can block all the lines for good. False proves nothing. */
bool open_lines_are_too_few(const OpenLines *lines, bool has_the_move);
bool open_lines_have_pairing(const OpenLines *lines);

#endif
