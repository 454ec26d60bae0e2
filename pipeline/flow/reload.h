/* How a file stands to the sources that came from its path before. */
#ifndef TTT_RELOAD_H
#define TTT_RELOAD_H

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
    Sources known, copies;
} Reload;

/* `db` may be NULL. `path` is the file's path from the database's folder, NULL for a pipe. */
bool reload_init(Reload *reload, sqlite3 *db, Input *input, const char *path, Error *error);
void reload_destroy(Reload *reload);

#endif
