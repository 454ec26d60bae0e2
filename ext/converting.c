/* Functions that respell a board or a square.    SELECT ttt_board('x,b,o,b,b,b,b,b,b'); */
#include "ext/scalars.h"

void scalar_board(const Call *call) {
    Board board;
    if (call_board(call, &board))
        result_board(call->context, &board);
}

void scalar_canonical(const Call *call) {
    Board board, least;
    if (!call_board(call, &board))
        return;
    board_canonical(&board, &least);
    result_board(call->context, &least);
}

void scalar_canonical_action(const Call *call) {
    Board board;
    Span action;
    if (!call_board(call, &board) || !call_text(call, 1, &action))
        return;
    Move move = move_read(action, board.shape, call->options, NULL);
    if (move.action >= 0)
        sqlite3_result_int(call->context, board_canonical_square(&board, move.action));
    else if (move.action == ACTION_OFF_BOARD)
        call_raise(call, "'%s' is off the %dx%d board", span_excerpt(action).text, board.shape.rows,
                   board.shape.cols);
    else
        call_raise(call, "'%s' cannot be read as a move", span_excerpt(action).text);
}

typedef struct {
    const char *name, *open, *between_cells, *between_rows, *close;
    const char *marks[3];
} Style;

static const Style STYLES[] = {
    {"grid", "", " ", "\n", "", {".", "X", "O"}},
    {"rows", "[\"", "", "\",\"", "\"]", {".", "X", "O"}},
    {"numbers", "[", ",", ",", "]", {"0", "1", "-1"}},
};

static void result_styled(sqlite3_context *context, const Board *board, const Style *style) {
    sqlite3_str *text = sqlite3_str_new(NULL);
    for (int i = 0; i < shape_cells(board->shape); i++) {
        sqlite3_str_appendall(text, i == 0                  ? style->open
                                    : i % board->shape.cols ? style->between_cells
                                                            : style->between_rows);
        sqlite3_str_appendall(text, style->marks[board->cells[i]]);
    }
    sqlite3_str_appendall(text, style->close);
    char *finished = sqlite3_str_finish(text);
    if (finished)
        sqlite3_result_text(context, finished, -1, sqlite3_free);
    else
        sqlite3_result_error_nomem(context);
}

void scalar_format(const Call *call) {
    Board board;
    Span name;
    if (!call_board(call, &board) || !call_text(call, 1, &name))
        return;
    for (int i = 0; i < COUNT_OF(STYLES); i++)
        if (span_is(name, STYLES[i].name)) {
            result_styled(call->context, &board, &STYLES[i]);
            return;
        }
    call_raise(call, "the style must be 'grid', 'rows' or 'numbers', not '%s'",
               span_excerpt(name).text);
}

/* Reads a whole number of at least `least`. An argument that is absent leaves `value` alone. */
static bool whole_argument(const Call *call, int argument, const char *what, int least,
                           int64_t *value) {
    Span text;
    if (argument >= call->count)
        return true;
    if (!call_text(call, argument, &text))
        return false;
    if (span_whole(span_trim(text), value) && *value >= least && *value <= INT32_MAX)
        return true;
    call_raise(call, "the %s must be a whole number from %d to %d, not '%s'", what, least,
               INT32_MAX, span_excerpt(text).text);
    return false;
}

void scalar_row(const Call *call) {
    int64_t action = 0, width = 3;
    if (whole_argument(call, 0, "action", 0, &action) &&
        whole_argument(call, 1, "width", 1, &width))
        sqlite3_result_int64(call->context, action / width);
}

void scalar_col(const Call *call) {
    int64_t action = 0, width = 3;
    if (whole_argument(call, 0, "action", 0, &action) &&
        whole_argument(call, 1, "width", 1, &width))
        sqlite3_result_int64(call->context, action % width);
}

void scalar_action(const Call *call) {
    int64_t row = 0, col = 0, width = 3;
    if (!whole_argument(call, 0, "row", 0, &row) || !whole_argument(call, 1, "column", 0, &col) ||
        !whole_argument(call, 2, "width", 1, &width))
        return;
    if (col < width)
        sqlite3_result_int64(call->context, row * width + col);
    else
        call_raise(call, "column %d is off a board of width %d; columns count from 0", (int)col,
                   (int)width);
}
