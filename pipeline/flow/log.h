/* One log, opened and with its reading chosen, and then passed through read, map and audit. */
#ifndef TTT_LOG_H
#define TTT_LOG_H

#include "pipeline/audit/audit.h"
#include "pipeline/read/lines.h"

/* It must not move while it is open. */
typedef struct {
    Input *input;
    Decoder *decoder;
    Lines lines;
    Detection detection;
    Audit audit;
    int64_t rows_skipped;
} Log;

/* The request must outlive the log. Close it even if this fails. */
bool log_open(Log *log, const char *path, const Request *request, Error *error);
void log_close(Log *log);

/* Takes what is in a full batch, and leaves it empty. */
typedef bool (*BatchSink)(void *context, Batch *batch, Error *error);

/* Audits the log into batches. Stops early after `most_games`, unless that is 0. */
bool log_audit(Log *log, BatchSink sink, void *context, int64_t most_games, Error *error);

#endif
