/* Games that one pair plays again and again, move for move, as fixed bots do. */
#ifndef TTT_REPETITION_H
#define TTT_REPETITION_H

#include "pipeline/ask/scope.h"

/*
 * Takes repeats out of `picks`, which must be the list that the scope scans in this mode. Of each
 * game it keeps the first with a result, or else the first.
 */
bool repetition_drop(const Scope *scope, ScanMode mode, Buffer *picks, Error *error);

/*
 * Adds a line that names the pairings which are mostly one game, if there are any. The scope must
 * have its meetings, and few enough players to rate.
 */
bool repetition_write_warning(const Scope *scope, Buffer *out, Error *error);

#endif
