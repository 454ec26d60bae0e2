#include "pipeline/base/dict.h"

#include <stdlib.h>

#include "pipeline/base/hash.h"

struct DictSlot {
    uint32_t hash;
    int number; /* plus one, so that 0 is an empty slot */
};

static struct DictSlot *slot_of(const Dict *dict, Span key, uint32_t hash) {
    for (uint32_t i = hash & dict->mask;; i = (i + 1) & dict->mask) {
        struct DictSlot *slot = &dict->slots[i];
        if (!slot->number ||
            (slot->hash == hash && span_equal(dict_key(dict, slot->number - 1), key)))
            return slot;
    }
}

static bool grow(Dict *dict) {
    uint32_t mask = dict->slots ? dict->mask * 2 + 1 : 63;
    struct DictSlot *slots = calloc((size_t)mask + 1, sizeof *slots);
    if (!slots)
        return false;
    for (uint32_t old = 0; dict->slots && old <= dict->mask; old++) {
        if (!dict->slots[old].number)
            continue;
        uint32_t i = dict->slots[old].hash & mask;
        while (slots[i].number)
            i = (i + 1) & mask;
        slots[i] = dict->slots[old];
    }
    free(dict->slots);
    dict->slots = slots;
    dict->mask = mask;
    return true;
}

int dict_find(const Dict *dict, Span key) {
    return dict->count ? slot_of(dict, key, (uint32_t)hash_of(key))->number - 1 : -1;
}

int dict_add(Dict *dict, Span key) {
    if ((uint32_t)dict->count >= dict->mask / 2 && !grow(dict))
        return -1;
    uint32_t hash = (uint32_t)hash_of(key);
    struct DictSlot *slot = slot_of(dict, key, hash);
    if (slot->number)
        return slot->number - 1;
    if (!buffer_room(&dict->keys, key.len + 1) || !buffer_room(&dict->slices, sizeof(Slice)) ||
        !buffer_push(&dict->values, dict->value_size))
        return -1;
    Slice slice = buffer_keep(&dict->keys, key);
    buffer_add_char(&dict->keys, '\0');
    buffer_add(&dict->slices, &slice, sizeof slice);
    *slot = (struct DictSlot){hash, ++dict->count};
    return dict->count - 1;
}

void *dict_put(Dict *dict, Span key) {
    int number = dict_add(dict, key);
    return number < 0 ? NULL : dict_value(dict, number);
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
