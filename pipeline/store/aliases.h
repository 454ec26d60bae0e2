/* Names that count as another player's. Call those that change them inside a write. */
#ifndef TTT_ALIASES_H
#define TTT_ALIASES_H

#include "pipeline/base/dict.h"
#include "pipeline/store/query.h"

/* Adds the player that `name` counts as, which is the name itself unless it is an alias. */
bool aliases_resolve(sqlite3 *db, const char *name, Buffer *player, Error *error);

/* A run of additions. Chains are followed in memory, so that long ones take no longer for each
 * link. */
typedef struct {
    sqlite3 *db;
    Dict names; /* to the number of a name further along its chain, plus one; 0 for a player */
} Aliases;

/* Finish it even if this fails. */
bool aliases_start(Aliases *aliases, sqlite3 *db, Error *error);

/*
 * `target` may be an alias too, and undoing that one later leaves `alias` with `target`. An alias
 * that is there already must count as the same player, which is checked unless `only_if_new`. So a
 * list goes in whatever its order, by one pass with that and one without.
 */
bool aliases_add(Aliases *aliases, const char *alias, const char *target, bool only_if_new,
                 Error *error);

/* If `ok`, it stores the player at the end of each chain. It frees the run, and returns `ok`. */
bool aliases_finish(Aliases *aliases, bool ok, Error *error);

bool aliases_undo(sqlite3 *db, const char *alias, Error *error);

#endif
