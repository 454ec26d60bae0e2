/*
 * A small cache from short keys to numbers, to stand in front of a Dict that is asked the same
 * few things millions of times. A key is held as two words, so a hit calls nothing.
 */
#ifndef TTT_MEMO_H
#define TTT_MEMO_H

#include "ext/rules/span.h"

enum { MEMO_LONGEST_KEY = 16, MEMO_BITS = 12 };

typedef struct {
    uint64_t head, tail;
    uint32_t len;
    int32_t value; /* 0 for none */
} MemoSlot;

/* A zeroed Memo is empty. */
typedef struct {
    MemoSlot slots[1 << MEMO_BITS];
} Memo;

/* The first and last bytes of a key, which between them hold all of it. */
static inline MemoSlot memo_key(Span key) {
    MemoSlot packed = {.len = (uint32_t)key.len};
    if (key.len >= sizeof packed.head) {
        memcpy(&packed.head, key.at, sizeof packed.head);
        memcpy(&packed.tail, key.at + key.len - sizeof packed.tail, sizeof packed.tail);
    } else if (key.len >= sizeof(uint32_t)) {
        uint32_t head = 0, tail = 0;
        memcpy(&head, key.at, sizeof head);
        memcpy(&tail, key.at + key.len - sizeof tail, sizeof tail);
        packed.head = (uint64_t)tail << 32 | head;
    } else {
        for (size_t i = 0; i < key.len; i++)
            packed.head = packed.head << 8 | (unsigned char)key.at[i];
    }
    return packed;
}

/* Where the key's value is kept. That holds 0 if the key is new, was pushed out, or is too long. */
static inline int32_t *memo_value(Memo *memo, Span key) {
    MemoSlot wanted = memo_key(key);
    uint64_t mixed = (wanted.head ^ wanted.tail * 31) * UINT64_C(0x9e3779b97f4a7c15);
    MemoSlot *slot =
        &memo->slots[(mixed ^ mixed >> 29) * UINT64_C(0xbf58476d1ce4e5b9) >> (64 - MEMO_BITS)];
    if (slot->head != wanted.head || slot->tail != wanted.tail || slot->len != wanted.len ||
        key.len > MEMO_LONGEST_KEY)
        *slot = wanted;
    return &slot->value;
}

#endif
