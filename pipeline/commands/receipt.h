/* The two printings of a load's outcome. */
#ifndef TTT_RECEIPT_H
#define TTT_RECEIPT_H

#include <stdio.h>

#include "pipeline/commands/outcome.h"

/* Where the text goes. Notices and refusals always go to standard error. */
typedef struct {
    FILE *results;          /* or NULL */
    Buffer *lines;          /* NULL, or gets all but the refusals, with a NUL after each line */
    const char *next;       /* NULL, or a line to put before the last tally */
    const char *last_words; /* NULL, or one to put after it */
} ReceiptPlace;

/* Prints what the pending operands came to: one reading and one tally for each, then refusals. */
void receipt_print(const Outcome *outcome, ReceiptPlace place);

/* In receipt_json.c: prints all of the outcome, with the lines of its text. */
void receipt_print_json(const Outcome *outcome, const Buffer *lines, bool is_dry_run);

#endif
