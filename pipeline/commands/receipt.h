/* What a command says of the files that it took in. It is held back until they are committed. */
#ifndef TTT_RECEIPT_H
#define TTT_RECEIPT_H

#include <stdio.h>

#include "pipeline/flow/intake.h"
#include "pipeline/report/summary.h"

/* Lines of results, among lines of notices, which start with RECEIPT_NOTICE. */
#define RECEIPT_NOTICE "\x01"

/* How the log was read, and anything to know about that. */
void receipt_add_reading(Buffer *receipt, const Intake *intake);

/* That it was there already, or else its tally, which is also put in `summary`. */
bool receipt_add_outcome(Buffer *receipt, const Intake *intake, sqlite3 *db, Summary *summary,
                         Error *error);

/* Prints results to `out` and notices to standard error, and empties the receipt. */
void receipt_print(Buffer *receipt, FILE *out);

#endif
