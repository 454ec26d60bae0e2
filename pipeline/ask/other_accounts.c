#include "pipeline/ask/other_accounts.h"

#include "pipeline/ask/game_cursor.h"

/* How many other accounts may supply a missing column. It keeps the work linear. */
enum { MOST_CONSULTED = 16 };

typedef struct {
    int64_t counted_key, key;
    Slice source, extra;
} OtherAccount;

bool other_accounts_read(OtherAccounts *accounts, sqlite3 *db, Error *error) {
    Query query = query_start(db, SQL_OTHER_ACCOUNTS, NO_VALUES);
    while (query_next(&query)) {
        OtherAccount account = {query_int(&query, 0), query_int(&query, 1), {0}, {0}};
        account.source = buffer_keep(&accounts->text, query_span(&query, 2));
        account.extra = buffer_keep(&accounts->text, query_span(&query, 3));
        buffer_add(&accounts->list, &account, sizeof account);
    }
    return query_end(&query, error) && buffer_check(&accounts->list, error) &&
           buffer_check(&accounts->text, error);
}

bool other_accounts_finish(OtherAccounts *accounts, Error *error) {
    bool ok = buffer_check(&accounts->all_extras, error);
    buffer_destroy(&accounts->list);
    buffer_destroy(&accounts->text);
    buffer_destroy(&accounts->all_extras);
    return ok;
}

void other_accounts_each(OtherAccounts *accounts, const ScopeGame *game, AccountVisit visit,
                         void *context) {
    int count = 0;
    const OtherAccount *others =
        game_cursor_take(&(GameCursor){&accounts->list, sizeof *others, 0}, game->key, &count);
    Buffer *all = &accounts->all_extras;
    if (!others) {
        visit(context, game, game->extra);
        return;
    }
    for (int i = -1; i < count; i++) {
        ScopeGame account = *game;
        if (i >= 0) {
            account.key = others[i].key;
            account.source = buffer_slice(&accounts->text, others[i].source);
            account.extra = buffer_slice(&accounts->text, others[i].extra);
        }
        all->len = 0;
        buffer_add_span(all, account.extra);
        buffer_add_span(all, game->extra);
        for (int j = 0; j < count && j < MOST_CONSULTED; j++)
            buffer_add_span(all, buffer_slice(&accounts->text, others[j].extra));
        visit(context, &account, buffer_span(all));
    }
}
