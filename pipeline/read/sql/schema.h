/*
 * The tables of a database that is given as a log, the links between them, and ways to join them.
 */
#ifndef TTT_SCHEMA_H
#define TTT_SCHEMA_H

#include "pipeline/read/sql/connection.h"
#include "pipeline/read/ways.h"

/* Lists a query for each table, view and join, into an empty list. Do it before any select_open. */
bool schema_list_ways(sqlite3 *db, TopicOf topic_of, Ways *ways, Error *error);

/* The rest is for schema.c and joins.c. */

typedef struct SchemaTable SchemaTable;

typedef struct {
    char *name;
    Topic topic;
    bool is_in_key;
    const SchemaTable *target; /* the table whose rows it refers to, or NULL */
    const char *target_key;    /* and the column there that holds its values */
} SchemaColumn;

struct SchemaTable {
    char *name;
    Topic topic;
    int64_t rows;
    Buffer columns;
    unsigned topics;           /* of its columns, as bits */
    const SchemaColumn *key;   /* the one that tells its rows apart, or NULL */
    const SchemaColumn *label; /* the one that names them, or that leads to their names; or NULL */
    bool labels_repeat, has_rowid;
    bool is_of_people; /* nothing but their names is read */
};

typedef struct {
    sqlite3 *db;
    int count;
    SchemaTable tables[MOST_PARTS]; /* those that have rows */
} Schema;

#define FOR_EACH_COLUMN(column, table)                                                             \
    for (SchemaColumn * (column) = BUFFER_ITEMS((table)->columns, SchemaColumn);                   \
         (column) < BUFFER_ITEMS((table)->columns, SchemaColumn) +                                 \
                        BUFFER_COUNT((table)->columns, SchemaColumn);                              \
         (column)++)

#define FOR_EACH_TABLE(table, schema)                                                              \
    for (SchemaTable * (table) = (schema)->tables; (table) < (schema)->tables + (schema)->count;   \
         (table)++)

static inline bool table_has(const SchemaTable *table, Topic topic) {
    return table->topics >> topic & 1;
}

static inline bool table_has_play(const SchemaTable *table) {
    return table_has(table, TOPIC_MOVES) || table_has(table, TOPIC_SQUARE) ||
           table_has(table, TOPIC_BOARD);
}

/* Whether other tables may hold parts of its rows, as a game has moves. */
static inline bool table_is_of_games(const SchemaTable *table) {
    return !table->is_of_people && (table->topic == TOPIC_GAME || table_has(table, TOPIC_RESULT));
}

/* Finds the tables and their links. Destroy the schema even if this fails. */
bool schema_read(Schema *schema, sqlite3 *db, TopicOf topic_of, Error *error);
void schema_destroy(Schema *schema);

/* A column's name without "_id", "Id" or "id_". */
Span schema_stem(const char *name);

#endif
