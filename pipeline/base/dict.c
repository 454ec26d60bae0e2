#include "pipeline/base/dict.h"

#include <stdlib.h>

#include "pipeline/base/hash.h"

enum { LONGEST_HELD = 16 };

/*
 * A short key, such as most names, is held in its slot, so that finding it reads no other memory.
 * Of a longer one the slot holds a hash.
 */
typedef struct DictSlot {
    uint64_t head, tail;
    uint32_t len;
    int number; /* plus one, so that 0 is an empty slot */
} Slot;

static inline Slot slot_for(Span key) {
    Slot slot = {.len = (uint32_t)key.len};
    if (key.len > LONGEST_HELD) {
        slot.head = hash_of(key);
    } else if (key.len >= sizeof slot.head) {
        memcpy(&slot.head, key.at, sizeof slot.head);
        memcpy(&slot.tail, key.at + key.len - sizeof slot.tail, sizeof slot.tail);
    } else if (key.len >= sizeof(uint32_t)) {
        uint32_t head = 0, tail = 0;
        memcpy(&head, key.at, sizeof head);
        memcpy(&tail, key.at + key.len - sizeof tail, sizeof tail);
        slot.head = (uint64_t)tail << 32 | head;
    } else {
        for (size_t i = 0; i < key.len; i++)
            slot.head = slot.head << 8 | (unsigned char)key.at[i];
    }
    return slot;
}

static inline uint32_t home_of(const Slot *slot) {
    uint64_t mixed = slot->head * UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 32 ^ slot->tail) * UINT64_C(0xbf58476d1ce4e5b9);
    return (uint32_t)((mixed ^ mixed >> 32) * UINT64_C(0x94d049bb133111eb) >> 32);
}

/* The slot that has the key, or else the empty one where it belongs. */
static inline Slot *probe(const Dict *dict, Span key, const Slot *wanted) {
    for (uint32_t i = home_of(wanted);; i++) {
        Slot *slot = &dict->slots[i & dict->mask];
        if (!slot->number ||
            (slot->head == wanted->head && slot->tail == wanted->tail && slot->len == wanted->len &&
             (key.len <= LONGEST_HELD || span_equal(dict_key(dict, slot->number - 1), key))))
            return slot;
    }
}

static void grow(Dict *dict) {
    uint32_t mask = dict->slots ? dict->mask * 2 + 1 : 63;
    Slot *slots = memory_new(((size_t)mask + 1) * sizeof *slots);
    for (uint32_t old = 0; dict->slots && old <= dict->mask; old++) {
        if (!dict->slots[old].number)
            continue;
        uint32_t i = home_of(&dict->slots[old]) & mask;
        while (slots[i].number)
            i = (i + 1) & mask;
        slots[i] = dict->slots[old];
    }
    free(dict->slots);
    dict->slots = slots;
    dict->mask = mask;
}

int dict_find(const Dict *dict, Span key) {
    Slot wanted = slot_for(key);
    return dict->count ? probe(dict, key, &wanted)->number - 1 : -1;
}

/* A small table is kept sparse, since a second probe costs more than the room. */
static bool is_crowded(const Dict *dict) {
    return (uint32_t)dict->count >= (dict->mask + 1) / (dict->mask < 2047 ? 8 : 2);
}

static int insert(Dict *dict, Span key) {
    if (is_crowded(dict))
        grow(dict);
    buffer_push(&dict->values, dict->value_size);
    Slot wanted = slot_for(key), *slot = probe(dict, key, &wanted);
    Slice slice = buffer_keep(&dict->keys, key);
    buffer_add_char(&dict->keys, '\0');
    buffer_add(&dict->slices, &slice, sizeof slice);
    *slot = wanted;
    slot->number = ++dict->count;
    return dict->count - 1;
}

int dict_add(Dict *dict, Span key) {
    int number = dict_find(dict, key);
    return number >= 0 ? number : insert(dict, key);
}

void *dict_put(Dict *dict, Span key) {
    int number = dict_add(dict, key); /* which may move the values */
    return dict_value(dict, number);
}

void dict_clear(Dict *dict) {
    if (dict->count)
        memset(dict->slots, 0, ((size_t)dict->mask + 1) * sizeof *dict->slots);
    dict->count = 0;
    dict->keys.len = dict->slices.len = dict->values.len = 0;
}

void dict_destroy(Dict *dict) {
    free(dict->slots);
    buffer_destroy(&dict->keys);
    buffer_destroy(&dict->slices);
    buffer_destroy(&dict->values);
    *dict = (Dict){.value_size = dict->value_size};
}
