/* The search behind the solver: can one side force a win, and how soon? */
#ifndef TTT_SEARCH_H
#define TTT_SEARCH_H

#include "ext/rules/bitboard.h"

/* The search's memory: search_size() bytes that the caller has zeroed. One thread at a time. */
typedef struct Search Search;

size_t search_size(void);

/*
 * Whether `attacker` has a line, or can force one with at most `moves` more moves of its own, from
 * 0 to BITBOARD_MAX_MOVES. It is exact: what the memory holds changes only how long it takes.
 */
bool search_wins(Search *search, Bitboard position, Mark attacker, int moves);

#endif
