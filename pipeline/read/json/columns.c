#include "pipeline/read/json/columns.h"

#include <stdlib.h>

enum { MOST_KEYS = 2 * RECORD_MAX_FIELDS, MOST_NAME_BYTES = 4 << 20 };

bool json_key_is_generated(Span key) {
    size_t odd = 0;
    for (size_t i = 0; key.len >= JSON_SHORTEST_GENERATED && i < key.len; i++)
        odd += is_digit(key.at[i]) || lower(key.at[i]) != key.at[i];
    return odd * 4 > key.len;
}

bool json_key_is_id(Span key, Topic topic) {
    size_t digits = 0, seats = 0;
    for (size_t i = 0; i < key.len; i++) {
        digits += is_digit(key.at[i]);
        seats += key.at[i] >= '0' && key.at[i] <= '2';
    }
    bool is_a_seat = topic == TOPIC_PLAYER && digits == 1 && seats;
    return (digits && !is_a_seat && !topic_is_play(topic)) || json_key_is_generated(key);
}

JsonColumns *json_columns_new(void) {
    JsonColumns *columns = memory_needed(malloc(sizeof *columns));
    memset(columns, 0, offsetof(JsonColumns, fields));
    columns->names.fields = columns->fields;
    columns->keys = DICT_OF(JsonKey *);
    columns->last = &columns->start;
    return columns;
}

static JsonKey **key_at(const JsonColumns *columns, int number) {
    return dict_value(&columns->keys, number);
}

void json_columns_free(JsonColumns *columns) {
    if (!columns)
        return;
    for (int i = 0; i < columns->keys.count; i++)
        free(*key_at(columns, i));
    dict_destroy(&columns->keys);
    buffer_destroy(&columns->name);
    free(columns);
}

static bool fail_too_many(Error *error) {
    return fail(
        error,
        "it has more than 4,096 different keys, or 4 MiB of them, which is the limit; "
        "if the keys are the games' ids, say where the games lie, as in --records 'games.*'");
}

static JsonKey *put_key(JsonColumns *columns, Span name, Error *error) {
    if (columns->keys.count > MOST_KEYS || columns->keys.keys.len > MOST_NAME_BYTES) {
        fail_too_many(error);
        return NULL;
    }
    JsonKey **key = dict_put(&columns->keys, name);
    if (!*key) {
        *key = memory_new(sizeof **key + name.len + 1);
        **key = (JsonKey){.name = {memcpy(*key + 1, name.at, name.len), name.len}, .column = -1};
    }
    return *key;
}

JsonKey *json_columns_look_up(JsonColumns *columns, const JsonKey *parent, Span own, Error *error) {
    Buffer *name = &columns->name;
    name->len = 0;
    if (parent) {
        buffer_add_span(name, parent->name);
        buffer_add_char(name, '.');
    }
    buffer_add_span(name, own);
    JsonKey *key = put_key(columns, buffer_span(name), error);
    if (!key)
        return NULL;
    if (!key->own.at || key->parent != parent) {
        key->parent = parent;
        key->own = span_after(key->name, name->len - own.len);
        key->topic = columns->topic_of(own);
    }
    return columns->last = columns->last->next = key;
}

bool json_columns_add(JsonColumns *columns, JsonKey *key, Error *error) {
    if (key->column >= 0)
        return true;
    if (columns->names.count == RECORD_MAX_FIELDS)
        return fail_too_many(error);
    key->column = columns->names.count++;
    columns->fields[key->column] = (Field){key->name, key->name};
    return true;
}

int json_columns_count_shared(const JsonColumns *columns, const Record *names) {
    int shared = 0;
    for (int i = 0; i < names->count; i++) {
        int number = dict_find(&columns->keys, names->fields[i].text);
        const JsonKey *key = number < 0 ? NULL : *key_at(columns, number);
        shared += key && key->column >= 0;
    }
    return shared;
}

bool json_columns_add_all(JsonColumns *columns, const Record *names, Error *error) {
    for (int i = 0; i < names->count; i++) {
        JsonKey *key = put_key(columns, names->fields[i].text, error);
        if (!key || !json_columns_add(columns, key, error))
            return false;
    }
    return true;
}
