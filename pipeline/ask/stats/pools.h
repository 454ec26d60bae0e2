/* Where a Bradley-Terry maximum exists (Ford, American Mathematical Monthly 64, 1957). */
#ifndef TTT_POOLS_H
#define TTT_POOLS_H

#include "pipeline/ask/stats/bradley_terry.h"

/*
 * Two players share a pool if each has scored against the other, directly or through others.
 * Only then is the gap between them finite. Pools are numbered from 0, the largest first.
 */
bool pools_find(const Pairing *pairings, int pairing_count, int players, int *pools, Error *error);

/*
 * Whether the first-move term has a finite maximum of its own. It has none if, say, the first mover
 * never lost a point, or each player always took the same side.
 */
bool pools_can_fit_advantage(const Pairing *pairings, int pairing_count, int players, bool *can,
                             Error *error);

#endif
