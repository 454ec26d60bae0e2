#include "ext/rules/open_lines.h"

#include "ext/rules/referee.h"

static OpenLine open_line(Squares squares, Squares empty) {
    /* The masks change nothing; they show the compiler that the fields are wide enough. */
    return (OpenLine){empty, squares & EVERY_SQUARE, (unsigned)squares_count(empty) & 127};
}

void open_lines_of_shape(Shape shape, OpenLines *lines) {
    Board board;
    board_clear(&board, shape);
    lines->count = 0;
    for (int square = 0; square < shape_cells(shape); square++) {
        int steps[REFEREE_DIRECTIONS];
        /* With k = 1, the four directions give the same line. */
        int count = shape.k == 1 ? 1 : referee_lines_from(&board, square, steps);
        for (int line = 0; line < count; line++) {
            Squares squares = 1U << square;
            for (int i = 1; i < shape.k; i++)
                squares |= 1U << (square + i * steps[line]);
            lines->at[lines->count++] = open_line(squares, squares);
        }
    }
}

static inline void clear_lines(OpenLines *lines) {
    lines->count = 0;
    lines->squares = lines->empty = lines->wins = lines->threats = 0;
}

static inline Squares squares_if(bool condition, Squares squares) {
    return squares & (0U - condition);
}

/* It has no branch, since the processor could not predict one. */
static inline void keep_line_if(bool keep, OpenLine line, OpenLines *restrict lines) {
    Squares empty = squares_if(keep, line.empty);
    lines->at[lines->count] = line;
    lines->count += keep;
    lines->squares |= squares_if(keep, line.squares);
    lines->empty |= empty;
    lines->wins |= squares_if(line.need == 1, empty);
    lines->threats |= squares_if(line.need == 2, empty);
}

bool open_lines_after_marks(const OpenLines *from, Squares own, Squares other, int moves,
                            OpenLines *to) {
    clear_lines(to);
    for (int i = 0; i < from->count; i++) {
        OpenLine line = open_line(from->at[i].squares, from->at[i].empty & ~own);
        if (!line.empty)
            return false;
        keep_line_if(!(line.empty & other) && line.need <= moves, line, to);
    }
    return true;
}

void open_lines_after_own_move(const OpenLines *from, Squares square, int moves,
                               OpenLines *restrict to) {
    clear_lines(to);
    for (int i = 0; i < from->count; i++) {
        OpenLine line = from->at[i];
        line.need = ((unsigned)line.need - ((line.empty & square) != 0)) & 127;
        line.empty &= ~square;
        keep_line_if(line.need <= moves, line, to);
    }
}

void open_lines_after_other_move(const OpenLines *from, Squares square, int moves,
                                 OpenLines *restrict to) {
    clear_lines(to);
    for (int i = 0; i < from->count; i++)
        keep_line_if(!(from->at[i].empty & square) & (from->at[i].need <= moves), from->at[i], to);
}

/* Two lines that each lack two marks, and share just one of those squares, are a fork on it. */
Squares open_lines_fork_stops(const OpenLines *lines) {
    Squares stops = EVERY_SQUARE, pairs[MOST_LINES];
    int count = 0;
    for (int i = 0; i < lines->count && lines->threats; i++) {
        pairs[count] = lines->at[i].empty;
        count += lines->at[i].need == 2;
    }
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            if (pairs[i] & pairs[j] && pairs[i] != pairs[j])
                stops &= pairs[i] | pairs[j];
    return stops;
}

/*
 * The Erdos-Selfridge bound. An opponent who always takes the square with the most weight through
 * it removes at least as much as the side's next move adds. So if the total is less than one
 * complete line's on the opponent's turn, it stays so. A move of the side at most doubles it.
 */
bool open_lines_are_too_few(const OpenLines *lines, bool has_the_move) {
    uint32_t total = 0;
    for (int i = 0; i < lines->count; i++)
        total += open_line_weight(lines->at[i]);
    return total << has_the_move < COMPLETE_LINE_WEIGHT;
}

/* The lines that have no pair yet, each as its empty squares that are in no pair. */
typedef struct {
    int count;
    Squares at[MOST_LINES];
} Unpaired;

enum { CROWDING_LEVELS = 4 };

/* crowded[n] gets the squares that lie on more than n + 1 lines; the last stays empty. */
static void find_crowded(const Unpaired *lines, Squares crowded[CROWDING_LEVELS]) {
    Squares once = 0, twice = 0, thrice = 0, more = 0;
    for (int i = 0; i < lines->count; i++) {
        more |= thrice & lines->at[i];
        thrice |= twice & lines->at[i];
        twice |= once & lines->at[i];
        once |= lines->at[i];
    }
    crowded[0] = twice;
    crowded[1] = thrice;
    crowded[2] = more;
    crowded[3] = 0;
}

/* A line with two squares that no other line needs has its pair. Returns whether any had. */
static bool pair_private_squares(Unpaired *lines, Squares shared) {
    int before = lines->count, left = 0;
    for (int i = 0; i < before; i++) {
        lines->at[left] = lines->at[i];
        left += !squares_are_several(lines->at[i] & ~shared);
    }
    lines->count = left;
    return left < before;
}

/*
 * A pair for the line with the least choice: one that serves other lines too if it can, on the
 * squares that the fewest need. Returns 0 if that line has no two squares left.
 */
static Squares choose_pair(const Unpaired *lines, const Squares crowded[CROWDING_LEVELS]) {
    Squares choice = 0, pair = 0;
    for (int i = 0, fewest = BITBOARD_MAX_CELLS + 1; i < lines->count; i++) {
        int count = squares_count(lines->at[i]);
        choice = count < fewest ? lines->at[i] : choice;
        fewest = count < fewest ? count : fewest;
    }
    if (!squares_are_several(choice))
        return 0;
    for (int i = 0; i < lines->count; i++)
        if (squares_are_several(choice & lines->at[i]))
            choice &= lines->at[i];
    for (int level = 0; !squares_are_several(pair);) {
        Squares spare = choice & ~crowded[level] & ~pair;
        if (spare)
            pair |= 1U << squares_lowest(spare);
        else
            level++;
    }
    return pair;
}

/*
 * If there are pairs of squares, no two overlapping, such that every line holds a whole pair, the
 * opponent answers each move on a pair with its partner, and so gets a mark on every line. The
 * pairs are chosen greedily, so some pairings are missed.
 */
bool open_lines_have_pairing(const OpenLines *lines) {
    if (lines->count > squares_count(lines->empty))
        return false; /* too unlikely to be worth trying */
    Unpaired left;
    left.count = lines->count;
    for (int i = 0; i < lines->count; i++)
        left.at[i] = lines->at[i].empty;
    while (left.count) {
        Squares crowded[CROWDING_LEVELS];
        find_crowded(&left, crowded);
        if (pair_private_squares(&left, crowded[0]))
            continue;
        Squares pair = choose_pair(&left, crowded);
        if (!pair)
            return false;
        int count = 0;
        for (int i = 0; i < left.count; i++) {
            Squares line = left.at[i];
            left.at[count] = line & ~pair;
            count += (line & pair) != pair;
        }
        left.count = count;
    }
    return true;
}
