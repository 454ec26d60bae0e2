/*
 * Joins the rows of a log with a row a move into games, in flat memory.
 *
 * No row says that it is a game's last, so games wait in a queue in the order that they started.
 * One that reaches the front is handed on if it has ended, and is parked if it has not. The queue
 * grows to fit the log's interleaving. When too many are parked, the oldest is handed on as
 * `left_open`; should more of its rows turn up, the audit of ids refuses the file.
 */
#ifndef TTT_JOINER_H
#define TTT_JOINER_H

#include "pipeline/map/row.h"

enum { JOINER_MAX_OPEN = 1 << 16 };

typedef struct Joiner Joiner;

Joiner *joiner_new(Row *row, EntrySink sink, void *context, Error *error);
void joiner_free(Joiner *joiner);

/* Takes the record that the row is on. */
bool joiner_add(Joiner *joiner, Error *error);

/* Hands on every game that is still open. */
bool joiner_finish(Joiner *joiner, Error *error);

#endif
