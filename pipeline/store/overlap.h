/* Finds games that two sources both hold, for the repeated_game finding. */
#ifndef TTT_OVERLAP_H
#define TTT_OVERLAP_H

#include "pipeline/store/query.h"

/* Compares the sources that are new with all the others. */
bool overlap_update(sqlite3 *db, Error *error);

#endif
