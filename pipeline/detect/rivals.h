/* The one rule that decides: the best reading is taken unless it has a rival. */
#ifndef TTT_RIVALS_H
#define TTT_RIVALS_H

#include "pipeline/detect/score.h"

/* Sorts them by their bits, keeping the order of equals. */
void candidates_sort(Candidate *candidates, int count);

/*
 * Whether the evidence for the first of these sorted candidates over another is too slight to go
 * by.
 */
bool rivals_is_close(const Survey *survey, const Candidate *candidates, int other);

/*
 * Sorts the candidates, and moves the best one's rivals up behind it. A rival is close, and gives
 * other verdicts, claims or players than those before it. Returns the number of rivals.
 */
int rivals_find(const Survey *survey, Candidate *candidates, int count);

#endif
