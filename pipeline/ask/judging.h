/* Replays a game, and judges each legal move. Blunders are known where solver_covers the board. */
#ifndef TTT_JUDGING_H
#define TTT_JUDGING_H

#include "ext/rules/move_list.h"
#include "ext/rules/solver.h"
#include "ext/rules/threats.h"
#include "pipeline/ask/scope.h"

/*
 * A zeroed one is ready. It takes the search's memory at the first game that needs it, and keeps
 * what it has proved, so a command should use one for all its games.
 */
typedef struct {
    Search *search;
} MoveJudge;

void judging_end(MoveJudge *judge);

/* A move and the position before it. It has no padding, so it can be a key. */
typedef struct {
    Bitboard before; /* `turn` is the mover; `marks` are 0 on a board that is too large to solve */
    int32_t square;
} PlayedMove;

typedef struct {
    PlayedMove played;
    Quality quality;
} JudgedMove;

/*
 * Fills `judged` with a stored game's legal moves that are in scope, and counts them. Where nothing
 * shows who started, they are judged as if X did.
 */
int judging_game(MoveJudge *judge, const ScopeGame *game, JudgedMove judged[MOVE_LIST_MAX]);

/* The best move before a judged one, as ttt_best gives it. It costs far more than a judgement. */
int judging_best(MoveJudge *judge, Bitboard position);

/*
 * Blunders, by position. On 5x5 nearly each is in a position of its own, so they are sorted in a
 * temporary database. A failure sticks in the query.
 */
typedef struct {
    Dict recent; /* from each PlayedMove that is not yet in the database, to an int64_t */
    sqlite3 *db;
    Query query;
} Mistakes;

#define NO_MISTAKES ((Mistakes){.recent = DICT_OF(int64_t)})

void mistakes_add(Mistakes *mistakes, PlayedMove blunder);

/* Makes the query SQL_MISTAKES, with rotations and reflections counted together. */
void mistakes_sort(Mistakes *mistakes);

/* Frees them, and leaves NO_MISTAKES. */
bool mistakes_finish(Mistakes *mistakes, Error *error);

#endif
