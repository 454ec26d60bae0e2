#include "pipeline/store/accounts.h"

#include <inttypes.h>

typedef enum { PLAYER_X, PLAYER_O, MOVES, BOARD, CLAIM, RESULT, RULING, ASPECTS } Aspect;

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
    case RESULT:
        return span_of(SAYS[account->result]);
    case RULING:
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

Decision accounts_decide(GameAccounts accounts, Buffer *message) {
    Dispute of_logs = find_dispute(accounts, PLAYER_X, RESULT, false);
    Dispute of_rulings = find_dispute(accounts, RULING, RULING, false);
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
