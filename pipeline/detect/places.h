/*
 * Finds the columns that may hold the moves: a list, a list for each side, a column a move, or a
 * move a row. It goes by names and forms alone, and keeps only the places that are surest.
 */
#ifndef TTT_PLACES_H
#define TTT_PLACES_H

#include "pipeline/detect/survey.h"

enum { MOST_PLACES = 32 };

/* How sure it is that some columns are the moves. */
typedef enum { MAYBE, BY_FORM, BY_NAME } Rank;

typedef struct {
    Role role;
    Columns columns, partner; /* O's list, or the columns that go with rows */
} Place;

typedef struct {
    const Survey *survey;
    const Reading *from;
    Place places[MOST_PLACES];
    int count;
    Rank best;
    bool has_whole_games; /* in a column that is named for them */
} Places;

/* Both add to `places`, whose survey and reading must be set. Ask for a row a game first. */
void places_find_games(Places *places, bool has_positions);
void places_find_steps(Places *places);

#endif
