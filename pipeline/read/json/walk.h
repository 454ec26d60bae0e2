/*
 * Steps through a JSON document of any size. It checks the brackets, commas and keys that it steps
 * over; a value that it hands out is for the taker to parse.
 */
#ifndef TTT_JSON_WALK_H
#define TTT_JSON_WALK_H

#include "pipeline/read/json/tree.h"
#include "pipeline/read/lines.h"

/* In a path, it stands before each key. Lists leave no trace there. */
#define JSON_PATH_STEP '\x1f'

/* One that is zeroed but for its lines is ready. It must not move while it is in use. */
typedef struct {
    Lines *lines;
    Buffer path; /* to the value that comes next */
    Slice key;   /* the last in the path */
    enum { AFTER_OPENER, AFTER_VALUE, AT_VALUE } state;
    int depth;
    struct {
        bool is_list;
        uint32_t path_len;
    } open[JSON_MAX_DEPTH];
    JsonTree escaped_key;
} JsonWalk;

void json_walk_destroy(JsonWalk *walk);

/*
 * Goes on to a value, and gives its first character. Or it leaves the list or the object that ends
 * here, and gives 0, as it does at the end of the text.
 */
bool json_walk_peek(JsonWalk *walk, char *next, Error *error);

/* Each of these consumes that value, or for the first its opening bracket. */
bool json_walk_enter(JsonWalk *walk, Error *error);
bool json_walk_take(JsonWalk *walk, Span *text, Error *error); /* it lasts until the next call */
bool json_walk_skip(JsonWalk *walk, Error *error);             /* however long it is */

static inline bool json_walk_in_list(const JsonWalk *walk) {
    return walk->depth && walk->open[walk->depth - 1].is_list;
}

static inline Span json_walk_key(const JsonWalk *walk) {
    return buffer_slice(&walk->path, walk->key);
}

typedef enum { PATH_APART, PATH_ABOVE, PATH_AT, PATH_BELOW } PathPlace;

/* Where a path lies from `records`: keys with dots between, * for any key, or a lone dot. */
PathPlace json_path_place(Span path, Span records);

/* Whether a * at the end of --records passes over this key. */
bool json_key_is_passed_over(Span key);

/* Adds the path as --records takes it. */
void json_path_write(Span path, Buffer *out);

#endif
