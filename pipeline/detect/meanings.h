/*
 * Finds what the values of a result column mean. X, O, words for a draw and players' names keep
 * their meaning whatever the games show. Other values mean what convention says, unless the games
 * plainly show something else.
 */
#ifndef TTT_MEANINGS_H
#define TTT_MEANINGS_H

#include "pipeline/detect/survey.h"

typedef struct {
    Reading safe;      /* with only the meanings that may be trusted */
    Reading likeliest; /* with those that agree best with the games, however poorly */
    bool is_clear;     /* the safe one has a meaning for each of the column's usual values */
    bool is_related;   /* the column follows the verdicts far better than chance would */
    bool agrees;       /* and few games disagree */
    bool tells_all;    /* it has just one value for each of X's win, O's win and a draw, or no game
                          disagrees */
} Meanings;

/* For a reading that has the column as its result. */
Meanings meanings_find(const Survey *survey, const Reading *reading);

#endif
