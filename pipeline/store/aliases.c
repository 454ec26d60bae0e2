#include "pipeline/store/aliases.h"

bool aliases_resolve(sqlite3 *db, const char *name, Buffer *player, Error *error) {
    Query query = query_start(db, SQL_ALIAS_PLAYER, VALUES(value_string(name)));
    buffer_add_span(player, query_next(&query) ? query_span(&query, 0) : span_of(name));
    return query_end(&query, error) && buffer_check(player, error);
}

static bool add_resolved(sqlite3 *db, const char *alias, const char *target, const char *player,
                         Error *error) {
    if (strcmp(alias, target) == 0)
        return fail(error,
                    "'%s' cannot be an alias of itself; give the other name, then the one to count "
                    "it under",
                    alias);
    if (strcmp(alias, player) == 0)
        return fail(error,
                    "'%s' cannot be an alias of '%s', which is already an alias of it. Take that "
                    "back first with ttt alias --undo",
                    alias, target);
    return sql_run(db, SQL_ADD_ALIAS,
                   VALUES(value_string(alias), value_string(target), value_string(player)), error);
}

bool aliases_add(sqlite3 *db, const char *alias, const char *target, bool only_if_new,
                 Error *error) {
    Buffer before = {0}, after = {0};
    bool ok =
        aliases_resolve(db, alias, &before, error) && aliases_resolve(db, target, &after, error);
    if (ok && (strcmp(alias, buffer_text(&before)) == 0 || strcmp(alias, target) == 0))
        ok = add_resolved(db, alias, target, buffer_text(&after), error);
    else if (ok && !only_if_new && !span_equal(buffer_span(&before), buffer_span(&after)))
        ok = fail(error,
                  "'%s' cannot be an alias of '%s': it is already one of '%s'. Take that back "
                  "first with ttt alias --undo",
                  alias, target, buffer_text(&before));
    buffer_destroy(&before);
    buffer_destroy(&after);
    return ok;
}

bool aliases_undo(sqlite3 *db, const char *alias, Error *error) {
    return sql_run(db, SQL_UNDO_ALIAS, VALUES(value_string(alias)), error) &&
           (sqlite3_changes(db) ||
            fail(error, "'%s' is not an alias; the aliases table lists those there are", alias));
}
