#include "pipeline/store/rulings.h"

#include <inttypes.h>

#include "pipeline/base/text.h"
#include "pipeline/store/sources.h"

enum { MOST_LISTED = 20 };

/* Runs find_subjects or find_rulings, keeping the first match and a list of them all. */
static bool find_matches(sqlite3 *db, const char *sql, Values values, Subject *first,
                         int64_t *count, Buffer *list, Error *error) {
    Query query = query_start(db, sql, values);
    for (; query_next(&query); ++*count) {
        Span source = query_span(&query, 0);
        if (*count < MOST_LISTED)
            buffer_printf(list, "\n  %.*s:%" PRId64, SPAN_ARGS(source), query_int(&query, 1));
        if (*count)
            continue;
        buffer_add_span(&first->source, source);
        first->line = query_int(&query, 1);
        first->game_key = query_int(&query, 3);
        first->finding_key = query_int(&query, 4);
    }
    return query_end(&query, error) && buffer_check(&first->source, error);
}

/* Sets `count` to the number of matches, and fails listing them if an id has several. */
static bool find(sqlite3 *db, const char *sql, const char *database, const char *typed,
                 Subject *first, int64_t *count, Error *error) {
    const char *colon = strrchr(typed, ':');
    Buffer list = {0}, source = {0}, path = {0};
    int64_t line = 0;
    bool ok = true;
    *count = 0;
    if (colon && span_whole(span_of(colon + 1), &line)) {
        buffer_add_span(&source, span_between(typed, colon));
        ok = buffer_check(&source, error) &&
             sources_path(database, buffer_text(&source), &path, error);
        for (int i = 0; ok && i < 2 && !*count; i++)
            ok = find_matches(
                db, sql,
                VALUES(value_null(), value_span(buffer_span(i ? &path : &source)), value_int(line)),
                first, count, &list, error);
    }
    if (ok && !*count) {
        ok = find_matches(db, sql, VALUES(value_string(typed)), first, count, &list, error);
        ok = ok &&
             (*count < 2 || fail(error, "%s games have the id '%s'; name one by its place:%s%s",
                                 count_text(*count).text, typed, buffer_text(&list),
                                 *count > MOST_LISTED ? "\n  ..." : ""));
    }
    buffer_destroy(&list);
    buffer_destroy(&source);
    buffer_destroy(&path);
    return ok;
}

bool rulings_find_subject(sqlite3 *db, const char *database, const char *typed, Subject *subject,
                          Error *error) {
    int64_t count = 0;
    return find(db, SQL_FIND_SUBJECTS, database, typed, subject, &count, error) &&
           (count || fail(error,
                          "%s has no game '%s'; give the log's id for the game, or SOURCE:LINE as "
                          "ttt check prints it",
                          database, typed));
}

bool rulings_add(sqlite3 *db, const Subject *subject, Status result, const char *reason,
                 Error *error) {
    if (result && !subject->game_key)
        return fail(error,
                    "%s:%" PRId64 " is an unreadable row, not a game; rule it void, or correct the "
                    "log and load it with --replace",
                    buffer_text(&subject->source), subject->line);
    return sql_run(db, SQL_RULE_ON_SUBJECT,
                   VALUES(value_span(buffer_span(&subject->source)), value_key(subject->game_key),
                          value_key(subject->finding_key), value_string(status_name(result)),
                          value_string(reason)),
                   error);
}

bool rulings_undo(sqlite3 *db, const char *database, const char *typed, Error *error) {
    Subject ruling = {0}; /* its game_key is the ruling's own key */
    int64_t count = 0;
    bool ok = find(db, SQL_FIND_RULINGS, database, typed, &ruling, &count, error) &&
              (count || fail(error,
                             "there is no ruling on '%s'; to see those there are: sqlite3 %s "
                             "'SELECT * FROM rulings'",
                             typed, database)) &&
              sql_run(db, SQL_UNDO_RULING, VALUES(value_int(ruling.game_key)), error);
    buffer_destroy(&ruling.source);
    return ok;
}

bool rulings_check_player(sqlite3 *db, const char *player, Error *error) {
    int64_t known = 0;
    return sql_ints(db, SQL_PLAYER_IS_KNOWN, VALUES(value_string(player)), &known, 1, error) &&
           (known || fail(error,
                          "no game has a player named '%s'; ttt standings lists the names, and "
                          "letter case matters",
                          player));
}

bool rulings_withdraw(sqlite3 *db, const char *player, const char *reason, Error *error) {
    return rulings_check_player(db, player, error) &&
           sql_run(db, SQL_RULE_ON_PLAYER, VALUES(value_string(player), value_string(reason)),
                   error);
}

bool rulings_undo_withdrawal(sqlite3 *db, const char *player, Error *error) {
    return sql_run(db, SQL_UNDO_PLAYER_RULING, VALUES(value_string(player)), error) &&
           (sqlite3_changes(db) ||
            fail(error,
                 "there is no ruling on the player '%s'; the rulings table lists those there are",
                 player));
}

bool rulings_add_alias(sqlite3 *db, const char *alias, const char *player, Error *error) {
    Query query =
        query_start(db, SQL_ALIAS_TARGETS, VALUES(value_string(alias), value_string(player)));
    Buffer before = {0}, after = {0};
    if (query_next(&query)) {
        buffer_add_span(&before, query_span(&query, 0));
        buffer_add_span(&after, query_span(&query, 1));
    }
    bool ok =
        query_end(&query, error) && buffer_check(&before, error) && buffer_check(&after, error);
    if (ok && before.len && !span_equal(buffer_span(&before), buffer_span(&after)))
        ok = fail(error,
                  "'%s' cannot be an alias of '%s': it is already one of '%s'. Take that back "
                  "first with ttt alias --undo",
                  alias, player, buffer_text(&before));
    else if (ok && strcmp(alias, player) == 0)
        ok = fail(error,
                  "'%s' cannot be an alias of itself; give the other name, then the one to count "
                  "it under",
                  alias);
    else if (ok && strcmp(alias, buffer_text(&after)) == 0)
        ok = fail(error,
                  "'%s' cannot be an alias of '%s', which is already an alias of it. Take that "
                  "back first with ttt alias --undo",
                  alias, player);
    ok = ok && sql_run(db, SQL_ADD_ALIAS,
                       VALUES(value_string(alias), value_span(buffer_span(&after))), error);
    buffer_destroy(&before);
    buffer_destroy(&after);
    return ok;
}

bool rulings_undo_alias(sqlite3 *db, const char *alias, Error *error) {
    return sql_run(db, SQL_UNDO_ALIAS, VALUES(value_string(alias)), error) &&
           (sqlite3_changes(db) ||
            fail(error, "'%s' is not an alias; the aliases table lists those there are", alias));
}

bool rulings_apply(sqlite3 *db, Error *error) {
    int64_t exist = 0;
    if (!sql_ints(db, SQL_RULINGS_EXIST, NO_VALUES, &exist, 1, error))
        return false;
    if (!exist)
        return true;
    Query sources = query_start(db, SQL_SOURCES_WITH_LOOSE_RULINGS, NO_VALUES);
    bool ok = true;
    while (ok && query_next(&sources)) {
        Value name = query_value(&sources, 0);
        ok = sql_run(db, SQL_BIND_RULINGS, VALUES(name), error);
    }
    return query_end(&sources, error) && ok && sql_run(db, SQL_APPLY_RULINGS, NO_VALUES, error);
}
