/*
 * Brings results up to date at a commit. A write only notes the games that it may have changed, in
 * ttt_pending, and each is then decided afresh from its logged accounts and the rulings.
 */
#ifndef TTT_SETTLE_H
#define TTT_SETTLE_H

#include "pipeline/store/query.h"

bool settle_results(sqlite3 *db, Error *error);

#endif
