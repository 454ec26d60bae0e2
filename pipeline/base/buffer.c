#include "pipeline/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool buffer_grow(Buffer *buffer, size_t more) {
    size_t capacity = buffer->len + more + 64 + buffer->capacity / 2;
    char *data =
        capacity <= UINT32_MAX && more <= UINT32_MAX ? realloc(buffer->data, capacity) : NULL;
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void buffer_destroy(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

void *buffer_push(Buffer *buffer, size_t size) {
    char *room = buffer_room(buffer, size);
    if (!room)
        return NULL;
    buffer->len += size;
    return memset(room, 0, size);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    size_t spare = buffer->capacity - buffer->len;
    int len = vsnprintf(spare ? buffer->data + buffer->len : NULL, spare, format, args);
    va_end(args);
    char *room = len < 0 ? NULL : buffer_room(buffer, (size_t)len);
    if (!room)
        return;
    if ((size_t)len >= spare) {
        va_start(args, format);
        vsnprintf(room, (size_t)len + 1, format, args);
        va_end(args);
    }
    buffer->len += (size_t)len;
}

const char *buffer_text(const Buffer *buffer) {
    if (!buffer->data)
        return "";
    buffer->data[buffer->len] = '\0';
    return buffer->data;
}

bool fail_with(Buffer *message, Error *error) {
    if (buffer_check(message, error))
        error_set(error, 0, "%s", buffer_text(message));
    buffer_destroy(message);
    return false;
}
