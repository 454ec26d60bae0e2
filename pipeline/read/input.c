#include "pipeline/read/input.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

#include "pipeline/read/unpacker.h"

enum { START_SIZE = 512 };

struct Input {
    RawFile raw;
    Codec codec;
    Unpacker *unpacker; /* made by the first read */
    XXH3_state_t *hash;
    uint64_t seed;
    int64_t bytes;
    size_t start_len;
    char start[START_SIZE];
};

static bool read_start(Input *input, Error *error) {
    input_rewind(input);
    bool ok = input_read(input, input->start, START_SIZE, &input->start_len, error);
    input_rewind(input);
    return ok;
}

Input *input_open(Location location, Error *error) {
    Input *input = memory_new(sizeof *input);
    input->hash = memory_needed(XXH3_createState());
    XXH3_128bits_reset(input->hash);
    if (raw_file_open(&input->raw, location, error) && read_start(input, error)) {
        input->codec = unpacker_codec_of(input_start(input));
        if (!input->codec || read_start(input, error))
            return input;
    }
    input_close(input);
    return NULL;
}

void input_close(Input *input) {
    if (!input)
        return;
    unpacker_close(input->unpacker);
    raw_file_close(&input->raw);
    XXH3_freeState(input->hash);
    free(input);
}

Span input_start(const Input *input) {
    return (Span){input->start, input->start_len};
}

bool input_read(Input *input, char *bytes, size_t size, size_t *got, Error *error) {
    if (input->codec && !input->unpacker &&
        !(input->unpacker = unpacker_open(&input->raw, input->codec, error)))
        return false;
    if (!(input->codec ? unpacker_read(input->unpacker, bytes, size, got, error)
                       : raw_file_read(&input->raw, bytes, size, got, error)))
        return false;
    XXH3_128bits_update(input->hash, bytes, *got);
    input->bytes += (int64_t)*got;
    return true;
}

void input_rewind(Input *input) {
    unpacker_close(input->unpacker);
    input->unpacker = NULL;
    input->raw.at = input->bytes = 0;
    XXH3_128bits_reset_withSeed(input->hash, input->seed);
}

Digest input_digest(const Input *input) {
    Digest digest = {.bytes = input->bytes};
    XXH128_hash_t hash = XXH3_128bits_digest(input->hash);
    snprintf(digest.hash, sizeof digest.hash, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    return digest;
}

bool input_skip_to(Input *input, int64_t bytes, Error *error) {
    char chunk[1 << 16];
    for (size_t got = 1; got && input->bytes < bytes;) {
        size_t left = (size_t)(bytes - input->bytes);
        if (!input_read(input, chunk, left < sizeof chunk ? left : sizeof chunk, &got, error))
            return false;
    }
    return true;
}

bool input_depend_on(Input *input, Input *other, Error *error) {
    if (!input_skip_to(other, INT64_MAX, error))
        return false;
    input->seed = XXH3_128bits_digest(other->hash).low64;
    input_rewind(input);
    return true;
}

RawFile *input_raw(Input *input) {
    return &input->raw;
}

bool input_is_compressed(const Input *input) {
    return input->codec;
}

double input_progress(const Input *input) {
    int64_t size = input->raw.location.size;
    return size > 0 ? (double)input->raw.at / (double)size : -1;
}

void input_cancel(Input *input) {
    input->raw.cancelled = true;
}
