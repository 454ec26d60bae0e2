#include "pipeline/store/recount.h"

#include <stdlib.h>

#include "pipeline/base/dict.h"
#include "pipeline/base/hash.h"
#include "pipeline/base/spill.h"

/* Sources go in the order of their names, so that the order of loading changes no finding. */
typedef struct {
    int64_t id, first_game, games;
    Slice name;
    bool shared_ids, is_compared;
    uint64_t event;                /* its hash */
    int64_t repeats;               /* how many of its games an earlier source has */
    uint32_t first_repeat, holder; /* the first of those, and the candidate that has it */
} ComparedSource;

typedef struct {
    uint64_t hash;
    uint32_t candidate, game;
} GameNote;

/* Of the candidates that hold one game, each plus one. */
typedef struct {
    uint32_t first, first_not_shared, last;
} Holders;

typedef struct {
    Buffer candidates;
    uint32_t current;
    Dict names, claims; /* the current source's keys, to hashes of their text */
    Spill spill;
    Error *error;
    bool failed;
} Overlap;

static ComparedSource *candidate_at(const Overlap *overlap, uint32_t number) {
    return &BUFFER_ITEMS(overlap->candidates, ComparedSource)[number];
}

static bool read_hashes(sqlite3 *db, const char *sql, int64_t source, Dict *hashes, Error *error) {
    Query query = query_start(db, sql, VALUES(value_int(source)));
    for (dict_destroy(hashes); query_next(&query);) {
        int64_t key = query_int(&query, 0);
        *(uint64_t *)dict_put(hashes, KEY_OF(key)) = hash_of(query_span(&query, 1));
    }
    return query_end(&query, error);
}

static uint64_t hash_for(const Dict *hashes, sqlite3_value *value) {
    int64_t key = sqlite3_value_int64(value);
    int number = dict_find(hashes, KEY_OF(key));
    return number < 0 ? 0 : *(uint64_t *)dict_value(hashes, number);
}

static void note_game(sqlite3_context *context, int argc, sqlite3_value **argv) {
    enum { KEY, ID, X, O, KIND, MOVES };
    (void)argc;
    Overlap *overlap = sqlite3_user_data(context);
    const ComparedSource *source = candidate_at(overlap, overlap->current);
    uint64_t id = sqlite3_value_type(argv[ID]) == SQLITE_INTEGER
                      ? (uint64_t)sqlite3_value_int64(argv[ID])
                      : hash_of(sql_argument(context, argv[ID]));
    uint64_t traits[] = {
        hash_for(&overlap->claims, argv[KIND]),      id,
        hash_for(&overlap->names, argv[X]),          hash_for(&overlap->names, argv[O]),
        hash_of(sql_argument(context, argv[MOVES])), source->event};
    GameNote note = {hash_of(KEY_OF(traits)), overlap->current,
                     (uint32_t)(sqlite3_value_int64(argv[KEY]) - source->first_game)};
    if (traits[0] && !overlap->failed)
        overlap->failed = !spill_add(&overlap->spill, &note, overlap->error);
}

static bool note_source(sqlite3 *db, Overlap *overlap, Error *error) {
    const ComparedSource *source = candidate_at(overlap, overlap->current);
    return read_hashes(db, SQL_SOURCE_PLAYER_NAMES, source->id, &overlap->names, error) &&
           read_hashes(db, SQL_SOURCE_COMPARABLE_KINDS, source->id, &overlap->claims, error) &&
           sql_run(db, SQL_SOURCE_GAME_TRAITS,
                   VALUES(value_int(source->first_game), value_int(source->games)), error) &&
           !overlap->failed;
}

/* Two sources that both share their ids count a game once, so it is no repeat between them. */
static bool match(void *context, const void *item, void *shared, Error *error) {
    Overlap *overlap = context;
    const GameNote *note = item;
    Holders *holders = shared;
    (void)error;
    if (holders->last == note->candidate + 1)
        return true;
    ComparedSource *source = candidate_at(overlap, note->candidate);
    uint32_t earlier = source->shared_ids ? holders->first_not_shared : holders->first;
    if (earlier && (!source->repeats++ || note->game < source->first_repeat)) {
        source->first_repeat = note->game;
        source->holder = earlier - 1;
    }
    holders->last = note->candidate + 1;
    if (!holders->first)
        holders->first = holders->last;
    if (!holders->first_not_shared && !source->shared_ids)
        holders->first_not_shared = holders->last;
    return true;
}

/* Drops the sources from `first` on, unless one is not compared yet and not all share their ids. */
static void end_cluster(Buffer *candidates, int first) {
    int count = BUFFER_COUNT(*candidates, ComparedSource);
    bool are_compared = true, are_shared = true;
    for (int i = first; i < count; i++) {
        are_compared &= BUFFER_ITEMS(*candidates, ComparedSource)[i].is_compared;
        are_shared &= BUFFER_ITEMS(*candidates, ComparedSource)[i].shared_ids;
    }
    if (count - first < 2 || are_compared || are_shared)
        candidates->len = (size_t)first * sizeof(ComparedSource);
}

static int by_name(const void *one, const void *other, void *names) {
    const char *text = ((const Buffer *)names)->data;
    return strcmp(text + ((const ComparedSource *)one)->name.at,
                  text + ((const ComparedSource *)other)->name.at);
}

/*
 * Sources whose ranges of ids overlap, directly or through others, are a cluster, and are compared
 * together. Events tell games apart only if all have one: a log with none may repeat those of any.
 */
static bool read_candidates(sqlite3 *db, Buffer *candidates, Error *error) {
    enum { ID, FIRST_GAME, GAMES, SHARED_IDS, EVENT, IS_COMPARED, LOWEST_ID, HIGHEST_ID, NAME };
    Query query = query_start(db, SQL_SOURCES_BY_LOWEST_ID, NO_VALUES);
    Buffer names = {0};
    int64_t highest = INT64_MIN;
    int first = 0;
    while (query_next(&query)) {
        if (query_int(&query, LOWEST_ID) > highest) {
            end_cluster(candidates, first);
            first = BUFFER_COUNT(*candidates, ComparedSource);
        }
        highest = query_int(&query, HIGHEST_ID) > highest ? query_int(&query, HIGHEST_ID) : highest;
        Span name = query_span(&query, NAME), event = query_span(&query, EVENT);
        ComparedSource candidate = {.id = query_int(&query, ID),
                                    .first_game = query_int(&query, FIRST_GAME),
                                    .games = query_int(&query, GAMES),
                                    .name = buffer_keep(&names, (Span){name.at, name.len + 1}),
                                    .shared_ids = query_int(&query, SHARED_IDS),
                                    .is_compared = query_int(&query, IS_COMPARED),
                                    .event = event.at ? hash_of(event) : 0};
        buffer_add(candidates, &candidate, sizeof candidate);
    }
    end_cluster(candidates, first);
    ComparedSource *all = BUFFER_ITEMS(*candidates, ComparedSource);
    int count = BUFFER_COUNT(*candidates, ComparedSource), with_event = 0;
    while (with_event < count && all[with_event].event)
        with_event++;
    for (int i = 0; with_event < count && i < count; i++)
        all[i].event = 0;
    if (count)
        qsort_r(all, (size_t)count, sizeof *all, by_name, &names);
    buffer_destroy(&names);
    return query_end(&query, error);
}

static bool compare(sqlite3 *db, Overlap *overlap, Error *error) {
    uint32_t count = (uint32_t)BUFFER_COUNT(overlap->candidates, ComparedSource);
    bool ok = sql_define(db, "ttt_note_game", note_game, overlap, error);
    for (; ok && overlap->current < count; overlap->current++)
        ok = note_source(db, overlap, error);
    ok = ok && spill_match(&overlap->spill, sizeof(Holders), match, overlap, error);
    for (uint32_t i = 0; ok && i < count; i++) {
        const ComparedSource *source = candidate_at(overlap, i);
        ok = sql_run(db, SQL_REPLACE_REPEATED_GAME,
                     VALUES(value_int(source->id),
                            value_int(candidate_at(overlap, source->holder)->id),
                            value_int(source->first_game + source->first_repeat),
                            value_int(source->repeats)),
                     error);
    }
    return ok;
}

bool overlap_update(sqlite3 *db, Error *error) {
    Overlap overlap = {.names = DICT_OF(uint64_t),
                       .claims = DICT_OF(uint64_t),
                       .spill = {.item_size = sizeof(GameNote)},
                       .error = error};
    bool ok = sql_run(db, SQL_CLEAR_REPEATED_GAMES, NO_VALUES, error) &&
              read_candidates(db, &overlap.candidates, error) &&
              (!overlap.candidates.len || compare(db, &overlap, error)) &&
              sql_run(db, SQL_MARK_SOURCES_COMPARED, NO_VALUES, error);
    dict_destroy(&overlap.names);
    dict_destroy(&overlap.claims);
    spill_destroy(&overlap.spill);
    buffer_destroy(&overlap.candidates);
    return ok;
}
