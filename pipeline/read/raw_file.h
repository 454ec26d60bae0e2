/*
 * The bytes of a file, a pipe or a stretch of a spool, as they are stored. All can be read again.
 */
#ifndef TTT_RAW_FILE_H
#define TTT_RAW_FILE_H

#include <stdatomic.h>

#include "pipeline/read/spool.h"

/* Where bytes lie: in the spool if there is one, else in the file. "-" is standard input. */
typedef struct {
    const char *file;
    const Spool *spool;
    int64_t start, size; /* within the spool */
} Location;

typedef struct {
    _Atomic int64_t at;    /* where the next read starts; its owner may set it */
    atomic_bool cancelled; /* any thread may set it, to make reads fail */
    Location location;     /* `size` is a file's when it was opened, and -1 for a pipe */
    int descriptor;
    bool pipe_ended;
    int64_t pipe_bytes;
    Spool kept;       /* what a pipe has given */
    Error keep_error; /* if keeping it failed; that matters only to one who goes back */
} RawFile;

/* Close it even if this fails. */
bool raw_file_open(RawFile *raw, Location location, Error *error);
void raw_file_close(RawFile *raw);

/* Fills `bytes` unless the end comes first. */
bool raw_file_read(RawFile *raw, char *bytes, size_t size, size_t *got, Error *error);

/* Waits for the end of a pipe, so that any part of it can then be read. */
bool raw_file_size(RawFile *raw, int64_t *size, Error *error);

#endif
