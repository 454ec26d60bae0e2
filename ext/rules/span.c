#include "ext/rules/span.h"

#include <stdarg.h>
#include <stdio.h>

Span span_trim(Span text) {
    while (text.len && is_space(text.at[0]))
        text = span_after(text, 1);
    while (text.len && is_space(text.at[text.len - 1]))
        text.len--;
    return text;
}

size_t span_count(Span text, char c) {
    size_t count = 0;
    for (size_t i = 0; i < text.len; i++)
        count += text.at[i] == c;
    return count;
}

bool span_starts(Span text, const char *prefix) {
    size_t len = strlen(prefix);
    return text.len >= len && span_alike((Span){text.at, len}, (Span){prefix, len});
}

Span span_take(Span *rest, char separator) {
    Span taken = *rest;
    if (!rest->len)
        return taken;
    const char *found = memchr(rest->at, separator, rest->len);
    if (found)
        taken = span_between(rest->at, found);
    *rest = span_after(*rest, found ? taken.len + 1 : taken.len);
    return taken;
}

bool span_alike(Span a, Span b) {
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (lower(a.at[i]) != lower(b.at[i]))
            return false;
    return true;
}

bool span_is(Span text, const char *word) {
    return span_alike(text, span_of(word));
}

bool span_is_any(Span text, const char *words) {
    for (Span rest = span_of(words); rest.len;)
        if (span_alike(text, span_take(&rest, '|')))
            return true;
    return false;
}

bool span_is_null(Span text) {
    if (text.len < 2 || text.len > 4 || (lower(text.at[0]) != 'n' && is_letter(text.at[0])) ||
        is_digit(text.at[0]))
        return false;
    return span_is_any(text, "none|null|nan|nil|na|n/a|<na>|#n/a|\\n");
}

static Span take_digits(Span *rest) {
    Span digits = {rest->at, 0};
    while (digits.len < rest->len && is_digit(rest->at[digits.len]))
        digits.len++;
    *rest = span_after(*rest, digits.len);
    return digits;
}

static int take_sign(Span *rest) {
    if (!rest->len || (rest->at[0] != '-' && rest->at[0] != '+'))
        return 1;
    int sign = rest->at[0] == '-' ? -1 : 1;
    *rest = span_after(*rest, 1);
    return sign;
}

static int64_t append_digit(int64_t value, char digit) {
    return value >= SPAN_HUGE / 10 ? SPAN_HUGE : value * 10 + (digit - '0');
}

static int64_t append_digits(int64_t value, Span digits) {
    for (size_t i = 0; i < digits.len; i++)
        value = append_digit(value, digits.at[i]);
    return value;
}

bool span_whole(Span text, int64_t *value) {
    if (!text.len)
        return false;
    int sign = take_sign(&text);
    Span whole = take_digits(&text);
    if (!whole.len)
        return false;
    int64_t number = append_digits(0, whole);
    int64_t scale = 0;
    if (text.len && text.at[0] == '.') {
        text = span_after(text, 1);
        Span fraction = take_digits(&text);
        while (fraction.len && fraction.at[fraction.len - 1] == '0')
            fraction.len--;
        number = append_digits(number, fraction);
        scale = -(int64_t)fraction.len;
    }
    if (text.len && lower(text.at[0]) == 'e') {
        text = span_after(text, 1);
        int direction = take_sign(&text);
        Span exponent = take_digits(&text);
        if (!exponent.len || exponent.len > 3)
            return false;
        scale += direction * append_digits(0, exponent);
    }
    if (text.len || scale < 0)
        return false;
    for (; scale > 0; scale--)
        number = append_digit(number, '0');
    *value = sign * number;
    return true;
}

/* The length of the printable UTF-8 character that starts `text`, or 0. */
static size_t printable_length(Span text) {
    unsigned char lead = (unsigned char)text.at[0];
    if (lead < 0x80)
        return lead >= 0x20 && lead != 0x7f;
    size_t len = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc2 || lead > 0xf4 || len > text.len)
        return 0;
    for (size_t i = 1; i < len; i++)
        if (((unsigned char)text.at[i] & 0xc0) != 0x80)
            return 0;
    return lead == 0xc2 && (unsigned char)text.at[1] < 0xa0 ? 0 : len;
}

Excerpt span_excerpt(Span text) {
    Excerpt excerpt = {{0}};
    size_t used = 0;
    while (text.len && used + sizeof "1234..." <= sizeof excerpt.text) {
        size_t len = printable_length(text);
        memcpy(excerpt.text + used, len ? text.at : "?", len ? len : 1);
        used += len ? len : 1;
        text = span_after(text, len ? len : 1);
    }
    if (text.len)
        memcpy(excerpt.text + used, "...", sizeof "...");
    return excerpt;
}

bool why_not(Why *why, const char *format, ...) {
    if (why) {
        va_list args;
        va_start(args, format);
        vsnprintf(why->text, sizeof why->text, format, args);
        va_end(args);
    }
    return false;
}
