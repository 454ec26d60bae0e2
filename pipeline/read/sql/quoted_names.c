#include "pipeline/read/sql/quoted_names.h"

enum { MOST_NAMES = 8 };

/* Prepares the query with no such text allowed, and gives the name that it fails on, if any. */
static Span first_unknown_name(sqlite3 *db, const char *query) {
    static const char PREFIX[] = "no such column: ";
    sqlite3_stmt *statement = NULL;
    int status = sqlite3_prepare_v2(db, query, -1, &statement, NULL);
    Span message = span_of(sqlite3_errmsg(db));
    if (status != SQLITE_ERROR || !span_starts(message, PREFIX)) {
        sqlite3_finalize(statement);
        return (Span){0};
    }
    message = span_after(message, strlen(PREFIX));
    if (!span_starts(message, "\"")) /* newer versions quote it, and add a hint */
        return message;
    message = span_after(message, 1);
    return span_take(&message, '"');
}

/* Notes the name, and blanks it out of the query so that the next can be found. */
static bool take_name(QuotedNames *names, Buffer *query, Span name) {
    Span text = {buffer_text(query), query->len};
    bool is_found = false;
    for (size_t i = 1; i + name.len < text.len; i++) {
        if (text.at[i - 1] != '"' || text.at[i + name.len] != '"' ||
            memcmp(text.at + i, name.at, name.len) != 0)
            continue;
        Span after = span_trim(span_after(text, i + name.len + 1));
        names->is_a_column |= span_has(name, '.') || span_is(span_take(&after, ' '), "as");
        memset(query->data + i - 1, ' ', name.len + 2);
        query->data[i] = '0';
        is_found = true;
    }
    if (is_found)
        buffer_printf(&names->list, "%s\"%s\"", names->list.len ? ", " : "",
                      span_excerpt(name).text);
    return is_found;
}

bool quoted_names_find(QuotedNames *names, sqlite3 *db, const char *query, Error *error) {
    Buffer copy = {0};
    int was_allowed = 0;
    names->list.len = 0;
    names->is_a_column = false;
    if (!strchr(query, '"'))
        return true;
    buffer_add_text(&copy, query);
    sqlite3_db_config(db, SQLITE_DBCONFIG_DQS_DML, -1, &was_allowed);
    sqlite3_db_config(db, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    for (int i = 0; i < MOST_NAMES && !copy.failed; i++) {
        Span name = first_unknown_name(db, buffer_text(&copy));
        copy.failed |= sqlite3_errcode(db) == SQLITE_NOMEM;
        if (!name.at || !name.len || !take_name(names, &copy, name))
            break;
    }
    sqlite3_db_config(db, SQLITE_DBCONFIG_DQS_DML, was_allowed, NULL);
    bool ok = buffer_check(&copy, error) && buffer_check(&names->list, error);
    buffer_destroy(&copy);
    return ok;
}
