#include "pipeline/report/judging.h"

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

/* Finds all but the blunders that need a search. `logged`, unless NULL, has the turns in scope. */
static int replay(const Options *options, const Move *moves, int count, const ScopeGame *logged,
                  JudgedMove *judged) {
    Game game;
    Threats threats;
    Bitboard before = {.shape = options->shape};
    int kept = 0;
    game_start(&game, options->shape, options->first);
    threats_start(&threats, &game);
    for (int i = 0; i < count && !game_check(&game, moves[i]); i++) {
        int square = moves[i].action;
        before.turn = (uint8_t)game_mover(&game, moves[i]);
        if (!logged || scope_has_turn(logged, logged->bad_move_count + i))
            judged[kept++] =
                (JudgedMove){{before, square}, threats_judge(&threats, &game, moves[i])};
        game_place(&game, square, before.turn);
        threats_update(&threats, &game, square);
        if (solver_covers(options->shape))
            before = bitboard_after(before, square);
    }
    return kept;
}

/* Goes backward: what was proved about a late position shortens the search from an earlier one. */
static void search_blunders(MoveJudge *judge, JudgedMove *judged, int count) {
    if (!count || !solver_needs_search(judged->played.before.shape) || !has_search(judge))
        return;
    for (int i = count - 1; i >= 0; i--)
        judged[i].quality.blunder =
            solver_search_blunder(judge->search, judged[i].played.before, judged[i].played.square);
}

int judging_game(MoveJudge *judge, const ScopeGame *game, JudgedMove judged[MOVE_LIST_MAX]) {
    const Options *options = &game->kind->options;
    MoveList list;
    move_list_read(game->moves, options->shape, options, SPELLING_ACTIONS, &list);
    int kept = replay(options, list.moves, list.count - game->kind->last_move_is_bad, game, judged);
    search_blunders(judge, judged, kept);
    return kept;
}

int judging_moves(MoveJudge *judge, const Options *options, const Move *moves, int count,
                  JudgedMove judged[MOVE_LIST_MAX]) {
    int kept = replay(options, moves, count, NULL, judged);
    search_blunders(judge, judged, kept);
    return kept;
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
