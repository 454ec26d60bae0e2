/*
 * The dotted names of a JSON log's keys, as columns in the order in which they first hold a value.
 */
#ifndef TTT_JSON_COLUMNS_H
#define TTT_JSON_COLUMNS_H

#include "pipeline/base/dict.h"
#include "pipeline/read/json/words.h"
#include "pipeline/read/record.h"

/* It never moves. */
typedef struct JsonKey JsonKey;
struct JsonKey {
    const JsonKey *parent;
    JsonKey *next; /* the key that came after it last time */
    Span own, name;
    int column; /* -1 while it has held only objects */
    KeyKind kind;
    int move_score; /* the highest that its lists have had */
};

/* Several sources may share one, in turn, and so number their columns alike. */
typedef struct {
    Record names;
    Dict keys; /* of JsonKey *, by name */
    Buffer name;
    JsonKey start, *last;
    Field fields[RECORD_MAX_FIELDS];
} JsonColumns;

JsonColumns *json_columns_new(Error *error);
void json_columns_free(JsonColumns *columns);

/* Finds or adds the key by its name, and notes that it follows the last. `parent` may be NULL. */
JsonKey *json_columns_look_up(JsonColumns *columns, const JsonKey *parent, Span own, Error *error);

/* The same, but with no look-up while keys come in their usual order. */
static inline JsonKey *json_columns_key(JsonColumns *columns, const JsonKey *parent, Span own,
                                        Error *error) {
    JsonKey *expected = columns->last->next;
    if (expected && expected->parent == parent && span_equal(expected->own, own))
        return columns->last = expected;
    return json_columns_look_up(columns, parent, own, error);
}

/* Gives the key a column, unless it has one. */
bool json_columns_add(JsonColumns *columns, JsonKey *key, Error *error);

/* How many of these names it has as columns. */
int json_columns_count_shared(const JsonColumns *columns, const Record *names);

/* Adds those of them that it lacks. */
bool json_columns_add_all(JsonColumns *columns, const Record *names, Error *error);

#endif
