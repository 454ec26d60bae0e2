/* Finds the "quoted names" of a query that name no column, and that SQLite takes for text. */
#ifndef TTT_QUOTED_NAMES_H
#define TTT_QUOTED_NAMES_H

#include "pipeline/read/sql/connection.h"

/* A zeroed one is empty. */
typedef struct {
    Buffer list;      /* with their quotes, and commas between */
    bool is_a_column; /* one has a dot in it, or is selected with AS, as a column would be */
} QuotedNames;

/* The query must be one that select_open took on this connection. It finds the first few. */
bool quoted_names_find(QuotedNames *names, sqlite3 *db, const char *query, Error *error);

#endif
