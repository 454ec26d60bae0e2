/* The columns that the logs have besides those that were read as the game. */
#ifndef TTT_LOG_COLUMNS_H
#define TTT_LOG_COLUMNS_H

#include "pipeline/store/query.h"

/* Whether any log has the column, and whether its value changes within a game. */
bool log_columns_find(sqlite3 *db, Span name, Span escaped_name, bool *exists, bool *varies,
                      Error *error);

/* Adds ", NAME" for each column, or for the first hundred. */
bool log_columns_list(sqlite3 *db, Buffer *out, Error *error);

#endif
