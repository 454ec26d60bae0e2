#include <stdio.h>
#include <tttext.h>

int main(void) {
    sqlite3 *db = NULL;
    sqlite3_stmt *query = NULL;
    int ok = !sqlite3_open(":memory:", &db) && !sqlite3_tttext_init(db, NULL, NULL) &&
             !sqlite3_prepare_v2(db, "SELECT ttt_status('XXXOO....')", -1, &query, NULL) &&
             sqlite3_step(query) == SQLITE_ROW;
    puts(ok ? (const char *)sqlite3_column_text(query, 0) : sqlite3_errmsg(db));
    sqlite3_finalize(query);
    sqlite3_close(db);
    return !ok;
}
