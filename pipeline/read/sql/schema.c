#include "pipeline/read/sql/schema.h"

#include <stdlib.h>

static bool is_gap(char c) {
    return c == '_' || c == ' ' || c == '-';
}

static bool ends_with(Span text, Span end) {
    return text.len >= end.len && span_alike(span_after(text, text.len - end.len), end);
}

Span schema_stem(const char *name) {
    Span stem = span_of(name);
    if (stem.len > 3 && span_is((Span){name, 2}, "id") && is_gap(name[2]))
        return span_after(stem, 3);
    if (stem.len > 2 && ends_with(stem, span_of("id")) &&
        (is_gap(name[stem.len - 3]) || (name[stem.len - 2] == 'I' && name[stem.len - 3] != 'U')))
        stem.len -= 2 + is_gap(name[stem.len - 3]);
    return stem.len ? stem : span_of(name);
}

static char *copy_text(sqlite3_stmt *statement, int column) {
    return memory_needed(strdup((const char *)sqlite3_column_text(statement, column)));
}

static sqlite3_stmt *about_table(sqlite3 *db, const char *sql, const char *table) {
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(db, sql, -1, &statement, NULL);
    sqlite3_bind_text(statement, 1, table, -1, SQLITE_STATIC);
    return statement;
}

static bool is_unique(sqlite3 *db, const SchemaTable *table, const SchemaColumn *column) {
    return connection_ask(
               db, "SELECT count(DISTINCT \"%w\") = count(\"%w\") AND count(\"%w\") FROM \"%w\"",
               column->name, column->name, column->name, table->name) == 1;
}

/* With no primary key, a column that is called id will do. */
static void read_columns(sqlite3 *db, SchemaTable *table, TopicOf topic_of) {
    sqlite3_stmt *columns =
        about_table(db, "SELECT name, pk FROM pragma_table_xinfo(?)", table->name);
    int keys = 0;
    while (sqlite3_step(columns) == SQLITE_ROW) {
        SchemaColumn *column = buffer_push(&table->columns, sizeof *column);
        column->name = copy_text(columns, 0);
        column->topic = topic_of(span_of(column->name));
        keys += column->is_in_key = sqlite3_column_int(columns, 1);
        table->topics |= 1U << column->topic;
    }
    sqlite3_finalize(columns);
    FOR_EACH_COLUMN(column, table)
    if (keys ? keys == 1 && column->is_in_key
             : span_is(span_of(column->name), "id") && is_unique(db, table, column))
        table->key = column;
    bool has_games = table_has(table, TOPIC_RESULT) || table_has(table, TOPIC_MOVES) ||
                     table_has(table, TOPIC_BOARD);
    table->is_of_people = table->topic == TOPIC_PLAYER
                              ? !has_games || table_has(table, TOPIC_PRIVATE)
                              : table->topic != TOPIC_GAME && !has_games &&
                                    !table_has_play(table) && table_has(table, TOPIC_PRIVATE);
    table->has_rowid =
        connection_ask(db, "SELECT t.rowid NOT NULL FROM \"%w\" AS t", table->name) >= 0;
}

static SchemaColumn *find_column(const SchemaTable *table, const unsigned char *name) {
    FOR_EACH_COLUMN(column, table)
    if (span_is(span_of(column->name), (const char *)name))
        return column;
    return NULL;
}

static void follow_declared_keys(Schema *schema, SchemaTable *table) {
    sqlite3_stmt *links =
        about_table(schema->db,
                    "SELECT \"from\", \"table\", \"to\" FROM pragma_foreign_key_list(?) "
                    "GROUP BY id HAVING count(*) = 1",
                    table->name);
    while (sqlite3_step(links) == SQLITE_ROW)
        FOR_EACH_TABLE(target, schema) {
            if (target == table ||
                !span_is(span_of(target->name), (const char *)sqlite3_column_text(links, 1)))
                continue;
            SchemaColumn *from = find_column(table, sqlite3_column_text(links, 0));
            const unsigned char *to = sqlite3_column_text(links, 2);
            const SchemaColumn *key = to ? find_column(target, to) : target->key;
            if (from && key && (key == target->key || is_unique(schema->db, target, key))) {
                from->target = target;
                from->target_key = key->name;
            }
        }
    sqlite3_finalize(links);
}

/* 2 for game_id beside games or ttt_game, or beside a key of that name. 1 for winner_id beside
 * users. */
static int naming_of(const SchemaColumn *column, const SchemaTable *target) {
    Span stem = schema_stem(column->name), table = span_of(target->name);
    if (stem.len == strlen(column->name) || !target->key)
        return 0;
    if (span_is(span_of(column->name), target->key->name))
        return 2;
    for (size_t plural = 0; plural <= 2 && plural < table.len; plural++)
        if ((!plural || lower(table.at[table.len - 1]) == 's') && stem.len > 2 &&
            ends_with((Span){table.at, table.len - plural}, stem))
            return 2;
    return target->is_of_people ? column->topic == TOPIC_PLAYER || column->topic == TOPIC_RESULT
                                : column->topic == TOPIC_GAME && target->topic == TOPIC_GAME;
}

/* A column that is named for another table's key is a link, if most of its values are there. */
static void follow_name(Schema *schema, const SchemaTable *table, SchemaColumn *column) {
    int best = column->target ? 2 : 0;
    FOR_EACH_TABLE(target, schema) {
        int naming = target == table ? 0 : naming_of(column, target);
        if (naming > best && (column != table->key || table->topic != TOPIC_GAME) &&
            connection_ask(schema->db,
                           "SELECT 2 * total(\"%w\" IN (SELECT \"%w\" FROM \"%w\")) > "
                           "count(\"%w\") FROM \"%w\"",
                           column->name, target->key->name, target->name, column->name,
                           table->name) == 1) {
            best = naming;
            column->target = target;
            column->target_key = target->key->name;
        }
    }
}

/* A winner that always repeats one of two players' ids is such an id, whatever it is called. */
static void follow_winner(sqlite3 *db, SchemaTable *table) {
    const SchemaColumn *players[2] = {0};
    FOR_EACH_COLUMN(column, table)
    if (column->target && column->target->is_of_people && column->topic != TOPIC_RESULT &&
        !players[1])
        players[players[0] != NULL] = column;
    FOR_EACH_COLUMN(column, table)
    if (players[1] && column->topic == TOPIC_RESULT && !column->target &&
        connection_ask(db,
                       "SELECT min(w IN (a, b)) FROM (SELECT \"%w\" AS w, \"%w\" AS a, \"%w\" AS b "
                       "FROM \"%w\") WHERE w IN (SELECT \"%w\" FROM \"%w\")",
                       column->name, players[0]->name, players[1]->name, table->name,
                       players[0]->target_key, players[0]->target->name) == 1) {
        column->target = players[0]->target;
        column->target_key = players[0]->target_key;
    }
}

/* The first name that no two rows share, or else the first name, or else a link to a table of
 * people. */
static void find_label(sqlite3 *db, SchemaTable *table) {
    FOR_EACH_COLUMN(column, table) {
        bool is_name = !column->target && (column->topic == TOPIC_NAME ||
                                           ends_with(span_of(column->name), span_of("name")));
        bool repeats = is_name && !is_unique(db, table, column);
        if (is_name && (!table->label || (table->labels_repeat && !repeats))) {
            table->label = column;
            table->labels_repeat = repeats;
        }
    }
    FOR_EACH_COLUMN(column, table)
    if (!table->label && table->is_of_people && column->target && column->target->is_of_people)
        table->label = column;
}

bool schema_read(Schema *schema, sqlite3 *db, TopicOf topic_of, Error *error) {
    *schema = (Schema){.db = db};
    sqlite3_stmt *names = about_table(db,
                                      "SELECT name FROM sqlite_master WHERE type = 'table' AND "
                                      "name NOT GLOB ? AND rootpage ORDER BY name",
                                      "sqlite_*");
    bool ok = true;
    while (ok && sqlite3_step(names) == SQLITE_ROW) {
        const char *name = (const char *)sqlite3_column_text(names, 0);
        int64_t rows = connection_ask(db, "SELECT count(*) FROM \"%w\"", name);
        if (rows < 0)
            ok = connection_fail(db, "cannot read it as an SQLite database", error);
        else if (rows && schema->count == MOST_PARTS)
            ok = fail(error,
                      "it has more than %d tables; name the one with the games, as in --query "
                      "'SELECT * FROM games'",
                      MOST_PARTS);
        else if (rows)
            schema->tables[schema->count++] = (SchemaTable){
                .name = copy_text(names, 0), .topic = topic_of(span_of(name)), .rows = rows};
    }
    ok = (sqlite3_finalize(names) == SQLITE_OK && ok) ||
         (ok && connection_fail(db, "cannot read it as an SQLite database", error));
    FOR_EACH_TABLE(table, schema)
    read_columns(db, table, topic_of);
    FOR_EACH_TABLE(table, schema) {
        follow_declared_keys(schema, table);
        FOR_EACH_COLUMN(column, table)
        follow_name(schema, table, column);
        follow_winner(db, table);
        find_label(db, table);
    }
    return ok;
}

void schema_destroy(Schema *schema) {
    FOR_EACH_TABLE(table, schema) {
        FOR_EACH_COLUMN(column, table)
        free(column->name);
        buffer_destroy(&table->columns);
        free(table->name);
    }
}
