/*
 * The fields that a role takes. They count from 0; -1 is a row's last field, and -2 the one before.
 */
#ifndef TTT_COLUMNS_H
#define TTT_COLUMNS_H

#include "pipeline/base/buffer.h"

enum { NO_COLUMN = INT16_MAX, MOST_FROM_THE_END = 16 };

/* A plain value. A zeroed one has no columns. */
typedef struct {
    int16_t count, first;
    int16_t until;     /* if below 0, the run goes on to that field, however long the row is */
    const int16_t *at; /* borrowed; NULL for a run that counts up from `first` */
} Columns;

static inline Columns columns_run(int first, int count) {
    return (Columns){.count = (int16_t)count, .first = (int16_t)first};
}

static inline Columns columns_one(int column) {
    return column == NO_COLUMN ? (Columns){0} : columns_run(column, 1);
}

static inline int columns_at(const Columns *columns, int i) {
    return columns->at ? columns->at[i] : columns->first + i;
}

/* Whether they hold the column. A run to the end holds all from its first on. */
bool columns_have(const Columns *columns, int column);
bool columns_equal(const Columns *one, const Columns *other);

/* Owns the lists of those that are no runs. A zeroed one is empty. */
typedef struct {
    Buffer all; /* its `failed` says whether memory ran out */
} ColumnLists;

Columns columns_list(ColumnLists *lists, const int16_t *at, int count);
void column_lists_destroy(ColumnLists *lists);

#endif
