#include "ext/rules/game.h"

void game_start(Game *game, Shape shape, First first) {
    board_clear(&game->board, shape);
    game->status = STATUS_UNFINISHED;
    game->turn = game->starter = first == FIRST_O ? MARK_O : MARK_X;
    game->either_starts = either_may_start(first);
    game->plies = game->index = 0;
    game->table = shape_is_classic(shape) ? classic_table() : NULL;
}

void game_resume(Game *game, const Board *board, const Position *position) {
    game_start(game, board->shape, position->starter ? first_of(position->starter) : FIRST_ANY);
    board_set(&game->board, board->shape, board->cells);
    game->status = position->status;
    game->plies = position->facts.counts[0] + position->facts.counts[1];
    if (game->plies % 2)
        game->turn = mark_other(game->starter);
    if (game->table)
        game->index = classic_index(board->cells);
}

Fault game_check(const Game *game, Move move) {
    if (move.action == ACTION_UNREADABLE)
        return FAULT_UNREADABLE;
    if (game->status != STATUS_UNFINISHED)
        return FAULT_AFTER_END;
    if (game_mover(game, move) != game->turn && !game->either_starts) {
        if (game->plies || !move.mark)
            return FAULT_OUT_OF_TURN;
        return move.mark == MARK_O ? FAULT_O_STARTED : FAULT_X_STARTED;
    }
    if (move.seat == SEAT_STRANGER && !move.mark)
        return FAULT_OUT_OF_TURN;
    if (move.action == ACTION_OFF_BOARD)
        return FAULT_OFF_BOARD;
    return game->board.cells[move.action] ? FAULT_OCCUPIED : FAULT_NONE;
}

void game_place(Game *game, int square, Mark mark) {
    if (game->either_starts)
        game->starter = mark;
    game->either_starts = false;
    game->board.cells[square] = (uint8_t)mark;
    game->turn = mark_other(mark);
    game->plies++;
    if (game->table) {
        game->index += CLASSIC_WEIGHTS[square] * (int)mark;
        game->status = game->table->statuses[game->index];
    } else if (referee_makes_line(&game->board, square, mark)) {
        game->status = (Status)mark;
    } else if (game->plies == shape_cells(game->board.shape)) {
        game->status = STATUS_DRAW;
    }
}

int game_play(Game *game, const Move *moves, int count, Fault *fault) {
    int played = 0;
    for (*fault = FAULT_NONE; played < count && !(*fault = game_check(game, moves[played]));
         played++)
        game_place(game, moves[played].action, game_mover(game, moves[played]));
    return played;
}

int game_run_classic(const Move *moves, int count, Mark starter) {
    const uint8_t *statuses = classic_table()->statuses;
    unsigned index = 0, taken = 0, turn = starter;
    for (const Move *move = moves; move < moves + count; move++) {
        unsigned square = (unsigned)move->action;
        if (square >= CLASSIC_CELLS || move->mark || move->seat || taken & 1U << square ||
            statuses[index] != STATUS_UNFINISHED)
            return -1;
        taken |= 1U << square;
        index += (unsigned)CLASSIC_WEIGHTS[square] * turn;
        turn ^= MARK_X ^ MARK_O;
    }
    return (int)index;
}

const char *fault_code(Fault fault) {
    static const char *const CODES[FAULT_COUNT] = {
        NULL,          "unreadable_row", "occupied_square", "off_board",
        "out_of_turn", "move_after_end", "o_started",       "x_started",
    };
    return CODES[fault];
}

void fault_explain(const Game *game, Move move, Fault fault, int base, Why *why) {
    char mover = mark_letter(game_mover(game, move));
    Shape shape = game->board.shape;
    switch (fault) {
    case FAULT_OCCUPIED:
        why_not(why, "%c played square %d, which %c had already taken", mover, move.action + base,
                mark_letter(game->board.cells[move.action]));
        break;
    case FAULT_OFF_BOARD:
        why_not(why, "%c played a square that is off the %dx%d board", mover, shape.rows,
                shape.cols);
        break;
    case FAULT_OUT_OF_TURN:
        if (game_mover(game, move) == game->turn)
            why_not(why, "a third player moved on %c's turn", mover);
        else
            why_not(why, "%c moved on %c's turn", mover, mark_letter(game->turn));
        break;
    case FAULT_AFTER_END:
        if (game->status == STATUS_DRAW)
            why_not(why, "%c moved when the game was over: the board was full", mover);
        else
            why_not(why, "%c moved when the game was over: %s had won", mover,
                    status_name(game->status));
        break;
    case FAULT_O_STARTED:
    case FAULT_X_STARTED:
        why_not(why, "%c moved first, but %c should start", mover, mark_letter(game->turn));
        break;
    default:
        why_not(why, "the move cannot be read");
    }
}
