/* A log's content: the bytes of a file or of standard input, decompressed and hashed. */
#ifndef TTT_INPUT_H
#define TTT_INPUT_H

#include <stddef.h>

#include "pipeline/base/error.h"

typedef struct Input Input;

/* Identifies content. Compressing a file does not change it. */
typedef struct {
    int64_t bytes;
    char hash[33]; /* XXH3-128, in hex */
} Digest;

/* `path` is "-" for standard input. */
Input *input_open(const char *path, Error *error);
void input_close(Input *input);

/* Fills `bytes` unless the content ends first, so `*got < size` means that it has. */
bool input_read(Input *input, char *bytes, size_t size, size_t *got, Error *error);

/* Of all that has been read so far. */
Digest input_digest(const Input *input);

/* Reads on until `bytes` have been read in all, or the content ends. */
bool input_skip_to(Input *input, int64_t bytes, Error *error);

/* How much of the file has been read, from 0 to 1; below 0 for a pipe. Any thread may ask. */
double input_progress(const Input *input);

/* Makes a read that waits on a pipe fail. Any thread may call it. */
void input_cancel(Input *input);

#endif
