/*
 * xxHash, inlined: on keys of a few bytes a call into the shared library costs more than the hash.
 */
#ifndef TTT_HASH_H
#define TTT_HASH_H

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "ext/rules/span.h"

static inline uint64_t hash_of(Span text) {
    return text.at && text.len ? XXH3_64bits(text.at, text.len) : 1;
}

/* Extends a hash with more text. The order of the pieces matters. */
static inline uint64_t hash_with(uint64_t hash, Span text) {
    return (hash << 23 | hash >> 41) * UINT64_C(0x9e3779b97f4a7c15) + hash_of(text);
}

#endif
