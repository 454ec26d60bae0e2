#include "ext/rules/referee.h"

static int run_length(const Board *board, int square, int down, int right, Mark mark) {
    Shape shape = board->shape;
    int row = square / shape.cols + down, col = square % shape.cols + right;
    int length = 0;
    for (; row >= 0 && row < shape.rows && col >= 0 && col < shape.cols;
         row += down, col += right) {
        if (board->cells[row * shape.cols + col] != mark)
            break;
        length++;
    }
    return length;
}

static const int DIRECTIONS[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};

bool referee_makes_line(const Board *board, int square, Mark mark) {
    for (int i = 0; i < COUNT_OF(DIRECTIONS); i++) {
        int down = DIRECTIONS[i][0], right = DIRECTIONS[i][1];
        if (1 + run_length(board, square, down, right, mark) +
                run_length(board, square, -down, -right, mark) >=
            board->shape.k)
            return true;
    }
    return false;
}

/* Every stretch of k marks of one side, and how many of them pass through each square. */
typedef struct {
    int total[3];
    uint8_t through[BOARD_MAX_CELLS];
} WinningLines;

static void count_lines_from(const Board *board, int square, WinningLines *lines) {
    Mark mark = board->cells[square];
    for (int i = 0; i < COUNT_OF(DIRECTIONS); i++) {
        int down = DIRECTIONS[i][0], right = DIRECTIONS[i][1];
        if (1 + run_length(board, square, down, right, mark) < board->shape.k)
            continue;
        lines->total[mark]++;
        for (int step = 0; step < board->shape.k; step++)
            lines->through[square + step * (down * board->shape.cols + right)]++;
    }
}

/* Play stops at the first line, so the last move must lie on all of the winner's lines. */
static bool one_move_made_all(const Board *board, const WinningLines *lines, Mark winner) {
    for (int square = 0; square < shape_cells(board->shape); square++)
        if (lines->through[square] == lines->total[winner])
            return true;
    return false;
}

/* The sides that may have started, given who is ahead by how many marks and who has won. */
static unsigned starters_of(int x_lead, Mark winner) {
    if (x_lead) {
        Mark leader = x_lead > 0 ? MARK_X : MARK_O;
        return !winner || winner == leader ? leader : MARK_NONE;
    }
    return winner ? mark_other(winner) : MARK_X | MARK_O;
}

Facts referee_examine(const Board *board) {
    int cells = shape_cells(board->shape);
    Facts facts = {0};
    WinningLines lines = {0};
    for (int square = 0; square < cells; square++)
        if (board->cells[square]) {
            facts.counts[board->cells[square] - 1]++;
            count_lines_from(board, square, &lines);
        }
    facts.full = facts.counts[0] + facts.counts[1] == cells;
    facts.lines = (lines.total[MARK_X] ? MARK_X : 0) | (lines.total[MARK_O] ? MARK_O : 0);

    int x_lead = facts.counts[0] - facts.counts[1];
    if (x_lead > 1 || x_lead < -1)
        facts.flaw = x_lead > 0 ? FLAW_TOO_MANY_X : FLAW_TOO_MANY_O;
    else if (facts.lines == (MARK_X | MARK_O))
        facts.flaw = FLAW_BOTH_WON;
    else if (!starters_of(x_lead, facts.lines))
        facts.flaw = FLAW_PLAYED_ON;
    else if (facts.lines && !one_move_made_all(board, &lines, facts.lines))
        facts.flaw = FLAW_WON_TWICE;
    else
        facts.starters = (uint8_t)starters_of(x_lead, facts.lines);
    return facts;
}
