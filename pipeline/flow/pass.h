/* One log's records on their way through detection, mapping and the audit. It knows no format. */
#ifndef TTT_PASS_H
#define TTT_PASS_H

#include "pipeline/audit/audit.h"
#include "pipeline/detect/detect.h"
#include "pipeline/read/record_source.h"

typedef struct Pass Pass;

typedef struct {
    const Request *request;
    /* How advice starts, quoted for the shell: "ttt load cup.db log.csv --delimiter tab". */
    const char *command;
    /*
     * NULL, or an open pass over records drawn from this log and others with its columns. Its
     * reading is then taken, with no search, unless this log's own rows call for another.
     */
    const Pass *shared;
} PassPlan;

/* It must not move while it is open. */
struct Pass {
    RecordSource *source;
    PassPlan plan;
    Detection *detection; /* with its own sample; it is not searched if the reading is shared with
                             other logs */
    Detection *wider;     /* with late rows that differ from those; or NULL */
    Reading reading;
    bool is_shared, o_seldom_starts;
    Advice refusal;
    bool has_many_errors;      /* in its sample */
    bool resumes_after_sample; /* the source has given out the sample and no more */
    int most_open, restarts;
    Audit audit;
    int64_t comments, first_comment_line;
    int64_t rows_skipped; /* headers and titles; the source counts those that it drops itself */
};

/*
 * Takes a sample and chooses the reading. The source and all that the plan points to must outlive
 * the pass. Close it even if this fails.
 */
bool pass_open(Pass *pass, RecordSource *source, const PassPlan *plan, Error *error);
void pass_close(Pass *pass);

/* Takes what is in a full batch, and leaves it empty. */
typedef bool (*BatchSink)(void *context, Batch *batch, Error *error);

/* Audits the log into batches. Stops early after `most_games`, unless that is 0. */
bool pass_run(Pass *pass, BatchSink sink, void *context, int64_t most_games, Error *error);

/*
 * If pass_run failed with ERROR_READ_AGAIN: drop what it gave, call this, and run it again. This
 * restarts the source and chooses the reading anew. That happens only a few times to one log.
 */
bool pass_reconsider(Pass *pass, Error *error);

/* What the reading is, in a few words and as flags. Ask after the last pass_run. */
const char *pass_shape_name(const Pass *pass);
void pass_write_flags(const Pass *pass, Buffer *out);

/* Remarks for the user, a line each. */
Span pass_notices(const Pass *pass);

/* The first rows, or NULL if none were read. This and the next two also serve a refused log. */
const Sample *pass_sample(const Pass *pass);

/* The reading that was taken or, for a refused log, the best that was found; or NULL. */
const Reading *pass_reading(const Pass *pass);

/* The readings that a refusal or a doubt offers in its place, from 0; NULL past the last. */
const Reading *pass_rival(const Pass *pass, int number);

/* Whether it found moves or boards. */
bool pass_has_play(const Pass *pass);

#endif
