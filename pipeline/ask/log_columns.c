#include "pipeline/ask/log_columns.h"

#include "pipeline/ask/extra.h"
#include "pipeline/base/dict.h"
#include "pipeline/base/text.h"

enum { MOST_LISTED = 100 };

bool log_columns_find(sqlite3 *db, Span name, Span escaped_name, bool *exists, bool *varies,
                      Error *error) {
    int64_t varying = 0;
    if (!sql_ints(db, SQL_COLUMN_VARIES, VALUES(value_span(name)), &varying, 1, error))
        return false;
    *exists = *varies = varying;
    Query extras = query_start(db, SQL_EXTRAS_WITH_TEXT, VALUES(value_span(escaped_name)));
    while (!*exists && query_next(&extras))
        *exists = extra_find(query_span(&extras, 0), escaped_name).at;
    return query_end(&extras, error);
}

static bool add_varying(sqlite3 *db, Dict *names, Error *error) {
    Query varying = query_start(db, SQL_VARYING_COLUMNS, NO_VALUES);
    Buffer quoted = {0};
    while (names->count <= MOST_LISTED && query_next(&varying)) {
        quoted.len = 0;
        text_add_json(&quoted, query_span(&varying, 0));
        quoted.failed =
            quoted.failed || dict_add(names, (Span){quoted.data + 1, quoted.len - 2}) < 0;
    }
    bool ok = query_end(&varying, error) && buffer_check(&quoted, error);
    buffer_destroy(&quoted);
    return ok;
}

bool log_columns_list(sqlite3 *db, Buffer *out, Error *error) {
    Query extras = query_start(db, SQL_EXTRAS_WITH_TEXT, VALUES(value_string(":")));
    Dict names = DICT_OF(char);
    Buffer room = {0};
    while (names.count <= MOST_LISTED && query_next(&extras)) {
        Span rest = query_span(&extras, 0);
        for (ExtraMember member; names.count <= MOST_LISTED && extra_next(&rest, &member);)
            out->failed |= dict_add(&names, member.name) < 0;
    }
    bool ok = query_end(&extras, error) && add_varying(db, &names, error);
    for (int i = 0; i < names.count; i++)
        buffer_printf(out, ", %s",
                      i < MOST_LISTED
                          ? span_excerpt(extra_unescape(dict_key(&names, i), &room)).text
                          : "...");
    ok = ok && buffer_check(out, error) && buffer_check(&room, error);
    dict_destroy(&names);
    buffer_destroy(&room);
    return ok;
}
