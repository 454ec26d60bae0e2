#include "pipeline/read/decoder.h"

#include <iconv.h>
#include <stdlib.h>

#include "pipeline/base/file_name.h"
#include "pipeline/base/text.h"

enum { CHUNK_SIZE = 1 << 16, MAX_GROWTH = 16, LONGEST_CHARACTER = 4 };

static const char UTF8[] = "utf-8", WINDOWS[] = "windows-1252", REPLACEMENT[] = "\xef\xbf\xbd";

struct Decoder {
    Input *input;
    const char *encoding;
    bool is_utf8, input_ended, has_converter;
    iconv_t converter; /* from the encoding; UTF-8 needs none, but for its invalid bytes */
    int64_t invalid_bytes;
    size_t held; /* bytes in `chunk` */
    char chunk[2 * CHUNK_SIZE];
};

static bool fill(Decoder *decoder, size_t size, Error *error) {
    size_t wanted = size > decoder->held ? size - decoder->held : 0, got = 0;
    if (decoder->input_ended || !wanted)
        return true;
    if (!input_read(decoder->input, decoder->chunk + decoder->held, wanted, &got, error))
        return false;
    decoder->held += got;
    decoder->input_ended = got < wanted;
    return true;
}

/* Windows-1252 has invalid bytes, and no valid character beyond ASCII. */
static const char *detect_8_bit(Span text) {
    bool has_invalid = false;
    for (; (text = span_after(text, text_ascii_length(text))).len; text = span_after(text, 1)) {
        if (utf8_valid_length(text))
            return UTF8;
        has_invalid |= text.len >= LONGEST_CHARACTER; /* the last may just be cut off */
    }
    return has_invalid ? WINDOWS : UTF8;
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

static bool start(Decoder *decoder, const char *encoding, Error *error) {
    if (!fill(decoder, sizeof decoder->chunk, error))
        return false;
    decoder->encoding = encoding ? encoding : detect((Span){decoder->chunk, decoder->held});
    decoder->is_utf8 = span_is_any(span_of(decoder->encoding), "utf-8|utf8|utf-8-sig");
    return true;
}

Decoder *decoder_open(Input *input, const char *encoding, Error *error) {
    Decoder *decoder = malloc(sizeof *decoder);
    if (!decoder) {
        fail_memory(error);
        return NULL;
    }
    memset(decoder, 0, offsetof(Decoder, chunk));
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

static bool open_converter(Decoder *decoder, Error *error) {
    const char *encoding = decoder->is_utf8 ? WINDOWS : decoder->encoding;
    if (!decoder->has_converter) {
        decoder->converter = iconv_open("UTF-8", encoding);
        decoder->has_converter = (intptr_t)decoder->converter != -1;
    }
    return decoder->has_converter ||
           fail(error,
                "the encoding '%s' is not known here; give --encoding a name that `iconv -l` lists",
                encoding);
}

/* Returns how much of `text` it converted. With no text at all, iconv gives up what it holds. */
static size_t convert(Decoder *decoder, Span text, Buffer *out) {
    size_t left = text.len, space = (left + 1) * MAX_GROWTH;
    char *to = buffer_room(out, space), *from = (char *)text.at;
    if (to) {
        iconv(decoder->converter, from ? &from : NULL, &left, &to, &space);
        out->len = (size_t)(to - out->data);
    }
    return text.len - left;
}

static size_t take_valid(Decoder *decoder, Span text, Buffer *out) {
    if (!decoder->is_utf8)
        return convert(decoder, text, out);
    text.len = utf8_valid_length(text);
    buffer_add_span(out, text);
    return text.len;
}

static size_t take_invalid(Decoder *decoder, Span text, Buffer *out) {
    decoder->invalid_bytes++;
    if (!decoder->is_utf8 || !convert(decoder, (Span){text.at, 1}, out))
        buffer_add_text(out, REPLACEMENT);
    return span_starts(span_of(decoder->encoding), "utf-16") && text.len > 1 ? 2 : 1;
}

bool decoder_read(Decoder *decoder, Buffer *out, bool *ended, Error *error) {
    if (!fill(decoder, CHUNK_SIZE, error) || (!decoder->is_utf8 && !open_converter(decoder, error)))
        return false;
    Span text = {decoder->chunk, decoder->held};
    /* What is left at the end of a chunk may be a character that the next will complete. */
    while ((text = span_after(text, take_valid(decoder, text, out))).len >=
           (decoder->input_ended ? 1 : LONGEST_CHARACTER)) {
        if (!buffer_check(out, error) || !open_converter(decoder, error))
            return false;
        text = span_after(text, take_invalid(decoder, text, out));
    }
    memmove(decoder->chunk, text.at, text.len);
    decoder->held = text.len;
    *ended = decoder->input_ended;
    if (*ended && !decoder->is_utf8)
        convert(decoder, (Span){0}, out);
    return buffer_check(out, error);
}

const char *decoder_encoding(const Decoder *decoder) {
    return decoder->encoding;
}

int64_t decoder_invalid_bytes(const Decoder *decoder) {
    return decoder->invalid_bytes;
}
