/* Brings each game's rows together, however far apart they lie, through a temporary file. */
#ifndef TTT_REGROUP_H
#define TTT_REGROUP_H

#include <sqlite3.h>

#include "pipeline/map/row.h"

/* A zeroed one is ready. */
typedef struct {
    sqlite3 *db;
    sqlite3_stmt *statement;
    bool is_sorted;
    Buffer id, packed;
    Record record;
} Regroup;

void regroup_destroy(Regroup *regroup);

/* Copies the row. One with no id goes with the row before it. */
bool regroup_add(Regroup *regroup, Row *row, Error *error);

/*
 * After the last is added: sets `*record` to each in turn, and then to NULL. Games come in the
 * order of their first rows, and a game's rows in the file's. Fails past the limit on interleaved
 * games.
 */
bool regroup_next(Regroup *regroup, const Record **record, Error *error);

#endif
