#include "pipeline/store/overlap.h"

#include "pipeline/base/dict.h"
#include "pipeline/base/hash.h"
#include "pipeline/base/spill.h"

/* Sources go in the order of their names, so that the order of loading changes no finding. */
typedef struct {
    int64_t id, first_game, games;
    bool is_compared;
} Candidate;

typedef struct {
    uint64_t hash;
    uint32_t candidate, game;
} Note;

/* The sources that hold one game form a chain, the latest first. */
typedef struct {
    uint32_t candidate;
    int previous; /* a link plus one */
} Link;

typedef struct {
    int64_t count;
    uint32_t first_game;
} Shared;

typedef struct {
    Buffer candidates;
    uint32_t current;
    Dict names, claims; /* the current source's keys, to hashes of their text */
    Spill spill;
    Dict chains, shared; /* a game's hash to its last link plus one; two candidates to Shared */
    Buffer links;
    Error *error;
    bool failed;
} Overlap;

static const Candidate *candidate_at(const Overlap *overlap, uint32_t number) {
    return &BUFFER_ITEMS(overlap->candidates, Candidate)[number];
}

static bool read_hashes(sqlite3 *db, const char *sql, int64_t source, Dict *hashes, Error *error) {
    Query query = query_start(db, sql, VALUES(value_int(source)));
    for (dict_clear(hashes); query_next(&query);) {
        int64_t key = query_int(&query, 0);
        uint64_t *hash = dict_put(hashes, KEY_OF(key));
        if (hash)
            *hash = hash_of(query_span(&query, 1));
        else
            query.status = SQLITE_NOMEM;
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
    uint64_t id = sqlite3_value_type(argv[ID]) == SQLITE_INTEGER
                      ? (uint64_t)sqlite3_value_int64(argv[ID])
                      : hash_of(sql_argument(context, argv[ID]));
    uint64_t traits[] = {hash_for(&overlap->claims, argv[KIND]), id,
                         hash_for(&overlap->names, argv[X]), hash_for(&overlap->names, argv[O]),
                         hash_of(sql_argument(context, argv[MOVES]))};
    Note note = {hash_of(KEY_OF(traits)), overlap->current,
                 (uint32_t)(sqlite3_value_int64(argv[KEY]) -
                            candidate_at(overlap, overlap->current)->first_game)};
    if (traits[0] && !overlap->failed)
        overlap->failed = !spill_add(&overlap->spill, note.hash, &note, overlap->error);
}

static bool note_source(sqlite3 *db, Overlap *overlap, Error *error) {
    const Candidate *source = candidate_at(overlap, overlap->current);
    return read_hashes(db, SQL_SOURCE_PLAYER_NAMES, source->id, &overlap->names, error) &&
           read_hashes(db, SQL_SOURCE_COMPARABLE_KINDS, source->id, &overlap->claims, error) &&
           sql_run(db, SQL_SOURCE_GAME_TRAITS,
                   VALUES(value_int(source->first_game), value_int(source->games)), error) &&
           !overlap->failed;
}

static bool match(void *context, const void *item, Error *error) {
    Overlap *overlap = context;
    const Note *note = item;
    int *last = dict_put(&overlap->chains, KEY_OF(note->hash));
    if (!last)
        return fail_memory(error);
    const Link *links = BUFFER_ITEMS(overlap->links, Link);
    if (*last && links[*last - 1].candidate == note->candidate)
        return true;
    for (int link = *last; link; link = links[link - 1].previous) {
        uint32_t pair[2] = {note->candidate, links[link - 1].candidate};
        if (candidate_at(overlap, pair[0])->is_compared &&
            candidate_at(overlap, pair[1])->is_compared)
            continue;
        Shared *shared = dict_put(&overlap->shared, KEY_OF(pair));
        if (!shared)
            return fail_memory(error);
        if (!shared->count++ || note->game < shared->first_game)
            shared->first_game = note->game;
    }
    buffer_add(&overlap->links, &(Link){note->candidate, *last}, sizeof(Link));
    *last = BUFFER_COUNT(overlap->links, Link);
    return buffer_check(&overlap->links, error);
}

static bool store_findings(sqlite3 *db, const Overlap *overlap, Error *error) {
    Query insert = query_start(db, SQL_INSERT_REPEATED_GAME, NO_VALUES);
    bool ok = true;
    for (int i = 0; ok && i < overlap->shared.count; i++) {
        uint32_t pair[2];
        memcpy(pair, dict_key(&overlap->shared, i).at, sizeof pair);
        const Shared *shared = dict_value(&overlap->shared, i);
        const Candidate *later = candidate_at(overlap, pair[0]);
        ok = query_run(&insert,
                       VALUES(value_int(later->id), value_int(candidate_at(overlap, pair[1])->id),
                              value_int(later->first_game + shared->first_game),
                              value_int(shared->count)),
                       error);
    }
    query_free(&insert);
    return ok;
}

static bool compare(sqlite3 *db, Overlap *overlap, Error *error) {
    Query query = query_start(db, SQL_SOURCES_TO_COMPARE, NO_VALUES);
    while (query_next(&query)) {
        Candidate candidate = {query_int(&query, 0), query_int(&query, 1), query_int(&query, 2),
                               query_int(&query, 3)};
        buffer_add(&overlap->candidates, &candidate, sizeof candidate);
    }
    bool ok = query_end(&query, error) && buffer_check(&overlap->candidates, error) &&
              sql_define(db, "ttt_note_game", note_game, overlap, error);
    for (; ok && (int)overlap->current < BUFFER_COUNT(overlap->candidates, Candidate);
         overlap->current++)
        ok = note_source(db, overlap, error);
    for (int part = 0; ok && part < SPILL_PARTS; part++) {
        dict_clear(&overlap->chains);
        overlap->links.len = 0;
        ok = spill_visit(&overlap->spill, part, match, overlap, error);
    }
    return ok && store_findings(db, overlap, error);
}

bool overlap_update(sqlite3 *db, Error *error) {
    Overlap overlap = {.names = DICT_OF(uint64_t),
                       .claims = DICT_OF(uint64_t),
                       .spill = {.item_size = sizeof(Note)},
                       .chains = DICT_OF(int),
                       .shared = DICT_OF(Shared),
                       .error = error};
    bool ok =
        compare(db, &overlap, error) && sql_run(db, SQL_MARK_SOURCES_COMPARED, NO_VALUES, error);
    Dict *dicts[] = {&overlap.names, &overlap.claims, &overlap.chains, &overlap.shared};
    for (int i = 0; i < COUNT_OF(dicts); i++)
        dict_destroy(dicts[i]);
    spill_destroy(&overlap.spill);
    buffer_destroy(&overlap.candidates);
    buffer_destroy(&overlap.links);
    return ok;
}
