/* Steps through a JSON document of any size, with yajl checking all that is stepped over. */
#ifndef TTT_JSON_WALK_H
#define TTT_JSON_WALK_H

#include "pipeline/read/json/syntax.h"
#include "pipeline/read/lines.h"

/* In a path, it stands before each key. Lists leave no trace there. */
#define JSON_PATH_STEP '\x1f'

/* It must not move while it is in use. */
typedef struct {
    Lines *lines;
    yajl_handle checker;
    Buffer path; /* to the value that comes next */
    Slice key;   /* the last in the path */
    bool expects_key;
    int depth;
    struct {
        bool is_list;
        uint32_t path_len;
    } open[JSON_MAX_DEPTH];
} JsonWalk;

void json_walk_init(JsonWalk *walk, Lines *lines);
void json_walk_destroy(JsonWalk *walk);

/* Goes on to a value or a closing bracket, and gives its first character; 0 at the end. */
bool json_walk_peek(JsonWalk *walk, char *next, Error *error);

/* Consumes that one token, and so enters or leaves a list or an object if it is a bracket. */
bool json_walk_step(JsonWalk *walk, Error *error);

/* Consumes that whole value, unchecked. Its text lasts until the next call. */
bool json_walk_take(JsonWalk *walk, Span *text, Error *error);

static inline bool json_walk_in_list(const JsonWalk *walk) {
    return walk->depth && walk->open[walk->depth - 1].is_list;
}

/* Whether a path is what --records names: keys with dots between, * for any key, or a lone dot. */
bool json_path_matches(Span path, Span records);

static inline bool json_walk_is_at(const JsonWalk *walk, Span records) {
    return json_path_matches(buffer_span(&walk->path), records);
}

#endif
