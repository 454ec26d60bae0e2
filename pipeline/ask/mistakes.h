/*
 * The positions in which blunders are made, with rotations and reflections counted together. On 5x5
 * nearly every blunder is in a position of its own, so they are sorted in a temporary database.
 */
#ifndef TTT_MISTAKES_H
#define TTT_MISTAKES_H

#include "pipeline/ask/judging.h"
#include "pipeline/print/table.h"

enum { MISTAKE_COLUMNS = 4 };

extern const Column MISTAKE_COLUMN_LIST[MISTAKE_COLUMNS];

/* Start with NO_MISTAKES, add the blunders, and then read. A failure shows at mistakes_finish. */
typedef struct {
    Dict recent; /* from each PlayedMove that is not yet in the database, to an int64_t */
    sqlite3 *db;
    Query query;
    bool is_reading;
    int64_t positions; /* how many there are, once one has been read */
} Mistakes;

#define NO_MISTAKES ((Mistakes){.recent = DICT_OF(int64_t)})

void mistakes_add(Mistakes *mistakes, PlayedMove blunder);

typedef struct {
    Board board; /* canonical, before the move */
    Span text;   /* of that board; it lasts until the next is read */
    Mark mover;
    int action, best;            /* the commonest blunder, and a best move */
    int64_t action_count, count; /* of that blunder, and of all that were made there */
} Mistake;

/* Gives each position and mover, the commonest first. Finding its best move may take a search. */
bool mistakes_next(Mistakes *mistakes, MoveJudge *judge, Mistake *mistake);

/* Frees them. */
bool mistakes_finish(Mistakes *mistakes, Error *error);

#endif
