/*
 * Lets a statement select rows straight out of a C array or another connection's query, through the
 * table ttt_feed (c0 to c13). One INSERT ... SELECT from it stores a whole batch, at the speed of
 * binding 64 rows a statement.
 */
#ifndef TTT_FEED_H
#define TTT_FEED_H

#include "pipeline/store/query.h"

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

/* Runs a query whose ?1 is the argument of ttt_feed. */
bool feed_run(Query *query, const void *rows, int count, FeedRow fill, Error *error);

/* Likewise, with the rows of `rows`. The query's other values are bound already. */
bool feed_copy(Query *query, Query *rows, Error *error);

#endif
