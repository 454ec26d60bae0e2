/* How a log looks and how it is read, as JSON: what a front end needs to let a user correct that.
 */
#ifndef TTT_PREVIEW_H
#define TTT_PREVIEW_H

#include "pipeline/flow/log.h"

/* Adds the members columns, rows, reading and rivals. The log may be refused, or zeroed. */
void preview_write(const Log *log, Buffer *out);

/* Adds the members roles and meanings: what --map and --result take. */
void preview_write_choices(Buffer *out);

/* Adds a list with the flags of each command in a message that starts with `command`. */
void preview_write_suggestions(Span message, Span command, Buffer *out);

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

#endif
