#include "pipeline/report/mistakes.h"

#include <stdlib.h>

const Column MISTAKE_COLUMN_LIST[MISTAKE_COLUMNS] = {
    {"board", TEXT_COLUMN}, {"action", 0}, {"best", 0}, {"count", 0}};

static PlayedMove canonical_move(PlayedMove move) {
    Board board, canonical;
    bitboard_unpack(move.before, &board);
    board_canonical(&board, &canonical);
    return (PlayedMove){bitboard_of(&canonical, move.before.turn),
                        board_canonical_square(&board, move.square)};
}

static char letter_at(const Bitboard *board, Squares square) {
    return mark_letter(board->marks[0] & square   ? MARK_X
                       : board->marks[1] & square ? MARK_O
                                                  : MARK_NONE);
}

/* By shape, then as the boards' text would sort, then X to move before O. */
static int compare_positions(const Bitboard *a, const Bitboard *b) {
    Squares differing = (a->marks[0] ^ b->marks[0]) | (a->marks[1] ^ b->marks[1]);
    Squares first = differing & -differing;
    if (!shape_equal(a->shape, b->shape))
        return memcmp(&a->shape, &b->shape, sizeof a->shape);
    return first ? letter_at(a, first) - letter_at(b, first) : a->turn - b->turn;
}

static int by_move(const void *one, const void *other) {
    const Mistake *a = one, *b = other;
    int order = compare_positions(&a->move.before, &b->move.before);
    return order ? order : a->move.square - b->move.square;
}

static int commonest_first(const void *one, const void *other) {
    const Mistake *a = one, *b = other;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return by_move(a, b);
}

/* Makes one of each position's blunders, which are in order. Returns how many positions there are.
 */
static int fold(Mistake *all, int count) {
    int kept = 0;
    int64_t same_move = 0;
    PlayedMove last = {0};
    for (int i = 0; i < count; i++) {
        Mistake blunder = all[i];
        bool is_new_position = compare_positions(&blunder.move.before, &last.before) != 0;
        if (is_new_position)
            all[kept++] = (Mistake){0};
        if (is_new_position || blunder.move.square != last.square)
            same_move = 0;
        Mistake *position = &all[kept - 1];
        position->count += blunder.count;
        same_move += blunder.count;
        if (same_move > position->move_count) {
            position->move = blunder.move;
            position->move_count = same_move;
        }
        last = blunder.move;
    }
    return kept;
}

bool mistakes_of(Dict *blunders, Buffer *mistakes, Error *error) {
    int count = blunders->count;
    Mistake *all = buffer_push(mistakes, (size_t)count * sizeof *all);
    for (int i = 0; all && i < count; i++) {
        memcpy(&all[i].move, dict_key(blunders, i).at, sizeof all[i].move);
        all[i].move = canonical_move(all[i].move);
        all[i].count = *(const int64_t *)dict_value(blunders, i);
    }
    dict_destroy(blunders);
    if (!all)
        return fail_memory(error);
    qsort(all, (size_t)count, sizeof *all, by_move);
    count = fold(all, count);
    qsort(all, (size_t)count, sizeof *all, commonest_first);
    mistakes->len = (size_t)count * sizeof *all;
    return true;
}

bool mistakes_show(const Mistake *mistake, MoveJudge *judge, ShownMistake *shown, Error *error) {
    bitboard_unpack(mistake->move.before, &shown->board);
    board_write(shown->board.shape, shown->board.cells, shown->text);
    shown->mover = mistake->move.before.turn;
    shown->action = mistake->move.square;
    shown->best = judging_best(judge, mistake->move.before);
    return !judge->failed || fail_memory(error);
}
