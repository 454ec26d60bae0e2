#include "ext/rules/referee.h"

/* A square, and a direction to go from it. */
typedef struct {
    int row, col, down, right;
} Ray;

enum { FORWARD = 1, BACKWARD = -1 };

static Ray ray_on(Shape shape, int square) {
    return (Ray){.row = square / shape.cols, .col = square % shape.cols};
}

static Ray ray_toward(Ray ray, int direction, int way) {
    static const int STEPS[REFEREE_DIRECTIONS][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    return (Ray){ray.row, ray.col, way * STEPS[direction][0], way * STEPS[direction][1]};
}

/* The square that the ray is on, or -1 off the board. */
static int ray_square(const Ray *ray, Shape shape) {
    bool is_on = (unsigned)ray->row < shape.rows && (unsigned)ray->col < shape.cols;
    return is_on ? ray->row * shape.cols + ray->col : -1;
}

/* Steps to the first square ahead that does not hold `mark`, and counts those that did. */
static inline int pass_run(Ray *ray, const Board *board, Mark mark) {
    for (int length = 0;; length++) {
        ray->row += ray->down;
        ray->col += ray->right;
        int square = ray_square(ray, board->shape);
        if (square < 0 || board->cells[square] != mark)
            return length;
    }
}

/* The length of the run that `mark` on `start` is part of. `ends` stop just past it. */
static inline int run_through(const Board *board, Ray start, int direction, Mark mark,
                              Ray ends[2]) {
    ends[0] = ray_toward(start, direction, FORWARD);
    ends[1] = ray_toward(start, direction, BACKWARD);
    return 1 + pass_run(&ends[0], board, mark) + pass_run(&ends[1], board, mark);
}

bool referee_makes_line(const Board *board, int square, Mark mark) {
    Ray start = ray_on(board->shape, square), ends[2];
    for (int direction = 0; direction < REFEREE_DIRECTIONS; direction++)
        if (run_through(board, start, direction, mark, ends) >= board->shape.k)
            return true;
    return false;
}

int referee_winning_gaps(const Board *board, int square, int gaps[REFEREE_MOST_GAPS]) {
    Mark mark = board->cells[square];
    Ray start = ray_on(board->shape, square), ends[2];
    int count = 0;
    for (int direction = 0; direction < REFEREE_DIRECTIONS; direction++) {
        int run = run_through(board, start, direction, mark, ends);
        for (Ray *end = ends; end < ends + 2; end++) {
            int gap = ray_square(end, board->shape);
            if (gap >= 0 && !board->cells[gap] &&
                run + 1 + pass_run(end, board, mark) >= board->shape.k)
                gaps[count++] = gap;
        }
    }
    return count;
}

/* Every stretch of k marks of one side, and how many of them pass through each square. */
typedef struct {
    int total[3];
    uint8_t through[BOARD_MAX_CELLS];
} WinningLines;

int referee_lines_from(const Board *board, int square, int steps[REFEREE_DIRECTIONS]) {
    Ray start = ray_on(board->shape, square);
    int count = 0;
    for (int direction = 0; direction < REFEREE_DIRECTIONS; direction++) {
        Ray ray = ray_toward(start, direction, FORWARD);
        if (1 + pass_run(&ray, board, board->cells[square]) >= board->shape.k)
            steps[count++] = ray.down * board->shape.cols + ray.right;
    }
    return count;
}

static void count_lines_from(const Board *board, int square, WinningLines *lines) {
    int steps[REFEREE_DIRECTIONS];
    int count = referee_lines_from(board, square, steps);
    lines->total[board->cells[square]] += count;
    for (int line = 0; line < count; line++)
        for (int i = 0; i < board->shape.k; i++)
            lines->through[square + i * steps[line]]++;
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
