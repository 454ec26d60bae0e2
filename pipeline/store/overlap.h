/* Finds games that two sources both hold, for the repeated_game finding. */
#ifndef TTT_OVERLAP_H
#define TTT_OVERLAP_H

#include "pipeline/store/query.h"

/* After sources came or went: gives each source one finding if an earlier name has a game of it. */
bool overlap_update(sqlite3 *db, Error *error);

#endif
