/*
 * Chooses how to read a log, from its flags and a sample. Names and forms say what each column is,
 * the referee chooses between ways of reading the play, and what is left unread is then checked.
 * This is detection's door.
 */
#ifndef TTT_DETECT_H
#define TTT_DETECT_H

#include "pipeline/detect/leftovers.h"

/* A zeroed one is ready. It must not move once it is in use. */
typedef struct {
    Sample sample; /* the caller fills this first */
    Survey survey;
    ColumnLists lists;
    Buffer candidates; /* the best, then its rivals, then the runners-up */
    int rivals;
    Reading reading; /* the best; it borrows from all of the above */
    Leftover leftover;
    Buffer notices;  /* lines for the user */
    bool is_refused; /* for its rivals, or since the rules are not known */
} Detection;

static inline Candidate *detection_best(const Detection *detection) {
    return BUFFER_ITEMS(detection->candidates, Candidate);
}

/* Finds the best reading and its rivals. `names` and the request must outlive the detection. */
bool detect_search(Detection *detection, const Record *names, const Request *request, Error *error);

/*
 * The column by which to draw another sample, if this one seems to hold only scraps of games whose
 * rows lie far apart. Otherwise NO_COLUMN.
 */
int detect_scattered_id(const Detection *detection);

/* Whether a value that the sample lacks in this column could call for another reading. */
bool detect_depends_on(const Detection *detection, int column);

/*
 * Takes the reading, or fails with the reason and the commands to choose from, which start with
 * `command`. Rivals are weighed on all of `log`; `*was_read` says whether that needs a restart.
 */
bool detect_decide(Detection *detection, RecordSource *log, const char *command, bool *was_read,
                   Error *error);

void detection_destroy(Detection *detection);

#endif
