#include "pipeline/read/json/tree.h"

#include "pipeline/base/text.h"
#include "pipeline/read/json/mend.h"

static inline JsonNode *add_node(JsonTree *tree, NodeType type, Span text) {
    JsonNode *node = (JsonNode *)(void *)buffer_room(&tree->nodes, sizeof *node);
    if (node) {
        tree->nodes.len += sizeof *node;
        *node = (JsonNode){tree->key, text, type, 1};
    }
    return node;
}

static inline Span keep(JsonTree *tree, const void *bytes, size_t len) {
    Span string = {bytes, len};
    bool is_in_place = (uintptr_t)bytes - (uintptr_t)tree->text.at <= tree->text.len;
    return is_in_place ? string : buffer_slice(&tree->decoded, buffer_keep(&tree->decoded, string));
}

static int on_null(void *tree) {
    return add_node(tree, NODE_NULL, span_of("")) != NULL;
}

static int on_boolean(void *tree, int value) {
    return add_node(tree, NODE_LITERAL, span_of(value ? "true" : "false")) != NULL;
}

static int on_number(void *tree, const char *text, size_t len) {
    return add_node(tree, NODE_LITERAL, keep(tree, text, len)) != NULL;
}

static int on_string(void *tree, const unsigned char *text, size_t len) {
    return add_node(tree, NODE_STRING, keep(tree, text, len)) != NULL;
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
    return add_node(tree, type, (Span){bracket, 0}) != NULL;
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
static bool is_whole(const JsonTree *tree, int first) {
    if (BUFFER_COUNT(tree->nodes, JsonNode) == first || tree->depth)
        return false;
    const JsonNode *root = &BUFFER_ITEMS(tree->nodes, JsonNode)[first];
    return root->type < NODE_OBJECT || root->text.len == tree->text.len;
}

bool json_tree_clear(JsonTree *tree, size_t bytes) {
    tree->nodes.len = tree->decoded.len = 0;
    tree->is_broken = false;
    return buffer_room(&tree->decoded, bytes); /* so that it never moves under the nodes */
}

bool json_tree_add(JsonTree *tree, Span text, int64_t line, Error *error) {
    int first = BUFFER_COUNT(tree->nodes, JsonNode);
    tree->text = text;
    tree->depth = 0;
    if (!tree->parser)
        tree->parser = json_parser_new(&CALLBACKS, tree);
    yajl_status status = yajl_parse(tree->parser, (const unsigned char *)text.at, text.len);
    Span parsed = {text.at, yajl_get_bytes_consumed(tree->parser)};
    if (status == yajl_status_ok &&
        BUFFER_COUNT(tree->nodes, JsonNode) == first) /* a number has no end of its own */
        status = yajl_parse(tree->parser, (const unsigned char *)" ", 1);
    if (status == yajl_status_ok && is_whole(tree, first))
        return true;
    parsed.len -= parsed.len > 0;
    line += (int64_t)span_count(parsed, '\n');
    tree->is_broken = status != yajl_status_client_canceled;
    if (tree->is_broken)
        json_fail_syntax(tree->parser, status != yajl_status_ok, line, error);
    else if (buffer_check(&tree->nodes, error))
        json_fail_depth(line, error);
    yajl_free(tree->parser);
    tree->parser = NULL;
    return false;
}

static bool parse(JsonTree *tree, Span text, int64_t line, Error *error) {
    return json_tree_clear(tree, text.len) ? json_tree_add(tree, text, line, error)
                                           : fail_memory(error);
}

const JsonNode *json_tree_parse(JsonTree *tree, Span text, int64_t line, Error *error) {
    bool ok = parse(tree, text, line, error);
    bool needs_mending = ok ? tree->decoded.len && json_has_lone_surrogate(text) : tree->is_broken;
    if (needs_mending && json_mend(text, tree->takes_python, &tree->mended)) {
        tree->is_broken = false;
        ok = buffer_check(&tree->mended, error) &&
             parse(tree, buffer_span(&tree->mended), line, error);
    }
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
