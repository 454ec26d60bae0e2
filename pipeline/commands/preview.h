/* How a log looks and how it is read: what a user needs to correct that. */
#ifndef TTT_PREVIEW_H
#define TTT_PREVIEW_H

#include "pipeline/flow/log.h"

typedef struct {
    Slice name, map;  /* as in the header, and as --map takes it */
    Slice holds;      /* its first few values */
    const char *role; /* or NULL */
} ShownColumn;

/* It outlives the log. */
typedef struct {
    Buffer text, columns;
    bool is_a_table; /* not prose that was cut at its commas, nor one part of several */
    Buffer json;     /* if asked for: the members rows, reading and rivals */
} Preview;

/* The log must have a sample, but may be refused. */
Preview *preview_new(const Log *log, bool with_json);
void preview_free(Preview *preview);

/* Adds those members, and columns. They are empty for NULL. */
void preview_write_json(const Preview *preview, Buffer *out);

/* Adds the members roles and meanings: what --map and --result take. */
void preview_write_choices(Buffer *out);

/* Adds a comma, unless `out` has just opened a list or an object. */
static inline void json_separate(Buffer *out) {
    if (out->len && !span_has(span_of("[{"), out->data[out->len - 1]))
        buffer_add_char(out, ',');
}

static inline void json_add_key(Buffer *out, const char *key) {
    json_separate(out);
    buffer_printf(out, "\"%s\":", key);
}

/* Empty text is null. */
void json_add_text(Buffer *out, const char *key, Span text);

/* As a list: ["--map", "x=white"]. */
void json_add_arguments(Buffer *out, const Flags *flags);

#endif
