#include "pipeline/map/columns.h"

#include <stdlib.h>

bool columns_have(const Columns *columns, int column) {
    if (!columns->at)
        return column >= columns->first &&
               (columns->until || column < columns->first + columns->count);
    for (int i = 0; i < columns->count; i++)
        if (columns->at[i] == column)
            return true;
    return false;
}

bool columns_equal(const Columns *one, const Columns *other) {
    bool equal = one->count == other->count && one->until == other->until;
    for (int i = 0; equal && i < one->count; i++)
        equal = columns_at(one, i) == columns_at(other, i);
    return equal;
}

Columns columns_list(ColumnLists *lists, const int16_t *at, int count) {
    int length = 1;
    while (length < count && at[length] == at[0] + length)
        length++;
    if (length >= count)
        return count ? columns_run(at[0], count) : (Columns){0};
    int16_t **list = buffer_push(&lists->all, sizeof *list);
    if (!list || !(*list = malloc((size_t)count * sizeof *at))) {
        lists->all.failed = true;
        return (Columns){0};
    }
    return (Columns){(int16_t)count, at[0], 0, memcpy(*list, at, (size_t)count * sizeof *at)};
}

void column_lists_destroy(ColumnLists *lists) {
    for (int i = 0; i < BUFFER_COUNT(lists->all, int16_t *); i++)
        free(BUFFER_ITEMS(lists->all, int16_t *)[i]);
    buffer_destroy(&lists->all);
}
