/* A log's content: its bytes, decompressed and hashed. It can be read again, even from a pipe. */
#ifndef TTT_INPUT_H
#define TTT_INPUT_H

#include "pipeline/read/raw_file.h"

typedef struct Input Input;

/* Identifies content. Compressing a file does not change it. */
typedef struct {
    int64_t bytes;
    char hash[33]; /* XXH3-128, in hex */
} Digest;

/* What the location points to must outlive the input. */
Input *input_open(Location location, Error *error);
void input_close(Input *input);

/* The first 512 bytes of the content, or all of it. */
Span input_start(const Input *input);

/* Fills `bytes` unless the content ends first, so `*got < size` means that it has. */
bool input_read(Input *input, char *bytes, size_t size, size_t *got, Error *error);

/* Goes back to the first byte. */
void input_rewind(Input *input);

/* Of all that has been read since then. */
Digest input_digest(const Input *input);

/* Makes the digest depend on another input's whole content too, and rewinds. */
bool input_depend_on(Input *input, Input *other, Error *error);

/* Reads on until `bytes` have been read in all, or the content ends. */
bool input_skip_to(Input *input, int64_t bytes, Error *error);

/* The bytes as they are stored, and whether those are compressed. */
RawFile *input_raw(Input *input);
bool input_is_compressed(const Input *input);

/* How much of the file has been read, from 0 to 1; below 0 for a pipe. Any thread may ask. */
double input_progress(const Input *input);

/* Makes reads fail, also one that waits on a pipe. Any thread may call it. */
void input_cancel(Input *input);

#endif
