/*
 * Loads a log. Unless it is small or no thread can be started, a new thread audits it into batches
 * while the caller's stores them.
 */
#ifndef TTT_BATCH_QUEUE_H
#define TTT_BATCH_QUEUE_H

#include "pipeline/flow/log.h"
#include "pipeline/store/writer.h"

/* `name` labels the progress bar. `most_games` is as in a BatchSink. */
bool batch_queue_run(Log *log, Writer *writer, const char *name, int64_t most_games, Error *error);

#endif
