/* Keeps the columns that no role takes, as a JSON object of texts. */
#ifndef TTT_EXTRA_H
#define TTT_EXTRA_H

#include "pipeline/map/row.h"

/* A zeroed one is ready. What its functions return lasts until the same one is called again. */
typedef struct {
    Buffer columns, keys; /* those columns, and their keys as JSON */
    int columns_seen;
    bool has_gaps; /* the last row lacked one of them altogether */
    Buffer of_row, of_game, scratch;
} Extras;

void extras_destroy(Extras *extras);

/* Empty if the row has no such column. Running out of memory is noted in the row. */
Span extras_of_row(Extras *extras, Row *row);

/* Sets the entry's object from its turns'. Where some have gaps, each key keeps its last value. */
void extras_finish_entry(Extras *extras, Row *row, Entry *entry, bool has_gaps);

#endif
