/*
 * Turns a log's content into UTF-8 with no byte-order marks. The encoding is never guessed: bytes
 * that do not fit it refuse the log.
 */
#ifndef TTT_DECODER_H
#define TTT_DECODER_H

#include "pipeline/base/buffer.h"
#include "pipeline/read/input.h"

typedef struct Decoder Decoder;

/* `encoding` is an iconv name, or NULL for UTF-8. The input stays the caller's. */
Decoder *decoder_open(Input *input, const char *encoding, Error *error);
void decoder_close(Decoder *decoder);

/*
 * Appends the next stretch of text to `out`, and sets `ended` with the last. If bytes do not fit,
 * it appends the text before them, and fails with a line of 1 for the caller to count on from.
 */
bool decoder_read(Decoder *decoder, Buffer *out, bool *ended, Error *error);

/* After such a failure, the --encoding that is worth trying; else NULL. */
const char *decoder_advice(const Decoder *decoder);

#endif
