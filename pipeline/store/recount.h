/*
 * Brings results up to date at a commit. A write only notes the games that it may have changed, in
 * ttt_pending, and each is then decided afresh from its logged accounts and the rulings.
 */
#ifndef TTT_RECOUNT_H
#define TTT_RECOUNT_H

#include "pipeline/store/query.h"

bool recount_results(sqlite3 *db, Error *error);

/* After sources came or went: gives each a repeated_game finding if an earlier name has a game of
 * it. */
bool overlap_update(sqlite3 *db, Error *error);

#endif
