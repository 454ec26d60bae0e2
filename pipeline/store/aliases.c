#include "pipeline/store/aliases.h"

bool aliases_resolve(sqlite3 *db, const char *name, Buffer *player, Error *error) {
    Query query = query_start(db, SQL_ALIAS_PLAYER, VALUES(value_string(name)));
    buffer_add_span(player, query_next(&query) ? query_span(&query, 0) : span_of(name));
    return query_end(&query, error) && buffer_check(player, error);
}

/* The number of the name at the end of the chain. Each name on the way then leads straight there.
 */
static int player_of(Aliases *aliases, int name) {
    int *next = BUFFER_ITEMS(aliases->names.values, int), player = name;
    while (next[player])
        player = next[player] - 1;
    while (name != player) {
        int further = next[name] - 1;
        next[name] = player + 1;
        name = further;
    }
    return player;
}

bool aliases_start(Aliases *aliases, sqlite3 *db, Error *error) {
    *aliases = (Aliases){db, DICT_OF(int)};
    Query rows = query_start(db, SQL_ALL_ALIASES, NO_VALUES);
    while (query_next(&rows)) {
        int player = dict_add(&aliases->names, query_span(&rows, 1));
        int *next = dict_put(&aliases->names, query_span(&rows, 0));
        if (player < 0 || !next)
            rows.status = SQLITE_NOMEM;
        else if (next != dict_value(&aliases->names, player))
            *next = player + 1;
    }
    return query_end(&rows, error);
}

bool aliases_add(Aliases *aliases, const char *alias, const char *target, bool only_if_new,
                 Error *error) {
    int from = dict_add(&aliases->names, span_of(alias)),
        to = dict_add(&aliases->names, span_of(target));
    if (from < 0 || to < 0)
        return fail_memory(error);
    if (from == to)
        return fail(error,
                    "'%s' cannot be an alias of itself; give the other name, then the one to count "
                    "it under",
                    alias);
    int before = player_of(aliases, from), after = player_of(aliases, to);
    if (before != from)
        return only_if_new || before == after ||
               fail(error,
                    "'%s' cannot be an alias of '%s': it is already one of '%s'. Take that back "
                    "first with ttt alias --undo",
                    alias, target, dict_key(&aliases->names, before).at);
    if (after == from)
        return fail(error,
                    "'%s' cannot be an alias of '%s', which is already an alias of it. Take that "
                    "back first with ttt alias --undo",
                    alias, target);
    *(int *)dict_value(&aliases->names, from) = after + 1;
    return sql_run(aliases->db, SQL_ADD_ALIAS, VALUES(value_string(alias), value_string(target)),
                   error);
}

bool aliases_finish(Aliases *aliases, bool ok, Error *error) {
    for (int name = 0; ok && name < aliases->names.count; name++)
        ok = sql_run(aliases->db, SQL_SET_ALIAS_PLAYER,
                     VALUES(value_span(dict_key(&aliases->names, name)),
                            value_span(dict_key(&aliases->names, player_of(aliases, name)))),
                     error);
    dict_destroy(&aliases->names);
    return ok;
}

bool aliases_undo(sqlite3 *db, const char *alias, Error *error) {
    return sql_run(db, SQL_UNDO_ALIAS, VALUES(value_string(alias)), error) &&
           (sqlite3_changes(db) ||
            fail(error, "'%s' is not an alias; the view aliases lists those that there are",
                 alias));
}
