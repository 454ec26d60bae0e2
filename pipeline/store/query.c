#include "pipeline/store/query.h"

#include <errno.h>

#include "pipeline/base/interrupt.h"

enum { MOST_CACHES = 4, CACHE_SIZE = 64 };

typedef struct {
    sqlite3_stmt *statement;
    Span sql;
} Idle;

/* Statements that are not in use. A load of many small logs would spend its time compiling them. */
typedef struct {
    sqlite3 *db;
    const char *typed_path;
    Idle idle[CACHE_SIZE];
    int count;
} Cache;

static _Thread_local Cache caches[MOST_CACHES];

static Cache *cache_of(const sqlite3 *db) {
    for (int i = 0; i < MOST_CACHES; i++)
        if (caches[i].db == db)
            return &caches[i];
    return NULL;
}

void query_cache_start(sqlite3 *db, const char *typed_path) {
    Cache *cache = cache_of(NULL);
    if (cache) {
        cache->db = db;
        cache->typed_path = typed_path;
    }
}

const char *sql_typed_path(const sqlite3 *db) {
    return cache_of(db) ? cache_of(db)->typed_path : "DB";
}

void query_cache_end(sqlite3 *db) {
    Cache *cache = cache_of(db);
    while (cache && cache->count)
        sqlite3_finalize(cache->idle[--cache->count].statement);
    if (cache)
        cache->db = NULL;
}

static sqlite3_stmt *cache_remove(Cache *cache, int place) {
    sqlite3_stmt *statement = cache->idle[place].statement;
    for (cache->count--; place < cache->count; place++)
        cache->idle[place] = cache->idle[place + 1];
    return statement;
}

/* Takes the first statement of `*sql` out of the cache, and steps past it; or returns NULL. */
static sqlite3_stmt *cache_take(const sqlite3 *db, const char **sql) {
    Cache *cache = cache_of(db);
    for (int i = cache ? cache->count : 0; i--;) {
        Span text = cache->idle[i].sql;
        if (text.len && strncmp(text.at, *sql, text.len) == 0 &&
            (text.at[text.len - 1] == ';' || !(*sql)[text.len])) {
            *sql += text.len;
            return cache_remove(cache, i);
        }
    }
    return NULL;
}

static const char *advice_for(sqlite3 *db, int status) {
    int cause = db ? sqlite3_system_errno(db) : 0;
    switch (status & 0xff) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
        return "another program is writing to it, or holds a SELECT open on it, and ttt waits only "
               "20 seconds; run the command again when that has finished";
    case SQLITE_FULL:
        return "free some disk space and run the command again";
    case SQLITE_IOERR:
        return cause == EFBIG || cause == ENOSPC || cause == EDQUOT
                   ? "the disk or a size limit is full; free some space and run the command again"
                   : "check the disk and its free space, and run the command again";
    case SQLITE_READONLY:
    case SQLITE_PERM:
    case SQLITE_CANTOPEN:
        return "check that its folder exists, and that you may write to the folder and the file";
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return "restore it from a copy, or load the logs into a new database";
    default:
        return "if its ttt_ tables were changed by hand, load the logs into a new database";
    }
}

bool sql_fail(sqlite3 *db, int status, Error *error) {
    if ((status & 0xff) == SQLITE_NOMEM || status == SQLITE_IOERR_NOMEM)
        memory_ran_out();
    if (status == SQLITE_INTERRUPT) /* which is how a wait for a lock is ended */
        status = SQLITE_BUSY;
    if (status == SQLITE_BUSY && !interrupt_check(error))
        return false;
    const char *file = db ? sqlite3_db_filename(db, "main") : NULL;
    const char *base = file ? strrchr(file, '/') : NULL;
    const char *cause =
        db && sqlite3_errcode(db) == status ? sqlite3_errmsg(db) : sqlite3_errstr(status);
    return fail(error, "cannot use the database%s%s (%s); %s", base ? " " : "",
                base ? base + 1 : "", cause, advice_for(db, status));
}

static int bind(sqlite3_stmt *statement, int place, const Value *value) {
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, place, value->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, place, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, place, value->text.at, (int)value->text.len,
                                 SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, place);
    }
}

void query_restart(Query *query, Values values) {
    if (query->status != SQLITE_OK)
        return;
    sqlite3_reset(query->statement);
    int count = sqlite3_bind_parameter_count(query->statement);
    for (int i = 0; i < values.count && i < count && query->status == SQLITE_OK; i++)
        query->status = bind(query->statement, i + 1, &values.at[i]);
}

Query query_start_next(sqlite3 *db, const char **sql, Values values) {
    Query query = {.db = db, .statement = cache_take(db, sql)};
    if (!query.statement)
        query.status = sqlite3_prepare_v2(db, *sql, -1, &query.statement, sql);
    while (query.status == SQLITE_OK && is_space(**sql))
        ++*sql;
    query_restart(&query, values);
    return query;
}

Query query_start(sqlite3 *db, const char *sql, Values values) {
    return query_start_next(db, &sql, values);
}

bool query_next(Query *query) {
    if (query->status != SQLITE_OK || !query->statement)
        return false;
    int status = sqlite3_step(query->statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        query->status = status;
    return status == SQLITE_ROW;
}

bool query_check(const Query *query, Error *error) {
    return query->status == SQLITE_OK || sql_fail(query->db, query->status, error);
}

bool query_run(Query *query, Values values, Error *error) {
    query_restart(query, values);
    while (query_next(query)) {
    }
    return query_check(query, error);
}

void query_free(Query *query) {
    Cache *cache = query->statement && query->status == SQLITE_OK ? cache_of(query->db) : NULL;
    if (cache) {
        sqlite3_reset(query->statement);
        sqlite3_clear_bindings(query->statement);
        if (cache->count == CACHE_SIZE)
            sqlite3_finalize(cache_remove(cache, 0));
        cache->idle[cache->count++] =
            (Idle){query->statement, span_of(sqlite3_sql(query->statement))};
    } else {
        sqlite3_finalize(query->statement);
    }
    query->statement = NULL;
}

bool query_end(Query *query, Error *error) {
    bool ok = query_check(query, error);
    query_free(query);
    return ok;
}

const char *query_string(Query *query, int column) {
    if (sqlite3_column_type(query->statement, column) == SQLITE_NULL)
        return NULL;
    const char *text = (const char *)sqlite3_column_text(query->statement, column);
    return text ? text : "";
}

Span query_span(Query *query, int column) {
    const char *text = query_string(query, column);
    return (Span){text, (size_t)sqlite3_column_bytes(query->statement, column)};
}

Value query_value(Query *query, int column) {
    switch (sqlite3_column_type(query->statement, column)) {
    case SQLITE_INTEGER:
        return value_int(query_int(query, column));
    case SQLITE_FLOAT:
        return value_real(sqlite3_column_double(query->statement, column));
    default:
        return value_span(query_span(query, column));
    }
}

bool sql_run(sqlite3 *db, const char *sql, Values values, Error *error) {
    while (*sql) {
        Query query = query_start_next(db, &sql, values);
        while (query_next(&query)) {
        }
        if (!query_end(&query, error))
            return false;
    }
    return true;
}

bool sql_ints(sqlite3 *db, const char *sql, Values values, int64_t *results, int count,
              Error *error) {
    Query query = query_start(db, sql, values);
    bool found = query_next(&query);
    for (int i = 0; i < count; i++)
        results[i] = found ? query_int(&query, i) : 0;
    return query_end(&query, error);
}

bool sql_define(sqlite3 *db, const char *name, SqlVisit visit, void *data, Error *error) {
    int status = sqlite3_create_function(db, name, -1, SQLITE_UTF8 | SQLITE_DIRECTONLY, data, visit,
                                         NULL, NULL);
    return status == SQLITE_OK || sql_fail(db, status, error);
}

bool sql_visit(sqlite3 *db, const char *sql, Values values, const char *name, SqlVisit visit,
               void *data, Error *error) {
    return sql_define(db, name, visit, data, error) && sql_run(db, sql, values, error);
}

Span sql_argument(sqlite3_context *context, sqlite3_value *value) {
    const char *text = (const char *)sqlite3_value_text(value);
    (void)context;
    return (Span){text, text ? (size_t)sqlite3_value_bytes(value) : 0};
}

/* The table ttt_feed. */

static const char POINTER_TYPE[] = "ttt_feed";

typedef struct {
    const void *rows;
    int64_t count;
    FeedRow fill;
    Query *query; /* in place of the three above */
} Feed;

typedef struct {
    sqlite3_vtab_cursor base;
    Feed feed;
    int64_t row;
    FeedCell cells[FEED_COLUMNS];
} FeedCursor;

static int feed_connect(sqlite3 *db, void *data, int argc, const char *const *argv,
                        sqlite3_vtab **table, char **error) {
    (void)data, (void)argc, (void)argv, (void)error;
    int status = sqlite3_declare_vtab(
        db,
        "CREATE TABLE x(c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, feed HIDDEN)");
    if (status != SQLITE_OK)
        return status;
    *table = sqlite3_malloc(sizeof **table);
    return SQLITE_OK;
}

static int feed_disconnect(sqlite3_vtab *table) {
    sqlite3_free(table);
    return SQLITE_OK;
}

static int feed_plan(sqlite3_vtab *table, sqlite3_index_info *plan) {
    (void)table;
    if (plan->nConstraint != 1 || !plan->aConstraint[0].usable)
        return SQLITE_CONSTRAINT;
    plan->aConstraintUsage[0].argvIndex = 1;
    plan->aConstraintUsage[0].omit = 1;
    return SQLITE_OK;
}

static int feed_open(sqlite3_vtab *table, sqlite3_vtab_cursor **cursor) {
    (void)table;
    *cursor = sqlite3_malloc(sizeof(FeedCursor));
    return SQLITE_OK;
}

static int feed_close(sqlite3_vtab_cursor *cursor) {
    sqlite3_free(cursor);
    return SQLITE_OK;
}

static int feed_next(sqlite3_vtab_cursor *base) {
    FeedCursor *cursor = (FeedCursor *)base;
    if (cursor->feed.query)
        cursor->feed.count = ++cursor->row + query_next(cursor->feed.query);
    else if (++cursor->row < cursor->feed.count)
        cursor->feed.fill(cursor->feed.rows, (int)cursor->row, cursor->cells);
    return SQLITE_OK;
}

static int feed_start(sqlite3_vtab_cursor *base, int number, const char *plan, int argc,
                      sqlite3_value **argv) {
    (void)number, (void)plan, (void)argc;
    FeedCursor *cursor = (FeedCursor *)base;
    const Feed *feed = sqlite3_value_pointer(argv[0], POINTER_TYPE);
    cursor->feed = feed ? *feed : (Feed){0};
    cursor->row = -1;
    return feed_next(base);
}

static int feed_done(sqlite3_vtab_cursor *cursor) {
    return ((FeedCursor *)cursor)->row >= ((FeedCursor *)cursor)->feed.count;
}

static int feed_column(sqlite3_vtab_cursor *base, sqlite3_context *result, int column) {
    const FeedCell *cell = &((FeedCursor *)base)->cells[column];
    const Query *query = ((FeedCursor *)base)->feed.query;
    if (query)
        sqlite3_result_value(result, sqlite3_column_value(query->statement, column));
    else if (cell->text)
        sqlite3_result_text(result, cell->text, (int)cell->number, SQLITE_STATIC);
    else if (cell->number >= 0)
        sqlite3_result_int64(result, cell->number);
    return SQLITE_OK;
}

bool feed_register(sqlite3 *db, Error *error) {
    static const sqlite3_module MODULE = {
        .xConnect = feed_connect,
        .xBestIndex = feed_plan,
        .xDisconnect = feed_disconnect,
        .xOpen = feed_open,
        .xClose = feed_close,
        .xFilter = feed_start,
        .xNext = feed_next,
        .xEof = feed_done,
        .xColumn = feed_column,
    };
    int status = sqlite3_create_module(db, "ttt_feed", &MODULE, NULL);
    return status == SQLITE_OK || sql_fail(db, status, error);
}

static bool run_fed(Query *query, Feed feed, Error *error) {
    query_restart(query, NO_VALUES);
    if (query->status == SQLITE_OK)
        query->status = sqlite3_bind_pointer(query->statement, 1, &feed, POINTER_TYPE, NULL);
    return query_run(query, NO_VALUES, error);
}

bool feed_sql(sqlite3 *db, const char *sql, const void *rows, int count, FeedRow fill,
              Error *error) {
    Query query = query_start(db, sql, NO_VALUES);
    bool ok = run_fed(&query, (Feed){rows, count, fill, NULL}, error);
    query_free(&query);
    return ok;
}

bool feed_copy(Query *query, Query *rows, Error *error) {
    return run_fed(query, (Feed){.query = rows}, error) && query_check(rows, error);
}
