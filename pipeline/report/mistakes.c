#include "pipeline/report/mistakes.h"

#include <stdlib.h>

#include "pipeline/report/judging.h"

const Column MISTAKE_COLUMN_LIST[MISTAKE_COLUMNS] = {
    {"board", TEXT_COLUMN}, {"action", 0}, {"best", 0}, {"count", 0}};

static int best_move(const Board *board, Mark mover) {
    Game game;
    Position position = position_judge(board, FIRST_ANY);
    game_resume(&game, board, &position);
    game.turn = mover;
    return solver_best(&game);
}

static bool add_blunder(Dict *positions, ClassicMove move, int64_t count) {
    Board board, canonical;
    classic_board(move.board, &board);
    board_canonical(&board, &canonical);
    ClassicMove position = {(int16_t)classic_index(canonical.cells), move.mover, 0};
    Mistake *mistake = dict_put(positions, KEY_OF(position));
    if (!mistake)
        return false;
    for (int square = 0; square < CLASSIC_CELLS; square++)
        mistake->board[square] = mark_letter(canonical.cells[square]);
    mistake->mover = move.mover;
    mistake->best = best_move(&canonical, move.mover);
    mistake->count += count;
    mistake->by_action[board_canonical_square(&board, move.square)] += count;
    for (int square = CLASSIC_CELLS - 1; square >= 0; square--)
        if (mistake->by_action[square] >= mistake->by_action[mistake->action])
            mistake->action = square;
    return true;
}

static int commonest_first(const void *one, const void *other) {
    const Mistake *a = one, *b = other;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    int order = strcmp(a->board, b->board);
    return order ? order : (int)a->mover - (int)b->mover;
}

bool mistakes_of(const Accuracy *accuracy, Buffer *mistakes, Error *error) {
    Dict positions = DICT_OF(Mistake);
    for (int i = 0; i < accuracy->blunders.count; i++) {
        ClassicMove move;
        memcpy(&move, dict_key(&accuracy->blunders, i).at, sizeof move);
        mistakes->failed |=
            !add_blunder(&positions, move, *(const int64_t *)dict_value(&accuracy->blunders, i));
    }
    for (int i = 0; i < positions.count; i++)
        buffer_add(mistakes, dict_value(&positions, i), sizeof(Mistake));
    dict_destroy(&positions);
    if (mistakes->len)
        qsort(mistakes->data, (size_t)BUFFER_COUNT(*mistakes, Mistake), sizeof(Mistake),
              commonest_first);
    return buffer_check(mistakes, error);
}

void mistakes_values(const Mistake *mistake, Value values[MISTAKE_COLUMNS]) {
    values[0] = value_string(mistake->board);
    values[1] = value_int(mistake->action);
    values[2] = value_int(mistake->best);
    values[3] = value_int(mistake->count);
}
