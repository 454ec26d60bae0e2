/* Counts one player as two, by the value that a column has in each of its games. */
#ifndef TTT_SETTINGS_H
#define TTT_SETTINGS_H

#include "pipeline/ask/scope.h"
#include "pipeline/ask/stats/rating_fit.h"

typedef struct {
    int player;
    Filter filter; /* with the one column, and no condition */
    Span values[2];
} Settings;

/* Reads COLUMN=ONE,OTHER, which it borrows. Destroy its filter even if this fails. */
bool settings_init(Settings *settings, sqlite3 *db, int player, const char *text, Error *error);

/*
 * Makes the scope's league with two more players, "NAME (COLUMN=VALUE)", who come last. They take
 * the games in which the player's own last move has those values; its other games stay its own.
 * Destroy the league even if this fails.
 */
bool settings_split(const Settings *settings, const Scope *scope, League *league, Error *error);

/* Refuses a value under which the player has no counted game. The fit is of the split league. */
bool settings_check_values(const Settings *settings, const League *league, const RatingFit *fit,
                           Error *error);

#endif
