/* The conditions of --where. */
#ifndef TTT_FILTER_H
#define TTT_FILTER_H

#include "pipeline/ask/log_columns.h"

/* Zero it but for its columns' scope. It borrows the text of its conditions. */
typedef struct {
    LogColumns columns; /* those of the conditions, and any that are added to them */
    Buffer conditions;
} Filter;

void filter_destroy(Filter *filter);

/* Adds COLUMN=VALUE, or the same with != < <= > >= or ~. */
bool filter_add(Filter *filter, const char *condition, Error *error);

/* Whether the values in hand meet the conditions. Of the = and ~ on one column, any one will do. */
bool filter_fits_column(Filter *filter, int column);
bool filter_fits(Filter *filter);

/* Whether some of the games of a log may meet them, and whether all must. */
bool filter_fits_source(Filter *filter, Span source);
bool filter_fits_all_of_source(Filter *filter, Span source);

/* Whether a column's value is this text, or the same number. */
bool filter_value_is(LogColumns *columns, LogColumn *column, Span wanted);

#endif
