/*
 * tttext: a tic-tac-toe referee for SQLite.
 *
 *     SELECT ttt_winner(board), count(*) FROM games GROUP BY 1;
 *
 * To link it into a program, include this header, and link libtttext.a or compile the one-file
 * tttext.c with -DSQLITE_CORE. Then either call sqlite3_tttext_init(db, NULL, NULL) on a connection
 * or pass it to sqlite3_auto_extension.
 */
#ifndef TTTEXT_H
#define TTTEXT_H

#include <sqlite3.h>

#define TTTEXT_VERSION "1.0.0"

/* How the entry point is exported from a shared library. */
#ifndef TTTEXT_API
#define TTTEXT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Registers every ttt_ function on `db`. Returns an SQLite result code. */
TTTEXT_API int sqlite3_tttext_init(sqlite3 *db, char **error, const sqlite3_api_routines *api);

#ifdef __cplusplus
}
#endif

#endif
