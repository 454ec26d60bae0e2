#include "pipeline/read/spool.h"

#include <unistd.h>

#include "pipeline/base/temp_file.h"

enum { MOST_IN_MEMORY = 4 << 20 };

bool spool_add(Spool *spool, Span bytes, Error *error) {
    if (!spool->has_file && spool->start.len + bytes.len <= MOST_IN_MEMORY) {
        buffer_add_span(&spool->start, bytes);
        spool->size = (int64_t)spool->start.len;
        return true;
    }
    if (!spool->has_file && (spool->file = temp_file_open(error)) < 0)
        return false;
    spool->has_file = true;
    while (bytes.len) {
        ssize_t count = write(spool->file, bytes.at, bytes.len);
        if (count < 0)
            return temp_file_fail(error);
        spool->size += count;
        bytes = span_after(bytes, (size_t)count);
    }
    return true;
}

bool spool_read(const Spool *spool, int64_t at, char *bytes, size_t size, Error *error) {
    int64_t in_memory = (int64_t)spool->start.len;
    size_t held = at < in_memory ? (size_t)(in_memory - at) : 0;
    held = held < size ? held : size;
    if (held)
        memcpy(bytes, spool->start.data + at, held);
    return held == size ||
           pread(spool->file, bytes + held, size - held, at + (int64_t)held - in_memory) ==
               (ssize_t)(size - held) ||
           temp_file_fail(error);
}

void spool_destroy(Spool *spool) {
    if (spool->has_file)
        close(spool->file);
    buffer_destroy(&spool->start);
    *spool = (Spool){0};
}
