/* How well each player plays, move by move. */
#ifndef TTT_ACCURACY_H
#define TTT_ACCURACY_H

#include "pipeline/report/rate.h"
#include "pipeline/report/scope.h"
#include "pipeline/report/table.h"

enum { ACCURACY_COLUMNS = 11 };

extern const Column ACCURACY_COLUMN_LIST[ACCURACY_COLUMNS];
extern const uint8_t ACCURACY_SPARE_COLUMNS[ACCURACY_COLUMNS]; /* for Table.spare */

typedef struct {
    int player;
    bool is_in_scope, has_moves, has_solved_moves; /* blunders are known only on 3x3 */
    int64_t moves, missed_wins, missed_blocks, illegal_moves, rejected_attempts;
    Rate blunders; /* over the moves on 3x3 */
} PlayerAccuracy;

typedef struct {
    Buffer rows;   /* of PlayerAccuracy, the fewest blunders a move first */
    Dict blunders; /* from each ClassicMove that is one, by named players or not, to an int64_t */
} Accuracy;

/* Destroy it even if this fails. */
bool accuracy_of(const Scope *scope, Accuracy *accuracy, Error *error);
void accuracy_destroy(Accuracy *accuracy);

void accuracy_values(const League *league, const PlayerAccuracy *row,
                     Value values[ACCURACY_COLUMNS]);

#endif
