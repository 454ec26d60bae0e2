/*
 * An answer: rows, and remarks on them. A question fills a Table without knowing how it will be
 * printed, and every format prints the same one. Text from a log stays text in each.
 */
#ifndef TTT_TABLE_H
#define TTT_TABLE_H

#include <stdio.h>

#include "pipeline/print/figure.h"
#include "pipeline/print/picture.h"
#include "pipeline/store/query.h"

typedef enum {
    FORMAT_TABLE,
    FORMAT_CSV,
    FORMAT_JSON,
    FORMAT_MARKDOWN,
    FORMAT_LATEX,
    FORMAT_SVG,
    FORMAT_HTML, /* a section of the report */
} Format;

/* Reads the value of --format. NULL gives FORMAT_TABLE. */
bool table_read_format(const char *name, Format *format, Error *error);

/* In place of a number of decimals: aligned left; and four significant digits at least. */
enum { TEXT_COLUMN = -1, ANY_MAGNITUDE = -2 };

/*
 * When a terminal leaves a column out. Any spare column goes if it has only blanks and zeros. While
 * the table is too wide, so do those from SPARE_IF_WIDE up, the highest first.
 */
enum { NEVER_SPARE, SPARE_ALWAYS, SPARE_IF_EMPTY, SPARE_IF_WIDE };

typedef struct {
    const char *name;
    int decimals; /* where people read it; CSV and JSON are not rounded */
    int spare;
} Column;

/* How a page shows a value, as bits. */
enum {
    SHOW_IF_ANY = 1 << 0,    /* the column is left out if it has only blanks and zeros */
    SHOW_IF_VARIED = 1 << 1, /* or if all its numbers are equal */
    SHOW_IF_KNOWN = 1 << 2,  /* or if it has only blanks */
    SHOW_WHOLE = 1 << 3,     /* with no decimals */
    SHOW_PERCENT = 1 << 4,   /* a share */
    SHOW_RANGE = 1 << 5,     /* up to the next column's value */
    SHOW_PLOT = 1 << 6,      /* the form's first measure, as a dot on a bar */
    SHOW_SPLIT = 1 << 7,     /* this and the next two, as a bar of games won, drawn and lost */
    SHOW_BELOW = 1 << 8,     /* in small type, under the column before */
    SHOW_OF_GAMES =
        1 << 9, /* this and all later columns hold value_of_games, and are shaded by it */
};

typedef struct {
    const char *column, *heading;
    const char *classes; /* of page.css; "name" heads its row */
    unsigned show;
} PageColumn;

static inline Value value_of_games(double points, int64_t games) {
    return (Value){.type = SQLITE_FLOAT, .real = points, .integer = games};
}

/* Each row is a row of a table; a tile with a label and a figure; or a card with its picture. */
typedef enum { LAYOUT_ROWS, LAYOUT_TILES, LAYOUT_CARDS } PageLayout;

extern const Column TILE_COLUMNS[];

/* What all the answers to one question have in common. Each list ends with an empty item. */
typedef struct {
    const Column *columns;
    Measure measures[2]; /* what a figure can draw */
    int widest;          /* unless 0, a terminal cuts long text so that every line fits this */
    /* On a page: */
    const char *id, *title, *intro; /* `intro` is HTML */
    const char *more;               /* HTML, which ends "Left out: 5 of 205 " */
    const PageColumn *page;
    PageLayout layout;
} TableForm;

/* The slice of --by that rows are being added for. */
typedef struct {
    Span values; /* of the leading columns, each followed by a NUL */
    Span label;  /* "prompt=terse, step=3" */
    Span curve;  /* the same, less the axis of the curves */
    double x;    /* on that axis, or NaN */
} TableSlice;

/* CSV and JSON are written to standard output as the rows come. The other formats hold them. */
typedef struct {
    const TableForm *form;
    Format format;
    bool is_on_screen;
    const char *wanted; /* --columns, or NULL */
    int64_t most;       /* rows past this are only counted, in `left_out` */
    int64_t rows, left_out;
    Buffer remarks; /* lines */
    TableSlice slice;
    Figure figures[2]; /* of each measure, for FORMAT_SVG */

    /* The printers' own: */
    Buffer columns; /* of Column: all there are, from the leading ones on */
    Buffer chosen;  /* of int: those that are printed */
    int leading, measure;
    Buffer text, cells; /* Slices of the chosen cells as printed; or for a page, all the Values */
    Buffer pictures;
} Table;

/* Destroy it after use. */
Table table_start(const TableForm *form, Format format);
void table_destroy(Table *table);

/* Each adds a column, before the first row: after all the others, or before the form's own. */
void table_add_column(Table *table, Column column);
void table_add_leading_column(Table *table, const char *name);

/* Before the rows of a table that is to be printed. Fails if `wanted` or the format is unfit. */
bool table_begin(Table *table, Error *error);

/* `values` has one for each column but the leading ones. */
void table_add(Table *table, const Value *values);

/* Whether pictures are wanted. If so, add one for each row, before the row. */
bool table_takes_pictures(const Table *table);
void table_add_picture(Table *table, const Picture *picture);

/* Adds a remark, which stays one line whatever the names in it hold. */
__attribute__((format(printf, 2, 3))) void table_remark(Table *table, const char *format, ...);

/* Prints what is left of the rows, and then the remarks. Not for FORMAT_HTML: see page.h. */
void table_print(Table *table);

/* Where remarks go: under a table, but apart from the other formats. */
static inline FILE *table_remarks_stream(Format format) {
    return format == FORMAT_TABLE ? stdout : stderr;
}

/* Prints a query's rows as an aligned table, and ends the query. Its first column is a number. */
bool table_print_query(Query rows, Error *error);

/* For the printers: */

static inline const Column *table_column(const Table *table, int column) {
    return &BUFFER_ITEMS(table->columns, Column)[column];
}
static inline int table_column_count(const Table *table) {
    return BUFFER_COUNT(table->columns, Column);
}

/* The number of the last column with this name, or -1. */
int table_find_column(const Table *table, Span name);

void table_write_value(Buffer *out, const Value *value, int decimals);

/* In aligned.c, for plain text, Markdown and LaTeX. */
void aligned_write_cell(Buffer *out, Format format, const Value *value, int decimals);
void aligned_print(const Table *table);

#endif
