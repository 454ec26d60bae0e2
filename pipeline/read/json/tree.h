/* One JSON value, parsed by yajl into a flat array of nodes; and where tokens and values end. */
#ifndef TTT_JSON_TREE_H
#define TTT_JSON_TREE_H

#include <yajl/yajl_parse.h>

#include "pipeline/base/buffer.h"

enum { JSON_MAX_DEPTH = 64 };

typedef enum { NODE_NULL, NODE_STRING, NODE_LITERAL, NODE_OBJECT, NODE_LIST } NodeType;

/* A node's children follow it, each with its own descendants. */
typedef struct {
    Span key;
    Span text; /* a string's value, or else the node as it was written; empty for null */
    NodeType type;
    int size; /* itself and its descendants */
} JsonNode;

#define FOR_EACH_CHILD(child, parent)                                                              \
    for (const JsonNode *(child) = (parent) + 1; (child) < (parent) + (parent)->size;              \
         (child) += (child)->size)

/* A zeroed tree is ready. It must not move once it is used. */
typedef struct {
    Buffer nodes;
    Buffer decoded;    /* strings that had escapes */
    Buffer mended;     /* the text as strict JSON */
    bool takes_python; /* 'strings', tuples, None, True, False, and a comma before a closing bracket
                        */
    yajl_handle parser;
    Span text, key;
    int depth, open[JSON_MAX_DEPTH];
    bool is_broken; /* the last parse failed for its syntax, not for a limit */
} JsonTree;

/*
 * `line` is where the text starts. The nodes point into the text, and last until the next parse.
 * NaN and the infinities are read as null, and half a surrogate pair as U+FFFD.
 */
const JsonNode *json_tree_parse(JsonTree *tree, Span text, int64_t line, Error *error);
/* Fills `nodes` as that would, but faster; or declines. The tests hold the two equal. */
bool json_tree_parse_plain(JsonTree *tree, Span text);

/* For those two. Always true, as yajl's callbacks must be. */
static inline int json_tree_add(JsonTree *tree, NodeType type, Span text) {
    *(JsonNode *)(void *)buffer_room(&tree->nodes, sizeof(JsonNode)) =
        (JsonNode){tree->key, text, type, 1};
    tree->nodes.len += sizeof(JsonNode);
    return true;
}

void json_tree_destroy(JsonTree *tree);

/* Writes a node as JSON on one line, at most JSON_MAX_GROWTH times as long as it was. */
enum { JSON_MAX_GROWTH = 6 };
void json_tree_write(const JsonNode *node, Buffer *out);

static inline bool json_is_opener(char c) {
    return c == '{' || c == '[';
}

/* Of the whole value that starts `text`. All of `text` if its end is not in it. */
size_t json_value_length(Span text);

/* What comes after the opening bracket that starts `text`, and any spaces. */
Span json_first_inside(Span text);

/*
 * Whether the list that starts `text` is one game's, and not a list of games: its first item is a
 * square, a cell or a pair. With `takes_rows`, a row of a board will do too.
 */
bool json_starts_a_game(Span text, bool takes_rows);

/* Each returns false. With no cause, the text was cut off. */
bool json_fail_syntax(const char *cause, int64_t line, Error *error);
bool json_fail_depth(int64_t line, Error *error);

#endif
