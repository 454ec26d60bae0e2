/*
 * Joins the rows of a log with a row a move into games. It keeps only the last few games open, and
 * notices afterwards if that split one, so that the log can be read again with more.
 */
#ifndef TTT_JOINER_H
#define TTT_JOINER_H

#include "pipeline/map/mapping.h"

enum { JOINER_MAX_OPEN = 1 << 16 };

/* What came too late for its game. */
typedef enum { LATE_NOTHING, LATE_MOVES, LATE_ROWS_WITH_NO_MOVE } Lateness;

typedef struct Joiner Joiner;

/* Keeps `most_open` games open. That is 0 if each game's rows are known to come together. */
Joiner *joiner_new(Mapping *mapping, int most_open, Error *error);
void joiner_free(Joiner *joiner);

/* Takes the mapping's row. These two also fail if they find that a game was split. */
bool joiner_add(Joiner *joiner, Error *error);
bool joiner_finish(Joiner *joiner, Error *error);

Lateness joiner_lateness(const Joiner *joiner);

#endif
