/* The columns that a command slices by, and the conditions of --where on them. */
#ifndef TTT_FILTER_H
#define TTT_FILTER_H

#include "ext/rules/board.h"
#include "pipeline/base/dict.h"
#include "pipeline/store/query.h"

/*
 * `source` always means the log's name. `event` is the one that a log was loaded with, or else its
 * own column. `mark` is the mover's and `shape` the board's, unless some log has such a column.
 */
typedef enum { COLUMN_OF_LOG, COLUMN_SOURCE, COLUMN_EVENT, COLUMN_MARK, COLUMN_SHAPE } ColumnOrigin;

typedef struct {
    Buffer name, json_name; /* the second is quoted and escaped */
    ColumnOrigin origin;
    bool is_logged;    /* some log has it */
    bool varies;       /* within a game, so that each move has a value of its own */
    Span value;        /* of the game or move that was read last; empty if it has none */
    bool is_of_source; /* that value holds for all of its source */
    Buffer room;
} FilterColumn;

/* Zero it but for `db`. It borrows the text of its conditions. */
typedef struct {
    sqlite3 *db;
    Buffer columns, conditions;
    Dict events; /* from each source that has one, to a Slice of `event_names` */
    Buffer event_names;
} Filter;

void filter_destroy(Filter *filter);

/* Finds or adds a column. If there is none of that name, `column` is -1. */
bool filter_find_column(Filter *filter, Span name, int *column, Error *error);

/* The same, but it refuses an unknown name, and lists those that there are. */
bool filter_add_column(Filter *filter, Span name, int *column, Error *error);

/* Adds COLUMN=VALUE, or the same with != < <= > >= or ~. */
bool filter_add_condition(Filter *filter, const char *condition, Error *error);

static inline int filter_column_count(const Filter *filter) {
    return BUFFER_COUNT(filter->columns, FilterColumn);
}
static inline FilterColumn *filter_column(const Filter *filter, int column) {
    return &BUFFER_ITEMS(filter->columns, FilterColumn)[column];
}

/* Sets every column's value. The values borrow the text. */
void filter_read_game(const Filter *filter, Span source, Span shape, Span extra);

/* After that, sets the values that vary, from the row of one move. */
void filter_read_move(const Filter *filter, Mark mark, Span extra);

/* Whether the values meet all conditions. Of the = and ~ on one column, any one will do. */
bool filter_fits(const Filter *filter);

/* Whether some of the games of a source may meet them, and whether all must. */
bool filter_fits_source(const Filter *filter, Span source);
bool filter_fits_all_of_source(const Filter *filter, Span source);

/* Fails if memory ran out while values were read. */
bool filter_check(const Filter *filter, Error *error);

/* Reads a finite decimal number, and nothing else. */
bool filter_number(Span text, double *number);

#endif
