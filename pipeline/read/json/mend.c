#include "pipeline/read/json/mend.h"

#include "pipeline/read/json/syntax.h"

enum { ESCAPE_SIZE = sizeof "\\ud800" - 1 };

/* `third` has the digits that may follow the d: 8 to b for the first half, c to f for the second.
 */
static bool starts_half(Span text, const char *third) {
    return text.len >= ESCAPE_SIZE && span_starts(text, "\\u") && lower(text.at[2]) == 'd' &&
           span_has(span_of(third), lower(text.at[3]));
}

/* Splits off the escape that starts `rest`. Both halves of a pair are one. */
static Span take_escape(Span *rest, bool *is_lone) {
    bool is_first = starts_half(*rest, "89ab");
    bool is_pair = is_first && starts_half(span_after(*rest, ESCAPE_SIZE), "cdef");
    *is_lone = !is_pair && (is_first || starts_half(*rest, "cdef"));
    Span escape = {rest->at, is_pair    ? 2 * ESCAPE_SIZE
                             : *is_lone ? ESCAPE_SIZE
                                        : 1 + (rest->len > 1)};
    *rest = span_after(*rest, escape.len);
    return escape;
}

bool json_has_lone_surrogate(Span text) {
    bool is_lone = false;
    for (const char *at; !is_lone && (at = memchr(text.at, '\\', text.len));) {
        text = span_between(at, text.at + text.len);
        take_escape(&text, &is_lone);
    }
    return is_lone;
}

/* Moves the string that starts `rest`, in either kind of quotes, to `out` in double ones. */
static void mend_string(Span *rest, Buffer *out) {
    char quote = rest->at[0];
    buffer_add_char(out, '"');
    for (*rest = span_after(*rest, 1); rest->len;) {
        char c = rest->at[0];
        bool is_lone = false;
        Span part = {rest->at, 1};
        if (c == '\\')
            part = take_escape(rest, &is_lone);
        else
            *rest = span_after(*rest, 1);
        if (c == quote) {
            buffer_add_char(out, '"');
            return;
        }
        buffer_add_span(out, is_lone                                 ? span_of("\\ufffd")
                             : c == '"'                              ? span_of("\\\"")
                             : quote == '\'' && span_is(part, "\\'") ? span_of("'")
                                                                     : part);
    }
}

static Span from_python(Span token, Span rest) {
    static const char *const WORDS[][2] = {{"None", "null"},   {"nan", "null"}, {"True", "true"},
                                           {"False", "false"}, {"(", "["},      {")", "]"}};
    for (int i = 0; i < COUNT_OF(WORDS); i++)
        if (span_equal(token, span_of(WORDS[i][0])))
            return span_of(WORDS[i][1]);
    rest = token.at[0] == ',' ? span_trim(rest) : (Span){0};
    return rest.len && (is_closer(rest.at[0]) || rest.at[0] == '}') ? span_of("") : token;
}

bool json_mend(Span text, bool takes_python, Buffer *out) {
    out->len = 0;
    for (Span rest = text; rest.len;) {
        if (rest.at[0] == '"' || (takes_python && rest.at[0] == '\'')) {
            mend_string(&rest, out);
            continue;
        }
        Span token = {rest.at, json_token_length(rest)};
        rest = span_after(rest, token.len);
        buffer_add_span(out, json_is_not_a_number(token) ? span_of("null")
                             : takes_python              ? from_python(token, rest)
                                                         : token);
    }
    return !span_equal(text, buffer_span(out));
}
