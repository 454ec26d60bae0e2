#include "ext/rules/classic.h"

#include "ext/rules/once.h"

const int CLASSIC_WEIGHTS[CLASSIC_CELLS] = {1, 3, 9, 27, 81, 243, 729, 2187, 6561};

static Classic classic_answers;

void classic_board(int index, Board *board) {
    board->shape = SHAPE_CLASSIC;
    for (int square = 0; square < CLASSIC_CELLS; square++, index /= 3)
        board->cells[square] = (uint8_t)(index % 3);
}

static void fill_classic(void) {
    for (int index = 0; index < CLASSIC_BOARDS; index++) {
        Board board;
        classic_board(index, &board);
        classic_answers.facts[index] = referee_examine(&board);
        classic_answers.lines[index] = classic_answers.facts[index].lines;
        classic_answers.statuses[index] = (uint8_t)status_of_facts(classic_answers.facts[index]);
    }
}

const Classic *classic_table(void) {
    static Once once;
    run_once(&once, fill_classic);
    return &classic_answers;
}
