#include "pipeline/read/sql/connection.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "ext/tttext.h"
#include "pipeline/base/interrupt.h"

enum { STEPS_A_CHECK = 1000, LONGEST_VALUE = 16 << 20, LONGEST_WAIT_MS = 5000, NAP_MS = 10 };

static const char UNREADABLE[] = "cannot read it as an SQLite database";

static int must_stop(void *input) {
    return interrupt_signal() || input_raw(input)->cancelled;
}

static bool find_beside(const char *file, const char *ending, char path[CONNECTION_PATH_SIZE]) {
    char real[PATH_MAX];
    snprintf(path, CONNECTION_PATH_SIZE, "%s%s", realpath(file, real) ? real : file, ending);
    return access(path, F_OK) == 0;
}

bool connection_find_wal(const char *file, char path[CONNECTION_PATH_SIZE]) {
    struct stat status;
    return find_beside(file, "-wal", path) && stat(path, &status) == 0 && status.st_size;
}

/* A program that has a database open in WAL mode keeps both of these files beside it. */
static bool is_in_use(const char *file) {
    char path[CONNECTION_PATH_SIZE];
    return find_beside(file, "-wal", path) && find_beside(file, "-shm", path);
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

static bool open_file(const char *file, const char *options, sqlite3 **db, Error *error) {
    Buffer uri = {0};
    buffer_add_text(&uri, "file:");
    for (const char *at = file; *at; at++)
        buffer_printf(&uri, "%%%02X", (unsigned char)*at);
    buffer_add_text(&uri, options);
    int status = sqlite3_open_v2(
        buffer_text(&uri), db, SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    buffer_destroy(&uri);
    sqlite3_busy_timeout(*db, LONGEST_WAIT_MS);
    return status == SQLITE_OK || connection_fail(*db, "cannot open it", error);
}

static bool open_private(sqlite3 **db, Error *error) {
    return sqlite3_open_v2("", db, SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_READWRITE, NULL) ==
               SQLITE_OK ||
           connection_fail(*db, "cannot open it", error);
}

/* Opens it with no lock, and so with no -shm file. That is right only while nobody writes. */
static bool open_unlocked(const char *file, sqlite3 **db, Error *error) {
    char path[CONNECTION_PATH_SIZE];
    if (!open_file(file, connection_find_wal(file, path) ? "?vfs=unix-none" : "?immutable=1", db,
                   error))
        return false;
    sqlite3_db_config(*db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_exec(*db, "PRAGMA locking_mode = EXCLUSIVE", NULL, NULL, NULL);
    return true;
}

static bool copy_unlocked(const char *file, sqlite3 **copy, Error *error) {
    enum { PAGES_A_STEP = 1024 };
    sqlite3 *db = NULL;
    bool ok = open_unlocked(file, &db, error) && open_private(copy, error);
    sqlite3_backup *backup = ok ? sqlite3_backup_init(*copy, "main", db, "main") : NULL;
    int status = backup ? SQLITE_OK : SQLITE_ERROR;
    while (status == SQLITE_OK && !interrupt_signal())
        status = sqlite3_backup_step(backup, PAGES_A_STEP);
    sqlite3_backup_finish(backup);
    sqlite3_close(db);
    return ok && (status == SQLITE_DONE || connection_fail(*copy, UNREADABLE, error));
}

/* While this shared lock is held, no program that closes the database removes its two files. */
static bool hold_files(sqlite3 *db, Error *error) {
    sqlite3_file *file = NULL;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    for (int waited = 0; waited < LONGEST_WAIT_MS && !interrupt_signal();
         waited += sqlite3_sleep(NAP_MS))
        if (file->pMethods->xLock(file, SQLITE_LOCK_SHARED) == SQLITE_OK)
            return true;
    return interrupt_check(error) &&
           fail(error, "another program keeps it locked; stop that program, or load a backup");
}

/*
 * To read a database in WAL mode, SQLite makes a -wal and a -shm file, which a reader cannot remove
 * and which lock out its owner. So it is opened as usual only while the owner's are there.
 * Otherwise it is copied, and the copy is of one state unless those files have appeared meanwhile.
 */
static bool open_in_wal_mode(const char *file, sqlite3 **db, Error *error) {
    sqlite3 *holder = NULL;
    bool ok = open_file(file, "?immutable=1", &holder, error) && hold_files(holder, error);
    bool is_copied = ok && !is_in_use(file) && copy_unlocked(file, db, error);
    if (ok && is_in_use(file)) {
        sqlite3_close(*db);
        ok = open_file(file, "", db, error) &&
             (sqlite3_exec(*db, "BEGIN; PRAGMA schema_version", NULL, NULL, NULL) == SQLITE_OK ||
              connection_fail(*db, "cannot read it with its -wal and -shm files", error));
    } else {
        ok = is_copied;
    }
    sqlite3_close(holder);
    return ok;
}

static int64_t count_tables(sqlite3 *db, const char *pattern) {
    return connection_ask(db, "SELECT count(*) FROM sqlite_master WHERE name GLOB %Q", pattern);
}

static bool open_log(const char *file, Input *input, sqlite3 **db, Error *error) {
    enum { READ_VERSION_AT = 19, IN_WAL_MODE = 2 };
    char path[CONNECTION_PATH_SIZE];
    if (!check_size(input, error) ||
        !(input_start(input).at[READ_VERSION_AT] == IN_WAL_MODE || connection_find_wal(file, path)
              ? open_in_wal_mode(file, db, error)
              : open_file(file, "", db, error)))
        return false;
    int64_t ours = count_tables(*db, "ttt_format");
    return ours < 0 ? connection_fail(*db, UNREADABLE, error)
                    : !ours || fail(error, "it is a database that ttt made, not a log; to add one "
                                           "database to another, use ttt merge");
}

bool tables_are_foreign(const char *file) {
    sqlite3 *db = NULL;
    Error unused;
    bool are_foreign = open_unlocked(file, &db, &unused) && !count_tables(db, "ttt_format") &&
                       count_tables(db, "*") > 0;
    sqlite3_close(db);
    return are_foreign;
}

bool connection_open(const char *file, Input *input, sqlite3 **db, Error *error) {
    if (!(file ? open_log(file, input, db, error) : open_private(db, error)))
        return false;
    sqlite3_tttext_init(*db, NULL, NULL);
    sqlite3_limit(*db, SQLITE_LIMIT_LENGTH, LONGEST_VALUE);
    sqlite3_progress_handler(*db, STEPS_A_CHECK, must_stop, input);
    return true;
}

bool connection_fail(sqlite3 *db, const char *what, Error *error) {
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

int64_t connection_ask(sqlite3 *db, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *sql = sqlite3_vmprintf(format, args);
    va_end(args);
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(db, sql, -1, &statement, NULL);
    int64_t value = sqlite3_step(statement) == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : -1;
    sqlite3_finalize(statement);
    sqlite3_free(sql);
    return value;
}
