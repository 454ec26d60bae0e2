/* Copies other databases' sources, rulings and aliases, without judging any game again. */
#ifndef TTT_MERGE_H
#define TTT_MERGE_H

#include "pipeline/store/query.h"

/* SQLite attaches at most ten databases, and lets none go until the write is over. */
enum { MERGE_SLOTS = 10 };

typedef struct {
    int64_t sources, games; /* that were added */
    int64_t sources_known;  /* that were there already */
} Merged;

/* Outside a write: checks that `other` is a ttt database, and attaches it, read-only, in a slot. */
bool merge_attach(sqlite3 *db, const char *other, int slot, Error *error);
bool merge_detach(sqlite3 *db, int slot, Error *error);

/* Inside a part of a write. `database` and `other` are the two files' paths. */
bool merge_copy(sqlite3 *db, const char *database, const char *other, int slot, Merged *merged,
                Error *error);

#endif
