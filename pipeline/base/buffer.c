#include "pipeline/base/buffer.h"

#include <stdio.h>
#include <stdlib.h>

void buffer_grow(Buffer *buffer, size_t more) {
    size_t capacity = buffer->len + more + 64 + buffer->capacity / 2;
    if (capacity > UINT32_MAX || more > UINT32_MAX) /* a Slice could not reach its end */
        memory_ran_out();
    buffer->data = memory_needed(realloc(buffer->data, capacity));
    buffer->capacity = capacity;
}

void buffer_destroy(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

void *buffer_push(Buffer *buffer, size_t size) {
    char *room = buffer_room(buffer, size);
    buffer->len += size;
    return memset(room, 0, size);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    char *room = buffer_room(buffer, 0);
    size_t spare = buffer->capacity - buffer->len;
    int len = vsnprintf(room, spare, format, args);
    if (len > 0 && (size_t)len >= spare)
        vsnprintf(buffer_room(buffer, (size_t)len), (size_t)len + 1, format, again);
    va_end(again);
    buffer->len += len > 0 ? (size_t)len : 0;
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    buffer_vprintf(buffer, format, args);
    va_end(args);
}

const char *buffer_text(const Buffer *buffer) {
    if (!buffer->data)
        return "";
    buffer->data[buffer->len] = '\0';
    return buffer->data;
}

bool fail_with(Buffer *message, Error *error) {
    error_set(error, 0, "%s", buffer_text(message));
    buffer_destroy(message);
    return false;
}
