/*
 * Takes in the logs that one operand of a command names, and adds what came of them to an outcome.
 */
#ifndef TTT_OPERAND_H
#define TTT_OPERAND_H

#include "pipeline/commands/advice.h"

/* What the operands of one command share. */
typedef struct {
    Destination *destination;
    Destination *trial; /* NULL, or where the first games go instead */
    Neighbours loose;   /* the files that the command names one by one */
    Namesakes namesakes;
    Adviser adviser;
    Outcome outcome;
} Intake;

void intake_start(Intake *intake, Destination *destination, char *const *operands, int count);
void intake_destroy(Intake *intake);

/*
 * Leaves the write open for the caller to commit, unless a failure has undone all of it. A folder's
 * logs are each stored or refused; an archive's go in together or not at all.
 */
const OperandOutcome *operand_take(Intake *intake, const char *name);

#endif
