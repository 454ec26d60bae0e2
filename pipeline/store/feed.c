#include "pipeline/store/feed.h"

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
    return *table ? SQLITE_OK : SQLITE_NOMEM;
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
    return *cursor ? SQLITE_OK : SQLITE_NOMEM;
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

static bool run(Query *query, Feed feed, Error *error) {
    query_restart(query, NO_VALUES);
    if (query->status == SQLITE_OK)
        query->status = sqlite3_bind_pointer(query->statement, 1, &feed, POINTER_TYPE, NULL);
    return query_run(query, NO_VALUES, error);
}

bool feed_run(Query *query, const void *rows, int count, FeedRow fill, Error *error) {
    return run(query, (Feed){rows, count, fill, NULL}, error);
}

bool feed_copy(Query *query, Query *rows, Error *error) {
    return run(query, (Feed){.query = rows}, error) && query_check(rows, error);
}
