/* Names that count as another player's. Call those that change them inside a write. */
#ifndef TTT_ALIASES_H
#define TTT_ALIASES_H

#include "pipeline/store/query.h"

/* Adds to `player` the name that `name` counts under: itself, unless it is an alias. */
bool aliases_resolve(sqlite3 *db, const char *name, Buffer *player, Error *error);

/*
 * `target` may be an alias too, and undoing that one later leaves `alias` with `target`. An alias
 * that is there already must count as the same player, which is checked unless `only_if_new`. So a
 * list goes in whatever its order, by one pass with that and one without.
 */
bool aliases_add(sqlite3 *db, const char *alias, const char *target, bool only_if_new,
                 Error *error);
bool aliases_undo(sqlite3 *db, const char *alias, Error *error);

#endif
