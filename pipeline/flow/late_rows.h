/*
 * Hands on a sample's rows and then the rest of its source, looking out for late changes: a value
 * that the sample lacks, in a column on which the reading may depend. It gathers the rows from
 * there on, and searches again on the sample with them.
 */
#ifndef TTT_LATE_ROWS_H
#define TTT_LATE_ROWS_H

#include "pipeline/detect/detect.h"

enum { MOST_CHANGES = 32 };

typedef struct {
    int64_t line;
    int column;
} Change;

typedef struct {
    RecordSource source;
    RecordSource *rest;
    const Record *replay, *replay_end;
    const Detection *first; /* whose reading is in use; NULL to look out for nothing */
    bool stop;              /* set it to end the records early */

    bool calls_for_another_reading;
    Detection *latest; /* on all rows gathered so far, or NULL. The caller frees it */
    Change changes[MOST_CHANGES];
    int change_count;
    Detection *gathering;
    int gathered, wanted; /* rows, for the next search */
    Buffer watched;       /* of int: the columns */
    int width;            /* all from this one on are watched too */
} LateRows;

/*
 * `rest` goes on after `sample`, or starts at the first row if that is NULL. The source fails if
 * `latest` reads the log otherwise than `first` does.
 */
void late_rows_start(LateRows *late, RecordSource *rest, const Sample *sample,
                     const Detection *first);
void late_rows_destroy(LateRows *late);

/*
 * The first column of the record that has such a value, by what the detection has seen; or
 * NO_COLUMN.
 */
int late_rows_new_value(const Detection *detection, const Record *record);

#endif
