/*
 * The short cut for a list or an object with no escapes, exponents or tabs, as nearly all records
 * are. Each function takes what starts at `*at`, and declines anything else.
 */
#include "pipeline/read/json/tree.h"

static inline char plain_peek(const char **at, const char *end) {
    while (*at < end && (**at == ' ' || **at == '\n'))
        ++*at;
    return (char)(*at < end ? **at : '\0');
}

static inline bool plain_string(const char **at, const char *end, Span *string) {
    const char *close = *at + 1;
    while (close < end && *close != '"' && *close != '\\' && (unsigned char)*close >= ' ')
        close++;
    *string = span_between(*at + 1, close);
    *at = close + (close < end);
    return close < end && *close == '"';
}

static inline bool plain_digits(const char **at, const char *end) {
    const char *start = *at;
    while (*at < end && is_digit(**at))
        ++*at;
    return *at > start;
}

static inline bool plain_scalar(JsonTree *tree, const char **at, const char *end) {
    static const char *const WORDS[] = {"null", "true", "false"};
    const char *start = *at;
    Span string;
    if (*start == '"')
        return plain_string(at, end, &string) && json_tree_add(tree, NODE_STRING, string);
    for (int i = 0; is_letter(*start) && i < COUNT_OF(WORDS); i++)
        if ((size_t)(end - start) >= strlen(WORDS[i]) &&
            !memcmp(start, WORDS[i], strlen(WORDS[i]))) {
            *at += strlen(WORDS[i]);
            return json_tree_add(tree, i ? NODE_LITERAL : NODE_NULL, span_of(i ? WORDS[i] : ""));
        }
    const char *digits = *at += *start == '-';
    if (!plain_digits(at, end) || (*digits == '0' && *at > digits + 1))
        return false;
    bool has_point = *at < end && **at == '.';
    *at += has_point;
    return (!has_point || plain_digits(at, end)) &&
           json_tree_add(tree, NODE_LITERAL, span_between(start, *at));
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than JSON_MAX_DEPTH
static bool plain_container(JsonTree *tree, const char **at, const char *end, int depth) {
    const char *start = (*at)++;
    char closer = *start == '{' ? '}' : ']', next = plain_peek(at, end);
    int number = BUFFER_COUNT(tree->nodes, JsonNode);
    json_tree_add(tree, *start == '{' ? NODE_OBJECT : NODE_LIST, (Span){0});
    for (bool is_first = true; next != closer; next = plain_peek(at, end), is_first = false) {
        if (!is_first && (next != ',' || !(++*at, next = plain_peek(at, end))))
            return false;
        if (closer == '}' && (next != '"' || !plain_string(at, end, &tree->key) ||
                              plain_peek(at, end) != ':' || !(++*at, next = plain_peek(at, end))))
            return false;
        if (!next || !(json_is_opener(next)
                           ? depth < JSON_MAX_DEPTH && plain_container(tree, at, end, depth + 1)
                           : plain_scalar(tree, at, end)))
            return false;
    }
    JsonNode *node = &BUFFER_ITEMS(tree->nodes, JsonNode)[number];
    node->size = BUFFER_COUNT(tree->nodes, JsonNode) - number;
    node->text = span_between(start, ++*at);
    return true;
}

bool json_tree_parse_plain(JsonTree *tree, Span text) {
    const char *at = text.at, *end = text.at + text.len;
    tree->nodes.len = tree->decoded.len = 0;
    return text.len && json_is_opener(*at) && plain_container(tree, &at, end, 1) && at == end;
}
