/* With --shared-ids several logs tell of one game. One account counts, but each has its columns. */
#ifndef TTT_ACCOUNTS_H
#define TTT_ACCOUNTS_H

#include "pipeline/report/scope.h"

typedef struct {
    Buffer list, text, all_extras;
} Accounts;

/* Reads the accounts that do not count. Finish them even if this fails. */
bool accounts_read(Accounts *accounts, sqlite3 *db, Error *error);

/* Frees them, and fails if memory ran out in accounts_each. */
bool accounts_finish(Accounts *accounts, Error *error);

/*
 * `account` is the game, but for its key, source and extra. `all_extras` is that extra followed by
 * the other accounts', so that a column which its log lacks is still found.
 */
typedef void (*AccountVisit)(void *context, const ScopeGame *account, Span all_extras);

/* Visits each account of a game from SCAN_EXTRAS, the game itself first. */
void accounts_each(Accounts *accounts, const ScopeGame *game, AccountVisit visit, void *context);

#endif
