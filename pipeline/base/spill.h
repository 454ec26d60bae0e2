/*
 * Groups more items than memory holds. Items go into 256 parts by a hash, and full parts go to a
 * temporary file, so items with equal hashes can be compared one small part at a time.
 */
#ifndef TTT_SPILL_H
#define TTT_SPILL_H

#include "pipeline/base/buffer.h"

enum { SPILL_PARTS = 256 };

typedef struct {
    Buffer items;
    Buffer offsets; /* of its chunks in the file */
} SpillPart;

typedef struct {
    size_t item_size;
    bool has_one_part; /* every hash is 0, so that part may have all the memory */
    int file;          /* its descriptor plus one; 0 until something is written */
    int64_t file_size;
    SpillPart *parts; /* NULL until something is added */
} Spill;

typedef bool (*SpillVisit)(void *context, const void *item, Error *error);

bool spill_add(Spill *spill, uint64_t hash, const void *item, Error *error);

/* Visits the items of one part in the order they were added. */
bool spill_visit(Spill *spill, int part, SpillVisit visit, void *context, Error *error);

void spill_destroy(Spill *spill);

#endif
