/* The SQLite connections that a log is queried through. They have the ttt_ functions. */
#ifndef TTT_CONNECTION_H
#define TTT_CONNECTION_H

#include <limits.h>
#include <sqlite3.h>

#include "pipeline/read/input.h"

/*
 * Opens a file read-only, or with NULL, a private database that vanishes when it is closed. No file
 * is made beside it. Its statements stop on a signal, or when the input is cancelled. Close `*db`
 * even if this fails.
 */
bool connection_open(const char *file, Input *input, sqlite3 **db, Error *error);

/* Whether ttt did not make the SQLite file, as far as a look that changes nothing can tell. */
bool tables_are_foreign(const char *file);

enum { CONNECTION_PATH_SIZE = PATH_MAX + 8 };

/* Whether a database has changes in a write-ahead log. That lies beside a link's target. */
bool connection_find_wal(const char *file, char path[CONNECTION_PATH_SIZE]);

/* Explains the connection's last failure, which came while doing `what`, and returns false. */
bool connection_fail(sqlite3 *db, const char *what, Error *error);

/* Whether content that starts like this is an SQLite database. */
static inline bool connection_recognizes(Span start) {
    return span_starts(start, "SQLite format 3");
}

/* Quotes a table's or a column's name, unless that is plain. */
void connection_add_name(Buffer *sql, Span name);

/* The first value that a query gives; -1 if there is none, or it fails. Quote names with "%w". */
int64_t connection_ask(sqlite3 *db, const char *format, ...);

#endif
