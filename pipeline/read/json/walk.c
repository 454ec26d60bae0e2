#include "pipeline/read/json/walk.h"

enum { LOOK_AHEAD = 1 << 12 };

static int on_key(void *context, const unsigned char *text, size_t len) {
    JsonWalk *walk = context;
    walk->path.len = walk->open[walk->depth - 1].path_len;
    buffer_add_char(&walk->path, JSON_PATH_STEP);
    walk->key = buffer_keep(&walk->path, (Span){(const char *)text, len});
    return true;
}

/* With no such callback, yajl would convert each number and refuse a huge one. */
static int on_number(void *context, const char *text, size_t len) {
    (void)context, (void)text, (void)len;
    return true;
}

void json_walk_init(JsonWalk *walk, Lines *lines) {
    static const yajl_callbacks CALLBACKS = {.yajl_map_key = on_key, .yajl_number = on_number};
    *walk = (JsonWalk){.lines = lines, .checker = json_parser_new(&CALLBACKS, walk)};
}

void json_walk_destroy(JsonWalk *walk) {
    if (walk->checker)
        yajl_free(walk->checker);
    buffer_destroy(&walk->path);
    walk->checker = NULL;
}

static bool check(JsonWalk *walk, Span text, Error *error) {
    return yajl_parse(walk->checker, (const unsigned char *)text.at, text.len) == yajl_status_ok ||
           json_fail_syntax(walk->checker, true, walk->lines->number, error);
}

/* Reads on until what comes next is whole, or the text ends. */
static bool measure(JsonWalk *walk, size_t (*length_of)(Span), Span *text, Error *error) {
    Lines *lines = walk->lines;
    for (;;) {
        *text = (Span){lines->rest.at, length_of(lines->rest)};
        if (text->len > RECORD_MAX_BYTES)
            return fail_at(
                error, lines->number,
                "the JSON value that starts here is longer than 1 MiB, the limit for a "
                "record; shorten it, or if it holds many games, name their list with --records");
        if (text->len < lines->rest.len || !lines->decoder)
            return true;
        if (!lines_gather(lines, 2 * lines->rest.len, error))
            return false;
    }
}

static bool step_over_token(JsonWalk *walk, Error *error) {
    Span token;
    if (!measure(walk, json_token_length, &token, error))
        return false;
    walk->lines->rest = span_after(walk->lines->rest, token.len);
    if (!check(walk, json_is_not_a_number(token) ? span_of("null") : token, error))
        return false;
    /* A number shows that it is wrong only once it has ended. */
    return (!is_digit(token.at[0]) && token.at[0] != '-' && !is_letter(token.at[0])) ||
           check(walk, span_of(" "), error);
}

bool json_walk_peek(JsonWalk *walk, char *next, Error *error) {
    for (Lines *lines = walk->lines;;) {
        if (!lines_gather(lines, LOOK_AHEAD, error))
            return false;
        *next = '\0';
        if (!lines->rest.len)
            return !walk->depth || json_fail_syntax(walk->checker, false, lines->number, error);
        char c = lines->rest.at[0];
        if (is_space(c)) {
            lines->number += c == '\n';
            lines->rest = span_after(lines->rest, 1);
        } else if (c == ',' || c == ':' || !c || (c == '"' && walk->expects_key)) {
            walk->expects_key = c == ',' && walk->depth && !json_walk_in_list(walk);
            if (!step_over_token(walk, error))
                return false;
        } else {
            *next = c;
            return buffer_check(&walk->path, error);
        }
    }
}

bool json_walk_step(JsonWalk *walk, Error *error) {
    char c = walk->lines->rest.at[0];
    if (!step_over_token(walk, error))
        return false;
    walk->expects_key = c == '{';
    if (c == '{' || c == '[') {
        if (walk->depth == JSON_MAX_DEPTH)
            return json_fail_depth(walk->lines->number, error);
        walk->open[walk->depth].is_list = c == '[';
        walk->open[walk->depth++].path_len = (uint32_t)walk->path.len;
    } else if (c == '}' || c == ']') {
        if (!walk->depth || walk->open[walk->depth - 1].is_list != (c == ']'))
            return fail_at(error, walk->lines->number,
                           "its JSON is broken here (a stray %c); mend it, or write the log again",
                           c);
        walk->path.len = walk->open[--walk->depth].path_len;
    }
    return true;
}

bool json_walk_take(JsonWalk *walk, Span *text, Error *error) {
    Lines *lines = walk->lines;
    if (!check(walk, span_of("0 "), error) || !measure(walk, json_value_length, text, error))
        return false;
    lines->rest = span_after(lines->rest, text->len);
    lines->number += span_has(*text, '\n') ? (int64_t)span_count(*text, '\n') : 0;
    return true;
}

bool json_path_matches(Span path, Span records) {
    if (span_starts(records, "."))
        records = span_after(records, 1);
    if (!records.len || !path.len)
        return !records.len && !path.len;
    size_t at = 1;
    for (size_t i = 0; i < records.len; i++) {
        if (records.at[i] == '*')
            while (at < path.len && path.at[at] != JSON_PATH_STEP)
                at++;
        else if (at < path.len &&
                 records.at[i] == (path.at[at] == JSON_PATH_STEP ? '.' : path.at[at]))
            at++;
        else
            return false;
    }
    return at == path.len;
}
