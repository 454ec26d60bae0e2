#include "pipeline/store/growth.h"

#include <stdlib.h>

#include "pipeline/base/hash.h"
#include "pipeline/store/database.h"

enum { ENOUGH_PLAYED = 3, ENOUGH_GAMES = 10, OPENING_GAMES = 63 };

/* As SQLite stores it, and never 0. */
static int64_t storable(uint64_t hash) {
    return (int64_t)(hash >> 1 | 1);
}

Heads growth_heads(Span start) {
    Heads heads = {0};
    for (size_t len = SHORTEST_HEAD; len <= start.len && len <= LONGEST_HEAD; len *= 2)
        heads.at[heads.count++] = storable(hash_of((Span){start.at, len}));
    return heads;
}

bool growth_sizes_to_try(sqlite3 *db, const Heads *heads, const char *path, int64_t largest,
                         Buffer *sizes, Error *error) {
    int64_t has_any = 0;
    if (!sql_ints(db, SQL_ANY_HEAD, NO_VALUES, &has_any, 1, error))
        return false;
    if (!has_any)
        return true;
    Query query = query_start(db, SQL_SIZES_WITH_HEAD, NO_VALUES);
    for (int i = -1; i < heads->count; i++)
        for (int64_t size = 0;;) {
            query_restart(&query, VALUES(value_string(path), value_int(i < 0 ? 0 : heads->at[i]),
                                         value_int(size)));
            if (!query_next(&query) || (size = query_int(&query, 0)) > largest)
                break;
            buffer_add(sizes, &size, sizeof size);
        }
    if (sizes->len)
        qsort(sizes->data, sizes->len / sizeof(int64_t), sizeof(int64_t), keyed_compare);
    return query_end(&query, error);
}

/*
 * A dot, and two characters for each game, up to one that may still go on. So one log's opening is
 * the start of another's if its games are. It is left empty if the games are too few to tell by.
 */
static bool write_opening(sqlite3 *db, const Source *source, Buffer *opening, Error *error) {
    enum { HAS_PLAY, IS_OPEN, FIRST_TEXT, COLUMNS = FIRST_TEXT + 6 };
    Query games =
        query_start(db, SQL_OPENING_GAMES, VALUES(value_int(source->id), value_int(source->games)));
    Dict different = DICT_OF(char);
    bool is_enough = false, has_ended = false;
    buffer_add_char(opening, '.');
    for (int count = 1, played = 0; !(is_enough && has_ended) && query_next(&games); count++) {
        uint64_t hash = 0;
        for (int column = FIRST_TEXT; column < COLUMNS; column++)
            hash = hash_with(hash, query_span(&games, column));
        int known = different.count;
        played += !is_enough && dict_add(&different, KEY_OF(hash)) == known &&
                  query_int(&games, HAS_PLAY);
        is_enough = played == ENOUGH_PLAYED || (count >= ENOUGH_GAMES && different.count > 1);
        has_ended |= count > OPENING_GAMES || query_int(&games, IS_OPEN);
        if (!has_ended)
            buffer_add(opening,
                       (char[]){(char)('0' + (hash >> 58)), (char)('0' + (hash >> 52 & 63))}, 2);
    }
    opening->len = is_enough ? opening->len : 0;
    dict_destroy(&different);
    return query_end(&games, error);
}

bool growth_note_source(sqlite3 *db, Source *source, const Heads *heads, Error *error) {
    int64_t head = heads && heads->count ? heads->at[heads->count - 1] : 0;
    Buffer opening = {0};
    bool ok = source->games < ENOUGH_PLAYED || write_opening(db, source, &opening, error);
    source->has_opening = opening.len;
    if (ok && (opening.len || source->digest.bytes > LONGEST_HEAD))
        ok = sql_run(
            db, SQL_NOTE_OPENING,
            VALUES(value_int(source->id), value_span(buffer_span(&opening)), value_key(head)),
            error);
    buffer_destroy(&opening);
    return ok;
}

bool growth_note_old_sources(sqlite3 *db, Error *error) {
    Sources all = {0};
    bool ok = sources_find(db, EVERY_SOURCE, value_null(), &all, error);
    for (int i = 0; ok && i < sources_count(&all); i++)
        ok = growth_note_source(db, &BUFFER_ITEMS(all.items, Source)[i], NULL, error);
    sources_destroy(&all);
    return ok;
}

static bool starts(sqlite3 *db, int64_t shorter, int64_t longer, int64_t *does, Error *error) {
    return sql_ints(db, SQL_SOURCE_STARTS_OTHER, VALUES(value_int(shorter), value_int(longer)),
                    does, 1, error);
}

bool growth_find(sqlite3 *db, int64_t id, const Dict *except, Sources *found, bool *is_a_part,
                 Error *error) {
    enum { ID, IS_AS_LONG, IS_AS_SHORT };
    Query others = query_start(db, SQL_SOURCES_WITH_OPENING, VALUES(value_int(id)));
    int64_t other = 0, is_held = 0, holds = 0;
    bool ok = true;
    while (ok && !is_held && !holds && query_next(&others)) {
        other = query_int(&others, ID);
        if (except && dict_find(except, KEY_OF(other)) >= 0)
            continue;
        ok = (!query_int(&others, IS_AS_LONG) || starts(db, id, other, &is_held, error)) &&
             (is_held || !query_int(&others, IS_AS_SHORT) || starts(db, other, id, &holds, error));
    }
    *is_a_part = is_held;
    return query_end(&others, error) && ok &&
           (!(is_held || holds) || sources_find(db, BY_ID, value_int(other), found, error));
}

bool growth_count_changes(sqlite3 *db, int64_t before, int64_t after, GameChanges *changes,
                          Error *error) {
    int64_t counts[3];
    bool ok = sql_ints(db, SQL_COMPARE_SOURCES, VALUES(value_int(before), value_int(after)), counts,
                       COUNT_OF(counts), error);
    *changes = (GameChanges){counts[0], counts[1], counts[2]};
    return ok;
}

static bool take_over(sqlite3 *db, Succession succession, Buffer *name, Error *error) {
    const Source *old = succession.old;
    Source *new = succession.new;
    Values both = VALUES(value_int(old->id), value_int(new->id));
    bool moves = succession.takes_event && old->event && !new->event;
    bool must_share = new->shared_ids ? moves : old->shared_ids;
    bool ok = (!succession.follows_lines || sql_run(db, SQL_FOLLOW_RULINGS_BY_LINE, both, error)) &&
              sql_run(db, SQL_HAND_OVER_RULINGS, both, error) &&
              sources_remove(db, old->id, error) && sources_rename(db, new->id, name, error) &&
              (!moves || sources_move_to_event(db, new->id, old->event, error)) &&
              (!must_share || sources_share_ids(db, new->id, error));
    new->name = buffer_text(name);
    new->event = moves ? old->event : new->event;
    new->shared_ids |= old->shared_ids;
    return ok;
}

bool growth_take_over(sqlite3 *db, Succession succession, Buffer *name, Error *error) {
    if (!database_start_part(db, error))
        return false;
    if (take_over(db, succession, name, error) && database_keep_part(db, error))
        return true;
    database_drop_part(db);
    return false;
}
