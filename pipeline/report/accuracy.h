/* How well each player plays, move by move. */
#ifndef TTT_ACCURACY_H
#define TTT_ACCURACY_H

#include "pipeline/report/scope.h"
#include "pipeline/report/table.h"

enum { ACCURACY_COLUMNS = 7 };

extern const Column ACCURACY_COLUMN_LIST[ACCURACY_COLUMNS];

typedef struct {
    int player;
    bool has_moves, has_solved_moves; /* blunders are known only on 3x3 */
    int64_t moves, solved_moves, blunders, missed_wins, missed_blocks, illegal_moves,
        rejected_attempts;
} Accuracy;

/* Fills `rows` with an Accuracy for each player in the scope, the fewest blunders a move first. */
bool accuracy_of(const Scope *scope, Buffer *rows, Error *error);

void accuracy_values(const League *league, const Accuracy *row, Value values[ACCURACY_COLUMNS]);

#endif
