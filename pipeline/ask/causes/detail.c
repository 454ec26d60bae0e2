#include "pipeline/ask/causes/detail.h"

#include "pipeline/base/text.h"

/* Up to this many, any squares are tried as a false line. Past it, those over an edge are. */
enum { MOST_SQUARES_COMBINED = 16, ALL_DIRECTIONS = ROWS | COLUMNS | FALLING | RISING };

static const struct {
    int down, right;
} STEPS[] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}}; /* in the order of the directions' bits */

static void add_number(Buffer *details, int number) {
    buffer_add(details, &(Detail){.number = number}, sizeof(Detail));
}

static void propose_nothing(const Played *game, Buffer *details) {
    (void)game;
    add_number(details, 0);
}

static void propose_sides(const Played *game, Buffer *details) {
    for (int side = MARK_X; game->sides_are_known && side <= MARK_O; side++)
        add_number(details, side);
}

static void propose_offender(const Played *game, Buffer *details) {
    if (game->faults.offender >= 0)
        add_number(details, game->faults.offender);
}

Mark detail_holder(const Detail *detail, const Board *board) {
    Mark mark = shape_equal(detail->shape, board->shape) ? board->cells[detail->squares[0]] : 0;
    for (int i = 1; mark && i < detail->count; i++)
        mark = board->cells[detail->squares[i]] == mark ? mark : MARK_NONE;
    return mark;
}

/* Keeps them in order. */
static void add_square(Detail *detail, int square) {
    int at = detail->count++;
    for (; at && detail->squares[at - 1] > square; at--)
        detail->squares[at] = detail->squares[at - 1];
    detail->squares[at] = (int16_t)square;
}

/*
 * Counts the lines in these directions. Unless `details` is NULL, it adds each, and its families.
 */
static int find_lines(const Board *board, int directions, Buffer *details) {
    Shape shape = board->shape;
    int count = 0, reach = shape.k - 1;
    for (int way = 0; way < COUNT_OF(STEPS); way++) {
        int down = STEPS[way].down, right = STEPS[way].right, step = down * shape.cols + right;
        for (int row = 0; directions >> way & 1 && row + down * reach < shape.rows; row++)
            for (int col = right < 0 ? reach : 0; col + (right > 0) * reach < shape.cols; col++) {
                int start = row * shape.cols + col, run = 1;
                Mark mark = board->cells[start];
                while (mark && run < shape.k && board->cells[start + run * step] == mark)
                    run++;
                count += mark && run == shape.k;
                if (!details || !mark || run < shape.k)
                    continue;
                Detail *line = buffer_push(details, sizeof *line);
                for (line->shape = shape; line->count < shape.k;)
                    add_square(line, start + line->count * step);
            }
    }
    return count;
}

static const struct {
    int directions;
    const char *name;
} FAMILIES[] = {{ROWS, "all rows"},
                {COLUMNS, "all columns"},
                {FALLING, "all falling diagonals"},
                {RISING, "all rising diagonals"},
                {FALLING | RISING, "all diagonals"}};

static void propose_lines(const Played *game, Buffer *details) {
    const Board *board = &game->board;
    bool has_families =
        find_lines(board, ALL_DIRECTIONS, details) && shape_cells(board->shape) > CLASSIC_CELLS;
    for (int i = 0; has_families && i < COUNT_OF(FAMILIES); i++)
        buffer_add(details, &(Detail){FAMILIES[i].directions, .shape = board->shape},
                   sizeof(Detail));
}

int detail_count_lines(const Detail *detail, const Board *board) {
    if (detail->count)
        return detail_holder(detail, board) != MARK_NONE;
    return shape_equal(detail->shape, board->shape) ? find_lines(board, detail->number, NULL) : 0;
}

bool detail_leaves_a_line(const Detail *detail, const Board *board) {
    return find_lines(board, ALL_DIRECTIONS, NULL) > detail_count_lines(detail, board);
}

/* Adds each way to complete `chosen` with squares of `mark` from `from` on. */
// NOLINTNEXTLINE(misc-no-recursion): k deep
static void combine(const Board *board, Mark mark, int from, Detail chosen, Buffer *details) {
    if (chosen.count == board->shape.k) {
        buffer_add(details, &chosen, sizeof chosen);
        return;
    }
    for (int square = from; square < shape_cells(board->shape); square++)
        if (board->cells[square] == mark) {
            Detail more = chosen;
            add_square(&more, square);
            combine(board, mark, square + 1, more, details);
        }
}

/* A line may run on into the next row, or come back in at the other edge, as index -1 does. */
static void add_run(const Board *board, int start, int way, bool comes_back, Buffer *details) {
    Shape shape = board->shape;
    Detail run = {.shape = shape};
    for (int i = 0; i < shape.k; i++) {
        int row = start / shape.cols + i * STEPS[way].down,
            col = start % shape.cols + i * STEPS[way].right;
        int square = comes_back
                         ? row % shape.rows * shape.cols + (col + i * shape.cols) % shape.cols
                         : row * shape.cols + col;
        if (square >= shape_cells(shape) || board->cells[square] != board->cells[start] ||
            (i && square == start))
            return;
        add_square(&run, square);
    }
    buffer_add(details, &run, sizeof run);
}

/* The game stopped with no line, so they are among the marks of the side that it was given to. */
static void propose_squares(const Played *game, Buffer *details) {
    const Board *board = &game->board;
    Mark winner =
        game->claimed || !game->legal ? (Mark)game->claimed : game->marks[game->legal - 1];
    if ((game->verdict != STATUS_UNFINISHED && game->verdict != STATUS_DRAW) || !winner)
        return;
    if (shape_cells(board->shape) <= MOST_SQUARES_COMBINED) {
        combine(board, winner, 0, (Detail){.shape = board->shape}, details);
        return;
    }
    for (int start = 0; start < shape_cells(board->shape); start++)
        for (int way = 0; board->cells[start] == winner && way < 2 * COUNT_OF(STEPS); way++)
            add_run(board, start, way / 2, way % 2, details);
}

static void write_side(const PlayedLog *log, const Detail *detail, Buffer *out) {
    (void)log;
    buffer_add_char(out, mark_letter((Mark)detail->number));
}

static void write_player(const PlayedLog *log, const Detail *detail, Buffer *out) {
    buffer_add_span(out, dict_key(&log->players, detail->number));
}

static void write_squares(const PlayedLog *log, const Detail *detail, Buffer *out) {
    (void)log;
    for (int i = 0; i < detail->count; i++)
        buffer_printf(out, "%s%d", i ? " " : "", detail->squares[i]);
    for (int i = 0; i < COUNT_OF(FAMILIES); i++)
        buffer_add_text(out, detail->number == FAMILIES[i].directions ? FAMILIES[i].name : "");
}

const DetailKind NO_DETAIL = {propose_nothing, NULL}, A_SIDE = {propose_sides, write_side},
                 A_PLAYER = {propose_offender, write_player},
                 A_LINE = {propose_lines, write_squares},
                 SOME_SQUARES = {propose_squares, write_squares};
