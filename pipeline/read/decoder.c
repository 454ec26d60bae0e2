#include "pipeline/read/decoder.h"

#include <iconv.h>
#include <stdlib.h>

#include "pipeline/base/file_name.h"
#include "pipeline/base/text.h"

enum { CHUNK_SIZE = 1 << 16, MAX_GROWTH = 16, LONGEST_CHARACTER = 4 };

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

struct Decoder {
    Input *input;
    const char *encoding, *advice;
    iconv_t converter; /* NULL for UTF-8, which only has to be checked */
    bool has_accents;  /* some character so far was beyond ASCII */
    size_t held;       /* bytes in `chunk` */
    char chunk[CHUNK_SIZE];
};

Decoder *decoder_open(Input *input, const char *encoding, Error *error) {
    bool is_utf8 = !encoding || span_is_any(span_of(encoding), "utf-8|utf8|utf-8-sig");
    iconv_t converter = is_utf8 ? NULL : iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        error_set(
            error, 0,
            "the encoding '%s' is not known here; give --encoding a name that `iconv -l` lists",
            encoding);
        return NULL;
    }
    Decoder *decoder = memory_needed(malloc(sizeof *decoder));
    memset(decoder, 0, offsetof(Decoder, chunk));
    decoder->input = input;
    decoder->encoding = is_utf8 ? "UTF-8" : encoding;
    decoder->converter = converter;
    return decoder;
}

void decoder_close(Decoder *decoder) {
    if (decoder && decoder->converter)
        iconv_close(decoder->converter);
    free(decoder);
}

/* The name of the wide encoding that bytes are in, by their mark or their NULs; or NULL. */
static const char *wide_encoding(Span bytes) {
    if (span_starts(bytes, "\xff\xfe") || span_starts(bytes, "\xfe\xff"))
        return bytes.len >= 4 && !bytes.at[2] && !bytes.at[3] ? "utf-32" : "utf-16";
    size_t little = 0, big = 0;
    for (size_t i = 0; i + 1 < bytes.len; i += 2) {
        little += (signed char)bytes.at[i] >= '\t' && !bytes.at[i + 1];
        big += !bytes.at[i] && (signed char)bytes.at[i + 1] >= '\t';
    }
    return (little > big ? little : big) * 8 <= bytes.len ? NULL
           : little > big                                 ? "utf-16le"
                                                          : "utf-16be";
}

static bool is_binary(Span bytes) {
    size_t controls = 0;
    for (size_t i = 0; i < bytes.len; i++)
        controls += (unsigned char)bytes.at[i] < ' ' && !is_space(bytes.at[i]) && bytes.at[i] != 27;
    return controls * 20 > bytes.len;
}

/* `misfit` starts with the first byte that is not text. */
static bool refuse(Decoder *decoder, Span misfit, Error *error) {
    Span start = input_start(decoder->input);
    const char *wide = wide_encoding(start);
    if (wide && !span_is(span_of(decoder->encoding), wide)) {
        decoder->advice = wide;
        return fail_at(error, 1,
                       "it is not %s, but looks like what PowerShell writes; give "
                       "--encoding %s",
                       decoder->encoding, wide);
    }
    if (!wide && is_binary(start))
        return fail(error, "it is a binary file, and not text; check that this is the log");
    if (!decoder->converter && (!misfit.at[0] || span_starts(misfit, "\xff\xfe")))
        return fail_at(error, 1,
                       "it changes to UTF-16 here, as when PowerShell's >> adds to a "
                       "file; split it here, and give --encoding utf-16le for the second part");
    if (decoder->converter || decoder->has_accents)
        return fail_at(error, 1,
                       "this line has bytes that are not %s; mend or remove the line, "
                       "or name the log's true encoding with --encoding",
                       decoder->encoding);
    decoder->advice = "windows-1252";
    return fail_at(error, 1,
                   "the byte 0x%02X in this line is not UTF-8. Save the log as UTF-8, or "
                   "name its encoding: Excel writes Western languages in --encoding windows-1252, "
                   "Central European ones in windows-1250 and Cyrillic in windows-1251",
                   (unsigned char)misfit.at[0]);
}

/* Takes off `bytes` as much as fits the encoding. At the end, iconv gives up what it holds. */
static void convert(Decoder *decoder, Span *bytes, bool is_last, Buffer *out) {
    size_t space = (bytes->len + 1) * MAX_GROWTH;
    char *to = buffer_room(out, space), *from = (char *)bytes->at;
    iconv(decoder->converter, &from, &bytes->len, &to, &space);
    if (is_last)
        iconv(decoder->converter, NULL, NULL, &to, &space);
    bytes->at = from;
    out->len = (size_t)(to - out->data);
}

/* UTF-16 that holds only ASCII is valid UTF-8, with a NUL in every other byte. */
static size_t length_before_utf16(Span text) {
    const char *end = text.at + text.len;
    for (const char *at = text.at; (at = memchr(at, '\0', (size_t)(end - at))); at++)
        if (end - at > 3 && at[1] && !at[2] && at[3])
            return (size_t)(at - text.at);
    return text.len;
}

/* Logs that were joined have a mark at the start of each part. */
static void drop_marks(Buffer *out, size_t start) {
    Span rest = {buffer_text(out) + start, out->len - start};
    for (out->len = start; rest.len;) {
        const char *mark = memmem(rest.at, rest.len, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK));
        size_t kept = mark ? (size_t)(mark - rest.at) : rest.len;
        memmove(out->data + out->len, rest.at, kept);
        out->len += kept;
        rest = span_after(rest, kept + (mark ? strlen(BYTE_ORDER_MARK) : 0));
    }
}

bool decoder_read(Decoder *decoder, Buffer *out, bool *ended, Error *error) {
    size_t start = out->len, wanted = CHUNK_SIZE - decoder->held, got = 0;
    if (!input_read(decoder->input, decoder->chunk + decoder->held, wanted, &got, error))
        return false;
    *ended = got < wanted;
    Span rest = {decoder->chunk, decoder->held + got};
    size_t ascii = decoder->converter ? 0 : text_ascii_length(rest);
    if (decoder->converter) {
        convert(decoder, &rest, *ended, out);
    } else {
        buffer_add(out, rest.at, ascii + utf8_valid_length(span_after(rest, ascii)));
        rest = span_after(rest, out->len - start);
    }
    Span text = {buffer_text(out) + start, out->len - start};
    out->len = start + length_before_utf16(text);
    if (out->len - start < text.len)
        return refuse(decoder, span_after(text, out->len - start), error);
    if (ascii < text.len) {
        decoder->has_accents = true;
        drop_marks(out, start);
    }
    /* What is left at the end of a chunk may be a character that the next will complete. */
    if (rest.len >= (*ended ? 1 : LONGEST_CHARACTER))
        return refuse(decoder, rest, error);
    memmove(decoder->chunk, rest.at, rest.len);
    decoder->held = rest.len;
    return true;
}

const char *decoder_advice(const Decoder *decoder) {
    return decoder ? decoder->advice : NULL;
}
