#include "pipeline/store/rulings.h"

#include <inttypes.h>

#include "pipeline/base/text.h"
#include "pipeline/store/aliases.h"

bool rulings_find_accounts(sqlite3 *db, TypedGame typed, Matches *accounts, Error *error) {
    return subjects_find_typed(db, SQL_FIND_SUBJECTS, typed, accounts, error) &&
           (matches_count(accounts) ||
            fail(error,
                 "%s has no game '%s'%s%s; give the log's id for the game, or SOURCE:LINE as "
                 "ttt check prints it",
                 typed.database, typed.text, typed.event ? " in the event " : "",
                 typed.event ? typed.event : ""));
}

static Span player_of(const Matches *accounts, const Match *account, int side) {
    return buffer_slice(&accounts->text, account->players[side]);
}

/* The side that `winner` played in an account, unless that is neither or both. */
static Status side_of(const Matches *accounts, const Match *account, Span winner) {
    bool x = span_equal(winner, player_of(accounts, account, 0)),
         o = span_equal(winner, player_of(accounts, account, 1));
    return x == o ? STATUS_NONE : x ? STATUS_X : STATUS_O;
}

/*
 * Whether two readings of a ruling give the same points to the same players, as far as they name
 * them.
 */
static bool come_to_the_same(const Matches *accounts, Ruled a, Ruled b) {
    for (int swapped = 0; swapped < 2; swapped++) {
        bool same = a.result == STATUS_DRAW || swapped == (a.result != b.result);
        for (int side = 0; side < 2; side++) {
            Span one = player_of(accounts, a.account, side),
                 other = player_of(accounts, b.account, side ^ swapped);
            same &= !one.len || !other.len || span_equal(one, other);
        }
        if (same)
            return true;
    }
    return false;
}

static bool refuse_disputed_players(const Matches *accounts, Error *error) {
    Buffer list = {0};
    matches_list(accounts, &list);
    error_set(error, 0,
              "the accounts of this game differ in the players; rule on the one that is right, by "
              "its place:%s",
              buffer_text(&list));
    buffer_destroy(&list);
    return false;
}

static bool refuse_result(const Matches *accounts, const char *result, Error *error) {
    Span x = player_of(accounts, matches_at(accounts, 0), 0),
         o = player_of(accounts, matches_at(accounts, 0), 1);
    if (!x.len || !o.len || span_equal(x, o))
        return fail(error, "a ruling on this game is X, O, D or void, not '%s'", result);
    return fail(error, "a ruling on a game is X, O, D or void, or its winner (%s or %s), not '%s'",
                span_excerpt(x).text, span_excerpt(o).text, result);
}

/* Chooses the account to rule on: the one that counts, or else one that has the named winner. */
static bool choose(const Matches *accounts, const char *result, Span winner, Ruled *ruled,
                   Error *error) {
    *ruled = (Ruled){0};
    for (int i = 0; i < matches_count(accounts); i++) {
        const Match *account = matches_at(accounts, i);
        Ruled next = {account,
                      winner.len ? side_of(accounts, account, winner) : status_of_name(result)};
        if ((!winner.len || next.result) &&
            (!ruled->account || account->game_key == account->counted_key))
            *ruled = next;
    }
    if (!ruled->account)
        return refuse_result(accounts, result, error);
    for (int i = 0; ruled->result && i < matches_count(accounts); i++) {
        const Match *account = matches_at(accounts, i);
        Ruled next = {account, winner.len ? side_of(accounts, account, winner) : ruled->result};
        if (next.result && !come_to_the_same(accounts, *ruled, next))
            return refuse_disputed_players(accounts, error);
    }
    return true;
}

bool rulings_add(sqlite3 *db, const Matches *accounts, const Ruling *ruling, Ruled *ruled,
                 Error *error) {
    const Match *first = matches_at(accounts, 0);
    if (!first->game_key && !span_is(span_of(ruling->result), "void"))
        return fail(error,
                    "%.*s:%" PRId64
                    " is an unreadable row, not a game; rule it void, or correct the "
                    "log and load it with --replace",
                    SPAN_ARGS(buffer_slice(&accounts->text, first->source)), first->line);
    Buffer name = {0}, winner = {0};
    bool ok = true;
    if (!span_is_any(span_of(ruling->result), "x|o|d|void")) {
        text_add_name(&name, span_of(ruling->result));
        ok = aliases_resolve(db, buffer_text(&name), &winner, error) &&
             (winner.len || refuse_result(accounts, ruling->result, error));
    }
    ok = ok && choose(accounts, ruling->result, buffer_span(&winner), ruled, error) &&
         sql_run(db, SQL_RULE_ON_SUBJECT,
                 VALUES(value_span(buffer_slice(&accounts->text, ruled->account->source)),
                        value_key(ruled->account->game_key), value_key(ruled->account->finding_key),
                        value_string(status_name(ruled->result)), value_string(ruling->reason),
                        value_string(ruling->ruled_at)),
                 error);
    buffer_destroy(&name);
    buffer_destroy(&winner);
    return ok;
}

bool rulings_undo(sqlite3 *db, TypedGame typed, Error *error) {
    Matches rulings = {0};
    bool ok = subjects_find_typed(db, SQL_FIND_RULINGS, typed, &rulings, error) &&
              (matches_count(&rulings) ||
               fail(error,
                    "there is no ruling on '%s'; to see those there are: sqlite3 %s "
                    "'SELECT * FROM rulings'",
                    typed.text, typed.database));
    for (int i = 0; ok && i < matches_count(&rulings); i++)
        ok = sql_run(db, SQL_UNDO_RULING, VALUES(value_int(matches_at(&rulings, i)->ruling_key)),
                     error);
    matches_destroy(&rulings);
    return ok;
}

bool rulings_read_names(sqlite3 *db, Dict *names, Error *error) {
    Query query = query_start(db, SQL_KNOWN_NAMES, NO_VALUES);
    while (query_next(&query))
        dict_add(names, query_span(&query, 0));
    return query_end(&query, error);
}

bool rulings_check_name(const Dict *names, const char *player, Error *error) {
    return dict_find(names, span_of(player)) >= 0 ||
           fail(error,
                "no game has a player named '%s'; ttt standings lists the names, and "
                "letter case matters",
                player);
}

bool rulings_check_player(sqlite3 *db, const char *player, Error *error) {
    Dict names = DICT_OF(char);
    bool ok = rulings_read_names(db, &names, error) && rulings_check_name(&names, player, error);
    dict_destroy(&names);
    return ok;
}

bool rulings_withdraw(sqlite3 *db, const char *player, const Ruling *ruling, Error *error) {
    return sql_run(
        db, SQL_RULE_ON_PLAYER,
        VALUES(value_string(player), value_string(ruling->reason), value_string(ruling->ruled_at)),
        error);
}

bool rulings_undo_withdrawal(sqlite3 *db, const char *player, Error *error) {
    return sql_run(db, SQL_UNDO_PLAYER_RULING, VALUES(value_string(player)), error) &&
           (sqlite3_changes(db) || fail(error,
                                        "there is no ruling on the player '%s'; the view rulings "
                                        "lists those that there are",
                                        player));
}

bool rulings_bind(sqlite3 *db, const char *source, Error *error) {
    int64_t any = 0;
    return sql_ints(db, SQL_SOURCE_HAS_STALE_RULINGS, VALUES(value_string(source)), &any, 1,
                    error) &&
           (!any || sql_run(db, SQL_BIND_RULINGS, VALUES(value_string(source)), error));
}

bool rulings_number_alike(sqlite3 *db, Error *error) {
    Query sources = query_start(db, SQL_SOURCES_WITH_NEW_RULINGS, NO_VALUES);
    bool ok = true;
    while (ok && query_next(&sources))
        ok = sql_run(db, SQL_BIND_RULINGS, VALUES(query_value(&sources, 0)), error);
    return query_end(&sources, error) && ok;
}
