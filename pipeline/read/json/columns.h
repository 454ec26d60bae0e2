/*
 * The dotted names of a JSON log's keys, as columns in the order in which they first hold a value.
 */
#ifndef TTT_JSON_COLUMNS_H
#define TTT_JSON_COLUMNS_H

#include "pipeline/base/dict.h"
#include "pipeline/read/record.h"
#include "pipeline/read/ways.h"

/*
 * The column for the key that a record lies under, and for the name of the list that a game is in.
 */
#define JSON_KEY_COLUMN "_key"
#define JSON_LIST_COLUMN "_list"

enum { JSON_SHORTEST_GENERATED = 16 };

/* Whether a key can stand for one of many things that are alike, as 7, game_7 or a UUID can. */
bool json_key_is_id(Span key, Topic topic);
bool json_key_is_generated(Span key);

/* It never moves. */
typedef struct JsonKey JsonKey;
struct JsonKey {
    const JsonKey *parent;
    JsonKey *next; /* the key that came after it last time */
    Span own, name;
    int column; /* -1 while it has held only objects */
    Topic topic;
    int move_score; /* the highest that its lists have had */
};

/* Several sources may share one, in turn, and so number their columns alike. */
typedef struct {
    Record names;
    Dict keys; /* of JsonKey *, by name */
    Buffer name;
    TopicOf topic_of; /* whoever looks keys up sets this */
    JsonKey start, *last;
    Field fields[RECORD_MAX_FIELDS];
} JsonColumns;

JsonColumns *json_columns_new(void);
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
