/*
 * Chooses how to read a log, from its flags and a sample. Names and types say what each column is,
 * the referee chooses between ways of reading the play, and what is left unread is then checked.
 * This is detection's door.
 */
#ifndef TTT_DETECT_H
#define TTT_DETECT_H

#include "pipeline/base/remark.h"
#include "pipeline/detect/trial.h"

typedef struct {
    Sample sample; /* the caller fills this first */
    Survey survey;
    ColumnLists lists;
    Buffer candidates; /* the best, then its rivals, then the runners-up */
    int rivals;
    Reading reading; /* the best; it borrows from all of the above */
    Remark leftover; /* on what that leaves unread */
    Buffer matters;  /* a byte for each column: see detect_depends_on */
    Buffer notes;    /* of Remark */
} Detection;

Detection *detection_new(void);
void detection_free(Detection *detection);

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
static inline bool detect_depends_on(const Detection *detection, int column) {
    return (size_t)column >= detection->matters.len || detection->matters.data[column];
}

/* If there are rivals and the sample is not the whole log, weighs them on all of `log`. */
bool detect_weigh_rivals(Detection *detection, RecordSource *log, Error *error);

/* Takes the reading, or fails with the reason and adds to `refusal` the flags to choose from. */
bool detect_decide(Detection *detection, Remark *refusal, Error *error);

/* ---- doubt.c ---- */

/* Looks at what the best reading leaves unread. It does not trust the search that chose it. */
void doubt_leftovers(const Survey *survey, const Candidate *taken, Remark *found);

/*
 * Follows the games of a load, to see whether errors are the rule in it or in some stretch of it.
 */
typedef struct {
    int64_t games, errors, first_line; /* each unreadable row counts as a game */
    int64_t by_code[CODE_FIRST_WARNING];
    int64_t lead, lead_line;      /* of errors over sound games in the stretch that ends here */
    int64_t most_lead, most_line; /* the worst such stretch, and where it starts */
    int64_t header_line;          /* as in RowCounts */
    int64_t change_line; /* where a game with an error has an unread column's first new value */
    int change_column;
    bool shares_a_doubt; /* other logs with its reading have many errors */
} Suspicion;

/* `code` is the game's error, or CODE_NONE. */
static inline void suspicion_note(Suspicion *suspicion, int64_t line, Code code) {
    suspicion->games++;
    suspicion->lead -= !code && suspicion->lead;
    if (!code)
        return;
    suspicion->by_code[code]++;
    suspicion->first_line = suspicion->errors++ ? suspicion->first_line : line;
    suspicion->lead_line = suspicion->lead++ ? suspicion->lead_line : line;
    if (suspicion->lead > suspicion->most_lead) {
        suspicion->most_lead = suspicion->lead;
        suspicion->most_line = suspicion->lead_line;
    }
}

/* Whether so many errors are more likely a misreading than true faults. */
static inline bool doubt_errors_are_many(int64_t errors, int64_t games) {
    return errors >= 5 && errors * 4 >= games;
}

/* Fills `doubt` if, with the whole log read, the reading may be wrong. */
void doubt_find(const Detection *detection, const Suspicion *suspicion, Remark *doubt);

#endif
