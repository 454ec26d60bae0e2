/*
 * Tells which hashes are certainly alone, in a few bytes an item. It stays in the processor's cache
 * long after a Dict of the same items would not. Add them all, then ask.
 */
#ifndef TTT_SIEVE_H
#define TTT_SIEVE_H

#include "pipeline/base/buffer.h"

/* A byte holds four slots: its low half marks those hit once, and its high half, twice. */
typedef struct {
    Buffer marks;
} Sieve;

/* Empties it, with room for about this many. Returns false if memory runs out. */
static inline bool sieve_reset(Sieve *sieve, size_t items) {
    size_t bytes = 1;
    while (bytes < 2 * items)
        bytes *= 2;
    sieve->marks.len = 0;
    return buffer_push(&sieve->marks, bytes);
}

static inline uint8_t *sieve_byte(const Sieve *sieve, uint64_t hash) {
    return (uint8_t *)sieve->marks.data + (hash >> 2 & (sieve->marks.len - 1));
}

static inline void sieve_add(Sieve *sieve, uint64_t hash) {
    uint8_t *byte = sieve_byte(sieve, hash);
    unsigned once = 1U << (hash & 3);
    *byte |= (uint8_t)(once | (*byte & once) << 4);
}

/* True for every hash that was added twice, and for about one in ten of the rest. */
static inline bool sieve_may_repeat(const Sieve *sieve, uint64_t hash) {
    return *sieve_byte(sieve, hash) >> 4 & 1U << (hash & 3);
}

static inline void sieve_destroy(Sieve *sieve) {
    buffer_destroy(&sieve->marks);
}

#endif
