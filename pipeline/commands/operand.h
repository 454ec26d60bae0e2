/* Takes in the logs that one operand of a command names, and reports those that it refuses. */
#ifndef TTT_OPERAND_H
#define TTT_OPERAND_H

#include "pipeline/commands/load_json.h"

typedef struct {
    Destination *destination;
    Destination *trial; /* NULL, or where the first games go instead */
    Neighbours *loose;  /* the files that the command names one by one */
    bool wants_tally;
    Receipts *receipts; /* its lines are added here, to be printed once they are true */
    LoadJson *json;     /* or NULL */

    int64_t logs, games; /* stored; games that the command had stored before count once */
    bool has_unreadable_rows, has_refusal;
} Operand;

/*
 * Leaves the write open for the caller to commit, unless a failure has undone all of it. A folder's
 * logs are each stored or refused; an archive's go in together or not at all.
 */
void operand_take(Operand *operand, const char *name);

#endif
