/* JSON or JSON Lines, to records. A broken line costs that line; a broken document fails. */
#ifndef TTT_JSON_SOURCE_H
#define TTT_JSON_SOURCE_H

#include "pipeline/read/json/columns.h"
#include "pipeline/read/lines.h"

typedef struct JsonSource JsonSource;

typedef enum { NOT_JSON, JSON_DOCUMENT, JSON_LINES } JsonStyle;

/* Goes by the first lines of a text. A file that is named as JSON needs less to pass for it. */
JsonStyle json_style_of(Span start, bool is_named_json);

/* `records` is as for --records. It, the lines and the columns stay the caller's. */
JsonSource *json_source_open(Lines *lines, JsonStyle style, const char *records,
                             JsonColumns *columns, Error *error);
void json_source_close(JsonSource *source);

/* Sets `*record` to the next row, or to NULL. It lasts until the next call. */
bool json_source_next(JsonSource *source, const Record **record, Error *error);

/* How many blank lines and empty objects were dropped so far. */
int64_t json_source_skipped(const JsonSource *source);

#endif
