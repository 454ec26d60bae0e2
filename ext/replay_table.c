/* ttt_replay(moves): a row for each move.    SELECT ply FROM ttt_replay('4 1 0') WHERE blunder; */
#include "ext/rules/move_list.h"
#include "ext/rules/solver.h"
#include "ext/rules/threats.h"
#include "ext/table_function.h"

enum {
    REPLAY_PLY,
    REPLAY_MARK,
    REPLAY_ACTION,
    REPLAY_BEFORE,
    REPLAY_AFTER,
    REPLAY_STATUS,
    REPLAY_VALUE,
    REPLAY_BLUNDER,
    REPLAY_MISSED_WIN,
    REPLAY_MISSED_BLOCK,
    REPLAY_PROBLEM,
    REPLAY_COLUMNS
};

typedef struct {
    MoveList list;
    Game before, after;
    Threats threats;
    int threats_ply; /* how many moves they take in; they are kept up only on demand */
    int ply;
    Fault fault;
} ReplayState;

static int replay_start(void *data, sqlite3_value **inputs, const Options *options, char **error) {
    ReplayState *state = data;
    Shape shape;
    Span text;
    Why why;
    state->ply = state->list.count = 0;
    state->fault = FAULT_NONE;
    if (sqlite3_value_type(inputs[0]) == SQLITE_NULL)
        return SQLITE_OK;
    if (!options_shape(options, &shape, &why)) {
        *error = sqlite3_mprintf("%s: %s", TABLE_REPLAY.name, why.text);
        return SQLITE_ERROR;
    }
    if (!value_text(inputs[0], &text))
        return SQLITE_NOMEM;
    move_list_read(text, shape, options, SPELLING_ANY, &state->list);
    game_start(&state->after, shape, options->first);
    threats_start(&state->threats, &state->after);
    state->threats_ply = 0;
    return SQLITE_OK;
}

static bool replay_advance(void *data) {
    ReplayState *state = data;
    if (state->fault || state->ply == state->list.count)
        return false;
    state->before = state->after;
    game_play(&state->after, &state->list.moves[state->ply++], 1, &state->fault);
    return true;
}

static Quality misses_of(ReplayState *state, Move move) {
    while (state->threats_ply < state->ply - 1)
        threats_update(&state->threats, &state->before,
                       state->list.moves[state->threats_ply++].action);
    return threats_judge(&state->threats, &state->before, move);
}

/* The columns that only a legal move has. */
static void judgement(ReplayState *state, SearchMemory *memory, sqlite3_context *context,
                      int which) {
    Move move = state->list.moves[state->ply - 1];
    Search *search;
    if (which == REPLAY_VALUE)
        result_value(context, memory, &state->after);
    else if (which == REPLAY_MISSED_WIN)
        sqlite3_result_int(context, misses_of(state, move).missed_win);
    else if (which == REPLAY_MISSED_BLOCK)
        sqlite3_result_int(context, misses_of(state, move).missed_block);
    else if (ready_to_solve(context, memory, &state->before, &search))
        sqlite3_result_int(context, solver_is_blunder(search, &state->before, move));
}

static void replay_column(void *data, SearchMemory *memory, sqlite3_context *context, int which) {
    ReplayState *state = data;
    Move move = state->list.moves[state->ply - 1];
    switch (which) {
    case REPLAY_PLY:
        sqlite3_result_int(context, state->ply);
        break;
    case REPLAY_MARK:
        result_status(context, (Status)game_mover(&state->before, move));
        break;
    case REPLAY_ACTION:
        if (move.action >= 0)
            sqlite3_result_int(context, move.action);
        break;
    case REPLAY_BEFORE:
        result_board(context, &state->before.board);
        break;
    case REPLAY_AFTER:
        result_board(context, &state->after.board);
        break;
    case REPLAY_STATUS:
        result_status(context, state->fault ? STATUS_ILLEGAL : state->after.status);
        break;
    case REPLAY_PROBLEM:
        sqlite3_result_text(context, fault_code(state->fault), -1, SQLITE_STATIC);
        break;
    default:
        if (!state->fault)
            judgement(state, memory, context, which);
    }
}

const TableFunction TABLE_REPLAY = {
    .name = "ttt_replay",
    .inputs = "moves",
    .input_count = 1,
    .columns =
        "ply INTEGER, mark TEXT, action INTEGER, before TEXT, after TEXT, status TEXT, value TEXT,"
        " blunder INTEGER, missed_win INTEGER, missed_block INTEGER, problem TEXT",
    .key = "ply",
    .column_count = REPLAY_COLUMNS,
    .state_size = sizeof(ReplayState),
    .start = replay_start,
    .advance = replay_advance,
    .column = replay_column,
};
