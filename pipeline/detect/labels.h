/*
 * Finds the columns that label a game or a move: its id, number, mark, players, starter and result.
 */
#ifndef TTT_LABELS_H
#define TTT_LABELS_H

#include "pipeline/detect/survey.h"

/*
 * Sets all such roles that no flag names, to go with the reading's play. It goes by names and
 * forms alone, so no column is dropped for showing a fault. `id` is NO_COLUMN to go by the name.
 */
void labels_find(const Survey *survey, Reading *reading, int id);

/* Gives the players `keeper` and `opponent` to a reading that has a `side` and no players. */
void labels_find_keeper(const Survey *survey, Reading *reading);

/* Whether the column holds X and O, in words or numbers; and whether it holds true and false. */
ValuesFit holds_marks, holds_flags;

#endif
