/* With --shared-ids several logs tell of one game. One account counts, but each has its columns. */
#ifndef TTT_OTHER_ACCOUNTS_H
#define TTT_OTHER_ACCOUNTS_H

#include "pipeline/ask/scope.h"

typedef struct {
    Buffer list, text, all_extras;
} OtherAccounts;

/* Reads the accounts that do not count. Finish them even if this fails. */
bool other_accounts_read(OtherAccounts *accounts, sqlite3 *db, Error *error);

/* Frees them, and fails if memory ran out in other_accounts_each. */
bool other_accounts_finish(OtherAccounts *accounts, Error *error);

/*
 * `account` is the game, but for its key, source and extra. `all_extras` is that extra followed by
 * the other accounts', so that a column which its log lacks is still found.
 */
typedef void (*AccountVisit)(void *context, const ScopeGame *account, Span all_extras);

/* Visits each account of a game from SCAN_EXTRAS, the game itself first. */
void other_accounts_each(OtherAccounts *accounts, const ScopeGame *game, AccountVisit visit,
                         void *context);

#endif
