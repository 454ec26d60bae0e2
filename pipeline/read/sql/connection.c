#include "pipeline/read/sql/connection.h"

#include <limits.h>
#include <stdio.h>

#include "ext/tttext.h"
#include "pipeline/base/interrupt.h"

enum { STEPS_A_CHECK = 1000, LONGEST_VALUE = 16 << 20, LONGEST_WAIT_MS = 5000 };

static int must_stop(void *input) {
    return interrupt_signal() || (input && input_raw(input)->cancelled);
}

bool connection_open(const char *file, Input *input, sqlite3 **db, Error *error) {
    char path[PATH_MAX + 2] = ""; /* "./" keeps a name from being taken for a URI */
    if (file)
        snprintf(path, sizeof path, "%s%s", *file == '/' ? "" : "./", file);
    int flags = SQLITE_OPEN_NOMUTEX | (file ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE);
    if (sqlite3_open_v2(path, db, flags, NULL) != SQLITE_OK)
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
