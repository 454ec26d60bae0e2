/* The one rule that decides: the best reading is taken unless it has a rival. */
#ifndef TTT_RULE_H
#define TTT_RULE_H

#include "pipeline/detect/score.h"

/* Whether the evidence for `best` over `other` is too slight to go by. */
bool rule_is_near(const Candidate *best, const Candidate *other);

/*
 * Sorts the candidates, the best first, and moves its rivals up behind it. A rival is near, and
 * gives other verdicts, claims or players than those before it. Returns the number of rivals.
 */
int rule_find_rivals(Candidate *candidates, int count);

/* Sorts them by their bits, keeping the order of equals. */
void rule_sort(Candidate *candidates, int count);

#endif
