#include "pipeline/read/sql/tables.h"

#include "pipeline/read/json/words.h"

enum { MOST_TABLES = 64 };

static const char UNREADABLE[] = "cannot read it as an SQLite database";

static int note_row(void *found, int count, char **values, char **names) {
    (void)count, (void)values, (void)names;
    *(bool *)found = true;
    return 0;
}

static bool has_rows(sqlite3 *db, const char *sql, bool *found, Error *error) {
    *found = false;
    return sqlite3_exec(db, sql, note_row, found, NULL) == SQLITE_OK ||
           connection_fail(db, UNREADABLE, error);
}

bool tables_refuse_ours(sqlite3 *db, Error *error) {
    bool is_ours = false;
    return has_rows(db, "SELECT 1 FROM sqlite_master WHERE name = 'ttt_format'", &is_ours, error) &&
           (!is_ours || fail(error, "it is a database that ttt made, not a log; to add one "
                                    "database to another, use ttt merge"));
}

bool tables_are_foreign(const char *file) {
    sqlite3 *db = NULL;
    Error error;
    bool has_tables = false;
    bool are_foreign = connection_open(file, NULL, &db, &error) && tables_refuse_ours(db, &error) &&
                       has_rows(db, "SELECT 1 FROM sqlite_master LIMIT 1", &has_tables, &error);
    sqlite3_close(db);
    return are_foreign && has_tables;
}

static void write_query(Buffer *out, const char *table) {
    buffer_add_text(out, "SELECT * FROM ");
    connection_add_name(out, span_of(table));
}

/* If they cannot be listed, it may have. */
static bool has_game_columns(sqlite3 *db, const char *table) {
    sqlite3_stmt *columns = NULL;
    bool found = false;
    int status =
        sqlite3_prepare_v2(db, "SELECT name FROM pragma_table_xinfo(?)", -1, &columns, NULL);
    sqlite3_bind_text(columns, 1, table, -1, SQLITE_STATIC);
    while (status == SQLITE_OK && !found && sqlite3_step(columns) == SQLITE_ROW) {
        KeyKind kind = json_key_kind(span_of((const char *)sqlite3_column_text(columns, 0)));
        found = kind == KEY_MOVES || kind == KEY_SQUARE || kind == KEY_BOARD || kind == KEY_RESULT;
    }
    return sqlite3_finalize(columns) != SQLITE_OK || status != SQLITE_OK || found;
}

static bool add_table(sqlite3 *db, UserTables *tables, const char *name, Error *error) {
    Buffer *queries = &tables->queries;
    UserTable table = {.query_at = queries->len};
    bool found = false;
    buffer_add_text(queries, "SELECT 1 FROM ");
    connection_add_name(queries, span_of(name));
    buffer_add_text(queries, " LIMIT 1");
    if (!buffer_check(queries, error) ||
        !has_rows(db, buffer_text(queries) + table.query_at, &found, error))
        return false;
    queries->len = table.query_at;
    if (!found)
        return true;
    write_query(queries, name);
    table.has_game_columns = has_game_columns(db, name);
    if (BUFFER_COUNT(tables->items, UserTable) == MOST_TABLES)
        return fail(error,
                    "it has more than %d tables; name the one with the games, as in --query "
                    "'SELECT * FROM games'",
                    MOST_TABLES);
    buffer_add_char(queries, '\0');
    buffer_add(&tables->items, &table, sizeof table);
    return buffer_check(&tables->items, error) && buffer_check(queries, error);
}

/* Returns the table's number, or -1. */
static int find_table(const UserTables *tables, const unsigned char *name, Buffer *scratch) {
    scratch->len = 0;
    write_query(scratch, (const char *)name);
    for (int i = 0; i < BUFFER_COUNT(tables->items, UserTable); i++)
        if (span_is(buffer_span(scratch), tables_query(tables, i)))
            return i;
    return -1;
}

#define USER_TABLES                                                                                \
    "FROM sqlite_master AS t WHERE type = 'table' AND substr(t.name, 1, 7) <> 'sqlite_' AND "      \
    "rootpage"

bool tables_list(sqlite3 *db, UserTables *tables, Error *error) {
    sqlite3_stmt *names = NULL, *links = NULL;
    Buffer scratch = {0};
    bool ok = (sqlite3_prepare_v2(db, "SELECT name " USER_TABLES " ORDER BY name", -1, &names,
                                  NULL) == SQLITE_OK &&
               sqlite3_prepare_v2(db,
                                  "SELECT name, \"table\" FROM (SELECT name " USER_TABLES
                                  "), pragma_foreign_key_list(name)",
                                  -1, &links, NULL) == SQLITE_OK) ||
              connection_fail(db, UNREADABLE, error);
    while (ok && sqlite3_step(names) == SQLITE_ROW)
        ok = add_table(db, tables, (const char *)sqlite3_column_text(names, 0), error);
    while (ok && sqlite3_step(links) == SQLITE_ROW) {
        int child = find_table(tables, sqlite3_column_text(links, 0), &scratch);
        int parent = find_table(tables, sqlite3_column_text(links, 1), &scratch);
        if (child >= 0 && parent >= 0)
            BUFFER_ITEMS(tables->items, UserTable)[child].parents |= UINT64_C(1) << parent;
    }
    ok = ok && buffer_check(&scratch, error) &&
         ((sqlite3_reset(names) == SQLITE_OK && sqlite3_reset(links) == SQLITE_OK) ||
          connection_fail(db, UNREADABLE, error));
    sqlite3_finalize(names);
    sqlite3_finalize(links);
    buffer_destroy(&scratch);
    return ok;
}

void tables_destroy(UserTables *tables) {
    buffer_destroy(&tables->items);
    buffer_destroy(&tables->queries);
    buffer_destroy(&tables->doubt);
}
