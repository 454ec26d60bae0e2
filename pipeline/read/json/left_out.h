/* Keeps count of the values in a JSON document that lie outside its records. */
#ifndef TTT_JSON_LEFT_OUT_H
#define TTT_JSON_LEFT_OUT_H

#include "pipeline/read/json/columns.h"
#include "pipeline/read/json/walk.h"

typedef struct {
    Slice path;
    int64_t line;         /* 0 for none */
    bool is_in_game_list; /* its key is that of a list of games, and not of a part of one */
} LeftOutValue;

/* A zeroed one has seen none. */
typedef struct {
    int64_t count;
    Buffer first_path;
    Buffer paths;
    LeftOutValue game; /* the first that looks like a part of a game */
    Dict keys;         /* of LeftOutValue: the first under each key, among many objects */
} JsonLeftOut;

/* Notes the plain value that comes next in the walk. `records` is the path of the records. */
bool json_left_out_add(JsonLeftOut *left_out, const JsonWalk *walk, Span records, Error *error);

/* Adds a line for the user, if anything was left out. */
void json_left_out_write_note(const JsonLeftOut *left_out, Span records, Buffer *out);

/* Says so if it may hold games, and then sets `*line`. */
void json_left_out_explain(const JsonLeftOut *left_out, Span records, Buffer *message,
                           int64_t *line);

/* Likewise, if it has most of the records' keys. `names` are their columns, or NULL. */
void json_left_out_compare(const JsonLeftOut *left_out, Span records, const Record *names,
                           Buffer *message, int64_t *line);

/*
 * Adds `records` with * for each key in which it differs from the other path, which has dots
 * between its keys too. Returns how many more keys the other has.
 */
int json_path_widen(Span records, Span other, Buffer *out);

void json_left_out_destroy(JsonLeftOut *left_out);

#endif
