/* Replays a game, and judges each legal move. Blunders are known where solver_covers the board. */
#ifndef TTT_JUDGING_H
#define TTT_JUDGING_H

#include "ext/rules/move_list.h"
#include "ext/rules/solver.h"
#include "ext/rules/threats.h"
#include "pipeline/ask/scope.h"

/*
 * A zeroed one is ready, and serves one thread. It takes the search's memory at the first game that
 * needs it, and keeps what it has proved, so a command should use one for all its games. When
 * memory runs out it sets `failed` and its answers mean nothing, so a run of games needs one check.
 */
typedef struct {
    Search *search;
    bool failed;
} MoveJudge;

/* Frees its memory. Returns false if any ran out; `error` may be NULL. */
bool judging_end(MoveJudge *judge, Error *error);

/* A move and the position before it. It has no padding, so it can be a key. */
typedef struct {
    Bitboard before; /* `turn` is the mover; `marks` are 0 on a board that is too large to solve */
    int32_t square;
} PlayedMove;

typedef struct {
    PlayedMove played;
    Quality quality;
} JudgedMove;

/* Fills `judged` with a stored game's legal moves that are in scope, and counts them. */
int judging_game(MoveJudge *judge, const ScopeGame *game, JudgedMove judged[MOVE_LIST_MAX]);

/* The same for `moves` from the empty board, up to the first bad one. `options` has the shape. */
int judging_moves(MoveJudge *judge, const Options *options, const Move *moves, int count,
                  JudgedMove judged[MOVE_LIST_MAX]);

/* The best move before a judged one, as ttt_best gives it. It costs far more than a judgement. */
int judging_best(MoveJudge *judge, Bitboard position);

#endif
