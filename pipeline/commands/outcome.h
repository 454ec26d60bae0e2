/* What a load came to, as a value. receipt.h prints it as text, or as JSON. */
#ifndef TTT_OUTCOME_H
#define TTT_OUTCOME_H

#include "pipeline/ask/checked.h"
#include "pipeline/commands/preview.h"
#include "pipeline/flow/rehearsal.h"

typedef enum {
    FATE_STORED,
    FATE_UNCHANGED,
    FATE_COPY, /* or a part of a stored log */
    FATE_NO_GAMES,
    FATE_REFUSED,
    FATE_UNDONE, /* by another failure */
} Fate;

/* A suggestion that has been tried, and helps. */
typedef struct {
    Flags flags;
    Yield gives;
    bool harms_others; /* so the log has to be loaded alone */
    bool overrules;    /* it takes the place of a flag that was given */
} Offer;

void offers_destroy(Buffer *offers);

/* What follows "Try ", as in "adding: --base 1". */
void offer_write(const Offer *offer, Buffer *out);

typedef struct {
    Summary summary;
    Checked checked;
} Counts;

/* Its slices, and those below, are of the outcome's text. */
typedef struct {
    Fate fate;
    int number;        /* in its folder or archive; -1 for a failure that is no one log's */
    Slice label, name; /* in messages, and as a source */
    int64_t source;    /* its id, if it was stored */
    Relation relation;
    bool has_a_new_name, is_unchecked;
    bool is_told; /* a folder may have more refusals than are worth printing */
    const char *shape;
    Slice flags;
    Buffer notes;     /* of Remark */
    Remark trouble;   /* its refusal or its doubt, if any */
    Buffer offers;    /* of Offer */
    Preview *preview; /* or NULL */
    Counts *counts;   /* for JSON, once they are filled in */
} LogOutcome;

/* A finding that is shown without waiting for ttt check. */
typedef struct {
    Slice label, message;
    int64_t line;
} ShownFinding;

typedef struct {
    Slice label;
    FileSetKind kind;
    int first_log, end_log;
    bool is_kept;        /* else only its refusals are told */
    SourceRange sources; /* that were stored */
    int64_t games;       /* those that the command had stored before count once */
    int64_t replaced, games_replaced, skipped_files, unreadable_rows;
    Slice notes; /* on the files that were not read, a line each */
    Buffer rows; /* of ShownFinding: the first that are unreadable */
    Counts counts;
} OperandOutcome;

/* A zeroed one is empty. */
typedef struct {
    bool wants_counts, wants_json;
    Buffer text, logs, operands;
    int previews[3];     /* so far: of logs that were read, refused, and in some trouble */
    int first_pending;   /* the operands before this one are committed, and printed */
    Buffer names, hints; /* lines on the pending logs together */
    Buffer slips;        /* of ShownFinding: their similar_names */
    Summary total;       /* of all that has been filled in */
} Outcome;

static inline LogOutcome *outcome_log(const Outcome *outcome, int number) {
    return &BUFFER_ITEMS(outcome->logs, LogOutcome)[number];
}
static inline OperandOutcome *outcome_operand(const Outcome *outcome, int number) {
    return &BUFFER_ITEMS(outcome->operands, OperandOutcome)[number];
}
static inline int outcome_operand_count(const Outcome *outcome) {
    return BUFFER_COUNT(outcome->operands, OperandOutcome);
}
static inline Span outcome_text(const Outcome *outcome, Slice slice) {
    return buffer_slice(&outcome->text, slice);
}

/* How many of an operand's logs had this fate. */
int64_t outcome_count(const Outcome *outcome, const OperandOutcome *operand, Fate fate);

static inline bool outcome_has_refusal(const Outcome *outcome, const OperandOutcome *operand) {
    return !operand->is_kept || outcome_count(outcome, operand, FATE_REFUSED);
}

/* Starts an operand, to which the next three add. It moves when another is started. */
OperandOutcome *outcome_start_operand(Outcome *outcome);

/* Adds a log that was stored in `into`, or was found to be there. */
bool outcome_add_log(Outcome *outcome, const Import *import, const Destination *into, Error *error);

/* Adds one that was not taken. `import` is NULL unless it was opened. */
LogOutcome *outcome_add_refusal(Outcome *outcome, const char *label, const Import *import,
                                const Error *error);

/* "log.csv:3: the cause". */
void outcome_write_refusal(const Outcome *outcome, const LogOutcome *log, Buffer *out);

/* Says that the logs from this operand on were not stored after all. */
void outcome_undo(Outcome *outcome, int from);

/*
 * Logs are compared with each other only at the recount. This does that, and then fills in the
 * counts of the pending operands.
 */
bool outcome_fill_in(Outcome *outcome, sqlite3 *db, Error *error);

/* Once they are printed. */
void outcome_end_pending(Outcome *outcome);
void outcome_destroy(Outcome *outcome);

#endif
