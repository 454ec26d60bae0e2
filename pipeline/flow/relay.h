/* Loads on two threads: a new one audits the log into batches, and the caller's stores them. */
#ifndef TTT_RELAY_H
#define TTT_RELAY_H

#include "pipeline/flow/log.h"
#include "pipeline/store/writer.h"

/* `name` labels the progress bar. `most_games` is as for log_audit. */
bool relay_run(Log *log, Writer *writer, const char *name, int64_t most_games, Error *error);

#endif
