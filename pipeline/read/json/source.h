/* JSON or JSON Lines, to records. A broken line costs that line; a broken document fails. */
#ifndef TTT_JSON_SOURCE_H
#define TTT_JSON_SOURCE_H

#include "pipeline/read/json/columns.h"
#include "pipeline/read/lines.h"

typedef enum { NOT_JSON, JSON_DOCUMENT, JSON_LINES } JsonStyle;

/* Goes by the first lines of a text. A file that is named as JSON needs less to pass for it. */
JsonStyle json_style_of(Span start, bool is_named_json);

/* A line of JSON Lines without its padding, and without a comma after its value. */
Span json_line_value(Span line);

/* All that it points to stays the caller's. */
typedef struct {
    Lines *lines;
    JsonStyle style;
    TopicOf topic_of;
    const char *records; /* as for --records. Only the listing of ways takes NULL */
    JsonColumns *columns;
    bool is_table, keeps_lists; /* as in a Way */
    bool is_trial;              /* what lies outside the records is neither counted nor checked */
} JsonPlan;

/*
 * Lists the places at which records lie, into an empty list. Unless it `sees_all`, it looks only
 * into the first items of a long list. Of JSON Lines, it reads only up to a line that is broken.
 */
bool json_list_ways(const JsonPlan *plan, bool sees_all, Ways *ways, Error *error);

typedef struct JsonSource JsonSource;

/* Reads as far as the first record. */
JsonSource *json_source_open(const JsonPlan *plan, Error *error);
void json_source_close(JsonSource *source);

/* Sets `*record` to the next row, or to NULL. It lasts until the next call. */
bool json_source_next(JsonSource *source, const Record **record, Error *error);

/* Whether its records are rows such as ["ann", "bob", "X"], which name no columns. */
bool json_source_has_rows(const JsonSource *source);

/* Whether rows so far came in groups: a record's list of objects, or a list under a game's key. */
bool json_source_has_games(const JsonSource *source);

/* How many blank lines and empty lists were dropped so far. */
int64_t json_source_skipped(const JsonSource *source);

/* Says how many values so far lay outside the records, if any did. */
void json_source_add_remarks(const JsonSource *source, Buffer *remarks);

#endif
