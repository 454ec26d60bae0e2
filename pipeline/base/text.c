#include "pipeline/base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xfffd };

size_t text_ascii_length(Span text) {
    size_t len = 0;
    for (uint64_t words[4]; len + sizeof words <= text.len; len += sizeof words) {
        memcpy(words, text.at + len, sizeof words);
        if ((words[0] | words[1] | words[2] | words[3]) & UINT64_C(0x8080808080808080))
            break;
    }
    while (len < text.len && (signed char)text.at[len] >= 0)
        len++;
    return len;
}

/* Takes one character off the front. A byte that is not UTF-8 gives REPLACEMENT. */
static int32_t take_character(Span *text) {
    int32_t code = (unsigned char)text->at[0];
    utf8proc_ssize_t len = code < 0x80 ? 1
                                       : utf8proc_iterate((const uint8_t *)text->at,
                                                          (utf8proc_ssize_t)text->len, &code);
    *text = span_after(*text, len > 0 ? (size_t)len : 1);
    return len > 0 ? code : REPLACEMENT;
}

static void add_character(Buffer *out, int32_t code) {
    uint8_t bytes[4];
    buffer_add(out, bytes, (size_t)utf8proc_encode_char(code, bytes));
}

static bool is_padding(int32_t code) {
    if (code < 0x80)
        return !code || is_space((char)code);
    return code == 0xfeff || code == 0x200b || utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
}

Span text_trim(Span text) {
    for (Span rest = text; rest.len && is_padding(take_character(&rest));)
        text = rest;
    while (text.len) {
        size_t start = text.len - 1;
        while (start && text.len - start < 4 && ((unsigned char)text.at[start] & 0xc0) == 0x80)
            start--;
        Span last = span_after(text, start);
        if (!is_padding(take_character(&last)) || last.len)
            break;
        text.len = start;
    }
    return text;
}

/* Replaces what `out` holds from `start` on with its normal form. */
static void normalize_tail(Buffer *out, size_t start, utf8proc_option_t options) {
    if (out->len == start)
        return;
    uint8_t *mapped = NULL;
    utf8proc_ssize_t len =
        utf8proc_map((const uint8_t *)out->data + start, (utf8proc_ssize_t)(out->len - start),
                     &mapped, options | UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    if (len == UTF8PROC_ERROR_NOMEM)
        memory_ran_out();
    if (len < 0)
        return;
    out->len = start;
    buffer_add(out, mapped, (size_t)len);
    free(mapped);
}

void text_add_name(Buffer *out, Span name) {
    size_t start = out->len;
    bool may_compose = false;
    for (name = text_trim(name); name.len;) {
        int32_t code = take_character(&name);
        bool no_break_space = code == 0xa0 || code == 0x2007 || code == 0x202f;
        add_character(out, no_break_space ? ' ' : code ? code : REPLACEMENT);
        may_compose |= code >= 0x300 && (code < 0x4e00 || code > 0x9fff);
    }
    if (may_compose)
        normalize_tail(out, start, 0);
}

void text_add_file_name(Buffer *out, Span name) {
    while (name.len) {
        const char *start = name.at;
        if (take_character(&name) == REPLACEMENT && name.at == start + 1)
            buffer_printf(out, "\\x%02X", (unsigned char)*start);
        else
            buffer_add_span(out, span_between(start, name.at));
    }
}

void text_add_name_key(Buffer *out, Span name) {
    size_t start = out->len;
    bool ascii = text_ascii_length(name) == name.len;
    for (bool after_space = false; name.len;) {
        int32_t code = take_character(&name);
        if (after_space && code < 0x80 && is_digit((char)code) && out->len > start &&
            is_digit(out->data[out->len - 1]))
            buffer_add_char(out, ' ');
        if (!(after_space = is_padding(code))) /* by way of upper case, for Turkish's two i's */
            add_character(out, utf8proc_tolower(utf8proc_toupper(code)));
    }
    if (!ascii)
        normalize_tail(out, start, UTF8PROC_CASEFOLD);
}

void text_add_folded(Buffer *out, Span text) {
    size_t start = out->len;
    bool ascii = text_ascii_length(text) == text.len;
    while (text.len)
        add_character(out, utf8proc_tolower(take_character(&text)));
    if (!ascii)
        normalize_tail(out, start, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
}

static bool is_control(int32_t code) {
    bool reorders = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return code < ' ' || (code >= 0x7f && code < 0xa0) || reorders;
}

static void add_json_escaped(Buffer *out, Span text) {
    while (text.len) {
        int32_t code = take_character(&text);
        if (code == '"' || code == '\\')
            buffer_add_char(out, '\\');
        if (is_control(code))
            buffer_printf(out, "\\u%04x", (unsigned)code);
        else
            add_character(out, code);
    }
}

bool text_add_json(Buffer *out, Span text) {
    char *room = buffer_room(out, text.len + 2);
    if (!room)
        return false;
    size_t plain = 0;
    *room++ = '"';
    for (char c;
         plain < text.len && (c = text.at[plain]) >= ' ' && c < 0x7f && c != '"' && c != '\\';
         plain++)
        room[plain] = c;
    out->len += 1 + plain;
    if (plain < text.len)
        add_json_escaped(out, span_after(text, plain));
    buffer_add_char(out, '"');
    return plain == text.len;
}

static void add_visible(Buffer *out, int32_t code) {
    if (code < 0x80 && is_space((char)code))
        buffer_add_char(out, ' ');
    else if (!is_control(code))
        add_character(out, code);
}

void text_add_html(Buffer *out, Span text) {
    while (text.len) {
        int32_t code = take_character(&text);
        const char *entity = code == '<'    ? "&lt;"
                             : code == '>'  ? "&gt;"
                             : code == '&'  ? "&amp;"
                             : code == '"'  ? "&quot;"
                             : code == '\'' ? "&#39;"
                                            : NULL;
        if (entity)
            buffer_add_text(out, entity);
        else
            add_visible(out, code);
    }
}

void text_add_printable(Buffer *out, Span text) {
    while (text.len)
        add_visible(out, take_character(&text));
}

void text_add_shell_word(Buffer *out, Span text) {
    bool plain = text.len > 0;
    for (size_t i = 0; i < text.len; i++)
        plain &= is_letter(text.at[i]) || is_digit(text.at[i]) ||
                 span_has(span_of("_-+=@.,/:%"), text.at[i]);
    if (plain) {
        buffer_add_span(out, text);
        return;
    }
    buffer_add_char(out, '\'');
    for (size_t i = 0; i < text.len; i++)
        buffer_add_span(out, text.at[i] == '\'' ? span_of("'\\''") : (Span){text.at + i, 1});
    buffer_add_char(out, '\'');
}

int text_width(Span text) {
    int width = 0;
    while (text.len)
        width += utf8proc_charwidth(take_character(&text));
    return width;
}

Count count_text(int64_t count) {
    char digits[21];
    int len = snprintf(digits, sizeof digits, "%" PRId64, count);
    Count marked = {{0}};
    for (int i = 0, used = 0; i < len; i++) {
        if (i && (len - i) % 3 == 0 && digits[i - 1] != '-')
            marked.text[used++] = ',';
        marked.text[used++] = digits[i];
    }
    return marked;
}
