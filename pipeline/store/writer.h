/* Stores the games, moves and findings of one log. The caller brackets it in a part of a write. */
#ifndef TTT_WRITER_H
#define TTT_WRITER_H

#include "pipeline/audit/batch.h"
#include "pipeline/audit/repeats.h"
#include "pipeline/store/sources.h"

typedef struct Writer Writer;

Writer *writer_new(sqlite3 *db, Error *error);
void writer_free(Writer *writer);

bool writer_add(Writer *writer, const Batch *batch, Error *error);

/* After the last batch: stores the tallies, and the findings about repeated ids. */
bool writer_finish(Writer *writer, Repeats *repeats, Error *error);

/*
 * Enters the source that all this belongs to, and sets its id and its count of games. Rulings that
 * wait for its name find their games.
 */
bool writer_name_source(Writer *writer, Source *source, Error *error);

#endif
