/* Games that one pair plays again and again, move for move, as fixed bots do. */
#ifndef TTT_REPETITION_H
#define TTT_REPETITION_H

#include "pipeline/report/scope.h"

/*
 * Takes repeats out of `picks`, which must be the list that the scope scans in this mode. Of each
 * game it keeps the first with a result, or else the first.
 */
bool repetition_drop(const Scope *scope, ScanMode mode, Buffer *picks, Error *error);

/* Adds a line of warning for each pairing that is mostly one game, or for the first few. It is for
 * a league that is small enough to rate. */
bool repetition_write_warnings(const Scope *scope, Buffer *out, Error *error);

#endif
