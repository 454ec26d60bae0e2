/*
 * The rows of one read-only SELECT, as records. The columns `_line` and `_part` give a record's
 * own, and `_fields` is left out.
 */
#ifndef TTT_SELECT_H
#define TTT_SELECT_H

#include "pipeline/read/sample.h"
#include "pipeline/read/sql/connection.h"
#include "pipeline/read/ways.h"

/* It must not move while it is open. A zeroed one may be closed. */
typedef struct {
    RecordSource source;
    sqlite3 *db;
    sqlite3_stmt *statement, *broken_lines;
    const char *problem;
    bool statement_ended, ended;
    int line_column, part_column; /* or -1 */
    int64_t rows, skipped;
    Buffer columns; /* of int: the statement's, that are fields */
    Buffer text, fields;
    Record record;
    Sample names;
    Buffer unknown_names; /* the first few in "double quotes" that SQLite takes for text */
    bool lacks_a_column;  /* one of them has a dot in it, or is selected with AS */
} Select;

/*
 * From then on the connection can only read. If `problem` is not NULL, the rows of a LogTable's
 * ttt_broken_lines come last, with that problem. Close it even if this fails.
 */
bool select_open(Select *select, sqlite3 *db, const char *sql, const char *problem, Error *error);
void select_close(Select *select);

void select_add_remarks(const Select *select, Buffer *remarks);

#endif
