/* Functions that play moves.    SELECT ttt_next(ttt_new(), 4);  -- ....X.... */
#include "ext/rules/move_list.h"
#include "ext/scalars.h"

static bool start_game(const Call *call, Game *game) {
    Shape shape;
    Why why;
    if (!options_shape(call->options, &shape, &why)) {
        call_raise(call, "%s", why.text);
        return false;
    }
    game_start(game, shape, call->options->first);
    return true;
}

void scalar_new(const Call *call) {
    Game game;
    if (start_game(call, &game))
        result_board(call->context, &game.board);
}

/* Plays `action` on `board`, leaving the new board in `game`. `why` may be NULL. */
static bool step(const Board *board, Span action, const Options *options, Game *game, Why *why) {
    Position position = position_judge(board, options->first);
    if (position.status == STATUS_ILLEGAL) {
        Why flaw;
        position_explain(&position, &flaw);
        return why_not(why, "legal play cannot reach the board: %s", flaw.text);
    }
    game_resume(game, board, &position);
    Move move = move_read(action, board->shape, options, NULL);
    Fault fault;
    if (game_play(game, &move, 1, &fault))
        return true;
    fault_explain(game, move, fault, options->base, why);
    return false;
}

void scalar_next(const Call *call) {
    Board board;
    Span action, text;
    Game game;
    Why why;
    if (!call_board(call, &board) || !call_text(call, 1, &action))
        return;
    if (step(&board, action, call->options, &game, &why))
        result_board(call->context, &game.board);
    else if (call_text(call, 0, &text))
        call_raise(call, "cannot play '%s' on '%s': %s", span_excerpt(action).text,
                   span_excerpt(text).text, why.text);
}

void scalar_legal(const Call *call) {
    Board board;
    Span action;
    Game game;
    ValueStatus status = value_board(call->values[0], call->options, &board, NULL);
    if (status == VALUE_NO_MEMORY)
        sqlite3_result_error_nomem(call->context);
    else if (call_text(call, 1, &action))
        sqlite3_result_int(call->context, status == VALUE_READ &&
                                              step(&board, action, call->options, &game, NULL));
}

static bool start_with_moves(const Call *call, Game *game, MoveList *list) {
    Span text;
    if (!start_game(call, game) || !call_text(call, 0, &text))
        return false;
    move_list_read(text, game->board.shape, call->options, SPELLING_ANY, list);
    return true;
}

void scalar_play(const Call *call) {
    Game game;
    MoveList list;
    if (!start_with_moves(call, &game, &list))
        return;
    Fault fault;
    int played = game_play(&game, list.moves, list.count, &fault);
    if (!fault) {
        result_board(call->context, &game.board);
        return;
    }
    Why why;
    if (fault == FAULT_UNREADABLE)
        why_not(&why, "'%s' cannot be read as a move", span_excerpt(list.unreadable).text);
    else
        fault_explain(&game, list.moves[played], fault, call->options->base, &why);
    Span text;
    if (call_text(call, 0, &text))
        call_raise(call, "move %d of '%s' is bad: %s", played + 1, span_excerpt(text).text,
                   why.text);
}

void scalar_verdict(const Call *call) {
    Game game;
    MoveList list;
    if (!start_with_moves(call, &game, &list))
        return;
    Fault fault;
    game_play(&game, list.moves, list.count, &fault);
    if (fault == FAULT_UNREADABLE)
        sqlite3_result_text(call->context, "unreadable", -1, SQLITE_STATIC);
    else
        result_status(call->context, fault ? STATUS_ILLEGAL : game.status);
}
