#include "pipeline/read/decoder.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "pipeline/base/text.h"
#include "pipeline/read/foreign.h"

enum { CHUNK_SIZE = 1 << 17, MAX_GROWTH = 4 };

static const char UTF8[] = "utf-8", WINDOWS[] = "windows-1252", REPLACEMENT[] = "\xef\xbf\xbd";

struct Decoder {
    Input *input;
    const char *encoding;
    bool is_utf8, input_ended, has_converter;
    iconv_t converter;
    int64_t misfits;
    size_t held; /* bytes in `chunk` */
    char chunk[CHUNK_SIZE];
};

static bool fill(Decoder *decoder, Error *error) {
    size_t wanted = CHUNK_SIZE - decoder->held, got = 0;
    if (decoder->input_ended || !wanted)
        return true;
    if (!input_read(decoder->input, decoder->chunk + decoder->held, wanted, &got, error))
        return false;
    decoder->held += got;
    decoder->input_ended = got < wanted;
    return true;
}

/* The length of the UTF-8 character that starts `text`, or 0 if there is none. */
static size_t character_length(Span text) {
    int32_t code = 0;
    utf8proc_ssize_t len =
        utf8proc_iterate((const uint8_t *)text.at, (utf8proc_ssize_t)text.len, &code);
    return len > 0 ? (size_t)len : 0;
}

static const char *detect_8_bit(Span text) {
    size_t fitting = 0, misfits = 0;
    for (size_t len; (text = span_after(text, text_ascii_length(text))).len;
         text = span_after(text, len ? len : 1)) {
        len = character_length(text);
        fitting += len > 0;
        misfits += !len && text.len > 3; /* the last character may just be cut off */
    }
    return misfits && !fitting ? WINDOWS : UTF8;
}

static const char *detect(Span text) {
    if (text.len >= 4 && memcmp(text.at, "\xff\xfe\0\0", 4) == 0)
        return "utf-32le";
    if (span_starts(text, "\xff\xfe"))
        return "utf-16le";
    if (span_starts(text, "\xfe\xff"))
        return "utf-16be";
    /* With no byte-order mark, UTF-16 shows as a NUL beside each ASCII character. */
    size_t pairs = text.len / 2 < 2048 ? text.len / 2 : 2048, little = 0, big = 0;
    for (size_t i = 0; i < pairs; i++) {
        little += text.at[2 * i] && !text.at[2 * i + 1];
        big += !text.at[2 * i] && text.at[2 * i + 1];
    }
    return little * 2 > pairs ? "utf-16le" : big * 2 > pairs ? "utf-16be" : detect_8_bit(text);
}

static bool open_converter(Decoder *decoder, const char *encoding, Error *error) {
    if (!decoder->has_converter) {
        decoder->converter = iconv_open("UTF-8", encoding);
        decoder->has_converter = (intptr_t)decoder->converter != -1;
    }
    return decoder->has_converter ||
           fail(error,
                "the encoding '%s' is not known here; give --encoding a name that `iconv -l` lists",
                encoding);
}

static bool start(Decoder *decoder, const char *encoding, Error *error) {
    if (!fill(decoder, error))
        return false;
    Span text = {decoder->chunk, decoder->held};
    decoder->encoding = encoding ? encoding : detect(text);
    decoder->is_utf8 = span_is_any(span_of(decoder->encoding), "utf-8|utf8|utf-8-sig");
    return foreign_refuse_binary(text, error) &&
           (decoder->is_utf8 || open_converter(decoder, decoder->encoding, error));
}

Decoder *decoder_open(Input *input, const char *encoding, Error *error) {
    Decoder *decoder = calloc(1, sizeof *decoder);
    if (!decoder) {
        fail_memory(error);
        return NULL;
    }
    decoder->input = input;
    if (start(decoder, encoding, error))
        return decoder;
    decoder_close(decoder);
    return NULL;
}

void decoder_close(Decoder *decoder) {
    if (decoder && decoder->has_converter)
        iconv_close(decoder->converter);
    free(decoder);
}

/* Converts `text`, leaving in it only a character that the next chunk will complete. */
static void convert(Decoder *decoder, Span *text, Buffer *out) {
    while (text->len) {
        size_t space = text->len * MAX_GROWTH + 16;
        char *to = buffer_room(out, space), *from = (char *)text->at;
        if (!to)
            return;
        bool stuck = iconv(decoder->converter, &from, &text->len, &to, &space) == (size_t)-1 &&
                     errno != E2BIG;
        out->len = (size_t)(to - out->data);
        text->at = from;
        if (!stuck)
            continue;
        if (errno == EINVAL && !decoder->input_ended)
            return;
        size_t unit = span_starts(span_of(decoder->encoding), "utf-16") && text->len > 1 ? 2 : 1;
        buffer_add_text(out, REPLACEMENT);
        *text = span_after(*text, unit);
        decoder->misfits += !decoder->is_utf8;
    }
}

static bool repair(Decoder *decoder, Span *text, Buffer *out, Error *error) {
    while (text->len) {
        size_t sound = 0;
        for (size_t len = 1; len && sound < text->len; sound += len) {
            sound += text_ascii_length(span_after(*text, sound));
            len = sound < text->len ? character_length(span_after(*text, sound)) : 0;
        }
        buffer_add(out, text->at, sound);
        *text = span_after(*text, sound);
        if (!text->len || (text->len < 4 && !decoder->input_ended))
            break;
        if (!open_converter(decoder, WINDOWS, error))
            return false;
        Span misfit = {text->at, 1};
        convert(decoder, &misfit, out);
        *text = span_after(*text, 1);
        decoder->misfits++;
    }
    return true;
}

bool decoder_read(Decoder *decoder, Buffer *out, bool *ended, Error *error) {
    if (!fill(decoder, error))
        return false;
    Span text = {decoder->chunk, decoder->held};
    if (!decoder->is_utf8)
        convert(decoder, &text, out);
    else if (!repair(decoder, &text, out, error))
        return false;
    memmove(decoder->chunk, text.at, text.len);
    decoder->held = text.len;
    *ended = decoder->input_ended;
    return buffer_check(out, error);
}

const char *decoder_encoding(const Decoder *decoder) {
    return decoder->encoding;
}

int64_t decoder_misfits(const Decoder *decoder) {
    return decoder->misfits;
}
