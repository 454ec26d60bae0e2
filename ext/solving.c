/* Functions that know perfect play.    SELECT ttt_best('XXX./OOO./..../....:4');  -- 3 */
#include "ext/rules/solver.h"
#include "ext/scalars.h"

/* Returns false if there is nothing to solve, having raised an error or left the result NULL. */
static bool solvable_game(const Call *call, Game *game) {
    Board board;
    Span text;
    if (!call_board(call, &board))
        return false;
    if (!solver_covers(board.shape)) {
        if (call_text(call, 0, &text))
            call_raise(call,
                       "perfect play is known only on boards of up to %d squares, and '%s' is "
                       "%dx%d with k = %d",
                       SOLVER_MAX_CELLS, span_excerpt(text).text, board.shape.rows,
                       board.shape.cols, board.shape.k);
        return false;
    }
    Position position = position_judge(&board, call->options->first);
    if (position.status == STATUS_ILLEGAL)
        return false;
    game_resume(game, &board, &position);
    return true;
}

void scalar_value(const Call *call) {
    Game game;
    if (solvable_game(call, &game))
        result_value(call->context, call->memory, &game);
}

void scalar_best(const Call *call) {
    Game game;
    Search *search;
    if (solvable_game(call, &game) && game.status == STATUS_UNFINISHED &&
        ready_to_solve(call->context, call->memory, &game, &search))
        sqlite3_result_int(call->context, solver_best_move(search, &game));
}

void scalar_optimal(const Call *call) {
    Game game;
    Span action;
    Search *search;
    if (!solvable_game(call, &game) || !call_text(call, 1, &action))
        return;
    Move move = move_read(action, game.board.shape, call->options, NULL);
    if (game_check(&game, move))
        sqlite3_result_int(call->context, 0);
    else if (ready_to_solve(call->context, call->memory, &game, &search))
        sqlite3_result_int(call->context, !solver_is_blunder(search, &game, move));
}
