#include "pipeline/read/input.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>
#include <zlib.h>
#include <zstd.h>

#include "ext/rules/span.h"
#include "pipeline/base/interrupt.h"

enum { PACKED_SIZE = 1 << 16, BOMB_BYTES = 8 << 20, BOMB_RATIO = 400 };

struct Input {
    int file;
    int64_t file_size; /* -1 for a pipe */
    _Atomic int64_t file_bytes;
    atomic_bool cancelled;
    bool file_ended;
    enum { PLAIN, GZIP, ZSTD } codec;
    bool mid_stream; /* the decompressor expects more */
    z_stream gzip;
    ZSTD_DStream *zstd;
    XXH3_state_t *hash;
    int64_t bytes;
    Span pending; /* read from the file and not yet used */
    char packed[PACKED_SIZE];
};

static bool wait_for_pipe(Input *input, Error *error) {
    struct pollfd wanted = {.fd = input->file, .events = POLLIN};
    while (poll(&wanted, 1, 100) <= 0) {
        if (!interrupt_check(error))
            return false;
        if (input->cancelled)
            return fail(error, "reading was stopped");
    }
    return true;
}

static bool read_file(Input *input, char *bytes, size_t size, size_t *got, Error *error) {
    for (*got = 0; *got < size && !input->file_ended;) {
        if (input->file_size < 0 && !wait_for_pipe(input, error))
            return false;
        ssize_t count = read(input->file, bytes + *got, size - *got);
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            return fail(error, "cannot read it: %s", strerror(errno));
        input->file_ended = count == 0;
        *got += count > 0 ? (size_t)count : 0;
    }
    input->file_bytes += (int64_t)*got;
    return interrupt_check(error);
}

static bool refill(Input *input, Error *error) {
    input->pending.at = input->packed;
    return read_file(input, input->packed, PACKED_SIZE, &input->pending.len, error);
}

static bool choose_codec(Input *input, Error *error) {
    const unsigned char *start = (const unsigned char *)input->packed;
    if (input->pending.len >= 2 && start[0] == 0x1f && start[1] == 0x8b) {
        if (inflateInit2(&input->gzip, MAX_WBITS + 16) != Z_OK)
            return fail_memory(error);
        input->codec = GZIP;
    } else if (input->pending.len >= 4 && (memcmp(start, "\x28\xb5\x2f\xfd", 4) == 0 ||
                                           memcmp(start, "\x50\x2a\x4d\x18", 4) == 0)) {
        input->codec = ZSTD;
        input->zstd = ZSTD_createDStream();
        return input->zstd || fail_memory(error);
    }
    return true;
}

static bool start(Input *input, const char *path, Error *error) {
    struct stat status;
    input->file = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (input->file < 0 || fstat(input->file, &status) != 0)
        return fail(error, "cannot open it: %s; check the path and its permissions",
                    strerror(errno));
    if (S_ISDIR(status.st_mode))
        return fail(error, "it is a folder; name the logs in it, as in %s/*.csv", path);
    input->file_size = S_ISREG(status.st_mode) ? status.st_size : -1;
    input->hash = XXH3_createState();
    if (!input->hash)
        return fail_memory(error);
    XXH3_128bits_reset(input->hash);
    return refill(input, error) && choose_codec(input, error);
}

Input *input_open(const char *path, Error *error) {
    Input *input = calloc(1, sizeof *input);
    if (!input) {
        fail_memory(error);
    } else if (!start(input, path, error)) {
        input_close(input);
        return NULL;
    }
    return input;
}

void input_close(Input *input) {
    if (!input)
        return;
    if (input->file >= 0)
        close(input->file);
    if (input->codec == GZIP)
        inflateEnd(&input->gzip);
    ZSTD_freeDStream(input->zstd);
    XXH3_freeState(input->hash);
    free(input);
}

static bool inflate_some(Input *input, ZSTD_outBuffer *out, Error *error) {
    z_stream *stream = &input->gzip;
    if (!input->mid_stream) { /* another member follows, or zeros pad the file */
        while (input->pending.len && !input->pending.at[0])
            input->pending = span_after(input->pending, 1);
        if (!input->pending.len)
            return true;
        inflateReset(stream);
    }
    stream->next_in = (Bytef *)input->pending.at;
    stream->avail_in = (uInt)input->pending.len;
    stream->next_out = (Bytef *)out->dst + out->pos;
    stream->avail_out = (uInt)(out->size - out->pos);
    int status = inflate(stream, Z_NO_FLUSH);
    input->pending = span_after(input->pending, input->pending.len - stream->avail_in);
    out->pos = out->size - stream->avail_out;
    input->mid_stream = status != Z_STREAM_END;
    if (status == Z_MEM_ERROR)
        return fail_memory(error);
    return status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR ||
           fail(error, "its gzip data is corrupt (%s); copy or compress the log again",
                stream->msg ? stream->msg : "bad stream");
}

static bool unzstd_some(Input *input, ZSTD_outBuffer *out, Error *error) {
    ZSTD_inBuffer in = {input->pending.at, input->pending.len, 0};
    size_t status = ZSTD_decompressStream(input->zstd, out, &in);
    input->pending = span_after(input->pending, in.pos);
    input->mid_stream = status != 0;
    return !ZSTD_isError(status) || fail(error,
                                         "its zstd data is corrupt or cannot be unpacked here "
                                         "(%s); copy or compress the log again",
                                         ZSTD_getErrorName(status));
}

static bool read_packed(Input *input, ZSTD_outBuffer *out, Error *error) {
    while (out->pos < out->size) {
        if (!input->pending.len && !refill(input, error))
            return false;
        bool starved = !input->pending.len;
        if (starved && !input->mid_stream)
            break;
        size_t before = out->pos;
        if (!(input->codec == GZIP ? inflate_some : unzstd_some)(input, out, error))
            return false;
        if (starved && input->mid_stream && out->pos == before)
            return fail(error,
                        "its %s data is cut off; wait until it is fully written, or copy it again",
                        input->codec == GZIP ? "gzip" : "zstd");
    }
    int64_t packed = input->file_bytes - (int64_t)input->pending.len;
    if (input->bytes > BOMB_BYTES && input->bytes / BOMB_RATIO > packed)
        return fail(
            error,
            "it unpacks to more than %d times its size, which is the limit; if it really is a log, "
            "unpack it first and load the result",
            BOMB_RATIO);
    return true;
}

bool input_read(Input *input, char *bytes, size_t size, size_t *got, Error *error) {
    if (input->codec == PLAIN) {
        size_t held = input->pending.len < size ? input->pending.len : size;
        memcpy(bytes, input->pending.at, held);
        input->pending = span_after(input->pending, held);
        if (!read_file(input, bytes + held, size - held, got, error))
            return false;
        *got += held;
    } else {
        ZSTD_outBuffer out = {bytes, size, 0};
        if (!read_packed(input, &out, error))
            return false;
        *got = out.pos;
    }
    XXH3_128bits_update(input->hash, bytes, *got);
    input->bytes += (int64_t)*got;
    return true;
}

Digest input_digest(const Input *input) {
    Digest digest = {.bytes = input->bytes};
    XXH128_hash_t hash = XXH3_128bits_digest(input->hash);
    snprintf(digest.hash, sizeof digest.hash, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    return digest;
}

bool input_skip_to(Input *input, int64_t bytes, Error *error) {
    char chunk[PACKED_SIZE];
    for (size_t got = 1; got && input->bytes < bytes;) {
        int64_t left = bytes - input->bytes;
        if (!input_read(input, chunk, left < PACKED_SIZE ? (size_t)left : PACKED_SIZE, &got, error))
            return false;
    }
    return true;
}

double input_progress(const Input *input) {
    return input->file_size > 0 ? (double)input->file_bytes / (double)input->file_size : -1;
}

void input_cancel(Input *input) {
    input->cancelled = true;
}
