/*
 * The page's program: ttt, with one more command in place of the sqlite3 shell.
 *
 *     sql DB SQL MOST_ROWS
 *
 * runs each statement, and does not change DB. For the last statement it prints a JSON list: the
 * column names, then the rows, of texts and nulls.
 */
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

#include "ext/tttext.h"
#include "pipeline/base/text.h"

int tool_main(int argc, char **argv); /* the main of pipeline/main.c, which page.mk renames */

static void add_cell(Buffer *out, sqlite3_stmt *statement, int column) {
    int type = sqlite3_column_type(statement, column);
    const char *text = (const char *)sqlite3_column_text(statement, column);
    int len = sqlite3_column_bytes(statement, column);
    if (type == SQLITE_NULL)
        buffer_add_text(out, "null");
    else if (type == SQLITE_BLOB)
        buffer_printf(out, "\"(a blob of %s byte%s)\"", COUNTED(len));
    else
        text_add_json(out, (Span){text, (size_t)len});
}

static void add_name(Buffer *out, sqlite3_stmt *statement, int column) {
    text_add_json(out, span_of(sqlite3_column_name(statement, column)));
}

static void add_row(Buffer *out, sqlite3_stmt *statement,
                    void (*add)(Buffer *, sqlite3_stmt *, int)) {
    buffer_add_text(out, out->len ? ",[" : "[");
    for (int column = 0; column < sqlite3_column_count(statement); column++) {
        buffer_add_text(out, column ? "," : "");
        add(out, statement, column);
    }
    buffer_add_char(out, ']');
}

static int run_statement(sqlite3_stmt *statement, long most_rows, Buffer *out) {
    out->len = 0;
    add_row(out, statement, add_name);
    for (long rows = 0; rows < most_rows && sqlite3_step(statement) == SQLITE_ROW; rows++)
        add_row(out, statement, add_cell);
    return sqlite3_finalize(statement);
}

static int query(const char *path, const char *sql, long most_rows) {
    sqlite3 *db = NULL;
    Buffer out = {0};
    bool ok = sqlite3_open_v2(path, &db, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK &&
              sqlite3_tttext_init(db, NULL, NULL) == SQLITE_OK;
    for (sqlite3_stmt *statement; ok && *sql;)
        ok = sqlite3_prepare_v2(db, sql, -1, &statement, &sql) == SQLITE_OK &&
             (!statement || run_statement(statement, most_rows, &out) == SQLITE_OK);
    if (ok)
        printf("[%.*s]\n", SPAN_ARGS(buffer_span(&out)));
    else
        fputs(sqlite3_errmsg(db), stderr);
    buffer_destroy(&out);
    sqlite3_close(db);
    return ok ? 0 : 2;
}

int main(int argc, char **argv) {
    if (argc == 5 && strcmp(argv[1], "sql") == 0)
        return query(argv[2], argv[3], strtol(argv[4], NULL, 10));
    return tool_main(argc, argv);
}
