/* Copies another database's sources, rulings and aliases, without judging any game again. */
#ifndef TTT_MERGE_H
#define TTT_MERGE_H

#include "pipeline/store/query.h"

typedef struct {
    const char *database, *other; /* the paths of the two databases */
    bool append;            /* keep a source beside one that it begins with, or is the start of */
    int64_t sources, games; /* that were added */
    int64_t sources_known;  /* that were there already */
    Buffer notes; /* a line for each source that proved to be another, grown or cut short */
} Merged;

/* Once, on the database that is merged into. */
bool merge_register(sqlite3 *db, Error *error);

/* Inside a part of a write. It fills in the counts and the notes, which the caller destroys. */
bool merge_copy(sqlite3 *db, sqlite3 *theirs, Merged *merged, Error *error);

#endif
