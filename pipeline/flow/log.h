/* One log, opened and with its reading chosen. */
#ifndef TTT_LOG_H
#define TTT_LOG_H

#include "pipeline/flow/pass.h"
#include "pipeline/read/log_file.h"

/* It must not move while it is open. */
typedef struct {
    LogFile file;
    Pass pass;
} Log;

/* The request must outlive the log. Close it even if this fails. */
bool log_open(Log *log, Input *input, const Request *request, Error *error);
void log_close(Log *log);

void log_write_flags(const Log *log, FlagStyle style, Buffer *out);

#endif
