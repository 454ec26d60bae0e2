/* Prints rows as an aligned table, CSV, JSON, Markdown or LaTeX. Text from a log stays text. */
#ifndef TTT_TABLE_H
#define TTT_TABLE_H

#include <stdio.h>

#include "pipeline/store/query.h"

typedef enum {
    FORMAT_TABLE,
    FORMAT_CSV,
    FORMAT_JSON,
    FORMAT_MARKDOWN,
    FORMAT_LATEX,
    FORMAT_SVG /* a Figure in place of a Table */,
} Format;

/* Reads the value of --format, but for svg. NULL gives FORMAT_TABLE. */
bool table_read_format(const char *name, Format *format, Error *error);

/* Whether the format is for people: aligned, with each column's decimals. */
static inline bool table_is_rounded(Format format) {
    return format != FORMAT_CSV && format != FORMAT_JSON;
}

/* In place of a number of decimals: aligned left; and four significant digits at least. */
enum { TEXT_COLUMN = -1, ANY_MAGNITUDE = -2 };

typedef struct {
    const char *name;
    int decimals; /* shown in a table */
} Column;

/*
 * When a column may be left out. Any spare column goes if it has only blanks and zeros. While the
 * table is too wide, so do those from SPARE_IF_WIDE up, the highest first.
 */
enum { NEVER_SPARE, SPARE_ALWAYS, SPARE_IF_EMPTY, SPARE_IF_WIDE };

/* CSV and JSON are written as the rows come. The others are held, to find their widths. */
typedef struct {
    FILE *out;
    Format format;
    const Column *columns;
    int column_count;
    int64_t row_count;
    Buffer text, cells;
    const uint8_t *spare; /* by column; may be set for FORMAT_TABLE */
    int screen_width;     /* if this is set too, headings take two lines in a table that is wider */
    int widest;           /* if this is set too, long text is cut so that every line fits */
} Table;

/* The columns must outlive the table. */
Table table_start(FILE *out, Format format, const Column *columns, int column_count);
void table_add(Table *table, const Value *values);

/* Adds the current row of a query, which must have the table's columns first. */
void table_add_row_of(Table *table, Query *query);

/* Writes what is left, and frees the table. */
bool table_finish(Table *table, Error *error);

/* Prints a query's rows as an aligned table, and ends the query. Its first column is a number. */
bool table_print_query(Query rows, Error *error);

/* Frees a table that is not to be finished. */
void table_destroy(Table *table);

/* A value as a table shows it. */
void table_write_value(Buffer *out, const Value *value, int decimals);

#endif
