/*
 * A director's rulings on games and players. Call those that change them inside a write; its commit
 * turns them into results.
 */
#ifndef TTT_RULINGS_H
#define TTT_RULINGS_H

#include "ext/rules/position.h"
#include "pipeline/base/dict.h"
#include "pipeline/store/subjects.h"

/* Finds all the accounts of the game that a user typed, or an unreadable row; or fails. */
bool rulings_find_accounts(sqlite3 *db, TypedGame typed, Matches *accounts, Error *error);

typedef struct {
    const char *result; /* X, O, D, void, or the winner's name */
    const char *reason;
    const char *ruled_at; /* NULL for now */
} Ruling;

/* What a ruling came to. STATUS_NONE is void. */
typedef struct {
    const Match *account;
    Status result;
} Ruled;

/* It takes the place of an earlier ruling on the game, unless that says the same. */
bool rulings_add(sqlite3 *db, const Matches *accounts, const Ruling *ruling, Ruled *ruled,
                 Error *error);
bool rulings_undo(sqlite3 *db, TypedGame typed, Error *error);

/* Voids a player's games. The ruling's result is not read. */
bool rulings_withdraw(sqlite3 *db, const char *player, const Ruling *ruling, Error *error);
bool rulings_undo_withdrawal(sqlite3 *db, const char *player, Error *error);

/* Fails unless a game, an alias or a ruling has this name. To check many, read the names once. */
bool rulings_check_player(sqlite3 *db, const char *player, Error *error);
bool rulings_read_names(sqlite3 *db, Dict *names, Error *error);
bool rulings_check_name(const Dict *names, const char *player, Error *error);

/* Gives the stale rulings that wait for this source their games, where it has them. */
bool rulings_bind(sqlite3 *db, const char *source, Error *error);

/* Before a commit: notes which of a source's identical games each new ruling is on. */
bool rulings_number_alike(sqlite3 *db, Error *error);

#endif
