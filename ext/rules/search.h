/* The search behind the solver: can one side force a win, and how soon? */
#ifndef TTT_SEARCH_H
#define TTT_SEARCH_H

#include "ext/rules/bitboard.h"

/* The search's memory: search_size() bytes that the caller has zeroed. One thread at a time. */
typedef struct Search Search;

size_t search_size(void);

/* No side gets more moves than this, so it sets no limit. */
enum { SEARCH_ALL_MOVES = (BITBOARD_MAX_CELLS + 1) / 2 };

/*
 * Whether `side` has a line, or can force one with at most `moves` more moves of its own. The
 * answer is exact: what the memory holds changes only how long it takes.
 */
bool search_wins(Search *search, Bitboard position, Mark side, int moves);

#endif
