/* Prints rows as an aligned table, as CSV or as JSON. Text from a log stays text in each. */
#ifndef TTT_TABLE_H
#define TTT_TABLE_H

#include <stdio.h>

#include "pipeline/store/query.h"

typedef enum { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON } Format;

enum { TEXT_COLUMN = -1 };

typedef struct {
    const char *name;
    int decimals; /* shown in a table; TEXT_COLUMN aligns left */
} Column;

/* CSV and JSON are written as the rows come. A table is held, to find its widths. */
typedef struct {
    FILE *out;
    Format format;
    const Column *columns;
    int column_count;
    int64_t row_count;
    Buffer text, cells;
} Table;

/* The columns must outlive the table. */
Table table_start(FILE *out, Format format, const Column *columns, int column_count);
void table_add(Table *table, const Value *values);

/* Adds the current row of a query, which must have the table's columns first. */
void table_add_row_of(Table *table, Query *query);

/* Writes what is left, and frees the table. */
bool table_finish(Table *table, Error *error);

/* A value as a table shows it. */
void table_write_value(Buffer *out, const Value *value, int decimals);

#endif
