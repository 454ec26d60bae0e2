/* Copies a file's records into the table `log`, for --query to read. */
#ifndef TTT_LOG_TABLE_H
#define TTT_LOG_TABLE_H

#include "pipeline/read/record_source.h"
#include "pipeline/read/sql/connection.h"

typedef struct {
    RecordSource *source;
    const Record *header; /* NULL if it has none, or if the source names its columns */
    int64_t skip;         /* lines */
    const char *file;
    bool wants_fields; /* else `_fields` is NULL, which saves time */
    int64_t skipped;   /* set to the number of titles and headers */
    int64_t titles;    /* set to the number of rows above `skip` */
    Excerpt first_title;
    const char
        *problem; /* set if some records are broken. They go in ttt_broken_lines, not in log */
    Buffer
        columns; /* set to the names as SQL writes them, with commas between; the caller frees it */
} LogTable;

/* Restarts the source, and reads it to its end twice: first for the columns. */
bool log_table_fill(sqlite3 *db, LogTable *table, Error *error);

#endif
