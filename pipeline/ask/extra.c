#include "pipeline/ask/extra.h"

#include <stdlib.h>
#include <utf8proc.h>

#include "pipeline/base/quoted.h"

bool extra_next(Span *rest, ExtraMember *member) {
    member->name = quoted_take_string(rest);
    member->value = quoted_take_string(rest);
    return member->value.at;
}

Span extra_find(Span extra, Span name) {
    for (ExtraMember member; extra_next(&extra, &member);)
        if (span_equal(member.name, name))
            return member.value;
    return (Span){0};
}

/*
 * text_add_json writes only \", \\ and \uXXXX. A NUL is dropped, so that the text can end in one.
 */
Span extra_unescape(Span escaped, Buffer *room) {
    if (!span_has(escaped, '\\'))
        return escaped;
    room->len = 0;
    for (const char *at = escaped.at, *end = at + escaped.len; at < end; at++) {
        if (*at == '\\' && end - at > 5 && at[1] == 'u') {
            int32_t code = (int32_t)strtol((char[]){at[2], at[3], at[4], at[5], 0}, NULL, 16);
            uint8_t bytes[4];
            buffer_add(room, bytes, code ? (size_t)utf8proc_encode_char(code, bytes) : 0);
            at += 5;
        } else {
            at += *at == '\\' && at + 1 < end;
            buffer_add_char(room, *at);
        }
    }
    return buffer_span(room);
}
