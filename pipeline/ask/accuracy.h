/* How well each player plays, move by move. */
#ifndef TTT_ACCURACY_H
#define TTT_ACCURACY_H

#include "pipeline/ask/figure.h"
#include "pipeline/ask/mistakes.h"
#include "pipeline/ask/stats/rate.h"
#include "pipeline/print/table.h"

enum { ACCURACY_COLUMNS = 18 };

extern const Column ACCURACY_COLUMN_LIST[ACCURACY_COLUMNS];
extern const Measure BLUNDER_MEASURE, ILLEGAL_MEASURE;

/* Movers are numbered as the league's players are. The unnamed X and the unnamed O follow them. */
static inline int accuracy_mover(const League *league, const ScopeGame *game, Mark side) {
    int player = game->players[side - MARK_X];
    return player >= 0 ? player : league->players.count + (int)(side - MARK_X);
}
static inline int accuracy_mover_count(const League *league) {
    return league->players.count + 2;
}

typedef struct {
    int mover;
    bool is_in_scope, has_moves, has_solved_games;
    int64_t moves, illegal_moves, rejected_attempts;
    int64_t missed_wins, win_chances, missed_blocks, block_chances;
    Rate blunders; /* over the moves on boards that the solver covers */
    Rate illegal;  /* illegal moves and rejected attempts, over all tries */
} PlayerAccuracy;

/*
 * Fills `rows` with a PlayerAccuracy for each mover, the fewest blunders a move first. Unless it is
 * NULL, `mistakes` is given each blunder.
 */
bool accuracy_of(const Scope *scope, MoveJudge *judge, Buffer *rows, Mistakes *mistakes,
                 Error *error);

void accuracy_values(const League *league, const PlayerAccuracy *row,
                     Value values[ACCURACY_COLUMNS]);

#endif
