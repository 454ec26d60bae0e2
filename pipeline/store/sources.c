#include "pipeline/store/sources.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "pipeline/base/text.h"
#include "pipeline/store/rulings.h"

static void pick_flags(sqlite3_context *context, int argc, sqlite3_value **argv) {
    (void)argc;
    Flags flags = {0};
    Buffer text = {0};
    flags_read_shell(&flags, sql_argument(context, argv[0]).at);
    flags_keep_named(&flags, sql_argument(context, argv[1]).at);
    flags_write_saved(&flags, &text);
    sqlite3_result_text(context, buffer_text(&text), (int)text.len, SQLITE_TRANSIENT);
    flags_destroy(&flags);
    buffer_destroy(&text);
}

bool sources_register(sqlite3 *db, Error *error) {
    return sql_define(db, "ttt_flags", pick_flags, NULL, error);
}

static const char *keep(Sources *sources, Query *query, int column) {
    const char *text = query_string(query, column);
    char *copy = text ? memory_needed(strdup(text)) : NULL;
    buffer_add(&sources->texts, &copy, sizeof copy);
    return copy;
}

bool sources_find(sqlite3 *db, SourceSearch search, Value wanted, Sources *found, Error *error) {
    static const char *const CONDITIONS[] = {
        [BY_ID] = "id = ?1",
        [BY_NAME] = "name = ?1",
        [BY_PATH] = "path = ?1",
        [BY_HASH] = "hash = ?1",
        /* 0 is the character after the slash. */
        [BY_FOLDER] = "name > rtrim(?1, '/') || '/' AND name < rtrim(?1, '/') || '0'",
        [WITH_LOOSE_NAMES] = "loose_names IS NOT NULL",
        [EVERY_SOURCE] = "1"};
    Buffer sql = {0};
    buffer_add_text(&sql, SQL_SOURCES_WHERE);
    buffer_add_text(&sql, CONDITIONS[search]);
    buffer_add_text(&sql, " ORDER BY id");
    Query query = query_start(db, buffer_text(&sql), VALUES(wanted));
    buffer_destroy(&sql);
    while (query_next(&query)) {
        Source source = {.id = query_int(&query, 0),
                         .name = keep(found, &query, 1),
                         .path = keep(found, &query, 2),
                         .digest.bytes = query_int(&query, 3),
                         .options = keep(found, &query, 5),
                         .saved_flags = keep(found, &query, 6),
                         .games = query_int(&query, 7),
                         .shared_ids = query_int(&query, 8),
                         .event = keep(found, &query, 9),
                         .has_opening = query_int(&query, 10),
                         .format = (int)query_int(&query, 11),
                         .has_rulings = query_int(&query, 12),
                         .loose_names = keep(found, &query, 13)};
        Span digest = query_span(&query, 4);
        snprintf(source.digest.hash, sizeof source.digest.hash, "%.*s", SPAN_ARGS(digest));
        buffer_add(&found->items, &source, sizeof source);
    }
    return query_end(&query, error);
}

void sources_destroy(Sources *sources) {
    for (int i = 0; i < BUFFER_COUNT(sources->texts, char *); i++)
        free(BUFFER_ITEMS(sources->texts, char *)[i]);
    buffer_destroy(&sources->texts);
    buffer_destroy(&sources->items);
}

bool sources_next_keys(sqlite3 *db, NextKeys *keys, Error *error) {
    int64_t next[5];
    bool ok = sql_ints(db, SQL_NEXT_KEYS, NO_VALUES, next, COUNT_OF(next), error);
    *keys = (NextKeys){next[0], next[1], next[2], next[3], next[4]};
    return ok;
}

static bool try_name(Query *is_taken, const char *wanted, int64_t number, Buffer *name) {
    name->len = 0;
    buffer_printf(name, number > 1 ? "%s#%" PRId64 : "%s", wanted, number);
    query_restart(is_taken, VALUES(value_span(buffer_span(name))));
    return !query_next(is_taken) || !query_int(is_taken, 0);
}

/* It doubles the number and then halves the gap, as thousands of shards may bring the same name. */
bool sources_name_unless(Query is_taken, const char *wanted, Buffer *name, Error *error) {
    int64_t taken = 0, unused = 1;
    for (; !try_name(&is_taken, wanted, unused, name); unused *= 2)
        taken = unused;
    while (unused - taken > 1) {
        int64_t middle = (taken + unused) / 2;
        if (try_name(&is_taken, wanted, middle, name))
            unused = middle;
        else
            taken = middle;
    }
    if (taken)
        try_name(&is_taken, wanted, unused, name);
    return query_end(&is_taken, error);
}

bool sources_free_name(sqlite3 *db, const char *wanted, Buffer *name, Error *error) {
    return sources_name_unless(query_start(db, SQL_SOURCE_NAME_IS_TAKEN, NO_VALUES), wanted, name,
                               error);
}

/* Writes "/a/b/" for the folder of `file`: through links if it exists, else by its spelling. */
static void add_folder(const char *file, Buffer *out) {
    const char *slash = strrchr(file, '/');
    char spelled[PATH_MAX], real[PATH_MAX];
    snprintf(spelled, sizeof spelled, "%.*s.", slash ? (int)(slash + 1 - file) : 0, file);
    Span parts[2] = {{0}, span_of(spelled)};
    if (realpath(spelled, real))
        parts[1] = span_of(real);
    else if (spelled[0] != '/' && getcwd(real, sizeof real))
        parts[0] = span_of(real);
    buffer_add_char(out, '/');
    for (int i = 0; i < 2; i++)
        while (parts[i].len) {
            Span part = span_take(&parts[i], '/');
            if (span_is(part, "..") && out->len > 1)
                out->len = (size_t)((char *)memrchr(out->data, '/', out->len - 1) + 1 - out->data);
            else if (part.len && !span_is_any(part, ".|.."))
                buffer_printf(out, "%.*s/", SPAN_ARGS(part));
        }
}

void sources_path(const char *database, const char *file, Buffer *path) {
    Buffer from = {0}, to = {0};
    add_folder(database, &from);
    add_folder(file, &to);
    size_t shared = 0;
    for (size_t i = 0; i < from.len && i < to.len && from.data[i] == to.data[i]; i++)
        shared = from.data[i] == '/' ? i + 1 : shared;
    for (size_t i = shared; i < from.len; i++)
        buffer_add_text(path, from.data[i] == '/' ? "../" : "");
    text_add_file_name(path, span_of(buffer_text(&to) + shared));
    text_add_file_name(path, span_of(strrchr(file, '/') ? strrchr(file, '/') + 1 : file));
    buffer_destroy(&from);
    buffer_destroy(&to);
}

void sources_file(const char *database, const char *path, Buffer *file) {
    const char *slash = strrchr(database, '/');
    buffer_printf(file, "%.*s%s", slash ? (int)(slash + 1 - database) : 0, database, path);
}

bool source_has_its_file(const Source *source, const char *database) {
    Buffer file = {0};
    sources_file(database, source->path ? source->path : "", &file);
    bool has = source->path && access(buffer_text(&file), F_OK) == 0;
    buffer_destroy(&file);
    return has;
}

static Span folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return span_between(path, slash ? slash : path);
}

bool source_lies_beside(const Source *source, const char *database, const char *path) {
    return source->path && strcmp(source->path, path) != 0 &&
           span_equal(folder_of(source->path), folder_of(path)) &&
           source_has_its_file(source, database);
}

bool sources_resolve(sqlite3 *db, const char *database, const char *typed, Sources *found,
                     Error *error) {
    Buffer text = {0};
    sources_path(database, typed, &text);
    bool ok = sources_find(db, BY_NAME, value_string(typed), found, error) &&
              (sources_count(found) ||
               sources_find(db, BY_NAME, value_span(buffer_span(&text)), found, error));
    if (ok && !sources_count(found)) {
        Query names = query_start(db, SQL_SOURCE_NAMES, NO_VALUES);
        for (text.len = 0; query_next(&names);)
            buffer_printf(&text, "\n  %s", query_string(&names, 0));
        ok = query_end(&names, error) &&
             fail(error, "%s has no source named '%s'. %s%s", database, typed,
                  text.len ? "Its sources include:" : "It has none yet", buffer_text(&text));
    }
    buffer_destroy(&text);
    return ok;
}

bool sources_rename(sqlite3 *db, int64_t id, Buffer *name, Error *error) {
    Buffer wanted = *name;
    *name = (Buffer){0};
    Query is_taken = query_start(db, SQL_SOURCE_NAME_IS_TAKEN, VALUES(value_null(), value_int(id)));
    bool ok = sources_name_unless(is_taken, buffer_text(&wanted), name, error) &&
              sql_run(db, SQL_RENAME_SOURCE, VALUES(value_int(id), value_span(buffer_span(name))),
                      error) &&
              rulings_bind(db, buffer_text(name), error);
    buffer_destroy(&wanted);
    return ok;
}

static bool run_on_source(sqlite3 *db, const char *sql, int64_t id, const char *event,
                          Error *error) {
    int64_t games[2];
    return sql_ints(db, SQL_SOURCE_GAMES, VALUES(value_int(id)), games, COUNT_OF(games), error) &&
           sql_run(
               db, sql,
               VALUES(value_int(id), value_int(games[0]), value_int(games[1]), value_string(event)),
               error);
}

bool sources_share_ids(sqlite3 *db, int64_t id, Error *error) {
    return run_on_source(db, SQL_SHARE_SOURCE, id, NULL, error);
}

bool sources_move_to_event(sqlite3 *db, int64_t id, const char *event, Error *error) {
    return run_on_source(db, SQL_MOVE_SOURCE_TO_EVENT, id, event, error);
}

bool sources_remove(sqlite3 *db, int64_t id, Error *error) {
    return run_on_source(db, SQL_REMOVE_SOURCE, id, NULL, error);
}

bool sources_remove_last(sqlite3 *db, const NextKeys *before, Error *error) {
    NextKeys now;
    return sources_next_keys(db, &now, error) &&
           sql_run(
               db, SQL_REMOVE_SOURCE,
               VALUES(value_int(before->source), value_int(before->game), value_int(now.game - 1)),
               error);
}
