#include "pipeline/ask/judging.h"

#include <stdlib.h>

bool judging_end(MoveJudge *judge, Error *error) {
    bool failed = judge->failed;
    free(judge->search);
    *judge = (MoveJudge){0};
    return !failed || (error && fail_memory(error));
}

static bool has_search(MoveJudge *judge) {
    if (!judge->search && !judge->failed)
        judge->search = calloc(1, search_size());
    judge->failed = !judge->search;
    return !judge->failed;
}

/* `logged`, unless NULL, says which turns are in scope. */
static int replay(MoveJudge *judge, const Options *options, const Move *moves, int count,
                  const ScopeGame *logged, JudgedMove *judged) {
    Game game;
    Threats threats;
    Bitboard before = {.shape = options->shape};
    bool is_solved = solver_covers(options->shape),
         needs_search = solver_needs_search(options->shape);
    int kept = 0;
    game_start(&game, options->shape, options->first);
    threats_start(&threats, &game);
    for (int i = 0; i < count && !game_check(&game, moves[i]); i++) {
        int square = moves[i].action;
        before.turn = (uint8_t)game_mover(&game, moves[i]);
        if (!logged || scope_has_turn(logged, logged->bad_move_count + i)) {
            Quality quality = threats_judge(&threats, &game, moves[i]);
            if (needs_search && has_search(judge))
                quality.blunder = solver_is_blunder(judge->search, &game, moves[i]);
            judged[kept++] = (JudgedMove){{before, square}, quality};
        }
        game_place(&game, square, before.turn);
        threats_update(&threats, &game, square);
        if (is_solved)
            before = bitboard_after(before, square);
    }
    return kept;
}

int judging_game(MoveJudge *judge, const ScopeGame *game, JudgedMove judged[MOVE_LIST_MAX]) {
    const Options *options = &game->kind->options;
    MoveList list;
    move_list_read(game->moves, options->shape, options, SPELLING_ACTIONS, &list);
    return replay(judge, options, list.moves, list.count - game->kind->last_move_is_bad, game,
                  judged);
}

int judging_moves(MoveJudge *judge, const Options *options, const Move *moves, int count,
                  JudgedMove judged[MOVE_LIST_MAX]) {
    return replay(judge, options, moves, count, NULL, judged);
}

int judging_best(MoveJudge *judge, Bitboard position) {
    if (solver_needs_search(position.shape) && !has_search(judge))
        return 0;
    Board board;
    Game game;
    bitboard_unpack(position, &board);
    Position judged = position_judge(&board, FIRST_ANY);
    game_resume(&game, &board, &judged);
    game.turn = position.turn;
    return solver_best_move(judge->search, &game);
}
