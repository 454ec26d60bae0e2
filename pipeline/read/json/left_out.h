/* Keeps count of the values in a JSON document that lie outside its records. */
#ifndef TTT_JSON_LEFT_OUT_H
#define TTT_JSON_LEFT_OUT_H

#include "pipeline/read/json/walk.h"

/* A zeroed one has seen none. */
typedef struct {
    int64_t count;
    Buffer first_path;
    Buffer game_path; /* of the first that looks like a part of a game; or empty */
    int64_t game_line;
} JsonLeftOut;

/* Notes the plain value that comes next in the walk. `records` is the path of the records. */
bool json_left_out_add(JsonLeftOut *left_out, const JsonWalk *walk, Span records, Error *error);

/* Adds a line for the user, if anything was left out. */
void json_left_out_write_note(const JsonLeftOut *left_out, Span records, Buffer *out);

/* Says so if it may hold games, and then sets `*line`. */
void json_left_out_explain(const JsonLeftOut *left_out, Span records, Buffer *message,
                           int64_t *line);

void json_left_out_destroy(JsonLeftOut *left_out);

#endif
