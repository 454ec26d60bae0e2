/*
 * Bytes that are kept to be read again: the first few MiB in memory, the rest in a temporary file.
 */
#ifndef TTT_SPOOL_H
#define TTT_SPOOL_H

#include "pipeline/base/buffer.h"

/* A zeroed Spool is empty. */
typedef struct {
    int64_t size;
    Buffer start;
    bool has_file;
    int file;
} Spool;

bool spool_add(Spool *spool, Span bytes, Error *error);

/* The range must lie within what was added. */
bool spool_read(const Spool *spool, int64_t at, char *bytes, size_t size, Error *error);

void spool_destroy(Spool *spool);

#endif
