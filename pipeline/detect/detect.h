/*
 * Chooses how to read a log, from its flags and a sample. Proposers offer readings, the scorer
 * weighs each whole, and the rule takes the best or refuses. This is detection's door.
 */
#ifndef TTT_DETECT_H
#define TTT_DETECT_H

#include "pipeline/detect/score.h"

/* A zeroed one is ready. It must not move once it is in use. */
typedef struct {
    Sample sample; /* the caller fills this first */
    Survey survey;
    ColumnPool pool;
    Buffer candidates;
    int rivals;
    Reading reading;     /* the best; it borrows from all of the above */
    Buffer notices;      /* lines for the user */
    bool knows_no_flags; /* it was refused, with no command to offer */
} Detection;

/* Finds the best reading and its rivals. `names` and the request must outlive the detection. */
bool detect_search(Detection *detection, const Record *names, const Request *request, Error *error);

/*
 * The column by which to draw another sample, if this one seems to hold only scraps of games whose
 * rows lie far apart. Otherwise NO_COLUMN.
 */
int detect_scattered_id(const Detection *detection);

/*
 * Settles the reading, or fails with the reason and the commands to choose from, which start with
 * `command`. Rivals are weighed on all of `log`; `*was_read` says whether that needs a restart.
 */
bool detect_decide(Detection *detection, RecordSource *log, const char *command, bool *was_read,
                   Error *error);

void detection_destroy(Detection *detection);

#endif
