#include "pipeline/store/aliases.h"

#include "pipeline/base/hash.h"
#include "pipeline/base/text.h"

bool aliases_resolve(sqlite3 *db, const char *name, Buffer *player, Error *error) {
    Query query = query_start(db, SQL_ALIAS_PLAYER, VALUES(value_string(name)));
    buffer_add_span(player, query_next(&query) ? query_span(&query, 0) : span_of(name));
    return query_end(&query, error);
}

/*
 * The first round sums the hashes of each player's names, and the second gives each name its sum.
 */
bool aliases_read_namesakes(sqlite3 *db, Namesakes *namesakes, Error *error) {
    Dict sums = DICT_OF(uint64_t);
    Buffer key = {0};
    bool ok = true;
    *namesakes = DICT_OF(uint64_t);
    for (int round = 0; db && ok && round < 2; round++) {
        Query names = query_start(db, SQL_ALIASES_BY_PLAYER, NO_VALUES);
        for (; query_next(&names); key.len = 0) {
            uint64_t *sum = dict_put(&sums, query_span(&names, 0));
            text_add_name_key(&key, query_span(&names, 1));
            if (round)
                *(uint64_t *)dict_put(namesakes, buffer_span(&key)) = *sum;
            else
                *sum += hash_of(buffer_span(&key));
        }
        ok = query_end(&names, error);
    }
    dict_destroy(&sums);
    buffer_destroy(&key);
    return ok;
}

int aliases_follow(int *next, int name) {
    int player = name;
    while (next[player])
        player = next[player] - 1;
    while (name != player) {
        int further = next[name] - 1;
        next[name] = player + 1;
        name = further;
    }
    return player;
}

static int player_of(Aliases *aliases, int name) {
    return aliases_follow(BUFFER_ITEMS(aliases->names.values, int), name);
}

bool aliases_start(Aliases *aliases, sqlite3 *db, Error *error) {
    *aliases = (Aliases){db, DICT_OF(int)};
    Query rows = query_start(db, SQL_ALIASES_GIVEN, NO_VALUES);
    while (query_next(&rows)) {
        int alias = dict_add(&aliases->names, query_span(&rows, 0));
        int target = dict_add(&aliases->names, query_span(&rows, 1));
        if (player_of(aliases, target) != alias)
            *(int *)dict_value(&aliases->names, alias) = target + 1;
    }
    return query_end(&rows, error);
}

bool aliases_add(Aliases *aliases, const char *alias, const char *target, bool only_if_new,
                 Error *error) {
    int from = dict_add(&aliases->names, span_of(alias)),
        to = dict_add(&aliases->names, span_of(target));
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

static bool is_a_spelling_of(const char *name, Span other) {
    Buffer keys[2] = {{0}};
    text_add_name_key(&keys[0], span_of(name));
    text_add_name_key(&keys[1], other);
    bool is_same = span_equal(buffer_span(&keys[0]), buffer_span(&keys[1]));
    buffer_destroy(&keys[0]);
    buffer_destroy(&keys[1]);
    return is_same;
}

bool aliases_undo(sqlite3 *db, const char *alias, Error *error) {
    enum { TARGET, PLAYER, IS_A_SPELLING };
    Query row = query_start(db, SQL_ALIAS_TO_UNDO, VALUES(value_string(alias)));
    bool has_row = query_next(&row), is_given = has_row && query_string(&row, TARGET);
    bool stays_apart = is_given ? is_a_spelling_of(alias, query_span(&row, TARGET)) ||
                                      is_a_spelling_of(alias, query_span(&row, PLAYER))
                                : has_row && query_int(&row, IS_A_SPELLING);
    return query_end(&row, error) &&
           (is_given || stays_apart ||
            fail(error, "'%s' is not an alias; the view aliases lists those that there are",
                 alias)) &&
           sql_run(db, SQL_UNDO_ALIAS, VALUES(value_string(alias), value_int(stays_apart)), error);
}
