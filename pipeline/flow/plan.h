/* How one log's records are to be read. It is chosen from samples, and knows no format. */
#ifndef TTT_PLAN_H
#define TTT_PLAN_H

#include "pipeline/detect/detect.h"

typedef struct Plan Plan;

/* It must not move once it is made. A zeroed one may be destroyed. */
struct Plan {
    /* The caller gives these three, which must outlive the plan: */
    RecordSource *source;
    const Request *request;
    /*
     * NULL, or a plan for records drawn from this log and others with its columns. Its reading is
     * then taken, with no search, unless this log's own rows call for another.
     */
    const Plan *shared;

    Detection *detection; /* with the log's own sample; it is not searched if `is_shared` */
    Reading reading;
    bool is_shared;
    bool o_seldom_starts;      /* as in an Entry */
    bool has_many_errors;      /* in its sample */
    bool resumes_after_sample; /* the source has given out the sample and no more */
    int most_open;             /* as in a MapPlan */
    int number;                /* of the plans before it */
    Remark refusal;            /* the flags to choose from, if no plan could be made */
};

/* Takes a sample and chooses the reading. Destroy the plan even if this fails. */
bool plan_make(Plan *plan, Error *error);
void plan_destroy(Plan *plan);

/* What a pass found that its plan had not foreseen. */
typedef enum {
    SETBACK_NONE,
    SETBACK_OTHER_READING, /* later rows call for one */
    SETBACK_LATE_MOVES,    /* more games are played at once than it kept open */
    SETBACK_ROWS_APART,    /* a game's rows can only be brought together by sorting */
    SETBACK_STARTERS,      /* the first rows misled on how often O starts */
} Setback;

/* Makes the next plan. It takes over `wider`: NULL, or a search that has seen later rows too. */
bool plan_again(Plan *plan, Setback setback, Detection *wider, Error *error);

/* A start by O is a slip, and no rule, in fewer than one game in twenty. */
static inline bool plan_is_seldom(int64_t o_started, int64_t games) {
    return o_started * 20 < games;
}

/* The search that chose the reading. */
static inline const Detection *plan_search(const Plan *plan) {
    return (plan->is_shared ? plan->shared : plan)->detection;
}

/* The first rows, or NULL if none were read. This and the next two also serve a refused log. */
static inline const Sample *plan_sample(const Plan *plan) {
    return plan->detection ? &plan->detection->sample : NULL;
}

/* The reading that was taken or, for a refused log, the best that was found; or NULL. */
static inline const Reading *plan_reading(const Plan *plan) {
    return plan->reading.request ? &plan->reading : NULL;
}

/* The readings that fit equally well, from 0; NULL past the last. */
const Reading *plan_rival(const Plan *plan, int number);

#endif
