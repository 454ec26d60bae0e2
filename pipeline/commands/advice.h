/*
 * Tries the suggestions of a refusal or a doubt, and makes offers of those that help. Flags apply
 * to every log of a command, so each is tried on them all.
 */
#ifndef TTT_ADVICE_H
#define TTT_ADVICE_H

#include "pipeline/commands/outcome.h"

/* Fill in the operands, and zero the rest. */
typedef struct {
    char *const *operands;
    int count;
    Buffer tried; /* the suggestions that have been tried on them all */
} Adviser;

/* For the outcome's last operand, whose `files` are still open, and whose logs are in `db`. */
bool advise(Adviser *adviser, Outcome *outcome, const FileSet *files, sqlite3 *db, Error *error);

void adviser_destroy(Adviser *adviser);

#endif
