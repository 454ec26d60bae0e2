#include "pipeline/read/sql/connection.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "ext/tttext.h"
#include "pipeline/base/interrupt.h"

enum { STEPS_A_CHECK = 1000, LONGEST_VALUE = 16 << 20, LONGEST_WAIT_MS = 5000 };

static int must_stop(void *input) {
    return interrupt_signal() || (input && input_raw(input)->cancelled);
}

bool connection_find_wal(const char *file, char path[CONNECTION_PATH_SIZE]) {
    char real[PATH_MAX];
    struct stat status;
    snprintf(path, CONNECTION_PATH_SIZE, "%s-wal", realpath(file, real) ? real : file);
    return stat(path, &status) == 0 && status.st_size;
}

/* SQLite reads zeros for the bytes that a last page lacks. */
static bool check_size(Input *input, Error *error) {
    Span start = input_start(input);
    const unsigned char *header = (const unsigned char *)start.at;
    int64_t page = start.len < 18 ? 0 : header[16] << 8 | header[17] << 16;
    return (page && input_raw(input)->location.size % page == 0) ||
           fail(error, "the database is cut off in the middle of a page; wait until it is fully "
                       "written, or copy it again");
}

/*
 * To read a database in WAL mode, SQLite makes two files beside it. Where it may not, the database
 * can still be read as one that nobody changes, unless some of its rows are in a -wal file.
 */
static bool open_file(const char *file, sqlite3 **db, Error *error) {
    enum { FLAGS = SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_READONLY };
    char path[CONNECTION_PATH_SIZE]; /* "./" keeps a name from being taken for a URI */
    snprintf(path, sizeof path, "%s%s", *file == '/' ? "" : "./", file);
    if (sqlite3_open_v2(path, db, FLAGS, NULL) != SQLITE_OK)
        return connection_fail(*db, "cannot open it", error);
    sqlite3_exec(*db, "PRAGMA schema_version", NULL, NULL, NULL);
    int code = sqlite3_extended_errcode(*db);
    if (code != SQLITE_READONLY_DIRECTORY && code != SQLITE_READONLY_CANTINIT &&
        code != SQLITE_CANTOPEN)
        return true;
    if (connection_find_wal(file, path))
        return fail(error, "some of its rows are in its -wal file, which SQLite can read only in a "
                           "folder that it may write to; copy both files to such a folder");
    Buffer uri = {0};
    buffer_add_text(&uri, "file:");
    for (const char *at = file; *at; at++)
        buffer_printf(&uri, "%%%02X", (unsigned char)*at);
    buffer_add_text(&uri, "?immutable=1");
    sqlite3_close(*db);
    *db = NULL;
    bool ok = buffer_check(&uri, error) &&
              (sqlite3_open_v2(buffer_text(&uri), db, FLAGS | SQLITE_OPEN_URI, NULL) == SQLITE_OK ||
               connection_fail(*db, "cannot open it", error));
    buffer_destroy(&uri);
    return ok;
}

bool connection_open(const char *file, Input *input, sqlite3 **db, Error *error) {
    if (file && ((input && !check_size(input, error)) || !open_file(file, db, error)))
        return false;
    if (!file &&
        sqlite3_open_v2("", db, SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK)
        return connection_fail(*db, "cannot open it", error);
    if (sqlite3_tttext_init(*db, NULL, NULL) != SQLITE_OK)
        return fail_memory(error);
    sqlite3_limit(*db, SQLITE_LIMIT_LENGTH, LONGEST_VALUE);
    sqlite3_busy_timeout(*db, LONGEST_WAIT_MS);
    sqlite3_progress_handler(*db, STEPS_A_CHECK, must_stop, input);
    return true;
}

bool connection_fail(sqlite3 *db, const char *what, Error *error) {
    if (sqlite3_errcode(db) == SQLITE_NOMEM)
        return fail_memory(error);
    return interrupt_check(error) && fail(error, "%s: %s", what, sqlite3_errmsg(db));
}

void connection_add_name(Buffer *sql, Span name) {
    bool is_plain =
        name.len && !is_digit(name.at[0]) && !sqlite3_keyword_check(name.at, (int)name.len);
    for (size_t i = 0; i < name.len; i++)
        is_plain &= is_letter(name.at[i]) || is_digit(name.at[i]) || name.at[i] == '_';
    buffer_add_text(sql, is_plain ? "" : "\"");
    for (size_t i = 0; i < name.len; i++) {
        buffer_add_text(sql, name.at[i] == '"' ? "\"" : "");
        buffer_add_char(sql, (char)(name.at[i] ? name.at[i] : ' '));
    }
    buffer_add_text(sql, is_plain ? "" : "\"");
}
