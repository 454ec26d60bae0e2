/*
 * ttt_moves(board): a row for each legal move.
 *     SELECT action, value FROM ttt_moves('X...O....');
 */
#include "ext/table_function.h"

enum { MOVES_ACTION, MOVES_ROW, MOVES_COL, MOVES_MARK, MOVES_AFTER, MOVES_VALUE, MOVES_COLUMNS };

typedef struct {
    Game before, after;
    int action;
} MovesState;

static int moves_start(void *data, sqlite3_value **inputs, const Options *options, char **error) {
    MovesState *state = data;
    Board board;
    Why why;
    ValueStatus status = value_board(inputs[0], options, &board, &why);
    if (status == VALUE_EMPTY) {
        state->action = BOARD_MAX_CELLS;
        state->before.board.shape = SHAPE_CLASSIC;
        return SQLITE_OK;
    }
    if (status == VALUE_UNREADABLE)
        *error = unreadable_board_message(TABLE_MOVES.name, inputs[0], &why);
    if (status != VALUE_READ)
        return SQLITE_ERROR;
    Position position = position_judge(&board, options->first);
    game_resume(&state->before, &board, &position);
    state->action = -1;
    return SQLITE_OK;
}

static bool moves_advance(void *data) {
    MovesState *state = data;
    while (++state->action < shape_cells(state->before.board.shape)) {
        Move move = {.action = (int16_t)state->action};
        Fault fault = game_check(&state->before, move);
        if (!fault) {
            state->after = state->before;
            return game_play(&state->after, &move, 1, &fault);
        }
    }
    return false;
}

static void moves_column(void *data, SearchMemory *memory, sqlite3_context *context, int which) {
    const MovesState *state = data;
    int width = state->before.board.shape.cols;
    switch (which) {
    case MOVES_ACTION:
        sqlite3_result_int(context, state->action);
        break;
    case MOVES_ROW:
        sqlite3_result_int(context, state->action / width);
        break;
    case MOVES_COL:
        sqlite3_result_int(context, state->action % width);
        break;
    case MOVES_MARK:
        result_status(context, (Status)state->before.turn);
        break;
    case MOVES_AFTER:
        result_board(context, &state->after.board);
        break;
    default:
        result_value(context, memory, &state->after);
    }
}

const TableFunction TABLE_MOVES = {
    .name = "ttt_moves",
    .inputs = "board",
    .input_count = 1,
    .columns = "action INTEGER, row INTEGER, col INTEGER, mark TEXT, after TEXT, value TEXT",
    .key = "action",
    .column_count = MOVES_COLUMNS,
    .state_size = sizeof(MovesState),
    .start = moves_start,
    .advance = moves_advance,
    .column = moves_column,
};
