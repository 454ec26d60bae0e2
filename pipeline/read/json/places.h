/* Finds where in a JSON document the games may lie. */
#ifndef TTT_JSON_PLACES_H
#define TTT_JSON_PLACES_H

#include "pipeline/base/dict.h"
#include "pipeline/read/lines.h"

/* A zeroed one is empty. */
typedef struct {
    Buffer paths;  /* values for --records, the likeliest first, each with a NUL after it */
    int rivals;    /* how many of the first are each sure to hold games */
    Buffer tables; /* likewise, those of them at which an object is a table (see table.h) */
} JsonPlaces;

/*
 * Reads the document. With `is_lines`, it reads only up to a line that is broken. `given` is NULL,
 * or the user's --records, which is then the only path.
 */
bool json_places_find(JsonPlaces *places, Lines *lines, bool is_lines, const char *given,
                      Error *error);
void json_places_destroy(JsonPlaces *places);

bool json_places_has_table(const JsonPlaces *places, const char *path);

#endif
