#include "pipeline/store/merge.h"

#include "pipeline/store/database.h"
#include "pipeline/store/rulings.h"
#include "pipeline/store/sources.h"

typedef struct {
    sqlite3 *db;
    const char *database, *other;
    int slot;
    Buffer sql;
    Merged *merged;
} Merge;

/* The script with "other." turned into the slot's schema. It is empty if memory runs out. */
static const char *in_slot(Merge *merge, const char *sql) {
    static const char SCHEMA[] = "other.ttt_";
    merge->sql.len = 0;
    for (const char *found; (found = strstr(sql, SCHEMA)); sql = found + strlen(SCHEMA))
        buffer_printf(&merge->sql, "%.*sother%d.ttt_", (int)(found - sql), sql, merge->slot);
    buffer_add_text(&merge->sql, sql);
    return merge->sql.failed ? "" : buffer_text(&merge->sql);
}

bool merge_attach(sqlite3 *db, const char *other, int slot, Error *error) {
    sqlite3 *checked = database_open(other, DATABASE_READ, error);
    if (!checked)
        return false;
    Buffer uri = {0};
    buffer_add_text(&uri, "file:");
    for (const char *c = sqlite3_db_filename(checked, "main"); *c; c++)
        buffer_printf(&uri, strchr("%?#", *c) ? "%%%02x" : "%c", *c);
    buffer_add_text(&uri, "?mode=ro");
    database_close(checked);
    bool ok = buffer_check(&uri, error) &&
              sql_run(db, "ATTACH ?1 AS 'other' || ?2",
                      VALUES(value_span(buffer_span(&uri)), value_int(slot)), error);
    buffer_destroy(&uri);
    if (!ok)
        error_locate(error, other);
    return ok;
}

bool merge_detach(sqlite3 *db, int slot, Error *error) {
    return sql_run(db, "DETACH 'other' || ?1", VALUES(value_int(slot)), error);
}

enum { ID, NAME, PATH, HASH, OPTIONS, GAMES, FIRST_GAME, FIRST_NAME, FIRST_EXTRA, FIRST_KIND };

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

static bool copy_source(Merge *merge, Query *source, Error *error) {
    const char *name = query_string(source, NAME), *path = query_string(source, PATH);
    Buffer path_here = {0}, name_here = {0};
    Keys next;
    bool ok = query_check(source, error) && sources_next_keys(merge->db, &next, error) &&
              (!path || rebase(merge, path, &path_here, error));
    /* A name that climbs out of the other's folder would point nowhere from here. */
    ok = ok && sources_free_name(merge->db,
                                 path && span_starts(span_of(name), "../") ? buffer_text(&path_here)
                                                                           : name,
                                 &name_here, error);
    int64_t first_game = query_int(source, FIRST_GAME), games = query_int(source, GAMES);
    ok = ok &&
         sql_run(merge->db, in_slot(merge, SQL_MERGE_SOURCE),
                 VALUES(value_int(query_int(source, ID)), value_int(next.source),
                        value_int(next.game - first_game),
                        value_int(next.name - query_int(source, FIRST_NAME)),
                        value_int(next.extra - query_int(source, FIRST_EXTRA)),
                        value_int(next.kind - query_int(source, FIRST_KIND)),
                        value_span(buffer_span(&name_here)), value_span(buffer_span(&path_here)),
                        value_int(first_game), value_int(first_game + games - 1)),
                 error);
    merge->merged->sources++;
    merge->merged->games += games;
    buffer_destroy(&path_here);
    buffer_destroy(&name_here);
    return ok;
}

static bool merge_source(Merge *merge, Query *source, Error *error) {
    Sources same = {0};
    bool ok = sources_find(merge->db, NULL, query_string(source, HASH), NULL, &same, error);
    if (ok && !sources_count(&same)) {
        ok = copy_source(merge, source, error);
    } else if (ok) {
        const Source *known = sources_at(&same, 0);
        Span options = query_span(source, OPTIONS);
        merge->merged->sources_known++;
        ok = span_equal(options, span_of(known->options)) ||
             fail(error,
                  "its source %s has the content of %s, but was read with other flags; unload one "
                  "of them and merge again\n  there: %.*s\n  here:  %s",
                  query_string(source, NAME), known->name, SPAN_ARGS(options), known->options);
    }
    sources_destroy(&same);
    return ok;
}

static bool merge_alias(Merge *merge, Query *alias, Error *error) {
    return rulings_add_alias(merge->db, query_string(alias, 0), query_string(alias, 1), error);
}

static bool refuse_ruling(Merge *merge, Query *conflict, Error *error) {
    return fail(error,
                "its ruling on %s is %s, but the one in %s is %s; take one back with ttt rule "
                "--undo and merge again",
                query_string(conflict, 0), query_string(conflict, 1), merge->database,
                query_string(conflict, 2));
}

static bool for_each(Merge *merge, const char *sql, bool (*visit)(Merge *, Query *, Error *),
                     Error *error) {
    Query rows = query_start(merge->db, in_slot(merge, sql), NO_VALUES);
    bool ok = true;
    while (ok && query_next(&rows))
        ok = visit(merge, &rows, error);
    return query_end(&rows, error) && ok;
}

bool merge_copy(sqlite3 *db, const char *database, const char *other, int slot, Merged *merged,
                Error *error) {
    Merge merge = {db, database, other, slot, .merged = merged};
    bool ok = for_each(&merge, SQL_MERGE_SOURCES, merge_source, error) &&
              for_each(&merge, SQL_MERGE_RULING_CONFLICT, refuse_ruling, error) &&
              sql_run(db, in_slot(&merge, SQL_MERGE_RULINGS), NO_VALUES, error) &&
              for_each(&merge, SQL_MERGE_ALIASES, merge_alias, error) &&
              buffer_check(&merge.sql, error);
    buffer_destroy(&merge.sql);
    return ok;
}
