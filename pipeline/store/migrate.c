#include "pipeline/store/migrate.h"

#include "pipeline/base/flags.h"
#include "pipeline/base/text.h"
#include "pipeline/store/database.h"
#include "pipeline/store/growth.h"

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

bool migrate_register(sqlite3 *db, Error *error) {
    static Respelling file_name = {text_add_file_name}, saved_flags = {add_saved_flags};
    return sql_define(db, "ttt_file_name", respell, &file_name, error) &&
           sql_define(db, "ttt_saved_flags", respell, &saved_flags, error);
}

bool migrate(sqlite3 *db, int64_t format, Error *error) {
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

bool migrate_for_reading(sqlite3 *db, int64_t format, Error *error) {
    bool ok = true;
    for (; ok && format < DATABASE_FORMAT; format++)
        ok = sql_run(db, STEPS[format].view, NO_VALUES, error);
    return ok;
}
