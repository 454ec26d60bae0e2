#include "pipeline/read/unpacker.h"

#include <archive.h>
#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { PACKED_SIZE = 1 << 16, BOMB_BYTES = 8 << 20, BOMB_RATIO = 400 };

static const char *const CODEC_NAMES[] = {"", "gzip", "zstd", "xz", "bzip2"};

struct Unpacker {
    RawFile *raw;
    Codec codec;
    bool mid_stream; /* the decompressor expects more */
    z_stream gzip;   /* libarchive would not check its CRC */
    ZSTD_DStream *zstd;
    struct archive *filter; /* for xz and bzip2 */
    Error *error;           /* for the filter's reads */
    bool read_failed;
    int64_t unpacked;
    Span pending; /* read from the file and not yet used */
    char packed[PACKED_SIZE];
};

Codec unpacker_codec_of(Span start) {
    if (span_starts(start, "\x1f\x8b"))
        return CODEC_GZIP;
    bool is_skippable_frame = start.len >= 4 && (start.at[0] & 0xf0) == 0x50 &&
                              span_starts(span_after(start, 1), "\x2a\x4d\x18");
    if (is_skippable_frame || span_starts(start, "\x28\xb5\x2f\xfd"))
        return CODEC_ZSTD;
    if (span_starts(start, "\3757zXZ"))
        return CODEC_XZ;
    return start.len >= 10 && span_starts(start, "BZh") && span_starts(span_after(start, 4), "1AY&")
               ? CODEC_BZIP2
               : CODEC_NONE;
}

static bool refill(Unpacker *unpacker, Error *error) {
    unpacker->pending.at = unpacker->packed;
    return raw_file_read(unpacker->raw, unpacker->packed, PACKED_SIZE, &unpacker->pending.len,
                         error);
}

static bool fail_corrupt(const Unpacker *unpacker, const char *cause, Error *error) {
    return fail(error, "its %s data is corrupt (%s); copy or compress the log again",
                CODEC_NAMES[unpacker->codec], cause ? cause : "or cut off");
}

static la_ssize_t feed_filter(struct archive *filter, void *context, const void **bytes) {
    (void)filter;
    Unpacker *unpacker = context;
    *bytes = unpacker->packed;
    unpacker->read_failed = !refill(unpacker, unpacker->error);
    return unpacker->read_failed ? -1 : (la_ssize_t)unpacker->pending.len;
}

static bool fail_filter(const Unpacker *unpacker, Error *error) {
    return !unpacker->read_failed && fail_corrupt(unpacker, NULL, error);
}

static bool start_filter(Unpacker *unpacker, Error *error) {
    struct archive *filter = unpacker->filter = memory_needed(archive_read_new());
    struct archive_entry *entry;
    unpacker->error = error;
    (unpacker->codec == CODEC_XZ ? archive_read_support_filter_xz
                                 : archive_read_support_filter_bzip2)(filter);
    archive_read_support_format_raw(filter);
    archive_read_support_format_empty(filter);
    return (archive_read_open(filter, unpacker, NULL, feed_filter, NULL) == ARCHIVE_OK &&
            archive_read_next_header(filter, &entry) == ARCHIVE_OK) ||
           fail_filter(unpacker, error);
}

Unpacker *unpacker_open(RawFile *raw, Codec codec, Error *error) {
    Unpacker *unpacker = memory_new(sizeof *unpacker);
    unpacker->raw = raw;
    unpacker->codec = codec;
    if (codec == CODEC_GZIP && inflateInit2(&unpacker->gzip, MAX_WBITS + 16) != Z_OK)
        memory_ran_out();
    if (codec == CODEC_ZSTD)
        unpacker->zstd = memory_needed(ZSTD_createDStream());
    if (codec == CODEC_GZIP || codec == CODEC_ZSTD || start_filter(unpacker, error))
        return unpacker;
    unpacker_close(unpacker);
    return NULL;
}

void unpacker_close(Unpacker *unpacker) {
    if (!unpacker)
        return;
    if (unpacker->codec == CODEC_GZIP)
        inflateEnd(&unpacker->gzip);
    ZSTD_freeDStream(unpacker->zstd);
    archive_read_free(unpacker->filter);
    free(unpacker);
}

static bool inflate_some(Unpacker *unpacker, ZSTD_outBuffer *out, Error *error) {
    z_stream *stream = &unpacker->gzip;
    Span *pending = &unpacker->pending;
    if (!unpacker->mid_stream) { /* another member follows, or zeros pad the file */
        while (pending->len && !pending->at[0])
            *pending = span_after(*pending, 1);
        if (!pending->len)
            return true;
        inflateReset(stream);
    }
    stream->next_in = (Bytef *)pending->at;
    stream->avail_in = (uInt)pending->len;
    stream->next_out = (Bytef *)out->dst + out->pos;
    stream->avail_out = (uInt)(out->size - out->pos);
    int status = inflate(stream, Z_NO_FLUSH);
    *pending = span_after(*pending, pending->len - stream->avail_in);
    out->pos = out->size - stream->avail_out;
    unpacker->mid_stream = status != Z_STREAM_END;
    if (status == Z_MEM_ERROR)
        memory_ran_out();
    return status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR ||
           fail_corrupt(unpacker, stream->msg, error);
}

static bool unzstd_some(Unpacker *unpacker, ZSTD_outBuffer *out, Error *error) {
    ZSTD_inBuffer in = {unpacker->pending.at, unpacker->pending.len, 0};
    size_t status = ZSTD_decompressStream(unpacker->zstd, out, &in);
    unpacker->pending = span_after(unpacker->pending, in.pos);
    unpacker->mid_stream = status != 0;
    if (ZSTD_getErrorCode(status) == ZSTD_error_frameParameter_windowTooLarge)
        return fail(error, "it was compressed with a zstd window over 128 MiB, which is the limit; "
                           "pipe it in, as in: zstd -dc --long=31 LOG | ttt load DB -");
    return !ZSTD_isError(status) || fail_corrupt(unpacker, ZSTD_getErrorName(status), error);
}

static bool read_stream(Unpacker *unpacker, ZSTD_outBuffer *out, Error *error) {
    while (out->pos < out->size) {
        if (!unpacker->pending.len && !refill(unpacker, error))
            return false;
        bool starved = !unpacker->pending.len;
        if (starved && !unpacker->mid_stream)
            break;
        size_t before = out->pos;
        if (!(unpacker->codec == CODEC_GZIP ? inflate_some : unzstd_some)(unpacker, out, error))
            return false;
        if (starved && unpacker->mid_stream && out->pos == before)
            return fail(error,
                        "its %s data is cut off; wait until it is fully written, or copy it again",
                        CODEC_NAMES[unpacker->codec]);
    }
    return true;
}

/* libarchive ends in silence at what does not look like a whole start of another stream. */
static bool check_filter_end(Unpacker *unpacker, Error *error) {
    unpacker->raw->at = archive_filter_bytes(unpacker->filter, -1);
    do {
        if (!refill(unpacker, error))
            return false;
        if (span_count(unpacker->pending, '\0') < unpacker->pending.len)
            return fail_corrupt(unpacker, NULL, error);
    } while (unpacker->pending.len);
    return true;
}

static bool read_filter(Unpacker *unpacker, ZSTD_outBuffer *out, Error *error) {
    unpacker->error = error;
    la_ssize_t count = archive_read_data(unpacker->filter, out->dst, out->size);
    out->pos = count > 0 ? (size_t)count : 0;
    unpacker->pending.len = 0;
    if (count < 0)
        return fail_filter(unpacker, error);
    return out->pos == out->size || check_filter_end(unpacker, error);
}

bool unpacker_check_ratio(int64_t unpacked, int64_t packed, Error *error) {
    return unpacked <= BOMB_BYTES || unpacked / BOMB_RATIO <= packed ||
           fail(error,
                "it unpacks to more than %d times its size, which is the limit; if it really is a "
                "log, unpack it first and load the result",
                BOMB_RATIO);
}

bool unpacker_read(Unpacker *unpacker, char *bytes, size_t size, size_t *got, Error *error) {
    ZSTD_outBuffer out = {bytes, size, 0};
    int64_t before = unpacker->unpacked;
    if (!(unpacker->filter ? read_filter : read_stream)(unpacker, &out, error))
        return false;
    *got = out.pos;
    unpacker->unpacked += (int64_t)out.pos;
    return unpacker_check_ratio(before, unpacker->raw->at - (int64_t)unpacker->pending.len, error);
}
