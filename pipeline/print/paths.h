/*
 * Keeps the names of folders out of a page that is handed out. A path that starts at the root, at
 * ~ or above its own folder is cut down to its last part, or to as many as tell it from the others.
 */
#ifndef TTT_PATHS_H
#define TTT_PATHS_H

#include "pipeline/base/dict.h"

typedef struct {
    Dict names; /* as a page spells them, to the length of what is shown, a size_t */
    size_t longest;
} Paths;

#define NO_PATHS ((Paths){.names = DICT_OF(size_t)})

/* Add each name that a page may show, and then shorten them. Such a path may hold spaces. */
void paths_add(Paths *paths, Span name);
void paths_shorten(Paths *paths);

/* Copies a page, or one name. A path that was not added ends at a space, or at its quote. */
void paths_hide(const Paths *paths, Span html, Buffer *out);

#endif
