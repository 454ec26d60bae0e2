#include "pipeline/ask/judging.h"

#include <stdlib.h>

enum { MOST_IN_MEMORY = 100000 };

void judging_end(MoveJudge *judge) {
    free(judge->search);
    judge->search = NULL;
}

static Search *search_for(MoveJudge *judge, Shape shape) {
    if (!judge->search && solver_needs_search(shape))
        judge->search = memory_new(search_size());
    return judge->search;
}

int judging_game(MoveJudge *judge, const ScopeGame *logged, JudgedMove judged[MOVE_LIST_MAX]) {
    const Options *options = &logged->kind->options;
    MoveList list;
    Game game;
    Threats threats;
    Bitboard before = {.shape = options->shape};
    bool is_solved = solver_covers(options->shape),
         needs_search = solver_needs_search(options->shape);
    int kept = 0;
    move_list_read(logged->moves, options->shape, options, SPELLING_ACTIONS, &list);
    list.count -= logged->kind->last_move_is_bad;
    game_start(&game, options->shape, options->first);
    threats_start(&threats, &game);
    for (int i = 0; i < list.count && !game_check(&game, list.moves[i]); i++) {
        Move move = list.moves[i];
        before.turn = (uint8_t)game_mover(&game, move);
        if (scope_has_turn(logged, logged->bad_move_count + i)) {
            Quality quality = threats_judge(&threats, &game, move);
            if (needs_search)
                quality.blunder = solver_is_blunder(search_for(judge, options->shape), &game, move);
            judged[kept++] = (JudgedMove){{before, move.action}, quality};
        }
        game_place(&game, move.action, before.turn);
        threats_update(&threats, &game, move.action);
        if (is_solved)
            before = bitboard_after(before, move.action);
    }
    return kept;
}

int judging_best(MoveJudge *judge, Bitboard position) {
    Board board;
    Game game;
    bitboard_unpack(position, &board);
    Position judged = position_judge(&board, FIRST_ANY);
    game_resume(&game, &board, &judged);
    game.turn = position.turn;
    return solver_best_move(search_for(judge, position.shape), &game);
}

static void open_database(Mistakes *mistakes) {
    int status = sqlite3_open("", &mistakes->db);
    if (status == SQLITE_OK)
        status = sqlite3_exec(mistakes->db, SQL_CREATE_BLUNDERS, NULL, NULL, NULL);
    mistakes->query = status == SQLITE_OK ? query_start(mistakes->db, SQL_INSERT_BLUNDER, NO_VALUES)
                                          : (Query){.db = mistakes->db, .status = status};
}

static void store_recent(Mistakes *mistakes) {
    if (!mistakes->db)
        open_database(mistakes);
    for (int i = 0; i < mistakes->recent.count && mistakes->query.status == SQLITE_OK; i++) {
        PlayedMove move;
        Board board, canonical;
        char text[BOARD_TEXT_SIZE];
        memcpy(&move, dict_key(&mistakes->recent, i).at, sizeof move);
        bitboard_unpack(move.before, &board);
        board_canonical(&board, &canonical);
        board_write(canonical.shape, canonical.cells, text);
        query_restart(&mistakes->query,
                      VALUES(value_string(text), value_int(move.before.turn),
                             value_int(board_canonical_square(&board, move.square)),
                             value_int(*(const int64_t *)dict_value(&mistakes->recent, i))));
        query_next(&mistakes->query);
    }
    dict_clear(&mistakes->recent);
}

void mistakes_add(Mistakes *mistakes, PlayedMove blunder) {
    ++*(int64_t *)dict_put(&mistakes->recent, KEY_OF(blunder));
    if (mistakes->recent.count == MOST_IN_MEMORY)
        store_recent(mistakes);
}

void mistakes_sort(Mistakes *mistakes) {
    if (mistakes->recent.count)
        store_recent(mistakes);
    if (!mistakes->db || mistakes->query.status != SQLITE_OK)
        return;
    query_free(&mistakes->query);
    mistakes->query = query_start(mistakes->db, SQL_MISTAKES, NO_VALUES);
}

bool mistakes_finish(Mistakes *mistakes, Error *error) {
    bool ok = query_end(&mistakes->query, error);
    sqlite3_close(mistakes->db);
    dict_destroy(&mistakes->recent);
    *mistakes = NO_MISTAKES;
    return ok;
}
