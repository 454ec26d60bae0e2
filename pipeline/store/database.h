/* Opens a ttt database, refusing any other, and brackets every write. */
#ifndef TTT_DATABASE_H
#define TTT_DATABASE_H

#include "pipeline/store/query.h"

enum { DATABASE_FORMAT = 1 };

typedef enum {
    DATABASE_READ, /* never creates or changes it; all queries see one state */
    DATABASE_WRITE,
    DATABASE_CREATE, /* as DATABASE_WRITE, making it if it is missing or empty */
} Access;

/* The path "" makes a private database that vanishes when it is closed. */
sqlite3 *database_open(const char *path, Access access, Error *error);

/* Leaves `db` NULL if there is no file yet, and a database could be made there. */
bool database_open_if_there(const char *path, Access access, sqlite3 **db, Error *error);

/* Rolls back whatever was not committed. */
void database_close(sqlite3 *db);

/* Whether the file starts as an SQLite database does. Not for one that this process has open. */
bool database_is_sqlite(const char *path);

bool database_begin(sqlite3 *db, Error *error);
static inline bool database_is_writing(sqlite3 *db) {
    return db && !sqlite3_get_autocommit(db);
}

/* Applies the rulings, ranks the players and, if `compare_sources`, looks for repeated games. */
bool database_commit(sqlite3 *db, bool compare_sources, Error *error);

/* Rolls the whole write back. */
void database_abandon(sqlite3 *db);

/* A part of a write that is kept or dropped whole. A full disk may drop the entire write with it.
 */
bool database_start_part(sqlite3 *db, Error *error);
bool database_keep_part(sqlite3 *db, Error *error);
void database_drop_part(sqlite3 *db);

#endif
