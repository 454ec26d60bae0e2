#include "pipeline/store/recount.h"

#include <inttypes.h>

#include "ext/audit/code.h"
#include "pipeline/base/dict.h"
#include "pipeline/store/rulings.h"

/* What counts for one game, from all its accounts and their rulings. This part needs no SQL. */

/* TEXT_SHARED_ID is the same in all the accounts of a game, and empty if ids are not shared. */
enum {
    TEXT_SHARED_ID,
    TEXT_ID,
    TEXT_SOURCE,
    TEXT_BASIS,
    TEXT_MOVES,
    TEXT_BOARD,
    TEXT_X,
    TEXT_O,
    ACCOUNT_TEXTS
};

/* One source's telling of a game, as it was logged, but with its players after aliases. */
typedef struct {
    int64_t key, source, line, kind, logged_kind, counted_key;
    Status verdict, claimed, result;
    bool is_ruled;
    Status ruling;
    bool has_void_player;
    Slice texts[ACCOUNT_TEXTS];
} Account;

/* In the order of their sources' names, so that the order of loading changes nothing. */
typedef struct {
    const Account *at;
    int count;
    const Buffer *text;
} GameAccounts;

typedef struct {
    const Account *counted; /* the one that stands for the game */
    Status result;
    Span basis;
    bool is_ruled;
    const Account *disputed; /* if accounts differ, the one that the finding is on */
} Decision;

typedef enum { PLAYER_X, PLAYER_O, MOVES, BOARD, CLAIM, OUTCOME, ITS_RULING, ASPECTS } Aspect;

typedef struct {
    Aspect aspect;
    const Account *one, *other; /* NULL if there is no difference */
} Dispute;

static Span text_of(GameAccounts accounts, const Account *account, int which) {
    return buffer_slice(accounts.text, account->texts[which]);
}

/* What an account says about one aspect of the game; empty if it is silent. */
static Span aspect_of(GameAccounts accounts, const Account *account, Aspect aspect) {
    static const int TEXTS[] = {TEXT_X, TEXT_O, TEXT_MOVES, TEXT_BOARD};
    static const char *const SAYS[STATUS_COUNT] = {NULL, "X won", "O won", "a draw"};
    switch (aspect) {
    case CLAIM:
        return span_of(SAYS[account->claimed ? account->claimed : account->result]);
    case OUTCOME:
        return span_of(SAYS[account->result]);
    case ITS_RULING:
        return span_of(!account->is_ruled ? NULL
                       : account->ruling  ? SAYS[account->ruling]
                                          : "void");
    default:
        return text_of(accounts, account, TEXTS[aspect]);
    }
}

static Dispute find_dispute(GameAccounts accounts, Aspect from, Aspect to, bool among_ruled) {
    for (Aspect aspect = from; aspect <= to; aspect++) {
        const Account *first = NULL;
        for (const Account *next = accounts.at; next < accounts.at + accounts.count; next++) {
            Span says = aspect_of(accounts, next, aspect);
            if (!says.len || (among_ruled && !next->ruling))
                continue;
            if (!first)
                first = next;
            else if (!span_equal(says, aspect_of(accounts, first, aspect)))
                return (Dispute){aspect, first, next};
        }
    }
    return (Dispute){ASPECTS, NULL, NULL};
}

static void add_side_of_dispute(GameAccounts accounts, const Account *account, Aspect aspect,
                                Buffer *out) {
    buffer_printf(out, "%.*s:%" PRId64 " has ", SPAN_ARGS(text_of(accounts, account, TEXT_SOURCE)),
                  account->line);
    Span says = aspect_of(accounts, account, aspect);
    if (aspect > PLAYER_O)
        buffer_add_span(out, says);
    else
        buffer_printf(out, "%s as %c", span_excerpt(says).text, aspect == PLAYER_X ? 'X' : 'O');
}

static void explain(GameAccounts accounts, Dispute dispute, Buffer *out) {
    static const char *const NAMES[ASPECTS] = {"the players",  "the players", "the moves",
                                               "the board",    "the result",  "the result",
                                               "their rulings"};
    buffer_printf(out, "game %s: its accounts differ in %s: ",
                  span_excerpt(text_of(accounts, dispute.one, TEXT_ID)).text,
                  NAMES[dispute.aspect]);
    add_side_of_dispute(accounts, dispute.one, dispute.aspect, out);
    buffer_add_text(out, ", and ");
    add_side_of_dispute(accounts, dispute.other, dispute.aspect, out);
    buffer_add_text(out, "; it counts for nobody until one ruling settles it");
}

/*
 * The account with the highest rank stands for the game: one that names its players, then one with
 * a ruling, with moves, with a board, with a result. Where the players are in dispute, the ruled
 * account comes before all, since the ruling's X and O mean its players.
 */
static int rank_to_count(const Account *account, Dispute dispute) {
    bool was_chosen = dispute.one && account->is_ruled;
    int names = (account->texts[TEXT_X].len > 0) + (account->texts[TEXT_O].len > 0);
    return 64 * (was_chosen && dispute.aspect <= PLAYER_O) + 16 * names + 8 * was_chosen +
           4 * (account->texts[TEXT_MOVES].len > 0) + 2 * (account->texts[TEXT_BOARD].len > 0) +
           (account->result != STATUS_NONE);
}

/* The result comes from the account with the best proof. Even illegal play beats a bare claim. */
static int strength_of_proof(const Account *account) {
    bool play_decides = account->verdict && account->verdict != STATUS_UNFINISHED;
    return 4 * play_decides + 2 * (account->result != STATUS_NONE) +
           (account->verdict != STATUS_NONE);
}

/* If accounts differ, it adds the message of the finding to `message`. */
static Decision accounts_decide(GameAccounts accounts, Buffer *message) {
    Dispute of_logs = find_dispute(accounts, PLAYER_X, OUTCOME, false);
    Dispute of_rulings = find_dispute(accounts, ITS_RULING, ITS_RULING, false);
    if (!of_rulings.one)
        of_rulings = find_dispute(accounts, PLAYER_X, PLAYER_O, true);
    const Account *counted = accounts.at, *best_proof = accounts.at, *ruled = NULL;
    int with_void_player = 0;
    for (const Account *next = accounts.at; next < accounts.at + accounts.count; next++) {
        counted = rank_to_count(next, of_logs) > rank_to_count(counted, of_logs) ? next : counted;
        best_proof = strength_of_proof(next) > strength_of_proof(best_proof) ? next : best_proof;
        ruled = next->is_ruled ? next : ruled;
        with_void_player += next->has_void_player;
    }
    Dispute dispute = of_rulings.one ? of_rulings : of_logs;
    Decision decision = {.counted = counted, .disputed = dispute.other};
    if (dispute.one)
        explain(accounts, dispute, message);
    bool is_void =
        of_logs.aspect <= PLAYER_O ? with_void_player == accounts.count : with_void_player > 0;
    decision.is_ruled = ruled ? !of_rulings.one : is_void;
    if (decision.is_ruled) {
        decision.result = ruled ? ruled->ruling : STATUS_NONE;
        decision.basis = span_of("ruling");
    } else if (dispute.one) {
        decision.basis = span_of("conflict");
    } else {
        decision.result = best_proof->result;
        decision.basis = text_of(accounts, best_proof, TEXT_BASIS);
    }
    return decision;
}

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
    return !disputed || sql_run(recount->db, SQL_INSERT_FINDING,
                                VALUES(value_int(disputed->source), value_int(disputed->line),
                                       value_int(disputed->key), value_null(), value_null(),
                                       value_string(code_name(CODE_CONFLICTING_ACCOUNTS)),
                                       value_string(code_severity(CODE_CONFLICTING_ACCOUNTS)),
                                       value_span(buffer_span(&recount->message))),
                                error);
}

/* An id that only one source has is not shared, even if that source has it twice. */
static bool recount_gathered(Recount *recount, Error *error) {
    const Account *accounts = BUFFER_ITEMS(recount->accounts, Account);
    int count = BUFFER_COUNT(recount->accounts, Account);
    int of_a_game = count && accounts[0].source != accounts[count - 1].source ? count : 1;
    bool ok = true;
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
