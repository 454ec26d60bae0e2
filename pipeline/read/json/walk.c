#include "pipeline/read/json/walk.h"

#include "pipeline/read/record.h"

enum { LOOK_AHEAD = 1 << 12 };

void json_walk_destroy(JsonWalk *walk) {
    buffer_destroy(&walk->path);
    json_tree_destroy(&walk->escaped_key);
}

/* Gives the first character that is no space, which it leaves; or 0 at the end of the text. */
static bool pass_spaces(JsonWalk *walk, char *next, Error *error) {
    Lines *lines = walk->lines;
    do {
        for (; lines->rest.len && is_space(*lines->rest.at); lines->rest.at++, lines->rest.len--)
            lines->number += *lines->rest.at == '\n';
        if (lines->rest.len < LOOK_AHEAD && !lines_gather(lines, LOOK_AHEAD, error))
            return false;
    } while (lines->rest.len && is_space(*lines->rest.at));
    *next = (char)(!lines->rest.len ? '\0' : *lines->rest.at ? *lines->rest.at : '?');
    return *next || !walk->depth || json_fail_syntax(NULL, lines->number, error);
}

/* Consumes the sign that `*next` must be, and goes on to what follows it. */
static bool pass_sign(JsonWalk *walk, char sign, char *next, Error *error) {
    if (*next != sign)
        return json_fail_syntax(sign == ',' ? "a comma or a closing bracket is missing"
                                            : "a colon is missing",
                                walk->lines->number, error);
    walk->lines->rest = span_after(walk->lines->rest, 1);
    return pass_spaces(walk, next, error);
}

static void consume(JsonWalk *walk, Span text) {
    walk->lines->rest = span_after(walk->lines->rest, text.len);
    walk->lines->number += span_has(text, '\n') ? (int64_t)span_count(text, '\n') : 0;
    walk->state = AFTER_VALUE;
}

bool json_walk_take(JsonWalk *walk, Span *text, Error *error) {
    for (Lines *lines = walk->lines;;) {
        *text = (Span){lines->rest.at, json_value_length(lines->rest)};
        if (text->len > RECORD_MAX_BYTES)
            return fail_at(
                error, lines->number,
                "the JSON value that starts here is longer than 1 MiB, the limit for a "
                "record; shorten it, or if it holds many games, name their list with --records");
        if (text->len < lines->rest.len || !lines->decoder)
            break;
        if (!lines_gather(lines, 2 * lines->rest.len, error))
            return false;
    }
    consume(walk, *text);
    return true;
}

static bool pass_key(JsonWalk *walk, char *next, Error *error) {
    Span key;
    int64_t line = walk->lines->number;
    if (*next != '"')
        return json_fail_syntax("a key in double quotes is missing", line, error);
    if (!json_walk_take(walk, &key, error))
        return false;
    if (key.len > 1 && text_is_plain(key) && !span_has(key, '\\')) {
        key = (Span){key.at + 1, key.len - 2};
    } else {
        const JsonNode *decoded = json_tree_parse(&walk->escaped_key, key, line, error);
        if (!decoded)
            return false;
        key = decoded->text;
    }
    walk->path.len = walk->open[walk->depth - 1].path_len;
    buffer_add_char(&walk->path, JSON_PATH_STEP);
    walk->key = buffer_keep(&walk->path, key);
    return pass_spaces(walk, next, error) && pass_sign(walk, ':', next, error);
}

bool json_walk_peek(JsonWalk *walk, char *next, Error *error) {
    bool in_list = json_walk_in_list(walk);
    if (!pass_spaces(walk, next, error))
        return false;
    if (walk->depth && walk->state != AT_VALUE) {
        if (*next == (in_list ? ']' : '}')) {
            consume(walk, (Span){walk->lines->rest.at, 1});
            walk->path.len = walk->open[--walk->depth].path_len;
            *next = '\0';
            return true;
        }
        if ((walk->state == AFTER_VALUE && !pass_sign(walk, ',', next, error)) ||
            (!in_list && !pass_key(walk, next, error)))
            return false;
    }
    walk->state = AT_VALUE;
    return !*next || !strchr("]},:", *next) ||
           json_fail_syntax("a value is missing", walk->lines->number, error);
}

bool json_walk_enter(JsonWalk *walk, Error *error) {
    if (walk->depth == JSON_MAX_DEPTH)
        return json_fail_depth(walk->lines->number, error);
    walk->open[walk->depth].is_list = *walk->lines->rest.at == '[';
    walk->open[walk->depth++].path_len = (uint32_t)walk->path.len;
    walk->lines->rest = span_after(walk->lines->rest, 1);
    walk->state = AFTER_OPENER;
    return true;
}

/* What lies whole in the text at hand goes at once. Anything longer is entered. */
bool json_walk_skip(JsonWalk *walk, Error *error) {
    Lines *lines = walk->lines;
    int depth = walk->depth;
    for (char next = *lines->rest.at;;) {
        Span text = {lines->rest.at, json_is_opener(next) ? json_value_length(lines->rest) : 0};
        if (text.len && text.len < lines->rest.len)
            consume(walk, text);
        else if (next &&
                 !(text.len ? json_walk_enter(walk, error) : json_walk_take(walk, &text, error)))
            return false;
        if (walk->depth == depth)
            return true;
        if (!json_walk_peek(walk, &next, error))
            return false;
    }
}

bool json_key_is_passed_over(Span key) {
    return span_is_any(key, "meta|metadata|config|settings|info|summary|stats|statistics|standings|"
                            "leaderboard|players|version|schema");
}

PathPlace json_path_place(Span path, Span records) {
    if (span_starts(records, "."))
        records = span_after(records, 1);
    if (!records.len || !path.len)
        return records.len ? PATH_ABOVE : path.len ? PATH_BELOW : PATH_AT;
    size_t at = 1;
    for (size_t i = 0; i < records.len; i++) {
        size_t start = at;
        while (records.at[i] == '*' && at < path.len && path.at[at] != JSON_PATH_STEP)
            at++;
        if (records.at[i] == '*') {
            if (i + 1 == records.len && path.at[start - 1] == JSON_PATH_STEP &&
                json_key_is_passed_over((Span){path.at + start, at - start}))
                return PATH_APART;
        } else if (at == path.len) {
            return records.at[i] == '.' ? PATH_ABOVE : PATH_APART;
        } else if (records.at[i] == (path.at[at] == JSON_PATH_STEP ? '.' : path.at[at])) {
            at++;
        } else {
            return PATH_APART;
        }
    }
    return at == path.len ? PATH_AT : path.at[at] == JSON_PATH_STEP ? PATH_BELOW : PATH_APART;
}

void json_path_write(Span path, Buffer *out) {
    for (size_t i = 1; i < path.len; i++)
        buffer_add_char(out, (char)(path.at[i] == JSON_PATH_STEP ? '.' : path.at[i]));
    buffer_add_text(out, path.len > 1 ? "" : ".");
}
