/* Looks at what a reading leaves unread. It does not trust the search that chose the reading. */
#ifndef TTT_LEFTOVERS_H
#define TTT_LEFTOVERS_H

#include "pipeline/detect/score.h"

/* A zeroed one has found nothing. */
typedef struct {
    Buffer cause; /* part of a sentence */
    int64_t line;
    Reading mended; /* which reads it */
} Leftover;

/* Finds the first line or column that seems to hold a part of the games, and is not read. */
void leftovers_find(const Survey *survey, const Candidate *taken, Leftover *found);

#endif
