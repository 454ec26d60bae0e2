/* How a file stands to the sources that came from its path before. */
#ifndef TTT_RELOAD_H
#define TTT_RELOAD_H

#include "pipeline/base/dict.h"
#include "pipeline/map/request.h"
#include "pipeline/store/sources.h"

typedef enum {
    FILE_NEW,
    FILE_UNCHANGED,
    FILE_GROWN,
    FILE_CHANGED,
} FileState;

typedef struct {
    FileState state;
    const Source *source; /* the one that the state refers to; NULL if the file is new */
    Digest digest;        /* of the file, unless it is new */
    Sources known;
    Buffer starts; /* of bool: whether the file starts with the content of each known source */
} Reload;

/* `db` may be NULL. `path` is the file's path from the database's folder, or NULL. */
bool reload_init(Reload *reload, sqlite3 *db, Input *input, const char *path, Error *error);
void reload_destroy(Reload *reload);

/*
 * A file may be several sources, each with an extract of its own: the --query, --pattern and
 * --records flags that pick its rows. This writes the extract, given all the flags of a reading.
 */
void reload_write_extract(Span options, Buffer *extract);

/* Sets the state anew, from only the sources with this extract. If none has it, nothing changes. */
bool reload_keep_to_extract(Reload *reload, Span extract, bool *found, Error *error);

/* Adds the extracts of the file's other sources that were read from the same content, or its start.
 */
bool reload_add_other_extracts(const Reload *reload, Dict *extracts, Error *error);

/* Makes a request of a source's saved flags, which may be NULL. It borrows from `text`. */
bool reload_restore_flags(const char *saved_flags, Buffer *text, Request *request, Error *error);

#endif
