/* Finds where in a JSON document the games may lie. */
#ifndef TTT_JSON_PLACES_H
#define TTT_JSON_PLACES_H

#include "pipeline/read/lines.h"

/*
 * Reads the document, and writes values for --records, the likeliest first, each with a NUL after
 * it. `*rivals` is how many of the first are each sure to hold games. With `is_lines`, it reads
 * only up to a line that is broken.
 */
bool json_places_find(Lines *lines, bool is_lines, Buffer *places, int *rivals, Error *error);

#endif
