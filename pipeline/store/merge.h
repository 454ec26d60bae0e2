/* Copies another database's sources, rulings and aliases, without judging any game again. */
#ifndef TTT_MERGE_H
#define TTT_MERGE_H

#include "pipeline/store/query.h"

typedef struct {
    int64_t sources, games; /* that were added */
    int64_t sources_known;  /* that were there already */
} Merged;

/* Inside a part of a write. `database` and `other` are the paths of `db` and of `theirs`. */
bool merge_copy(sqlite3 *db, const char *database, sqlite3 *theirs, const char *other,
                Merged *merged, Error *error);

#endif
