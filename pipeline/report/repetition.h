/* Finds pairings whose games are mostly one game played again and again, as between fixed bots. */
#ifndef TTT_REPETITION_H
#define TTT_REPETITION_H

#include "pipeline/report/scope.h"

/* Adds a line of warning for each such pairing, or for the first few. */
bool repetition_write_warnings(const Scope *scope, Buffer *out, Error *error);

#endif
