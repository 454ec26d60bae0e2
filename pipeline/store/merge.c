#include "pipeline/store/merge.h"

#include "pipeline/base/interrupt.h"
#include "pipeline/store/aliases.h"
#include "pipeline/store/feed.h"
#include "pipeline/store/rulings.h"
#include "pipeline/store/sources.h"

typedef struct {
    sqlite3 *db, *theirs;
    const char *database, *other;
    int64_t first_free_kind;
    Merged *merged;
    Aliases aliases;
} Merge;

/* The columns of sources_to_merge. */
enum {
    ID,
    NAME,
    PATH,
    GAMES,
    FIRST_GAME,
    FIRST_NAME,
    FIRST_EXTRA,
    FIRST_KIND_OF_ALL,
    BRINGS_SHARED_IDS,
    IS_OF_FORMAT_1,
    HERE,
    NAME_HERE,
    OPTIONS,
    OPTIONS_HERE,
    OPTIONS_DIFFER,
    NEW_EVENT, /* for a source that is here with none */
    SHARES_IDS
};

/* Runs a script of pairs, as sql/merge.sql describes. The first of the values is not used. */
static bool copy(Merge *merge, const char *script, Values values, Error *error) {
    bool ok = true;
    while (ok && *script) {
        Query rows = query_start_next(merge->theirs, &script, values);
        ok = query_check(&rows, error);
        Query insert = ok ? query_start_next(merge->db, &script, values) : (Query){0};
        ok = ok && feed_copy(&insert, &rows, error);
        query_free(&rows);
        query_free(&insert);
    }
    return ok;
}

/* Writes the path of a log from this database's folder, given its path from the other's. */
static bool rebase(const Merge *merge, const char *path, Buffer *rebased, Error *error) {
    const char *slash = strrchr(merge->other, '/');
    Buffer file = {0};
    buffer_printf(&file, "%.*s%s", slash ? (int)(slash + 1 - merge->other) : 0, merge->other, path);
    bool ok = buffer_check(&file, error) &&
              sources_path(merge->database, buffer_text(&file), rebased, error);
    buffer_destroy(&file);
    return ok;
}

static bool name_here(Merge *merge, Query *source, Buffer *name, Buffer *path, Error *error) {
    const char *their_name = query_string(source, NAME), *their_path = query_string(source, PATH);
    if (!query_check(source, error) || (their_path && !rebase(merge, their_path, path, error)))
        return false;
    /* A name that climbs out of the other's folder would point nowhere from here. */
    bool climbs = their_path && span_starts(span_of(their_name), "../");
    return sources_name_unless(query_start(merge->db, SQL_MERGED_NAME_IS_TAKEN,
                                           VALUES(value_null(), value_string(their_name))),
                               climbs ? buffer_text(path) : their_name, name, error);
}

/* A source's kinds lie scattered among the others', so all of a database's shift by one amount. */
static bool copy_source(Merge *merge, Query *source, int64_t *here, Error *error) {
    Buffer name = {0}, path = {0};
    NextKeys next = {0};
    bool ok =
        name_here(merge, source, &name, &path, error) && sources_next_keys(merge->db, &next, error);
    int64_t first_game = query_int(source, FIRST_GAME), games = query_int(source, GAMES);
    Value there = value_int(query_int(source, ID));
    Values values =
        VALUES(value_null(), there, value_int(next.source), value_int(next.game - first_game),
               value_int(next.name - query_int(source, FIRST_NAME)),
               value_int(next.extra - query_int(source, FIRST_EXTRA)),
               value_int(merge->first_free_kind - query_int(source, FIRST_KIND_OF_ALL)),
               value_span(buffer_span(&name)), value_span(buffer_span(&path)),
               value_int(first_game), value_int(first_game + games - 1));
    ok = ok && copy(merge, SQL_COPY_SOURCE, values, error) &&
         (query_int(source, IS_OF_FORMAT_1) || copy(merge, SQL_COPY_MOVES, values, error)) &&
         sql_run(merge->db, SQL_NOTE_MERGED_SOURCE, VALUES(there, value_int(next.source)), error);
    *here = next.source;
    merge->merged->sources++;
    merge->merged->games += games;
    buffer_destroy(&name);
    buffer_destroy(&path);
    return ok;
}

static bool merge_source(Merge *merge, Query *source, Error *error) {
    int64_t here = query_int(source, HERE);
    if (query_int(source, OPTIONS_DIFFER))
        return fail(
            error,
            "its source %s has the content of %s, but was read with other flags; unload one "
            "of them and merge again\n  there: %s\n  here:  %s",
            query_string(source, NAME), query_string(source, NAME_HERE),
            query_string(source, OPTIONS), query_string(source, OPTIONS_HERE));
    merge->merged->sources_known += here != 0;
    const char *event = query_string(source, NEW_EVENT);
    return interrupt_check(error) && (here || copy_source(merge, source, &here, error)) &&
           (!event || sources_move_to_event(merge->db, here, event, error)) &&
           (!query_int(source, event ? SHARES_IDS : BRINGS_SHARED_IDS) ||
            sources_share_ids(merge->db, here, error));
}

static bool refuse_ruling(Merge *merge, Query *conflict, Error *error) {
    return fail(error,
                "its ruling on %s is %s, but the one in %s is %s; take one back with ttt rule "
                "--undo and merge again",
                query_string(conflict, 0), query_string(conflict, 1), merge->database,
                query_string(conflict, 2));
}

static bool bind_rulings(Merge *merge, Query *source, Error *error) {
    return rulings_bind(merge->db, query_string(source, 0), error);
}

static bool merge_alias(Merge *merge, Query *alias, Error *error) {
    return aliases_add(&merge->aliases, query_string(alias, 0), query_string(alias, 1),
                       query_int(alias, 2), error);
}

static bool for_each(Merge *merge, sqlite3 *db, const char *sql,
                     bool (*visit)(Merge *, Query *, Error *), Error *error) {
    Query rows = query_start(db, sql, NO_VALUES);
    bool ok = true;
    while (ok && query_next(&rows))
        ok = visit(merge, &rows, error);
    return query_end(&rows, error) && ok;
}

static bool merge_aliases(Merge *merge, Error *error) {
    bool ok = aliases_start(&merge->aliases, merge->db, error) &&
              for_each(merge, merge->theirs, SQL_ALIASES_TO_MERGE, merge_alias, error);
    return aliases_finish(&merge->aliases, ok, error);
}

bool merge_copy(sqlite3 *db, const char *database, sqlite3 *theirs, const char *other,
                Merged *merged, Error *error) {
    NextKeys next;
    if (!sources_next_keys(db, &next, error))
        return false;
    Merge merge = {db, theirs, database, other, next.kind, merged, {0}};
    return sql_run(db, SQL_START_MERGE, NO_VALUES, error) &&
           copy(&merge, SQL_COPY_LISTS, NO_VALUES, error) &&
           sql_run(db, SQL_PAIR_SOURCES, NO_VALUES, error) &&
           for_each(&merge, db, SQL_SOURCES_TO_MERGE, merge_source, error) &&
           sql_run(db, SQL_PLACE_THEIR_RULINGS, NO_VALUES, error) &&
           for_each(&merge, db, SQL_CONFLICTING_RULING, refuse_ruling, error) &&
           sql_run(db, SQL_ADD_THEIR_RULINGS, NO_VALUES, error) &&
           for_each(&merge, db, SQL_MERGED_SOURCES, bind_rulings, error) &&
           merge_aliases(&merge, error);
}
