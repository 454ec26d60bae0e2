/* The tables of a database that is given as a log. */
#ifndef TTT_TABLES_H
#define TTT_TABLES_H

#include "pipeline/read/sql/connection.h"

/* Fails if ttt made the database, and points to ttt merge. */
bool tables_refuse_ours(sqlite3 *db, Error *error);

/* Whether ttt did not make the SQLite file, as far as a look that changes nothing can tell. */
bool tables_are_foreign(const char *file);

typedef struct {
    size_t query_at;       /* where its "SELECT * FROM name" starts in `queries` */
    uint64_t parents;      /* a bit for each of the first 64 tables that it has a foreign key to */
    bool has_game_columns; /* one is named as moves, a square, a board or a result is */
} UserTable;

/* A zeroed one is empty. */
typedef struct {
    Buffer items, queries;
    Buffer doubt; /* about one that is not read; the caller writes it */
} UserTables;

/* Lists the user's tables that have rows. It must come before any select_open. */
bool tables_list(sqlite3 *db, UserTables *tables, Error *error);
void tables_destroy(UserTables *tables);

static inline const char *tables_query(const UserTables *tables, int i) {
    return tables->queries.data + BUFFER_ITEMS(tables->items, UserTable)[i].query_at;
}

#endif
