/* Opens a ttt database, refusing any other, and brackets every write. */
#ifndef TTT_DATABASE_H
#define TTT_DATABASE_H

#include "pipeline/store/query.h"

enum { DATABASE_FORMAT = 4 };

typedef enum {
    DATABASE_READ,   /* never creates or changes it; all queries see one state, in today's format */
    DATABASE_WRITE,  /* query it only after database_begin, which may have to migrate it */
    DATABASE_CREATE, /* as DATABASE_WRITE, making it if it is missing or empty */
} Access;

/*
 * Has the system start writing a growing database to the disk while the work goes on, so that the
 * commit has little left to wait for. SQLite's own syncs are unchanged. Call it before any is open.
 */
void database_write_behind(void);

/* The path "" makes a private database that vanishes when it is closed. */
sqlite3 *database_open(const char *path, Access access, Error *error);

/* Leaves `db` NULL if there is no file yet, and a database could be made there. */
bool database_open_if_there(const char *path, Access access, sqlite3 **db, Error *error);

/* Rolls back whatever was not committed. */
void database_close(sqlite3 *db);

/* Whether the file starts as an SQLite database does. Not for one that this process has open. */
bool database_is_sqlite(const char *path);

/*
 * Starts a write, unless one is under way. An older format is migrated as part of that write. From
 * one commit to the next, it waits 20 seconds in all for other programs, and then fails.
 */
bool database_begin(sqlite3 *db, Error *error);

/* Whether a transaction is open, which on a connection for writing means a write. */
static inline bool database_is_writing(sqlite3 *db) {
    return db && !sqlite3_get_autocommit(db);
}

/* Brings results and findings up to date with the write: names, rulings, accounts and repeats. */
bool database_recount(sqlite3 *db, Error *error);

/* Recounts what is left, ranks the players and commits. */
bool database_commit(sqlite3 *db, Error *error);

/* Rolls the whole write back. */
void database_abandon(sqlite3 *db);

/*
 * A part of a write that is kept or dropped whole; parts nest. A full disk or a long wait may drop
 * the entire write, so after a failure ask database_is_writing.
 */
bool database_start_part(sqlite3 *db, Error *error);
bool database_keep_part(sqlite3 *db, Error *error);
void database_drop_part(sqlite3 *db);

#endif
