/*
 * A hash map from bytes to fixed-size values, numbered from 0 in order of arrival. It copies its
 * keys. Make one with DICT_OF(Type); pointers into it last until the next addition.
 */
#ifndef TTT_DICT_H
#define TTT_DICT_H

#include "pipeline/base/buffer.h"

typedef struct {
    size_t value_size;
    int count;
    uint32_t mask;
    struct DictSlot *slots;
    Buffer keys, slices, values;
} Dict;

#define DICT_OF(Type) ((Dict){.value_size = sizeof(Type)})

/* The key's number, or -1 if it is absent. */
int dict_find(const Dict *dict, Span key);

/* The key's number, adding it with a zeroed value if it is new. */
int dict_add(Dict *dict, Span key);

/* The key's value, added as dict_add does. */
void *dict_put(Dict *dict, Span key);

/* The key, which is followed by a NUL. */
static inline Span dict_key(const Dict *dict, int number) {
    Slice slice = BUFFER_ITEMS(dict->slices, Slice)[number];
    return (Span){dict->keys.data + slice.at, slice.len};
}

static inline void *dict_value(const Dict *dict, int number) {
    return dict->values.data + (size_t)number * dict->value_size;
}

/* An object without padding, as a key. */
#define KEY_OF(object) ((Span){(const char *)&(object), sizeof(object)})

void dict_clear(Dict *dict);
void dict_destroy(Dict *dict);

#endif
