#include "pipeline/flow/reload.h"

#include <stdlib.h>

#include "pipeline/base/text.h"
#include "pipeline/store/database.h"

static const char EXTRACT[] = "query|pattern|records|set";

/* Places in the `ids` of Neighbours. */
typedef struct {
    int next, end;
} Spares;

Neighbours neighbours_start(void) {
    return (Neighbours){.paths = DICT_OF(char), .spares = DICT_OF(Spares)};
}

void neighbours_destroy(Neighbours *neighbours) {
    dict_destroy(&neighbours->paths);
    dict_destroy(&neighbours->spares);
    buffer_destroy(&neighbours->ids);
}

/* The flags of a source. */

/* Format 2 saved the meanings that it learned from the play among those that were given. */
static bool may_be_learned(const Source *source, const Flags *saved, FlagItem flag) {
    bool has_play = false;
    if (source->format != 2 || strcmp(flag.name, "result") != 0)
        return false;
    for (FlagItem map = {0}; flags_next(saved, &map);) {
        Span columns = span_of(map.value), role = span_take(&columns, '=');
        has_play |= strcmp(map.name, "map") == 0 && columns.len &&
                    span_is_any(role, "board|boards|moves|x_moves|move|row|before|after");
    }
    return has_play && !span_is(span_of(strrchr(flag.value, '=')), "=forfeit");
}

void reload_read_flags(const Source *source, Flags *flags, Flags *forgotten) {
    Flags saved = {0};
    flags_read_saved(&saved, source->saved_flags);
    for (FlagItem flag = {0}; flags_next(&saved, &flag);) {
        Flags *into = may_be_learned(source, &saved, flag) ? forgotten : flags;
        if (into)
            flags_add(into, flag.name, span_of(flag.value));
    }
    flags_destroy(&saved);
}

/* Some of the flags of its whole reading, whether they were given or found. */
static Flags reading_of(const Source *source, const char *names) {
    Flags flags = {0};
    flags_read_shell(&flags, source->options);
    flags_keep_named(&flags, names);
    return flags;
}

static void write_extract(const Source *source, Buffer *out) {
    Flags extract = reading_of(source, EXTRACT);
    out->len = 0;
    flags_write_saved(&extract, out);
    flags_destroy(&extract);
}

/* Whether the command gives any of these flags otherwise than the source has them. */
static bool changes_any(const Destination *destination, const Source *source, const char *names) {
    Flags given = {0};
    flags_add_all(&given, destination->flags);
    flags_keep_named(&given, names);
    Flags its = given.words.len ? reading_of(source, names) : (Flags){0};
    bool changes = flags_overrule(&its, &given);
    flags_destroy(&given);
    flags_destroy(&its);
    return changes;
}

void reload_inherit(Reload *reload, const Flags *stored, const Destination *destination) {
    reload->stored.words.len = reload->given.words.len = reload->flags.words.len = 0;
    flags_add_all(&reload->stored, stored);
    flags_add_all(&reload->given, stored);
    flags_overrule(&reload->given, destination->flags);
    flags_add_all(&reload->flags, &reload->given);
}

/* Returns whether they differ from those that the source was stored with. */
static bool choose_flags(Reload *reload, const Destination *destination, bool keeps_encoding) {
    Flags stored = {0};
    if (reload->source)
        reload_read_flags(reload->source, &stored,
                          destination->replace ? NULL : &reload->forgotten);
    reload_inherit(reload, destination->replace ? &(Flags){0} : &stored, destination);
    bool differ = !flags_equal(&stored, &reload->given);
    flags_destroy(&stored);
    /* Earlier releases guessed it. It is this file's alone, so it is not stored as if given. */
    if (reload->source && keeps_encoding && !flags_find(&reload->flags, "encoding")) {
        Flags encoding = reading_of(reload->source, "encoding");
        flags_add_all(&reload->flags, &encoding);
        flags_destroy(&encoding);
    }
    return differ;
}

/* The sources that came from the log's own path. */

static int smallest_first(const void *one, const void *other) {
    const Source *a = one, *b = other;
    int64_t more =
        a->digest.bytes != b->digest.bytes ? a->digest.bytes - b->digest.bytes : a->id - b->id;
    return (more > 0) - (more < 0);
}

/* One pass hashes the log at the size of each. It adds a Relation for each to `relations`. */
static bool compare_with_own(Sources *own, Input *input, Buffer *relations, Error *error) {
    int count = sources_count(own);
    Relation *relation = buffer_push(relations, (size_t)count * sizeof *relation);
    qsort(own->items.data, (size_t)count, sizeof(Source), smallest_first);
    input_rewind(input);
    for (int i = 0; i < count; i++) {
        const Digest *stored = &sources_at(own, i)->digest;
        if (!input_skip_to(input, stored->bytes, error))
            return false;
        relation[i] =
            strcmp(input_digest(input).hash, stored->hash) == 0 ? LOG_HAS_GROWN : LOG_HAS_CHANGED;
    }
    if (!input_skip_to(input, sources_at(own, count - 1)->digest.bytes + 1, error))
        return false;
    int64_t size = input_digest(input).bytes;
    for (int i = 0; i < count; i++)
        if (relation[i] == LOG_HAS_GROWN && sources_at(own, i)->digest.bytes == size)
            relation[i] = LOG_IS_UNCHANGED;
    return true;
}

static bool is_meant(const Source *source, const Destination *destination, const Arrival *log) {
    if (!log->extract)
        return !changes_any(destination, source, EXTRACT);
    Buffer extract = {0};
    write_extract(source, &extract);
    bool is_same = strcmp(buffer_text(&extract), log->extract) == 0;
    buffer_destroy(&extract);
    return is_same;
}

/* Called from the smallest, it ends on the longest source that starts the log, or the newest. */
static void consider(Reload *reload, const Source *source, Relation relation) {
    if (relation != LOG_HAS_CHANGED || !reload->source ||
        (reload->relation == LOG_HAS_CHANGED && source->id > reload->source->id)) {
        reload->source = source;
        reload->relation = relation;
    }
}

/* Those that were read from the same content as the chosen source, or from the log's start. */
static void list_other_extracts(Reload *reload, const Relation *relations,
                                const Destination *destination, const Arrival *log) {
    Buffer chosen = {0}, its = {0};
    write_extract(reload->source, &chosen);
    for (int i = 0; i < sources_count(&reload->own); i++) {
        const Source *source = sources_at(&reload->own, i);
        write_extract(source, &its);
        if (!span_equal(buffer_span(&its), buffer_span(&chosen)) &&
            is_meant(source, destination, log) &&
            (relations[i] != LOG_HAS_CHANGED ||
             strcmp(source->digest.hash, reload->source->digest.hash) == 0))
            dict_add(&reload->other_extracts, span_of(buffer_text(&its)));
    }
    buffer_destroy(&chosen);
    buffer_destroy(&its);
}

/* Flags for another extract replace one that is stored, unless --append keeps both. */
static bool look_at_own(Reload *reload, const Destination *destination, const Arrival *log,
                        Error *error) {
    Sources *own = &reload->own;
    Buffer list = {0};
    bool ok =
        !log->path || sources_find(destination->db, BY_PATH, value_string(log->path), own, error);
    int count = sources_count(own);
    ok = ok && (!count || compare_with_own(own, log->input, &list, error));
    const Relation *relations = BUFFER_ITEMS(list, Relation);
    for (int i = 0; ok && i < count; i++)
        if (is_meant(sources_at(own, i), destination, log))
            consider(reload, sources_at(own, i), relations[i]);
    if (reload->source && count > 1 && !log->extract && !destination->replace)
        list_other_extracts(reload, relations, destination, log);
    bool takes_any = ok && !reload->source && !destination->append && !log->extract;
    for (int i = 0; takes_any && i < count; i++)
        consider(reload, sources_at(own, i), relations[i]);
    reload->is_in_place = reload->source;
    buffer_destroy(&list);
    return ok;
}

/* The sources that came from elsewhere. */

static bool is_a_neighbour(const Source *source, const Destination *destination,
                           const Arrival *log) {
    return source->path && (dict_find(&log->neighbours->paths, span_of(source->path)) >= 0 ||
                            source_lies_beside(source, destination->database, log->path));
}

/*
 * The same bytes are another log in another event, or with another extract. But a pipe has no name
 * to tell by, so it is the earlier pipe with new flags, unless it changes what --set gave that.
 */
static bool may_be_the_same_log(const Source *source, const Destination *destination,
                                const Arrival *log, const char *event) {
    if ((event && *event && source->event && strcmp(event, source->event) != 0) ||
        (source->path && log->path && strcmp(source->path, log->path) == 0))
        return false;
    if (source->path || log->path || destination->append)
        return is_meant(source, destination, log);
    Flags set = reading_of(source, "set");
    bool is_same = !set.words.len || !changes_any(destination, source, "set");
    flags_destroy(&set);
    return is_same;
}

/* Makes the sources with this hash the `others`, less those that cannot be this log. */
static bool find_by_hash(Reload *reload, const Destination *destination, const Arrival *log,
                         const char *hash, Error *error) {
    const char *event = destination->event ? destination->event
                        : reload->source   ? reload->source->event
                                           : NULL;
    Sources *others = &reload->others;
    size_t kept = 0;
    others->items.len = 0;
    bool ok = sources_find(destination->db, BY_HASH, value_string(hash), others, error);
    for (int i = 0; i < sources_count(others); i++)
        if (may_be_the_same_log(sources_at(others, i), destination, log, event))
            BUFFER_ITEMS(others->items, Source)[kept++] = *sources_at(others, i);
    others->items.len = kept * sizeof(Source);
    return ok;
}

static Spares *list_spares(const Sources *equal, const Destination *destination, const Arrival *log,
                           Span hash) {
    Buffer *ids = &log->neighbours->ids;
    Spares *spares = dict_put(&log->neighbours->spares, hash);
    spares->next = BUFFER_COUNT(*ids, int64_t);
    for (int i = 0; i < sources_count(equal); i++)
        if (!is_a_neighbour(sources_at(equal, i), destination, log))
            buffer_add(ids, &sources_at(equal, i)->id, sizeof(int64_t));
    spares->end = BUFFER_COUNT(*ids, int64_t);
    return spares;
}

/* Leaves in `others` the sources that the whole log would only repeat. */
static bool find_copies(Reload *reload, const Destination *destination, const Arrival *log,
                        const char *hash, Error *error) {
    Sources *others = &reload->others;
    Neighbours *neighbours = log->path ? log->neighbours : NULL;
    int known = neighbours ? dict_find(&neighbours->spares, span_of(hash)) : -1;
    if (known < 0 && !find_by_hash(reload, destination, log, hash, error))
        return false;
    if (known < 0 && !(neighbours && sources_count(others) && sources_at(others, 0)->games == 1))
        return true;
    Spares *spares = known < 0 ? list_spares(others, destination, log, span_of(hash))
                               : dict_value(&neighbours->spares, known);
    others->items.len = 0;
    return spares->next == spares->end ||
           sources_find(destination->db, BY_ID,
                        value_int(BUFFER_ITEMS(neighbours->ids, int64_t)[spares->next++]), others,
                        error);
}

/* Adds the Digest of the log's start at each size, and leaves the input past the last of them. */
static bool hash_starts(Input *input, const Buffer *sizes, Buffer *starts, Error *error) {
    int64_t size = 0;
    input_rewind(input);
    for (int i = 0; i < BUFFER_COUNT(*sizes, int64_t); i++) {
        size = BUFFER_ITEMS(*sizes, int64_t)[i];
        if (!input_skip_to(input, size, error))
            return false;
        Digest digest = input_digest(input);
        if (digest.bytes < size)
            return true;
        buffer_add(starts, &digest, sizeof digest);
    }
    return input_skip_to(input, size + 1, error);
}

/* `whole` is the log's digest if it is small. A larger log is a copy only of one with its head. */
static bool look_at_others(Reload *reload, const Destination *destination, const Arrival *log,
                           Digest whole, Error *error) {
    Buffer sizes = {0}, starts = {0};
    bool may_have_grown = !reload->source && !destination->append;
    bool ok = (whole.hash[0] && !may_have_grown) ||
              (growth_sizes_to_try(destination->db, &reload->heads, log->path,
                                   whole.hash[0] ? whole.bytes : INT64_MAX, &sizes, error) &&
               (!sizes.len || hash_starts(log->input, &sizes, &starts, error)));
    const Digest *start = BUFFER_ITEMS(starts, Digest);
    int count = BUFFER_COUNT(starts, Digest);
    while (count && start[count - 1].bytes == input_digest(log->input).bytes)
        whole = start[--count];
    ok = ok && (!whole.hash[0] || find_copies(reload, destination, log, whole.hash, error));
    if (sources_count(&reload->others)) {
        reload->source = sources_at(&reload->others, 0);
        reload->relation = LOG_IS_A_COPY;
        reload->is_in_place = false;
    }
    while (ok && may_have_grown && !reload->source && count--) {
        ok = find_by_hash(reload, destination, log, start[count].hash, error);
        if (sources_count(&reload->others) && sources_at(&reload->others, 0)->has_opening)
            consider(reload, sources_at(&reload->others, 0), LOG_HAS_GROWN);
    }
    buffer_destroy(&sizes);
    buffer_destroy(&starts);
    return ok;
}

/* The decision. */

/* Sets `whole` only if the log ends within its longest head. */
static bool read_heads(Reload *reload, Input *input, Digest *whole, Error *error) {
    char start[LONGEST_HEAD + 1];
    size_t got = 0;
    input_rewind(input);
    if (!input_read(input, start, sizeof start, &got, error))
        return false;
    reload->heads = growth_heads((Span){start, got});
    if (got < sizeof start)
        *whole = input_digest(input);
    return true;
}

static bool is_outdated(const Source *source, const Destination *destination) {
    return source->format < DATABASE_FORMAT ||
           !namesakes_are_as_in(destination->namesakes, source->loose_names) ||
           (destination->shared_ids && !source->shared_ids) ||
           (destination->event && !span_equal(span_of(destination->event), span_of(source->event)));
}

/* A copy whose original is gone, or was a pipe too, is that log in a new place. */
static void settle(Reload *reload, const Destination *destination, const Arrival *log) {
    const Source *source = reload->source;
    bool is_appended = reload->relation == LOG_HAS_CHANGED && destination->append;
    bool flags_differ = choose_flags(reload, destination, !destination->replace && !is_appended);
    reload->is_read_otherwise = source && reload->relation != LOG_HAS_CHANGED &&
                                (flags_differ || source->format < DATABASE_FORMAT);
    if (is_appended) {
        reload->relation = LOG_IS_NEW;
        reload->source = NULL;
        reload->is_in_place = false;
    } else if (reload_adds_nothing(reload) && (flags_differ || is_outdated(source, destination)) &&
               (reload->is_in_place || !source_has_its_file(source, destination->database))) {
        reload->relation = LOG_IS_READ_ANEW;
    } else if (reload->relation == LOG_IS_A_COPY && !source->path && !log->path) {
        reload->relation = LOG_IS_UNCHANGED;
    }
}

bool reload_by_bytes(Reload *reload, const Destination *destination, const Arrival *log,
                     Error *error) {
    Digest whole = {0};
    *reload = (Reload){.relation = LOG_IS_NEW, .other_extracts = DICT_OF(char)};
    if (destination->db && !look_at_own(reload, destination, log, error))
        return false;
    if (reload->relation != LOG_IS_UNCHANGED &&
        !(read_heads(reload, log->input, &whole, error) &&
          (!destination->db || look_at_others(reload, destination, log, whole, error))))
        return false;
    bool has_heads = reload->relation != LOG_IS_UNCHANGED;
    settle(reload, destination, log);
    return has_heads || reload_adds_nothing(reload) ||
           read_heads(reload, log->input, &whole, error);
}

static bool refuse_change(const Reload *reload, GameChanges changes, Error *error) {
    Buffer flags = {0};
    flags_write_shell(&reload->given, &flags);
    error_set(error, 0,
              "it has changed since it was loaded: %s game%s added, %s gone and %s changed. "
              "Nothing was stored. Give --replace to drop the old games, or --append to keep both "
              "as two sources%s%s",
              COUNTED(changes.added), count_text(changes.gone).text,
              count_text(changes.changed).text,
              reload->stored.words.len ? ". With --replace, give its flags again: " : "",
              reload->stored.words.len ? buffer_text(&flags) : "");
    buffer_destroy(&flags);
    return false;
}

bool reload_by_games(Reload *reload, const Destination *destination, const Source *stored,
                     bool is_rewritten, Error *error) {
    if (reload->relation == LOG_HAS_CHANGED && !destination->replace) {
        GameChanges changes;
        if (!growth_count_changes(destination->db, reload->source->id, stored->id, &changes, error))
            return false;
        if (!is_rewritten || changes.gone || changes.changed)
            return refuse_change(reload, changes, error);
        reload->relation = LOG_HAS_GROWN;
    } else if (reload->relation == LOG_IS_NEW && !destination->append && stored->has_opening) {
        bool is_a_part = false;
        reload->others.items.len = 0;
        if (!growth_find(destination->db, stored->id, NULL, &reload->others, &is_a_part, error))
            return false;
        if (sources_count(&reload->others))
            consider(reload, sources_at(&reload->others, 0),
                     is_a_part ? LOG_IS_A_PART : LOG_HAS_GROWN);
    }
    return true;
}

void reload_destroy(Reload *reload) {
    Flags *lists[] = {&reload->stored, &reload->given, &reload->flags, &reload->forgotten};
    for (int i = 0; i < COUNT_OF(lists); i++)
        flags_destroy(lists[i]);
    dict_destroy(&reload->other_extracts);
    sources_destroy(&reload->own);
    sources_destroy(&reload->others);
}
