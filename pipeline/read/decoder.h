/* Turns a log's content into UTF-8, finding its encoding unless it is given. */
#ifndef TTT_DECODER_H
#define TTT_DECODER_H

#include "pipeline/base/buffer.h"
#include "pipeline/read/input.h"

typedef struct Decoder Decoder;

/* `encoding` is an iconv name, or NULL to detect it. The input stays the caller's. */
Decoder *decoder_open(Input *input, const char *encoding, Error *error);
void decoder_close(Decoder *decoder);

/* Appends the next stretch of text to `out`, and sets `ended` with the last. */
bool decoder_read(Decoder *decoder, Buffer *out, bool *ended, Error *error);

const char *decoder_encoding(const Decoder *decoder);

/*
 * How many bytes did not fit the encoding. In UTF-8 they are read as Windows-1252, since logs are
 * joined from parts and the first accent may come long after the sample; elsewhere as U+FFFD.
 */
int64_t decoder_invalid_bytes(const Decoder *decoder);

#endif
