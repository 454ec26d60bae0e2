#include "pipeline/base/spill.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "pipeline/base/dict.h"
#include "pipeline/base/temp_file.h"

typedef struct SpillPart {
    Buffer items;
    Buffer offsets; /* of its chunks in the file */
} SpillPart;

static size_t count_parts(const Spill *spill) {
    return spill->has_one_part ? 1 : 256;
}

static size_t chunk_size(const Spill *spill) {
    return SPILL_ITEMS_IN_MEMORY / count_parts(spill) * spill->item_size;
}

static uint64_t hash_in(const void *item) {
    uint64_t hash = 0;
    memcpy(&hash, item, sizeof hash);
    return hash;
}

static bool write_chunk(Spill *spill, SpillPart *part, Error *error) {
    if (!spill->file)
        spill->file = temp_file_open(error) + 1;
    if (!spill->file)
        return false;
    errno = ENOSPC; /* the cause of a short write */
    if (write(spill->file - 1, part->items.data, part->items.len) != (ssize_t)part->items.len)
        return temp_file_fail(error);
    buffer_add(&part->offsets, &spill->file_size, sizeof spill->file_size);
    spill->file_size += (int64_t)part->items.len;
    part->items.len = 0;
    return true;
}

bool spill_add(Spill *spill, const void *item, Error *error) {
    if (!spill->parts)
        spill->parts = memory_new(count_parts(spill) * sizeof *spill->parts);
    SpillPart *part = &spill->parts[spill->has_one_part ? 0 : spill_part_of(hash_in(item))];
    buffer_add(&part->items, item, spill->item_size);
    buffer_prefetch(&part->items);
    return part->items.len < chunk_size(spill) || write_chunk(spill, part, error);
}

static inline bool visit_part(const Spill *spill, const SpillPart *part, SpillVisit visit,
                              void *context, Error *error) {
    size_t size = chunk_size(spill);
    int chunks = BUFFER_COUNT(part->offsets, int64_t);
    char *chunk = chunks ? memory_needed(malloc(size)) : NULL;
    bool ok = true;
    for (int i = 0; ok && i <= chunks; i++) {
        Span items = i < chunks ? (Span){chunk, size} : buffer_span(&part->items);
        if (i < chunks && pread(spill->file - 1, chunk, size,
                                BUFFER_ITEMS(part->offsets, int64_t)[i]) != (ssize_t)size)
            ok = temp_file_fail(error);
        for (size_t at = 0; ok && at < items.len; at += spill->item_size)
            ok = visit(context, items.at + at, error);
    }
    free(chunk);
    return ok;
}

bool spill_visit(Spill *spill, SpillVisit visit, void *context, Error *error) {
    for (size_t i = 0; spill->parts && i < count_parts(spill); i++)
        if (!visit_part(spill, &spill->parts[i], visit, context, error))
            return false;
    return true;
}

/*
 * The sieve tells which hashes are certainly alone, which keeps most out of `shared`. It stays in
 * the processor's cache long after a Dict would not. A byte of it holds four slots: its low half
 * marks those that were hit once, and its high half, twice.
 */
typedef struct {
    Buffer sieve; /* its length is a power of two */
    Dict shared;
    SpillMatch match;
    void *context;
} Matching;

static uint8_t *sieve_byte(const Matching *matching, uint64_t hash) {
    return (uint8_t *)matching->sieve.data + (hash >> 2 & (matching->sieve.len - 1));
}

static bool sift(void *matching, const void *item, Error *error) {
    uint8_t *byte = sieve_byte(matching, hash_in(item));
    unsigned once = 1U << (hash_in(item) & 3);
    (void)error;
    *byte |= (uint8_t)(once | (*byte & once) << 4);
    return true;
}

static bool match_unless_alone(void *context, const void *item, Error *error) {
    Matching *matching = context;
    uint64_t hash = hash_in(item);
    return !(*sieve_byte(matching, hash) >> 4 & 1U << (hash & 3)) ||
           matching->match(matching->context, item, dict_put(&matching->shared, KEY_OF(hash)),
                           error);
}

bool spill_match(Spill *spill, size_t shared_size, SpillMatch match, void *context, Error *error) {
    Matching matching = {.shared = {.value_size = shared_size}, .match = match, .context = context};
    bool ok = true;
    for (size_t i = 0; ok && spill->parts && i < count_parts(spill); i++) {
        const SpillPart *part = &spill->parts[i];
        size_t size = part->items.len + part->offsets.len / sizeof(int64_t) * chunk_size(spill);
        size_t bytes = 1;
        while (bytes < 2 * size / spill->item_size)
            bytes *= 2;
        matching.sieve.len = 0;
        buffer_push(&matching.sieve, bytes);
        dict_clear(&matching.shared);
        ok = visit_part(spill, part, sift, &matching, error) &&
             visit_part(spill, part, match_unless_alone, &matching, error);
    }
    buffer_destroy(&matching.sieve);
    dict_destroy(&matching.shared);
    return ok;
}

void spill_destroy(Spill *spill) {
    if (spill->file)
        close(spill->file - 1);
    for (size_t part = 0; spill->parts && part < count_parts(spill); part++) {
        buffer_destroy(&spill->parts[part].items);
        buffer_destroy(&spill->parts[part].offsets);
    }
    free(spill->parts);
    *spill = (Spill){.item_size = spill->item_size, .has_one_part = spill->has_one_part};
}
