#include "pipeline/store/merge.h"

#include "pipeline/base/interrupt.h"
#include "pipeline/base/text.h"
#include "pipeline/store/aliases.h"
#include "pipeline/store/growth.h"
#include "pipeline/store/rulings.h"

typedef struct {
    sqlite3 *db, *theirs;
    int64_t first_free_kind;
    Merged *merged;
    Dict paired; /* the ids of the sources here that are, or have become, one of theirs */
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

static bool name_here(Merge *merge, Query *source, Buffer *name, Error *error) {
    const char *their_name = query_string(source, NAME), *path = query_string(source, PATH);
    /* A name that climbs out of the other's folder would point nowhere from here. */
    bool climbs = path && span_starts(span_of(their_name), "../");
    return sources_name_unless(query_start(merge->db, SQL_MERGED_NAME_IS_TAKEN,
                                           VALUES(value_null(), value_string(their_name))),
                               climbs ? path : their_name, name, error);
}

/* The copy takes the place of a source that it begins with, and gives way to one that holds it. */
static bool look_for_growth(Merge *merge, Source *copy, const char *their_name, int64_t *here,
                            Error *error) {
    Merged *merged = merge->merged;
    Sources found = {0};
    Buffer name = {0};
    bool is_a_part = false;
    bool ok = growth_note_source(merge->db, copy, NULL, error) &&
              (merged->append || !copy->has_opening ||
               growth_find(merge->db, copy->id, &merge->paired, &found, &is_a_part, error));
    const Source *ours = sources_count(&found) ? sources_at(&found, 0) : NULL;
    if (ours && is_a_part) {
        buffer_printf(&merged->notes,
                      "%s begins with all the games of its %s, so they count once\n", ours->name,
                      their_name);
        *here = ours->id;
        ok = sources_remove(merge->db, copy->id, error) &&
             (ours->event || !copy->event ||
              sources_move_to_event(merge->db, ours->id, copy->event, error)) &&
             (!(ours->shared_ids || copy->shared_ids) ||
              sources_share_ids(merge->db, ours->id, error));
    } else if (ours) {
        buffer_printf(&merged->notes,
                      "its %s begins with the whole of %s, so it is that log grown, and replaced "
                      "the %s game%s\n",
                      their_name, ours->name, COUNTED(ours->games));
        buffer_add_text(&name, strcmp(ours->name, their_name) == 0 ? ours->name : copy->name);
        ok = growth_take_over(merge->db, (Succession){ours, copy, true, false}, &name, error);
    }
    merged->sources_known += is_a_part;
    merged->sources += !is_a_part;
    merged->games += is_a_part ? 0 : copy->games;
    sources_destroy(&found);
    buffer_destroy(&name);
    return ok;
}

/* A source's kinds lie scattered among the others', so all of a database's shift by one amount. */
static bool copy_source(Merge *merge, Query *source, Error *error) {
    Buffer name = {0};
    NextKeys next = {0};
    Sources stored = {0};
    bool ok = name_here(merge, source, &name, error) && sources_next_keys(merge->db, &next, error);
    int64_t first_game = query_int(source, FIRST_GAME), games = query_int(source, GAMES);
    Value there = value_int(query_int(source, ID));
    Values values =
        VALUES(value_null(), there, value_int(next.source), value_int(next.game - first_game),
               value_int(next.name - query_int(source, FIRST_NAME)),
               value_int(next.extra - query_int(source, FIRST_EXTRA)),
               value_int(merge->first_free_kind - query_int(source, FIRST_KIND_OF_ALL)),
               value_span(buffer_span(&name)), query_value(source, PATH), value_int(first_game),
               value_int(first_game + games - 1));
    int64_t here = next.source;
    ok = ok && copy(merge, SQL_COPY_SOURCE, values, error) &&
         (query_int(source, IS_OF_FORMAT_1) || copy(merge, SQL_COPY_MOVES, values, error)) &&
         (!query_int(source, SHARES_IDS) || sources_share_ids(merge->db, here, error)) &&
         sources_find(merge->db, BY_ID, value_int(here), &stored, error) &&
         look_for_growth(merge, BUFFER_ITEMS(stored.items, Source), query_string(source, NAME),
                         &here, error) &&
         sql_run(merge->db, SQL_NOTE_MERGED_SOURCE, VALUES(there, value_int(here)), error);
    if (here == next.source)
        dict_add(&merge->paired, KEY_OF(here));
    sources_destroy(&stored);
    buffer_destroy(&name);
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
    if (!interrupt_check(error))
        return false;
    return !here ? copy_source(merge, source, error)
                 : (!event || sources_move_to_event(merge->db, here, event, error)) &&
                       (!query_int(source, event ? SHARES_IDS : BRINGS_SHARED_IDS) ||
                        sources_share_ids(merge->db, here, error));
}

static bool refuse_ruling(Merge *merge, Query *conflict, Error *error) {
    return fail(error,
                "its ruling on %s is %s, but the one in %s is %s; take one back with ttt rule "
                "--undo and merge again",
                query_string(conflict, 0), query_string(conflict, 1), merge->merged->database,
                query_string(conflict, 2));
}

static bool note_paired(Merge *merge, Query *source, Error *error) {
    (void)error;
    int64_t id = query_int(source, 1);
    dict_add(&merge->paired, KEY_OF(id));
    return true;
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
    dict_destroy(&merge->aliases.names);
    return ok;
}

/* ttt_path_here(path, theirs, ours) is a log's path from our folder, given that from theirs. */
static void rebase(sqlite3_context *context, int argc, sqlite3_value **argv) {
    (void)argc;
    Buffer file = {0}, path = {0};
    const char *their_path = sql_argument(context, argv[0]).at;
    if (!their_path)
        return;
    sources_file(sql_argument(context, argv[1]).at, their_path, &file);
    sources_path(sql_argument(context, argv[2]).at, buffer_text(&file), &path);
    sqlite3_result_text(context, buffer_text(&path), (int)path.len, SQLITE_TRANSIENT);
    buffer_destroy(&file);
    buffer_destroy(&path);
}

/* ttt_lies_beside(path, other path, database) is source_lies_beside. */
static void lies_beside(sqlite3_context *context, int argc, sqlite3_value **argv) {
    (void)argc;
    Source source = {.path = sql_argument(context, argv[0]).at};
    const char *other = sql_argument(context, argv[1]).at,
               *database = sql_argument(context, argv[2]).at;
    sqlite3_result_int(context, other && source_lies_beside(&source, database, other));
}

bool merge_register(sqlite3 *db, Error *error) {
    return sql_define(db, "ttt_path_here", rebase, NULL, error) &&
           sql_define(db, "ttt_lies_beside", lies_beside, NULL, error);
}

bool merge_copy(sqlite3 *db, sqlite3 *theirs, Merged *merged, Error *error) {
    NextKeys next;
    if (!sources_next_keys(db, &next, error))
        return false;
    Merge merge = {db, theirs, next.kind, merged, DICT_OF(char), {0}};
    bool ok = sql_run(db, SQL_START_MERGE, NO_VALUES, error) &&
              copy(&merge, SQL_COPY_LISTS, NO_VALUES, error) &&
              sql_run(db, SQL_PAIR_SOURCES,
                      VALUES(value_string(merged->other), value_string(merged->database)), error) &&
              for_each(&merge, db, SQL_MERGED_SOURCES, note_paired, error) &&
              for_each(&merge, db, SQL_SOURCES_TO_MERGE, merge_source, error) &&
              sql_run(db, SQL_PLACE_THEIR_RULINGS, NO_VALUES, error) &&
              for_each(&merge, db, SQL_CONFLICTING_RULING, refuse_ruling, error) &&
              sql_run(db, SQL_ADD_THEIR_RULINGS, NO_VALUES, error) &&
              for_each(&merge, db, SQL_MERGED_SOURCES, bind_rulings, error) &&
              merge_aliases(&merge, error);
    dict_destroy(&merge.paired);
    return ok;
}
