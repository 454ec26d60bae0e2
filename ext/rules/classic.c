#include "ext/rules/classic.h"

#include <pthread.h>
#include <stdatomic.h>

const int CLASSIC_WEIGHTS[CLASSIC_CELLS] = {1, 3, 9, 27, 81, 243, 729, 2187, 6561};

static Classic table;
static atomic_bool filled;

void classic_board(int index, Board *board) {
    board->shape = SHAPE_CLASSIC;
    for (int square = 0; square < CLASSIC_CELLS; square++, index /= 3)
        board->cells[square] = (uint8_t)(index % 3);
}

static void fill(void) {
    for (int index = 0; index < CLASSIC_BOARDS; index++) {
        Board board;
        classic_board(index, &board);
        table.facts[index] = referee_examine(&board);
        table.lines[index] = table.facts[index].lines;
        table.statuses[index] = (uint8_t)status_of_facts(table.facts[index]);
    }
    atomic_store_explicit(&filled, true, memory_order_release);
}

const Classic *classic_table(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!atomic_load_explicit(&filled, memory_order_acquire))
        pthread_once(&once, fill);
    return &table;
}
