/*
 * A log that begins with the whole of another is that log grown, whatever its name. Two things that
 * are kept of each source find the few that are worth comparing. Its head is a hash of its first
 * bytes, for a log that is still to be read. Its opening spells its first games, for a stored one.
 *
 * A few games may be equal by chance. So a source has an opening, and can be known by its start,
 * only if it has three different games with moves or a board, or else ten games not all alike.
 */
#ifndef TTT_GROWTH_H
#define TTT_GROWTH_H

#include "pipeline/base/dict.h"
#include "pipeline/store/sources.h"

enum { HEAD_COUNT = 12, SHORTEST_HEAD = 32, LONGEST_HEAD = SHORTEST_HEAD << (HEAD_COUNT - 1) };

/* The hashes of a log's first 32, 64, ... bytes, as far as it goes. The last is its head. */
typedef struct {
    int64_t at[HEAD_COUNT];
    int count;
} Heads;

Heads growth_heads(Span start);

/* Adds the sizes, as int64_t and rising, of the sources from other paths that the log may hold. */
bool growth_sizes_to_try(sqlite3 *db, const Heads *heads, const char *path, int64_t largest,
                         Buffer *sizes, Error *error);

/* Stores a source's head and opening. With no heads, it keeps the one that it has, or fits any. */
bool growth_note_source(sqlite3 *db, Source *source, const Heads *heads, Error *error);

/* Does that for the sources of an earlier format. */
bool growth_note_old_sources(sqlite3 *db, Error *error);

/*
 * Adds to `found` the source of the same event, if there is one, that starts with all the games of
 * the source `id`, which `*is_a_part` then says; or else the longest whose games `id` starts with.
 * `except` has the ids of those to pass over, or is NULL.
 */
bool growth_find(sqlite3 *db, int64_t id, const Dict *except, Sources *found, bool *is_a_part,
                 Error *error);

typedef struct {
    int64_t added, gone, changed;
} GameChanges;

/* Compares the games of two sources, in any order. */
bool growth_count_changes(sqlite3 *db, int64_t before, int64_t after, GameChanges *changes,
                          Error *error);

typedef struct {
    const Source *old;
    Source *new;
    bool takes_event;   /* the old one's, if the new has none */
    bool follows_lines; /* the new is the old one's text read otherwise, so rulings go by line */
} Succession;

/*
 * One source takes the place of another, with its rulings and its sharing of ids, or nothing
 * changes. `name` is what it is to be called, and becomes name#2 and so on if that is taken.
 */
bool growth_take_over(sqlite3 *db, Succession succession, Buffer *name, Error *error);

#endif
