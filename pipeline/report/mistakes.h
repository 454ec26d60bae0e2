/* The positions in which blunders are made, with rotations and reflections counted together. */
#ifndef TTT_MISTAKES_H
#define TTT_MISTAKES_H

#include "pipeline/report/accuracy.h"

enum { MISTAKE_COLUMNS = 4 };

extern const Column MISTAKE_COLUMN_LIST[MISTAKE_COLUMNS];

typedef struct {
    char board[CLASSIC_CELLS + 1]; /* canonical, before the move */
    Mark mover;
    int action, best; /* the commonest blunder, and a best move; squares of that board */
    int64_t count;    /* of all the blunders made there */
    int64_t by_action[CLASSIC_CELLS];
} Mistake;

/* Fills `mistakes` with a Mistake for each position and mover, the commonest first. */
bool mistakes_of(const Accuracy *accuracy, Buffer *mistakes, Error *error);

/* They borrow from the mistake. */
void mistakes_values(const Mistake *mistake, Value values[MISTAKE_COLUMNS]);

#endif
