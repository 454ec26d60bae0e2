/* Several logs of a folder or an archive, end to end, and the one reading that is chosen on them.
 */
#ifndef TTT_JOINED_LOGS_H
#define TTT_JOINED_LOGS_H

#include "pipeline/flow/file_set.h"

/* All that it points to must outlive them. */
typedef struct {
    FileSet *files;
    const int *numbers; /* of the logs */
    int count;
    const Request *request;
    JsonColumns *columns; /* for JSON, else NULL */
} JoinedLogsPlan;

typedef struct {
    OpenFile bytes;
    Log log;
} OpenLog;

/* It must not move while it is open. A zeroed one may be closed. */
typedef struct {
    RecordSource source;
    JoinedLogsPlan plan;
    OpenLog first; /* stays open, for its names and flags */
    OpenLog current;
    int next;
    int64_t first_part, last_part;
    Record record;
    Pass pass;
} JoinedLogs;

/* A log that cannot be read is left out, to be refused in its turn. Close it even if this fails. */
bool joined_logs_open(JoinedLogs *logs, const JoinedLogsPlan *plan, Error *error);
void joined_logs_close(JoinedLogs *logs);

#endif
