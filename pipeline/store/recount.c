#include "pipeline/store/recount.h"

#include "ext/audit/code.h"
#include "pipeline/base/dict.h"
#include "pipeline/store/accounts.h"
#include "pipeline/store/rulings.h"

/* The columns of pending_games. */
enum {
    KEY,
    SOURCE,
    LINE,
    KIND,
    LOGGED_KIND,
    COUNTED_KEY,
    VERDICT,
    CLAIMED,
    RESULT,
    IS_RULED,
    RULING,
    HAS_VOID_PLAYER,
    FIRST_TEXT
};

typedef struct {
    sqlite3 *db;
    Buffer accounts, text; /* those with the current id */
    Buffer message;
    Dict kinds; /* a logged kind, a result and a basis, to the kind that has them */
    Query set_kind, set_counted;
} Recount;

static bool recounted_kind(Recount *recount, const Account *account, Status result, Span basis,
                           int64_t *kind, Error *error) {
    *kind = account->logged_kind;
    if (result == account->result &&
        span_equal(basis, buffer_slice(&recount->text, account->texts[TEXT_BASIS])))
        return true;
    char key[24] = {(char)result};
    memcpy(key + 1, kind, sizeof *kind);
    for (size_t i = 0; i < basis.len && 1 + sizeof *kind + i < sizeof key; i++)
        key[1 + sizeof *kind + i] = basis.at[i];
    int64_t *known = dict_put(&recount->kinds, KEY_OF(key));
    if (!known)
        return fail_memory(error);
    Values values = VALUES(value_int(*kind), value_string(status_name(result)), value_span(basis),
                           value_int(span_is_any(basis, "other_account|conflict")));
    bool ok = *known || (sql_run(recount->db, SQL_ADD_RECOUNTED_KIND, values, error) &&
                         sql_ints(recount->db, SQL_RECOUNTED_KIND, values, known, 1, error));
    *kind = *known;
    return ok;
}

static bool store_account(Recount *recount, const Account *account, const Decision *decision,
                          int64_t counted_key, Error *error) {
    bool counts = account == decision->counted;
    int64_t kind = 0;
    Value key = value_int(account->key);
    return recounted_kind(recount, account, counts ? decision->result : STATUS_NONE,
                          counts ? decision->basis : span_of("other_account"), &kind, error) &&
           (kind == account->kind ||
            query_run(&recount->set_kind, VALUES(key, value_int(kind)), error)) &&
           (counted_key == account->counted_key ||
            query_run(&recount->set_counted, VALUES(key, value_key(counted_key)), error)) &&
           (!decision->is_ruled ||
            sql_run(recount->db, SQL_INSERT_RULED,
                    VALUES(key, value_string(status_name(decision->result))), error));
}

static bool recount_game(Recount *recount, const Account *at, int count, Error *error) {
    recount->message.len = 0;
    Decision decision =
        accounts_decide((GameAccounts){at, count, &recount->text}, &recount->message);
    for (int i = 0; i < count; i++)
        if (!store_account(recount, &at[i], &decision, count > 1 ? decision.counted->key : 0,
                           error))
            return false;
    const Account *disputed = decision.disputed;
    return !disputed || (buffer_check(&recount->message, error) &&
                         sql_run(recount->db, SQL_INSERT_FINDING,
                                 VALUES(value_int(disputed->source), value_int(disputed->line),
                                        value_int(disputed->key), value_null(), value_null(),
                                        value_string(code_name(CODE_CONFLICTING_ACCOUNTS)),
                                        value_string(code_severity(CODE_CONFLICTING_ACCOUNTS)),
                                        value_span(buffer_span(&recount->message))),
                                 error));
}

/* An id that only one source has is not shared, even if that source has it twice. */
static bool recount_gathered(Recount *recount, Error *error) {
    const Account *accounts = BUFFER_ITEMS(recount->accounts, Account);
    int count = BUFFER_COUNT(recount->accounts, Account);
    int of_a_game = count && accounts[0].source != accounts[count - 1].source ? count : 1;
    bool ok = buffer_check(&recount->accounts, error) && buffer_check(&recount->text, error);
    for (int i = 0; ok && i < count; i += of_a_game)
        ok = recount_game(recount, accounts + i, of_a_game, error);
    recount->accounts.len = recount->text.len = 0;
    return ok;
}

static void gather(Recount *recount, Query *row) {
    Account account = {.key = query_int(row, KEY),
                       .source = query_int(row, SOURCE),
                       .line = query_int(row, LINE),
                       .kind = query_int(row, KIND),
                       .logged_kind = query_int(row, LOGGED_KIND),
                       .counted_key = query_int(row, COUNTED_KEY),
                       .verdict = status_of_name(query_string(row, VERDICT)),
                       .claimed = status_of_name(query_string(row, CLAIMED)),
                       .result = status_of_name(query_string(row, RESULT)),
                       .is_ruled = query_int(row, IS_RULED),
                       .ruling = status_of_name(query_string(row, RULING)),
                       .has_void_player = query_int(row, HAS_VOID_PLAYER)};
    for (int i = 0; i < ACCOUNT_TEXTS; i++)
        account.texts[i] = buffer_keep(&recount->text, query_span(row, FIRST_TEXT + i));
    buffer_add(&recount->accounts, &account, sizeof account);
}

static bool recount_pending(Recount *recount, Error *error) {
    Query rows = query_start(recount->db, SQL_PENDING_GAMES, NO_VALUES);
    bool ok = true;
    while (ok && query_next(&rows)) {
        const Account *first =
            recount->accounts.len ? BUFFER_ITEMS(recount->accounts, Account) : NULL;
        Span id = query_span(&rows, FIRST_TEXT + TEXT_SHARED_ID);
        if (first &&
            !(id.len && span_equal(id, buffer_slice(&recount->text, first->texts[TEXT_SHARED_ID]))))
            ok = recount_gathered(recount, error);
        gather(recount, &rows);
    }
    ok = ok && query_check(&rows, error);
    query_free(&rows);
    return ok && recount_gathered(recount, error);
}

bool recount_results(sqlite3 *db, Error *error) {
    int64_t any = 0;
    if (!rulings_number_alike(db, error) ||
        !sql_ints(db, SQL_ANYTHING_TO_RECOUNT, NO_VALUES, &any, 1, error))
        return false;
    if (!any)
        return true;
    Recount recount = {.db = db,
                       .kinds = DICT_OF(int64_t),
                       .set_kind = query_start(db, SQL_SET_KIND, NO_VALUES),
                       .set_counted = query_start(db, SQL_SET_COUNTED_ACCOUNT, NO_VALUES)};
    bool ok = sql_run(db, SQL_GATHER_PENDING, NO_VALUES, error) &&
              recount_pending(&recount, error) &&
              sql_run(db, SQL_SETTLE_FINDINGS, NO_VALUES, error);
    query_free(&recount.set_kind);
    query_free(&recount.set_counted);
    dict_destroy(&recount.kinds);
    buffer_destroy(&recount.accounts);
    buffer_destroy(&recount.text);
    buffer_destroy(&recount.message);
    return ok;
}
