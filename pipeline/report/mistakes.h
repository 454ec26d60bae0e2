/* The positions in which blunders are made, with rotations and reflections counted together. */
#ifndef TTT_MISTAKES_H
#define TTT_MISTAKES_H

#include "pipeline/report/judging.h"
#include "pipeline/report/table.h"

enum { MISTAKE_COLUMNS = 4 };

extern const Column MISTAKE_COLUMN_LIST[MISTAKE_COLUMNS];

/* It is small, because on 5x5 nearly every blunder is in a position of its own. */
typedef struct {
    PlayedMove move;    /* the commonest blunder, on the canonical board */
    int64_t move_count; /* how often that one was made */
    int64_t count;      /* of all the blunders made there */
} Mistake;

/*
 * Fills `mistakes` with a Mistake for each position and mover, the commonest first. `blunders` is
 * from accuracy_of, and is emptied.
 */
bool mistakes_of(Dict *blunders, Buffer *mistakes, Error *error);

/* What it takes to show a mistake. The best move needs a search, so make it only for those shown.
 */
typedef struct {
    Board board;
    char text[BOARD_TEXT_SIZE];
    Mark mover;
    int action, best;
} ShownMistake;

bool mistakes_show(const Mistake *mistake, MoveJudge *judge, ShownMistake *shown, Error *error);

#endif
