/*
 * The aliases that a user gives. Call those that change them inside a write. Its recount finds the
 * player at the end of each chain: see spellings.h.
 */
#ifndef TTT_ALIASES_H
#define TTT_ALIASES_H

#include "pipeline/base/namesakes.h"
#include "pipeline/store/query.h"

/* Adds the player that `name` counts as, which is the name itself unless it is an alias. */
bool aliases_resolve(sqlite3 *db, const char *name, Buffer *player, Error *error);

/* `db` may be NULL. Destroy them even if this fails. */
bool aliases_read_namesakes(sqlite3 *db, Namesakes *namesakes, Error *error);

/*
 * The end of a chain of numbered names. `next` has the number of a name further along, plus one; or
 * 0 for a player. Each name on the way then leads straight there, so long chains cost no more.
 */
int aliases_follow(int *next, int name);

/* A run of additions. */
typedef struct {
    sqlite3 *db;
    Dict names; /* of their `next` */
} Aliases;

/* Destroy its names even if this fails. */
bool aliases_start(Aliases *aliases, sqlite3 *db, Error *error);

/*
 * `target` may be an alias too, and undoing that one later leaves `alias` with `target`. An alias
 * that is there already must count as the same player, which is checked unless `only_if_new`. So a
 * list goes in whatever its order, by one pass with that and one without.
 */
bool aliases_add(Aliases *aliases, const char *alias, const char *target, bool only_if_new,
                 Error *error);

/* Takes back a user's alias. A name that is, or may be, another's spelling stays apart for good. */
bool aliases_undo(sqlite3 *db, const char *alias, Error *error);

#endif
