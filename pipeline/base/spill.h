/*
 * Finds the items that have equal hashes, among more than memory holds. Items go into 256 parts by
 * their hash, full parts go to a temporary file, and each small part is then searched alone.
 */
#ifndef TTT_SPILL_H
#define TTT_SPILL_H

#include "pipeline/base/buffer.h"

/* Zero it but for the first two. Each item starts with its hash, a uint64_t. */
typedef struct {
    size_t item_size;
    bool has_one_part; /* quicker for few items; and they keep their order, and need no hash */
    int file;          /* its descriptor plus one; 0 until something is written */
    int64_t file_size;
    struct SpillPart *parts; /* NULL until something is added */
} Spill;

/* It makes no file for so many items. */
enum { SPILL_ITEMS_IN_MEMORY = 1 << 17 };

bool spill_add(Spill *spill, const void *item, Error *error);

/* Visits every item, a part at a time. */
typedef bool (*SpillVisit)(void *context, const void *item, Error *error);
bool spill_visit(Spill *spill, SpillVisit visit, void *context, Error *error);

/*
 * Visits each item whose hash another has too, and a few of the rest. Those of one hash come in the
 * order they were added, and are given the same `shared_size` bytes, which start as zeros.
 */
typedef bool (*SpillMatch)(void *context, const void *item, void *shared, Error *error);
bool spill_match(Spill *spill, size_t shared_size, SpillMatch match, void *context, Error *error);

/* No two items of different parts have equal hashes. */
static inline int spill_part_of(uint64_t hash) {
    return (int)(hash >> 56);
}

void spill_destroy(Spill *spill);

#endif
