/* Stores the games, moves and findings of one log. The caller brackets it in a part of a write. */
#ifndef TTT_WRITER_H
#define TTT_WRITER_H

#include "pipeline/audit/batch.h"
#include "pipeline/audit/repeats.h"
#include "pipeline/store/tally.h"

typedef struct Writer Writer;

Writer *writer_new(sqlite3 *db, const NextKeys *first);
void writer_free(Writer *writer);

/* Each batch goes through these two. Another thread may run the first, for batches further on. */
void writer_count_players(Writer *writer, const Batch *batch, BatchPlayers *players);
bool writer_add(Writer *writer, const Batch *batch, BatchPlayers *players, Error *error);

/* After the last batch: stores the tallies, and the findings about repeated ids. */
bool writer_finish(Writer *writer, Repeats *repeats, Error *error);

/* Stores a doubtful_reading. */
bool writer_add_doubt(Writer *writer, int64_t line, const Buffer *cause, Error *error);

/*
 * Enters the source that all this belongs to, and sets its id and its count of games. Rulings that
 * wait for its name find their games.
 */
bool writer_name_source(Writer *writer, Source *source, Error *error);

#endif
