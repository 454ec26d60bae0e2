/* How a file stands to the sources that came from its path before. */
#ifndef TTT_RELOAD_H
#define TTT_RELOAD_H

#include "pipeline/map/request.h"
#include "pipeline/store/sources.h"

typedef enum {
    FILE_NEW,
    FILE_UNCHANGED,
    FILE_GROWN,
    FILE_CHANGED,
    FILE_A_COPY, /* it has the content of a source from elsewhere */
} FileState;

typedef struct {
    FileState state;
    const Source *source; /* the one that the state refers to; NULL if the file is new */
    Digest digest;        /* of the file, unless it is new */
    Sources known, copies;
} Reload;

/* `db` may be NULL. `path` is the file's path from the database's folder, or NULL. */
bool reload_init(Reload *reload, sqlite3 *db, Input *input, const char *path, Error *error);
void reload_destroy(Reload *reload);

/* Finds whether a file that has changed or grown is now a copy. */
bool reload_find_copy(Reload *reload, sqlite3 *db, Error *error);

/* Makes a request of a source's saved flags, which may be NULL. It borrows from `text`. */
bool reload_restore_flags(const char *saved_flags, Buffer *text, Request *request, Error *error);

#endif
