/*
 * A JSON object that is a whole table, as pandas saves one. It has a list or an indexed object for
 * each column, or else "columns" with the names and "data" with the rows. Each row is given out as
 * the text of an object. The columns wait in a spool, so memory does not grow with the table.
 */
#ifndef TTT_JSON_TABLE_H
#define TTT_JSON_TABLE_H

#include "pipeline/read/json/tree.h"
#include "pipeline/read/json/walk.h"
#include "pipeline/read/spool.h"

/* What a list is, by its key, to a table that is saved as names and rows. */
typedef enum { PART_NONE, PART_NAMES, PART_ROWS, PART_INDEX } TablePart;

TablePart json_table_part(Span key);

/* A zeroed one has no rows. It must not move once it is used. */
typedef struct {
    Spool spool;
    Buffer columns, unwritten, names, row;
    Buffer header; /* the names under "columns"; or empty */
    int64_t rows_left;
    bool has_ids; /* its index is more than 0, 1, 2 and so on */
    JsonTree tree;
} JsonTable;

/* Consumes the object that comes next in the walk, in place of any table before it. */
bool json_table_read(JsonTable *table, JsonWalk *walk, Error *error);

/* There must be rows left. The text lasts until the next call. */
bool json_table_next(JsonTable *table, Span *text, int64_t *line, Error *error);

void json_table_destroy(JsonTable *table);

#endif
