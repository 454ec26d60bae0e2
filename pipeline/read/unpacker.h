/* Undoes gzip, zstd, xz or bzip2, and checks that the data is whole. */
#ifndef TTT_UNPACKER_H
#define TTT_UNPACKER_H

#include "pipeline/read/raw_file.h"

typedef enum { CODEC_NONE, CODEC_GZIP, CODEC_ZSTD, CODEC_XZ, CODEC_BZIP2 } Codec;

typedef struct Unpacker Unpacker;

/* Of a file that starts with these bytes. */
Codec unpacker_codec_of(Span start);

/* Reads on from where the file stands. The file stays the caller's. */
Unpacker *unpacker_open(RawFile *raw, Codec codec, Error *error);
void unpacker_close(Unpacker *unpacker);

/* Fills `bytes` unless the content ends first. */
bool unpacker_read(Unpacker *unpacker, char *bytes, size_t size, size_t *got, Error *error);

/* Fails if so many bytes from so few are past the limit. */
bool unpacker_check_ratio(int64_t unpacked, int64_t packed, Error *error);

#endif
