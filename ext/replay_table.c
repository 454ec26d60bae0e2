/* ttt_replay(moves): a row for each move.    SELECT ply FROM ttt_replay('4 1 0') WHERE blunder; */
#include "ext/rules/move_list.h"
#include "ext/rules/solver.h"
#include "ext/table_function.h"

enum {
    PLY,
    MARK,
    ACTION,
    BEFORE,
    AFTER,
    STATUS,
    VALUE,
    BLUNDER,
    MISSED_WIN,
    MISSED_BLOCK,
    PROBLEM,
    COLUMNS
};

typedef struct {
    MoveList list;
    Game before, after;
    int ply;
    Fault fault;
} State;

static int start(void *data, sqlite3_value *input, const Options *options, char **error) {
    State *state = data;
    Shape shape;
    Span text;
    Why why;
    if (!options_shape(options, &shape, &why)) {
        *error = sqlite3_mprintf("%s: %s", TABLE_REPLAY.name, why.text);
        return SQLITE_ERROR;
    }
    if (!value_text(input, &text))
        return SQLITE_NOMEM;
    move_list_read(text, shape, options, SPELLING_ANY, &state->list);
    game_start(&state->after, shape, options->first);
    state->ply = 0;
    state->fault = FAULT_NONE;
    return SQLITE_OK;
}

static bool advance(void *data) {
    State *state = data;
    if (state->fault || state->ply == state->list.count)
        return false;
    state->before = state->after;
    game_play(&state->after, &state->list.moves[state->ply++], 1, &state->fault);
    return true;
}

/* The columns that only a legal move has. */
static void judgement(const State *state, Move move, sqlite3_context *context, int which) {
    if (which == VALUE) {
        result_status(context, solver_value(&state->after));
    } else if (which != BLUNDER || state->before.table) {
        Quality quality = solver_judge(&state->before, move);
        sqlite3_result_int(context, which == BLUNDER      ? quality.blunder
                                    : which == MISSED_WIN ? quality.missed_win
                                                          : quality.missed_block);
    }
}

static void column(const void *data, sqlite3_context *context, int which) {
    const State *state = data;
    Move move = state->list.moves[state->ply - 1];
    switch (which) {
    case PLY:
        sqlite3_result_int(context, state->ply);
        break;
    case MARK:
        result_status(context, (Status)game_mover(&state->before, move));
        break;
    case ACTION:
        if (move.action >= 0)
            sqlite3_result_int(context, move.action);
        break;
    case BEFORE:
        result_board(context, &state->before.board);
        break;
    case AFTER:
        result_board(context, &state->after.board);
        break;
    case STATUS:
        result_status(context, state->fault ? STATUS_ILLEGAL : state->after.status);
        break;
    case PROBLEM:
        sqlite3_result_text(context, fault_code(state->fault), -1, SQLITE_STATIC);
        break;
    default:
        if (!state->fault)
            judgement(state, move, context, which);
    }
}

const TableFunction TABLE_REPLAY = {
    .name = "ttt_replay",
    .input = "moves",
    .columns =
        "ply INTEGER, mark TEXT, action INTEGER, before TEXT, after TEXT, status TEXT, value TEXT,"
        " blunder INTEGER, missed_win INTEGER, missed_block INTEGER, problem TEXT",
    .key = "ply",
    .column_count = COLUMNS,
    .state_size = sizeof(State),
    .start = start,
    .advance = advance,
    .column = column,
};
