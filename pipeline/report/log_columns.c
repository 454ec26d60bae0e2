#include "pipeline/report/log_columns.h"

#include "pipeline/base/dict.h"
#include "pipeline/report/extra.h"

enum { MOST_LISTED = 100 };

bool log_columns_find(sqlite3 *db, Span name, bool *exists, bool *varies, Error *error) {
    Query extras = query_start(db, SQL_EXTRAS_WITH_TEXT, VALUES(value_span(name)));
    *exists = *varies = false;
    while (!*exists && query_next(&extras))
        *exists = extra_find(query_span(&extras, 0), name).at;
    return query_end(&extras, error);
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
    for (int i = 0; i < names.count; i++)
        buffer_printf(out, ", %s",
                      i < MOST_LISTED
                          ? span_excerpt(extra_unescape(dict_key(&names, i), &room)).text
                          : "...");
    bool ok = query_end(&extras, error) && buffer_check(out, error) && buffer_check(&room, error);
    dict_destroy(&names);
    buffer_destroy(&room);
    return ok;
}
