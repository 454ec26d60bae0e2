/* Growable bytes, for text and for arrays. A zeroed Buffer is empty. */
#ifndef TTT_BUFFER_H
#define TTT_BUFFER_H

#include "ext/rules/span.h"
#include "pipeline/base/error.h"
#include <stdarg.h>

typedef struct {
    char *data;
    size_t len, capacity;
} Buffer;

/* A stretch of a Buffer that stays right when the buffer moves. */
typedef struct {
    uint32_t at, len;
} Slice;

#define BUFFER_ITEMS(buffer, Type) ((Type *)(void *)(buffer).data)
#define BUFFER_COUNT(buffer, Type) ((int)((buffer).len / sizeof(Type)))

void buffer_grow(Buffer *buffer, size_t more);
void buffer_destroy(Buffer *buffer);

/* Room for `more` bytes and a NUL past the end, without counting them in. */
static inline char *buffer_room(Buffer *buffer, size_t more) {
    if (buffer->capacity - buffer->len <= more)
        buffer_grow(buffer, more);
    return buffer->data + buffer->len;
}

static inline void buffer_add(Buffer *buffer, const void *bytes, size_t len) {
    char *room = buffer_room(buffer, len);
    if (len) {
        memcpy(room, bytes, len);
        buffer->len += len;
    }
}

static inline void buffer_add_span(Buffer *buffer, Span text) {
    buffer_add(buffer, text.at, text.len);
}
static inline void buffer_add_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}
static inline void buffer_add_char(Buffer *buffer, char c) {
    buffer_add(buffer, &c, 1);
}

/* Starts fetching the memory that additions will soon write to. For a buffer that is cold. */
static inline void buffer_prefetch(const Buffer *buffer) {
    enum { AHEAD = 256 };
    if (buffer->len + AHEAD < buffer->capacity)
        __builtin_prefetch(buffer->data + buffer->len + AHEAD, 1);
}

static inline Slice buffer_keep(Buffer *buffer, Span text) {
    size_t at = buffer->len;
    buffer_add_span(buffer, text);
    return (Slice){(uint32_t)at, (uint32_t)(buffer->len - at)};
}

static inline Span buffer_slice(const Buffer *buffer, Slice slice) {
    return buffer->data ? (Span){buffer->data + slice.at, slice.len} : (Span){0};
}

static inline Span buffer_span(const Buffer *buffer) {
    return (Span){buffer->data, buffer->data ? buffer->len : 0};
}

/* For qsort, of items that are an int64_t or start with one. */
static inline int keyed_compare(const void *one, const void *other) {
    int64_t a = *(const int64_t *)one, b = *(const int64_t *)other;
    return (a > b) - (a < b);
}

/* Makes the message the error's text, and destroys it. Always false, like fail. */
bool fail_with(Buffer *message, Error *error);

/* Appends `size` zeroed bytes and returns them. */
void *buffer_push(Buffer *buffer, size_t size);

__attribute__((format(printf, 2, 3))) void buffer_printf(Buffer *buffer, const char *format, ...);
void buffer_vprintf(Buffer *buffer, const char *format, va_list args);

/* The contents as a C string, valid until the next addition. */
const char *buffer_text(const Buffer *buffer);

#endif
