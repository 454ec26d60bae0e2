/*
 * Writes the commands that a refusal or a doubt offers, each with what it gave when it was tried.
 */
#ifndef TTT_ADVICE_H
#define TTT_ADVICE_H

#include "pipeline/detect/score.h"

/* A whole command, quoted for the shell, that gives just this reading. */
void advice_write_command(const char *command, const Reading *reading, Buffer *out);

/* "40 games: 22 won by X, ..." */
void advice_write_tally(const Evidence *evidence, Buffer *out);

/* Each candidate's command and tally, under the flags that set it apart from the others. */
void advice_write_choices(const char *command, const Candidate *candidates, int count, Buffer *out);

#endif
