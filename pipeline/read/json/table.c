#include "pipeline/read/json/table.h"

#include <stdio.h>

#include "pipeline/base/hash.h"
#include "pipeline/base/text.h"
#include "pipeline/read/json/columns.h"

enum { WRITE_SIZE = 1 << 16, READ_SIZE = 1 << 12 };

/* In the spool, this is followed by the value's key and its text. */
typedef struct {
    int64_t line;
    uint32_t key_len, text_len;
} Stored;

typedef struct {
    Slice name; /* as JSON */
    TablePart part;
    bool is_constant; /* a plain value, which every row gets */
    bool is_unused;
    int64_t count;
    uint64_t key_hash;
    bool is_count;   /* its values are 0, 1, 2 and so on */
    int64_t at, end; /* what is not yet read of it, in the spool */
    Buffer read;
    size_t used; /* of `read` */
} TableColumn;

typedef struct {
    int64_t line;
    Span key, text;
} TableValue;

TablePart json_table_part(Span key) {
    return span_is_any(key, "columns|header|headers|fields") ? PART_NAMES
           : span_is_any(key, "data|rows|values")            ? PART_ROWS
           : span_is(key, "index")                           ? PART_INDEX
                                                             : PART_NONE;
}

static bool flush(JsonTable *table, Error *error) {
    bool ok = spool_add(&table->spool, buffer_span(&table->unwritten), error);
    table->unwritten.len = 0;
    return ok;
}

static bool store_value(JsonTable *table, TableColumn *column, JsonWalk *walk, Error *error) {
    int64_t line = walk->lines->number, number = -1;
    Span text,
        key = column->is_constant || json_walk_in_list(walk) ? (Span){0} : json_walk_key(walk);
    if (!json_walk_take(walk, &text, error))
        return false;
    if (key.at) {
        column->key_hash = hash_with(column->key_hash, key);
        table->has_ids |= !span_whole(key, &number) || number != column->count;
    }
    column->is_count = column->is_count && span_whole(text, &number) && number == column->count;
    column->count++;
    buffer_add(&table->unwritten, &(Stored){line, (uint32_t)key.len, (uint32_t)text.len},
               sizeof(Stored));
    buffer_add_span(&table->unwritten, key);
    buffer_add_span(&table->unwritten, text);
    return table->unwritten.len < WRITE_SIZE || flush(table, error);
}

static bool store_values(JsonTable *table, TableColumn *column, JsonWalk *walk, Error *error) {
    char next;
    if (column->is_constant)
        return store_value(table, column, walk, error);
    bool ok = json_walk_enter(walk, error);
    while (ok && (ok = json_walk_peek(walk, &next, error)) && next)
        ok = store_value(table, column, walk, error);
    return ok;
}

static bool store_column(JsonTable *table, JsonWalk *walk, char first, Error *error) {
    if (BUFFER_COUNT(table->columns, TableColumn) == RECORD_MAX_FIELDS)
        return fail_at(error, walk->lines->number,
                       "its table has more than 4,096 columns, which is the limit; drop some");
    TableColumn *column = buffer_push(&table->columns, sizeof *column);
    Span key = json_walk_key(walk);
    column->name.at = (uint32_t)table->names.len;
    text_add_json(&table->names, key);
    column->name.len = (uint32_t)table->names.len - column->name.at;
    column->part = first == '[' ? json_table_part(key) : PART_NONE;
    column->is_constant = first != '[' && (first != '{' || json_key_is_passed_over(key));
    column->is_count = column->part == PART_INDEX;
    column->at = table->spool.size;
    bool ok = store_values(table, column, walk, error) && flush(table, error);
    column->end = table->spool.size;
    return ok;
}

/* Reads on until `bytes` of the column are in memory. */
static bool fill(const JsonTable *table, TableColumn *column, size_t bytes, Error *error) {
    Buffer *read = &column->read;
    size_t held = read->len - column->used, left = (size_t)(column->end - column->at);
    if (held >= bytes)
        return true;
    size_t more = bytes - held + READ_SIZE < left ? bytes - held + READ_SIZE : left;
    if (held)
        memmove(read->data, read->data + column->used, held);
    read->len = held;
    column->used = 0;
    char *room = buffer_room(read, more);
    read->len += more;
    column->at += (int64_t)more;
    return spool_read(&table->spool, column->at - (int64_t)more, room, more, error);
}

static bool take_value(const JsonTable *table, TableColumn *column, TableValue *value,
                       Error *error) {
    Stored stored;
    if (!fill(table, column, sizeof stored, error))
        return false;
    memcpy(&stored, column->read.data + column->used, sizeof stored);
    size_t size = sizeof stored + stored.key_len + stored.text_len;
    if (!fill(table, column, size, error))
        return false;
    const char *key = column->read.data + column->used + sizeof stored;
    *value =
        (TableValue){stored.line, {key, stored.key_len}, {key + stored.key_len, stored.text_len}};
    column->used += column->is_constant ? 0 : size;
    return true;
}

static TableColumn *find_part(const JsonTable *table, TablePart part) {
    for (int i = 0; i < BUFFER_COUNT(table->columns, TableColumn); i++)
        if (BUFFER_ITEMS(table->columns, TableColumn)[i].part == part)
            return &BUFFER_ITEMS(table->columns, TableColumn)[i];
    return NULL;
}

/* Keeps the names under "columns" as JSON strings, each with a NUL after it. */
static bool read_header(JsonTable *table, TableColumn *names, Error *error) {
    for (int64_t i = 0; i < names->count; i++) {
        TableValue name;
        if (!take_value(table, names, &name, error))
            return false;
        const char *quote = name.text.at[0] == '"' ? "" : "\"";
        buffer_printf(&table->header, "%s%.*s%s%c", quote, SPAN_ARGS(name.text), quote, '\0');
    }
    return true;
}

static bool count_rows(JsonTable *table, int64_t line, Error *error) {
    TableColumn *names = find_part(table, PART_NAMES), *rows = find_part(table, PART_ROWS);
    const TableColumn *first = names ? rows : NULL;
    bool is_split = first;
    if (is_split && !read_header(table, names, error))
        return false;
    for (int i = 0; i < BUFFER_COUNT(table->columns, TableColumn); i++) {
        TableColumn *column = &BUFFER_ITEMS(table->columns, TableColumn)[i];
        column->is_unused = is_split && (column == names || column->is_count);
        if (column->is_constant || column->is_unused)
            continue;
        first = first ? first : column;
        if (column->count != first->count || column->key_hash != first->key_hash)
            return fail_at(error, line,
                           "in the table that starts here, %s does not have the same rows as %s; "
                           "remove it, or save the table with an object for each row",
                           span_excerpt(buffer_slice(&table->names, column->name)).text,
                           span_excerpt(buffer_slice(&table->names, first->name)).text);
    }
    table->rows_left = first ? first->count : 0;
    return true;
}

bool json_table_read(JsonTable *table, JsonWalk *walk, Error *error) {
    int64_t line = walk->lines->number;
    char next;
    json_table_destroy(table);
    bool ok = json_walk_enter(walk, error);
    while (ok && (ok = json_walk_peek(walk, &next, error)) && next)
        ok = store_column(table, walk, next, error);
    return ok && count_rows(table, line, error);
}

static void add_member(Buffer *row, Span name, Span value) {
    buffer_add_char(row, row->len ? ',' : '{');
    buffer_add_span(row, name);
    buffer_add_char(row, ':');
    buffer_add_span(row, value);
}

/* Pairs the values of a row of "data" with the names. One past the names is called by its place. */
static bool add_listed_row(JsonTable *table, TableValue row, Error *error) {
    Span names = buffer_span(&table->header);
    const JsonNode *list = json_tree_parse(&table->tree, row.text, row.line, error);
    int place = 0;
    if (!list)
        return false;
    FOR_EACH_CHILD(value, list) {
        char number[16];
        snprintf(number, sizeof number, "\"c%d\"", ++place);
        add_member(&table->row, names.len ? span_take(&names, '\0') : span_of(number), span_of(""));
        json_tree_write(value, &table->row);
    }
    return true;
}

bool json_table_next(JsonTable *table, Span *text, int64_t *line, Error *error) {
    Buffer *row = &table->row;
    Span id = {0};
    row->len = 0;
    *line = 0;
    table->rows_left--;
    for (int i = 0; i < BUFFER_COUNT(table->columns, TableColumn); i++) {
        TableColumn *column = &BUFFER_ITEMS(table->columns, TableColumn)[i];
        TableValue value;
        if (column->is_unused)
            continue;
        if (!take_value(table, column, &value, error))
            return false;
        bool is_row = table->header.len && column->part == PART_ROWS;
        *line = is_row || (!*line && !column->is_constant) ? value.line : *line;
        id = value.key.len ? value.key : id;
        if (!is_row)
            add_member(row, buffer_slice(&table->names, column->name), value.text);
        else if (!add_listed_row(table, value, error))
            return false;
        if (row->len > RECORD_MAX_BYTES)
            return fail_at(error, value.line,
                           "a row of its table is longer than 1 MiB, the limit for a record; "
                           "drop the long column");
    }
    if (table->has_ids) {
        add_member(row, span_of("\"" JSON_KEY_COLUMN "\""), span_of(""));
        text_add_json(row, id);
    }
    buffer_add_text(row, row->len ? "}" : "{}");
    *text = buffer_span(row);
    return true;
}

void json_table_destroy(JsonTable *table) {
    for (int i = 0; i < BUFFER_COUNT(table->columns, TableColumn); i++)
        buffer_destroy(&BUFFER_ITEMS(table->columns, TableColumn)[i].read);
    Buffer *buffers[] = {&table->columns, &table->unwritten, &table->names, &table->header,
                         &table->row};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
    spool_destroy(&table->spool);
    json_tree_destroy(&table->tree);
    *table = (JsonTable){0};
}
