#include "pipeline/read/json/tree.h"

#include "pipeline/base/text.h"

enum { ESCAPE_SIZE = sizeof "\\ud800" - 1 };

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

static size_t token_length(Span text) {
    size_t len = 0;
    if (text.at[0] == '"')
        return string_length(text);
    while (len < text.len && is_bare(text.at[len]))
        len++;
    return len ? len : 1;
}

size_t json_value_length(Span text) {
    int depth = 0;
    if (!json_is_opener(text.at[0]))
        return token_length(text);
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

bool json_fail_syntax(const char *cause, int64_t line, Error *error) {
    return cause ? fail_at(error, line,
                           "its JSON is broken here (%s); mend it, or write the log again", cause)
                 : fail_at(error, line,
                           "its JSON is cut off; wait until it is fully written, or copy it again");
}

bool json_fail_depth(int64_t line, Error *error) {
    return fail_at(error, line,
                   "its JSON nests more than %d deep, which is the limit; drop the deep part",
                   JSON_MAX_DEPTH);
}

/*
 * `third` has the digits that may follow the d: 8 to b for the first half, c to f for the second.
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

/* yajl would swallow what follows half a pair. */
static bool has_lone_surrogate(Span text) {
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

/* Rewrites as strict JSON what Python writes. Returns whether anything changed. */
static bool mend(Span text, bool takes_python, Buffer *out) {
    out->len = 0;
    for (Span rest = text; rest.len;) {
        if (rest.at[0] == '"' || (takes_python && rest.at[0] == '\'')) {
            mend_string(&rest, out);
            continue;
        }
        Span token = {rest.at, token_length(rest)};
        rest = span_after(rest, token.len);
        buffer_add_span(out, span_is_any(token, "NaN|Infinity|-Infinity") ? span_of("null")
                             : takes_python                               ? from_python(token, rest)
                                                                          : token);
    }
    return !span_equal(text, buffer_span(out));
}

static inline Span keep(JsonTree *tree, const void *bytes, size_t len) {
    Span string = {bytes, len};
    bool is_in_place = (uintptr_t)bytes - (uintptr_t)tree->text.at <= tree->text.len;
    return is_in_place ? string : buffer_slice(&tree->decoded, buffer_keep(&tree->decoded, string));
}

static int on_null(void *tree) {
    return json_tree_add(tree, NODE_NULL, span_of(""));
}

static int on_boolean(void *tree, int value) {
    return json_tree_add(tree, NODE_LITERAL, span_of(value ? "true" : "false"));
}

static int on_number(void *tree, const char *text, size_t len) {
    return json_tree_add(tree, NODE_LITERAL, keep(tree, text, len));
}

static int on_string(void *tree, const unsigned char *text, size_t len) {
    return json_tree_add(tree, NODE_STRING, keep(tree, text, len));
}

static int on_key(void *context, const unsigned char *text, size_t len) {
    JsonTree *tree = context;
    tree->key = keep(tree, text, len);
    return true;
}

static int open_node(JsonTree *tree, NodeType type) {
    if (tree->depth == JSON_MAX_DEPTH)
        return false;
    tree->open[tree->depth++] = BUFFER_COUNT(tree->nodes, JsonNode);
    const char *bracket = tree->text.at + yajl_get_bytes_consumed(tree->parser) - 1;
    return json_tree_add(tree, type, (Span){bracket, 0});
}

static int on_object(void *tree) {
    return open_node(tree, NODE_OBJECT);
}

static int on_list(void *tree) {
    return open_node(tree, NODE_LIST);
}

static int on_close(void *context) {
    JsonTree *tree = context;
    int number = tree->open[--tree->depth];
    JsonNode *node = &BUFFER_ITEMS(tree->nodes, JsonNode)[number];
    node->size = BUFFER_COUNT(tree->nodes, JsonNode) - number;
    node->text = span_between(node->text.at, tree->text.at + yajl_get_bytes_consumed(tree->parser));
    return true;
}

static const yajl_callbacks CALLBACKS = {on_null,   on_boolean, NULL,      NULL,
                                         on_number, on_string,  on_object, on_key,
                                         on_close,  on_list,    on_close};

/* Whether the text held one value, and nothing after it. */
static bool is_whole(const JsonTree *tree) {
    const JsonNode *root = BUFFER_ITEMS(tree->nodes, JsonNode);
    return tree->nodes.len && !tree->depth &&
           (root->type < NODE_OBJECT ? tree->nodes.len == sizeof *root
                                     : root->text.len == tree->text.len);
}

static void explain_fault(const JsonTree *tree, int64_t line, Error *error) {
    char *message = memory_needed(yajl_get_error(tree->parser, 0, NULL, 0));
    char *cause = message + strcspn(message, ":") + 2;
    size_t len = span_trim(span_of(cause)).len;
    cause[len - (len && cause[len - 1] == '.')] = '\0';
    json_fail_syntax(cause, line, error);
    yajl_free_error(tree->parser, (unsigned char *)message);
}

static bool parse(JsonTree *tree, Span text, int64_t line, Error *error) {
    tree->nodes.len = tree->decoded.len = 0;
    buffer_room(&tree->decoded, text.len); /* so that it never moves under the nodes */
    tree->text = text;
    tree->depth = 0;
    if (!tree->parser) {
        tree->parser = memory_needed(yajl_alloc(&CALLBACKS, NULL, tree));
        yajl_config(tree->parser, yajl_allow_multiple_values, 1);
        yajl_config(tree->parser, yajl_dont_validate_strings, 1);
    }
    yajl_status status = yajl_parse(tree->parser, (const unsigned char *)text.at, text.len);
    Span parsed = {text.at, yajl_get_bytes_consumed(tree->parser)};
    if (status == yajl_status_ok && !span_starts(text, "{") &&
        !span_starts(text, "[")) /* a number has no end of its own */
        status = yajl_parse(tree->parser, (const unsigned char *)" ", 1);
    if (status == yajl_status_ok && is_whole(tree))
        return true;
    parsed.len -= parsed.len > 0;
    line += (int64_t)span_count(parsed, '\n');
    tree->is_broken = status != yajl_status_client_canceled;
    if (!tree->is_broken)
        json_fail_depth(line, error);
    else if (status == yajl_status_ok)
        json_fail_syntax(NULL, line, error);
    else
        explain_fault(tree, line, error);
    yajl_free(tree->parser);
    tree->parser = NULL;
    return false;
}

const JsonNode *json_tree_parse(JsonTree *tree, Span text, int64_t line, Error *error) {
    bool ok = parse(tree, text, line, error);
    bool needs_mending = ok ? tree->decoded.len && has_lone_surrogate(text) : tree->is_broken;
    if (needs_mending && mend(text, tree->takes_python, &tree->mended))
        ok = parse(tree, buffer_span(&tree->mended), line, error);
    return ok ? BUFFER_ITEMS(tree->nodes, JsonNode) : NULL;
}

void json_tree_destroy(JsonTree *tree) {
    if (tree->parser)
        yajl_free(tree->parser);
    buffer_destroy(&tree->nodes);
    buffer_destroy(&tree->decoded);
    buffer_destroy(&tree->mended);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than JSON_MAX_DEPTH
void json_tree_write(const JsonNode *node, Buffer *out) {
    if (node->type == NODE_STRING) {
        text_add_json(out, node->text);
    } else if (node->type < NODE_OBJECT) {
        buffer_add_span(out, node->type == NODE_NULL ? span_of("null") : node->text);
    } else {
        buffer_add_char(out, node->text.at[0]);
        FOR_EACH_CHILD(child, node) {
            buffer_add_text(out, child == node + 1 ? "" : ",");
            if (node->type == NODE_OBJECT) {
                text_add_json(out, child->key);
                buffer_add_char(out, ':');
            }
            json_tree_write(child, out);
        }
        buffer_add_char(out, node->text.at[node->text.len - 1]);
    }
}
