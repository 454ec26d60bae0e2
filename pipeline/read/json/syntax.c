#include "pipeline/read/json/syntax.h"

static size_t string_length(Span text) {
    for (const char *at = text.at + 1, *end = text.at + text.len; at < end; at++) {
        if (*at == '"')
            return (size_t)(at + 1 - text.at);
        at += *at == '\\';
    }
    return text.len;
}

static bool is_bare(char c) {
    return is_digit(c) || is_letter(c) || c == '-' || c == '+' || c == '.';
}

size_t json_token_length(Span text) {
    size_t len = 0;
    if (text.at[0] == '"')
        return string_length(text);
    while (len < text.len && is_bare(text.at[len]))
        len++;
    return len ? len : 1;
}

size_t json_value_length(Span text) {
    int depth = 0;
    if (text.at[0] != '{' && text.at[0] != '[')
        return json_token_length(text);
    for (size_t at = 0; at < text.len; at++) {
        char c = text.at[at];
        if (c == '"')
            at += string_length(span_after(text, at)) - 1;
        else if (c == '{' || c == '[')
            depth++;
        else if ((c == '}' || c == ']') && !--depth)
            return at + 1;
    }
    return text.len;
}

Span json_first_inside(Span text) {
    do
        text = span_after(text, 1);
    while (text.len && is_space(text.at[0]));
    return text;
}

bool json_starts_a_game(Span text, bool takes_rows) {
    Span item = json_first_inside(text);
    while (span_starts(item, "null,"))
        item = json_first_inside(span_after(item, strlen("null")));
    if (!item.len || item.at[0] == '{' || item.at[0] == ']')
        return false;
    item.len = json_value_length(item);
    if (item.at[0] != '[')
        return item.len < sizeof "\"0 3 1 4 2\"" - 1 && !(item.len > 6 && is_digit(item.at[2]));
    size_t commas = span_count(item, ',');
    return !span_has(item, '{') && (commas == 1 || (takes_rows && commas == 2));
}

bool json_is_not_a_number(Span token) {
    return span_equal(token, span_of("NaN")) || span_equal(token, span_of("Infinity")) ||
           span_equal(token, span_of("-Infinity"));
}

yajl_handle json_parser_new(const yajl_callbacks *callbacks, void *context) {
    yajl_handle parser = yajl_alloc(callbacks, NULL, context);
    yajl_config(parser, yajl_allow_multiple_values, 1);
    yajl_config(parser, yajl_dont_validate_strings, 1);
    return parser;
}

bool json_fail_syntax(yajl_handle parser, bool has_failed, int64_t line, Error *error) {
    if (!has_failed)
        return fail_at(error, line,
                       "its JSON is cut off; wait until it is fully written, or copy it again");
    unsigned char *message = yajl_get_error(parser, 0, NULL, 0);
    Span cause = span_of((const char *)message);
    span_take(&cause, ':');
    cause = span_trim(cause);
    cause.len -= cause.len && cause.at[cause.len - 1] == '.';
    error_set(error, line, "its JSON is broken here (%.*s); mend it, or write the log again",
              SPAN_ARGS(cause));
    yajl_free_error(parser, message);
    return false;
}

bool json_fail_depth(int64_t line, Error *error) {
    return fail_at(error, line,
                   "its JSON nests more than %d deep, which is the limit; drop the deep part",
                   JSON_MAX_DEPTH);
}
