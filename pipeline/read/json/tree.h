/* One JSON value, parsed by yajl into a flat array of nodes. */
#ifndef TTT_JSON_TREE_H
#define TTT_JSON_TREE_H

#include "pipeline/base/buffer.h"
#include "pipeline/read/json/syntax.h"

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
    bool takes_python; /* as for json_mend */
    yajl_handle parser;
    Span text, key;
    int depth, open[JSON_MAX_DEPTH];
    bool is_broken; /* the last parse failed for its syntax, not for a limit or memory */
} JsonTree;

/* `line` is where the text starts. The nodes point into the text, and last until the next parse. */
const JsonNode *json_tree_parse(JsonTree *tree, Span text, int64_t line, Error *error);

/* Empties it, for values of this many bytes in all. Returns false if memory runs out. */
bool json_tree_clear(JsonTree *tree, size_t bytes);

/* Parses one more value, whose nodes follow the others. Nothing is mended. */
bool json_tree_add(JsonTree *tree, Span text, int64_t line, Error *error);

void json_tree_destroy(JsonTree *tree);

/* Writes a node as JSON on one line, at most JSON_MAX_GROWTH times as long as it was. */
enum { JSON_MAX_GROWTH = 6 };
void json_tree_write(const JsonNode *node, Buffer *out);

#endif
