/* The logs that a database holds: naming, finding, comparing and removing them. */
#ifndef TTT_SOURCES_H
#define TTT_SOURCES_H

#include "pipeline/base/flags.h"
#include "pipeline/read/input.h"
#include "pipeline/store/query.h"

typedef struct {
    int64_t id, games;
    Digest digest;
    const char *name, *path, *options, *saved_flags; /* `path` is NULL for a pipe */
    const char *event;                               /* or NULL */
    bool shared_ids;  /* its ids name the same games in each such source of its event */
    bool has_opening; /* it has enough games to be known by them: see growth.h */
    bool has_rulings;
    const char *loose_names; /* as in ttt_source */
    int format;              /* of the database that first stored it */
    /* These are known only of a source that was just stored: */
    bool has_findings;
    int64_t rows_in_games, rows_unreadable, rows_skipped, games_with_moves, games_with_boards;
    int64_t winners_unchecked; /* games in which the logged result told who started */
    int64_t denials_checked;
    const char *kept_columns; /* as in ttt_source */
} Source;

/* The sources with ids from `first` to `last`. Those that one operand stores make such a range. */
typedef struct {
    int64_t first, last;
} SourceRange;

#define ALL_SOURCES ((SourceRange){0, INT64_MAX})
#define SOURCE_RANGE_VALUES(range) VALUES(value_int((range).first), value_int((range).last))

/* Sources as read from the database, the oldest first. It owns their text. */
typedef struct {
    Buffer items, texts;
} Sources;

static inline int sources_count(const Sources *sources) {
    return BUFFER_COUNT(sources->items, Source);
}
static inline const Source *sources_at(const Sources *sources, int i) {
    return &BUFFER_ITEMS(sources->items, Source)[i];
}

/* Once for each connection: defines ttt_flags(options, 'map|set'), which picks out those flags. */
bool sources_register(sqlite3 *db, Error *error);

/* BY_FOLDER finds the names that start with that of a folder or an archive, and a slash. */
typedef enum {
    BY_ID,
    BY_NAME,
    BY_PATH,
    BY_HASH,
    BY_FOLDER,
    WITH_LOOSE_NAMES,
    EVERY_SOURCE
} SourceSearch;

/* Adds to `found`. */
bool sources_find(sqlite3 *db, SourceSearch search, Value wanted, Sources *found, Error *error);
void sources_destroy(Sources *sources);

/* The next free key of each table. */
typedef struct {
    int64_t source, game, name, extra, kind;
} NextKeys;
bool sources_next_keys(sqlite3 *db, NextKeys *keys, Error *error);

/* Writes `wanted`, or wanted#2 and so on if that is taken. */
bool sources_free_name(sqlite3 *db, const char *wanted, Buffer *name, Error *error);

/* Likewise, by a query that says whether the name ?1 is taken. It ends the query. */
bool sources_name_unless(Query is_taken, const char *wanted, Buffer *name, Error *error);

/* Writes the path of `file` from the folder of `database`. Neither need exist. */
void sources_path(const char *database, const char *file, Buffer *path);

/* The other way: writes how to reach a file from here, given its path from that folder. */
void sources_file(const char *database, const char *path, Buffer *file);

/* Whether its file is still there; and whether that is another file in the folder of `path`. */
bool source_has_its_file(const Source *source, const char *database);
bool source_lies_beside(const Source *source, const char *database, const char *path);

/*
 * Finds the source that a user means: by its name, else by a path to its file. Fails listing the
 * names.
 */
bool sources_resolve(sqlite3 *db, const char *database, const char *typed, Sources *found,
                     Error *error);

/*
 * `name` becomes name#2 and so on if it is taken. The rulings go along, and stale ones are bound.
 */
bool sources_rename(sqlite3 *db, int64_t id, Buffer *name, Error *error);

/* From now on its ids name the same games as those of the other sources that share theirs. */
bool sources_share_ids(sqlite3 *db, int64_t id, Error *error);

/* If its ids are shared, call sources_share_ids next. */
bool sources_move_to_event(sqlite3 *db, int64_t id, const char *event, Error *error);

bool sources_remove(sqlite3 *db, int64_t id, Error *error);

/* Removes as much as was stored of one source since these were the next keys. */
bool sources_remove_last(sqlite3 *db, const NextKeys *before, Error *error);

#endif
