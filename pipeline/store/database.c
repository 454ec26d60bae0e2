#include "pipeline/store/database.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pipeline/base/interrupt.h"
#include "pipeline/base/text.h"
#include "pipeline/store/growth.h"
#include "pipeline/store/ranking.h"
#include "pipeline/store/recount.h"
#include "pipeline/store/spellings.h"

enum { NAP_MS = 20, LONGEST_WAIT_MS = 20000 };

/* Since the last commit. SQLite's own count of naps starts again at every page that it spills. */
static _Thread_local int waited_ms;

static const char MAGIC[] = "SQLite format 3";

static bool read_start(const char *path, char start[sizeof MAGIC]) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    memset(start, 0, sizeof MAGIC);
    bool has_bytes = file && fread(start, 1, sizeof MAGIC, file) > 0;
    if (file)
        fclose(file);
    return has_bytes;
}

bool database_is_sqlite(const char *path) {
    char start[sizeof MAGIC];
    return read_start(path, start) && memcmp(start, MAGIC, sizeof MAGIC) == 0;
}

static bool check_file(const char *path, Access access, Error *error) {
    struct stat status;
    char start[sizeof MAGIC];
    const char *ending = strrchr(path, '.');
    bool exists = stat(path, &status) == 0;
    if (!exists && access != DATABASE_CREATE)
        return fail(
            error, "cannot open it: %s; check the path, or make the database with: ttt load %s LOG",
            strerror(errno), path);
    if (exists && !S_ISREG(status.st_mode))
        return fail(error, "it is not a file; name a database, such as games.db");
    bool has_bytes = read_start(path, start);
    if (has_bytes ? start[0] && memcmp(start, MAGIC, sizeof MAGIC) != 0
                  : span_is_any(span_of(ending), ".csv|.tsv|.gz|.zst"))
        return fail(error,
                    "it is not an SQLite database, and was left untouched. If it is a log, the "
                    "database comes first: ttt load DB %s",
                    path);
    return true;
}

/* Sets `format` to 0 if the database has no tables at all. */
static bool check_format(sqlite3 *db, int64_t *format, Error *error) {
    enum { OBJECTS, HAS_FORMAT, HAS_GAMES, USER_VERSION, IS_STAMPED, FACTS };
    int64_t facts[FACTS], version = 0;
    if (!sql_ints(db, SQL_IDENTIFY, NO_VALUES, facts, FACTS, error) ||
        (facts[HAS_FORMAT] && !sql_ints(db, SQL_FORMAT_VERSION, NO_VALUES, &version, 1, error)))
        return false;
    *format = version;
    if ((facts[HAS_FORMAT] || facts[IS_STAMPED]) && facts[USER_VERSION] > version)
        version = facts[USER_VERSION];
    if (version > DATABASE_FORMAT)
        return fail(
            error,
            "it has format %" PRId64
            ", which is newer than this ttt's format %d, and was left untouched; use a newer ttt",
            version, DATABASE_FORMAT);
    return !facts[OBJECTS] || *format > 0 ||
           fail(error,
                "it is not a ttt database%s, and was left untouched; load the logs into a new file",
                facts[HAS_GAMES] ? " (it has a games table of its own)" : "");
}

/* What each earlier format takes to become the next: on the disk, and for one who only reads. */
static const struct {
    const char *migrate, *view;
} STEPS[DATABASE_FORMAT] = {
    [1] = {SQL_MIGRATE_FORMAT_1, SQL_VIEW_FORMAT_1},
    [2] = {SQL_MIGRATE_FORMAT_2, SQL_VIEW_FORMAT_2},
    [3] = {SQL_MIGRATE_FORMAT_3, SQL_VIEW_FORMAT_3},
};

typedef struct {
    void (*add)(Buffer *out, Span old);
} Respelling;

/* Format 1 wrote "flag value", and ended each with the byte 0x1E. */
static void add_saved_flags(Buffer *out, Span old) {
    Flags flags = {0};
    while (old.len) {
        Span value = span_take(&old, '\x1e');
        Excerpt name = span_excerpt(span_take(&value, ' '));
        flags_add(&flags, name.text, value);
    }
    flags_write_saved(&flags, out);
    flags_destroy(&flags);
}

static void respell(sqlite3_context *context, int argc, sqlite3_value **argv) {
    const Respelling *respelling = sqlite3_user_data(context);
    Span old = argc ? sql_argument(context, argv[0]) : (Span){0};
    Buffer text = {0};
    respelling->add(&text, old);
    if (old.at)
        sqlite3_result_text(context, buffer_text(&text), (int)text.len, SQLITE_TRANSIENT);
    buffer_destroy(&text);
}

/* Defines ttt_file_name and ttt_saved_flags, which respell the text of format 1. */
static bool migrate_register(sqlite3 *db, Error *error) {
    static Respelling file_name = {text_add_file_name}, saved_flags = {add_saved_flags};
    return sql_define(db, "ttt_file_name", respell, &file_name, error) &&
           sql_define(db, "ttt_saved_flags", respell, &saved_flags, error);
}

/* Inside a write, whose commit ranks the players afresh. */
static bool migrate(sqlite3 *db, int64_t format, Error *error) {
    Buffer triggers = {0};
    Query query = query_start(db, SQL_USERS_TRIGGERS, VALUES(value_int(format)));
    while (query_next(&query))
        buffer_add_span(&triggers, query_span(&query, 0));
    bool ok = query_end(&query, error);
    for (; ok && format < DATABASE_FORMAT; format++)
        ok = sql_run(db, STEPS[format].migrate, NO_VALUES, error);
    ok = ok && sql_run(db, SQL_SCHEMA, NO_VALUES, error) &&
         sql_run(db, buffer_text(&triggers), NO_VALUES, error) &&
         growth_note_old_sources(db, error) &&
         sql_run(db, SQL_ADD_CHORE, VALUES(value_string("names")), error);
    buffer_destroy(&triggers);
    return ok;
}

/* Leaves the file as it is, and lays temporary views of the new shape over it. */
static bool migrate_for_reading(sqlite3 *db, int64_t format, Error *error) {
    bool ok = true;
    for (; ok && format < DATABASE_FORMAT; format++)
        ok = sql_run(db, STEPS[format].view, NO_VALUES, error);
    return ok;
}

static bool prepare(sqlite3 *db, Access access, Error *error) {
    int64_t format = 0;
    const char *start =
        access == DATABASE_READ ? "BEGIN" : "PRAGMA page_size = 16384; PRAGMA secure_delete = 0";
    if (!sql_run(db, start, NO_VALUES, error) || !check_format(db, &format, error))
        return false;
    if (!format && access != DATABASE_CREATE)
        return fail(error, "it is empty, not a ttt database; fill it with ttt load");
    if (access == DATABASE_READ)
        return (format == DATABASE_FORMAT || migrate_for_reading(db, format, error)) &&
               sql_run(db, "PRAGMA query_only = 1", NO_VALUES, error);
    return format || (database_begin(db, error) && sql_run(db, SQL_STAMP, NO_VALUES, error) &&
                      sql_run(db, "COMMIT", NO_VALUES, error));
}

static int wait_for_lock(void *db, int naps) {
    (void)naps;
    if (waited_ms < LONGEST_WAIT_MS && !interrupt_signal()) {
        waited_ms += sqlite3_sleep(NAP_MS);
        return true;
    }
    /* Refused a lock for a spill, SQLite would go on, and hold the whole write in memory. */
    if (database_is_writing(db))
        sqlite3_interrupt(db);
    return false;
}

sqlite3 *database_open(const char *path, Access access, Error *error) {
    /* "./" keeps SQLite from taking a name such as ":memory:" for anything but a file. */
    char file[PATH_MAX + 2];
    snprintf(file, sizeof file, "%s%s", *path && *path != '/' ? "./" : "", path);
    /* Even a reader opens for writing: only that can roll back what a killed load left. */
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI |
                (access == DATABASE_CREATE ? SQLITE_OPEN_CREATE : 0);
    sqlite3 *db = NULL;
    bool ok = !*path || check_file(path, access, error);
    if (ok) {
        int status = sqlite3_open_v2(file, &db, flags, NULL);
        ok = status == SQLITE_OK || sql_fail(NULL, status, error);
    }
    if (ok) {
        sqlite3_busy_handler(db, wait_for_lock, db);
        query_cache_start(db, path);
        ok = feed_register(db, error) && migrate_register(db, error) &&
             sources_register(db, error) && prepare(db, access, error);
    }
    if (ok)
        return db;
    database_close(db);
    error_locate(error, *path ? path : "the temporary database");
    return NULL;
}

bool database_open_if_there(const char *path, Access access, sqlite3 **db, Error *error) {
    struct stat status;
    *db = NULL;
    if (stat(path, &status) == 0 && status.st_size) {
        *db = database_open(path, access, error);
        return *db;
    }
    if (check_file(path, DATABASE_CREATE, error))
        return true;
    error_locate(error, path);
    return false;
}

void database_close(sqlite3 *db) {
    if (db) {
        /* After a failed write, SQLite leaves its journal for the next reader to roll back. */
        database_abandon(db);
        sqlite3_busy_handler(db, NULL, NULL);
        sqlite3_exec(db, "PRAGMA schema_version", NULL, NULL, NULL);
    }
    query_cache_end(db);
    sqlite3_close(db);
}

/* Another program may have made or migrated the database, so its format is read under the lock. */
bool database_begin(sqlite3 *db, Error *error) {
    int64_t format = 0;
    if (database_is_writing(db))
        return true;
    if (sql_run(db, "BEGIN IMMEDIATE", NO_VALUES, error) && check_format(db, &format, error) &&
        (format == DATABASE_FORMAT ||
         (format ? migrate(db, format, error) : sql_run(db, SQL_SCHEMA, NO_VALUES, error))))
        return true;
    database_abandon(db);
    return false;
}

bool database_recount(sqlite3 *db, Error *error) {
    return spellings_update(db, error) && recount_results(db, error) && overlap_update(db, error);
}

bool database_commit(sqlite3 *db, Error *error) {
    bool ok = database_recount(db, error) && ranking_store(db, error) &&
              sql_run(db, SQL_STAMP, NO_VALUES, error) && sql_run(db, "COMMIT", NO_VALUES, error);
    if (ok)
        waited_ms = 0;
    return ok;
}

void database_abandon(sqlite3 *db) {
    if (database_is_writing(db))
        sqlite3_exec(db, "ROLLBACK", NULL, NULL, NULL);
}

bool database_start_part(sqlite3 *db, Error *error) {
    return database_begin(db, error) && sql_run(db, "SAVEPOINT part", NO_VALUES, error);
}

bool database_keep_part(sqlite3 *db, Error *error) {
    return sql_run(db, "RELEASE part", NO_VALUES, error);
}

void database_drop_part(sqlite3 *db) {
    /*
     * If the part cannot be undone alone, everything goes, rather than let half of it be committed.
     */
    if (database_is_writing(db) &&
        sqlite3_exec(db, "ROLLBACK TO part; RELEASE part", NULL, NULL, NULL) != SQLITE_OK)
        database_abandon(db);
}

enum { STRIDE = 4 << 20 };

/* A temporary file has no name, and need never reach the disk. */
static bool grows_a_named_file(int file, off_t offset) {
    struct stat status;
    return fstat(file, &status) == 0 && status.st_nlink && offset >= status.st_size;
}

/* If the hint fails, no harm is done: the commit's own sync still writes, and reports, it all. */
static ssize_t write_at(int file, const void *bytes, size_t len, off_t offset) {
    if (offset && offset % STRIDE == 0 && grows_a_named_file(file, offset))
        sync_file_range(file, offset - STRIDE, STRIDE, SYNC_FILE_RANGE_WRITE);
    return pwrite(file, bytes, len, offset);
}

void database_write_behind(void) {
    sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
    if (vfs && vfs->iVersion >= 3 && vfs->xGetSystemCall && vfs->xGetSystemCall(vfs, "pwrite64"))
        vfs->xSetSystemCall(vfs, "pwrite64", (sqlite3_syscall_ptr)write_at);
}
