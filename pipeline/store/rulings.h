/* A director's decisions: rulings on games and players, and aliases. Call these inside a write. */
#ifndef TTT_RULINGS_H
#define TTT_RULINGS_H

#include "ext/rules/position.h"
#include "pipeline/store/query.h"

/* A game, or an unreadable row that made none. */
typedef struct {
    Buffer source;
    int64_t line;
    int64_t game_key, finding_key; /* one of them is 0 */
} Subject;

/* Finds what a user typed as GAME: a logged id, or SOURCE:LINE. Destroy its source afterwards. */
bool rulings_find_subject(sqlite3 *db, const char *database, const char *typed, Subject *subject,
                          Error *error);

/* STATUS_NONE voids. A new ruling takes the place of an old one on the same subject. */
bool rulings_add(sqlite3 *db, const Subject *subject, Status result, const char *reason,
                 Error *error);
bool rulings_undo(sqlite3 *db, const char *database, const char *typed, Error *error);

bool rulings_withdraw(sqlite3 *db, const char *player, const char *reason, Error *error);
bool rulings_undo_withdrawal(sqlite3 *db, const char *player, Error *error);

bool rulings_check_player(sqlite3 *db, const char *player, Error *error);

/* Aliases never chain: an alias of an alias is stored under the player that it ends at. */
bool rulings_add_alias(sqlite3 *db, const char *alias, const char *player, Error *error);
bool rulings_undo_alias(sqlite3 *db, const char *alias, Error *error);

/* Finds the games of rulings whose source was reloaded, and brings every result up to date. */
bool rulings_apply(sqlite3 *db, Error *error);

#endif
