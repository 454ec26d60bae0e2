/*
 * The seam between formats and meaning. Whatever holds a log gives it out through this, and
 * detection and mapping see nothing else of it.
 */
#ifndef TTT_RECORD_SOURCE_H
#define TTT_RECORD_SOURCE_H

#include "pipeline/base/buffer.h"
#include "pipeline/read/record.h"

typedef struct RecordSource RecordSource;

struct RecordSource {
    /*
     * The columns' names, or NULL if the header, should there be one, is among the records. Names
     * may be added at the end as records are read, but a column never moves, even on a restart.
     */
    const Record *names;

    /* Sets `*record` to the next that is not blank, or to NULL. It lasts until the next call. */
    bool (*next)(RecordSource *source, const Record **record, Error *error);

    /* Goes back to the first record. */
    bool (*restart)(RecordSource *source, Error *error);
};

#endif
