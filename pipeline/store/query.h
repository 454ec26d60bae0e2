/* Running SQL with bound values, and turning SQLite's failures into messages that name a fix. */
#ifndef TTT_QUERY_H
#define TTT_QUERY_H

#include <sqlite3.h>

#include "embedded.h"
#include "pipeline/base/buffer.h"

/* A value to bind. Text is borrowed until the statement has run. */
typedef struct {
    int type;
    int64_t integer;
    double real;
    Span text;
} Value;

static inline Value value_int(int64_t integer) {
    return (Value){.type = SQLITE_INTEGER, .integer = integer};
}
static inline Value value_real(double real) {
    return (Value){.type = SQLITE_FLOAT, .real = real};
}
static inline Value value_null(void) {
    return (Value){.type = SQLITE_NULL};
}

/* These three are NULL for 0, for an empty span, and for a NULL pointer. */
static inline Value value_key(int64_t key) {
    return key ? value_int(key) : value_null();
}
static inline Value value_span(Span text) {
    return (Value){.type = text.len ? SQLITE_TEXT : SQLITE_NULL, .text = text};
}
static inline Value value_string(const char *text) {
    return (Value){.type = text ? SQLITE_TEXT : SQLITE_NULL, .text = span_of(text)};
}

typedef struct {
    const Value *at;
    int count;
} Values;

#define VALUES(...)                                                                                \
    ((Values){(const Value[]){__VA_ARGS__}, COUNT_OF(((const Value[]){__VA_ARGS__}))})
#define NO_VALUES ((Values){0})

/* A failure sticks, so that a loop over rows needs one check, at query_end. */
typedef struct {
    sqlite3 *db;
    sqlite3_stmt *statement;
    int status;
} Query;

/* Between these two, the calling thread's queries on `db` are compiled once, however often run. */
void query_cache_start(sqlite3 *db, const char *typed_path);
void query_cache_end(sqlite3 *db);

/* Meanwhile, this gives that path back, for advice. It must last so long. */
const char *sql_typed_path(const sqlite3 *db);

Query query_start(sqlite3 *db, const char *sql, Values values);

/* Starts the first statement of a script, and moves `*sql` past it. */
Query query_start_next(sqlite3 *db, const char **sql, Values values);

void query_restart(Query *query, Values values);
bool query_next(Query *query);

/* Restarts a query that returns no rows, and runs it. */
bool query_run(Query *query, Values values, Error *error);

bool query_check(const Query *query, Error *error);

/*
 * Frees the query, and fails if anything in it did. query_free is for when that is known already.
 */
bool query_end(Query *query, Error *error);
void query_free(Query *query);

/* Columns of the current row. Text lasts until the next row, and is NULL or empty for NULL. */
static inline int64_t query_int(const Query *query, int column) {
    return sqlite3_column_int64(query->statement, column);
}
Span query_span(Query *query, int column);
const char *query_string(Query *query, int column);
Value query_value(Query *query, int column);

/* Runs every statement of `sql`, binding to each as many of the values as it takes. */
bool sql_run(sqlite3 *db, const char *sql, Values values, Error *error);

/* Reads the first `count` columns of the first row, or zeros if there is none. */
bool sql_ints(sqlite3 *db, const char *sql, Values values, int64_t *results, int count,
              Error *error);

/* An SQL function that is handed rows. */
typedef void (*SqlVisit)(sqlite3_context *context, int argc, sqlite3_value **argv);
bool sql_define(sqlite3 *db, const char *name, SqlVisit visit, void *data, Error *error);

/* Defines the function, then runs `sql`. A scan then need not leave SQLite's loop for each row. */
bool sql_visit(sqlite3 *db, const char *sql, Values values, const char *name, SqlVisit visit,
               void *data, Error *error);

/* An argument of such a function, as text. */
Span sql_argument(sqlite3_context *context, sqlite3_value *value);

/* Fills `error` for an SQLite result code, and returns false. */
bool sql_fail(sqlite3 *db, int status, Error *error);

/*
 * Lets a statement select rows straight out of a C array or another connection's query, through the
 * table ttt_feed (c0 to c13). One INSERT ... SELECT from it stores a whole batch, at the speed of
 * binding 64 rows a statement.
 */

enum { FEED_COLUMNS = 14 };

/* A text and its length, or else a number. A negative number stands for SQL's NULL. */
typedef struct {
    const char *text;
    int64_t number;
} FeedCell;

static inline FeedCell cell_int(int64_t number) {
    return (FeedCell){NULL, number};
}

/* These two give SQL's NULL for 0 and for an empty slice. */
static inline FeedCell cell_key(int64_t key) {
    return cell_int(key ? key : -1);
}
static inline FeedCell cell_slice(const char *text, Slice slice) {
    return slice.len ? (FeedCell){text + slice.at, slice.len} : cell_int(-1);
}

typedef void (*FeedRow)(const void *rows, int row, FeedCell cells[FEED_COLUMNS]);

/* Once for each connection. */
bool feed_register(sqlite3 *db, Error *error);

/* Runs a statement whose ?1 is the argument of ttt_feed. */
bool feed_sql(sqlite3 *db, const char *sql, const void *rows, int count, FeedRow fill,
              Error *error);

/* Likewise, with the rows of `rows`. The query's other values are bound already. */
bool feed_copy(Query *query, Query *rows, Error *error);

#endif
