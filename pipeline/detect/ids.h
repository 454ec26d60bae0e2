/* Finds which rows belong to one game, and their order: the id and the move number. */
#ifndef TTT_IDS_H
#define TTT_IDS_H

#include "pipeline/detect/survey.h"

/* Each looks among the reading's free columns, and may find none. */
Columns ids_find_named(const Survey *survey, const Reading *reading);
Columns ids_find_ply(const Survey *survey, const Reading *reading);

enum { MOST_IDS = 3 };

/* Those that most look like an id shared by the rows of a game. Returns how many. */
int ids_find_likely(const Survey *survey, const Reading *reading, double fewest_rows_a_game,
                    int columns[MOST_IDS]);

/* The column by which to gather each game's rows, if they seem to lie far apart; else NO_COLUMN. */
int ids_find_scattered(const Survey *survey, const Reading *reading);

#endif
