/* JSON or JSON Lines, to records. A broken line costs that line; a broken document fails. */
#ifndef TTT_JSON_SOURCE_H
#define TTT_JSON_SOURCE_H

#include "pipeline/read/json/columns.h"
#include "pipeline/read/json/left_out.h"
#include "pipeline/read/json/style.h"

typedef struct JsonSource JsonSource;

/* All that it points to stays the caller's. */
typedef struct {
    Lines *lines;
    JsonStyle style;
    const char *records; /* as for --records */
    bool is_table;       /* an object that lies there is a table, and no record */
    JsonColumns *columns;
} JsonPlan;

/* Reads as far as the first record. */
JsonSource *json_source_open(const JsonPlan *plan, Error *error);
void json_source_close(JsonSource *source);

/* Sets `*record` to the next row, or to NULL. It lasts until the next call. */
bool json_source_next(JsonSource *source, const Record **record, Error *error);

/* Whether its records are rows such as ["ann", "bob", "X"], which name no columns. */
bool json_source_has_rows(const JsonSource *source);

const JsonLeftOut *json_source_left_out(const JsonSource *source);

/* How many blank lines, empty objects and empty lists were dropped so far. */
int64_t json_source_skipped(const JsonSource *source);

#endif
