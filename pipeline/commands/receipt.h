/* What a command says of the logs of one operand: one reading and one tally for the lot. */
#ifndef TTT_RECEIPT_H
#define TTT_RECEIPT_H

#include <stdio.h>

#include "pipeline/flow/lot.h"
#include "pipeline/report/summary.h"

typedef struct {
    const Lot *lot;
    bool has_tally; /* else it says only how the logs were read */
    Summary summary;
    int64_t stored, unchanged, copies, no_logs, refused, replaced, games_replaced;
    int64_t doubts_shown, rows_shown;
    Dict readings, notes; /* to the number of logs that each is about */
    Buffer doubts, rows, no_log_names, outcome;
} Receipt;

Receipt receipt_start(const Lot *lot, bool has_tally);
void receipt_destroy(Receipt *receipt);

/* Adds a log that was stored in `db`, or was found to be there. */
bool receipt_add(Receipt *receipt, const Intake *intake, sqlite3 *db, Error *error);

/* Adds a file that proved to hold no games. */
void receipt_add_no_log(Receipt *receipt, const char *label);

/* Appends its lines, for receipt_print. A doubt comes first. */
bool receipt_write(const Receipt *receipt, Buffer *lines, Error *error);

/* Prints results to `out` and notices to standard error, and empties `lines`. */
void receipt_print(Buffer *lines, FILE *out);

#endif
