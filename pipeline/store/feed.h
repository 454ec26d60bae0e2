/*
 * Lets a statement select rows straight out of a C array, through the table ttt_feed (c0 to c9).
 * One INSERT ... SELECT from it stores a whole batch, at the speed of binding 64 rows a statement.
 */
#ifndef TTT_FEED_H
#define TTT_FEED_H

#include "pipeline/store/query.h"

typedef void (*FeedColumn)(const void *rows, int row, int column, sqlite3_context *result);

/* Once for each connection. */
bool feed_register(sqlite3 *db, Error *error);

/* Runs a query whose ?1 is the argument of ttt_feed. */
bool feed_run(Query *query, const void *rows, int count, FeedColumn column, Error *error);

#endif
