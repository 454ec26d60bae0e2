#include "pipeline/ask/log_columns.h"

#include <stdlib.h>
#include <utf8proc.h>

#include "pipeline/base/quoted.h"
#include "pipeline/base/text.h"

enum { MOST_LISTED = 100, ROWS_FOR_A_MARK = 1000 };

typedef struct {
    int64_t id;
    int style;
    Slice event;
} Log;

static const Log *log_in_hand(const LogColumns *columns) {
    return dict_value(&columns->logs, columns->log);
}

const LogStyle *log_columns_style(const LogColumns *columns) {
    return dict_value(&columns->styles, log_in_hand(columns)->style);
}

static void column_destroy(LogColumn *column) {
    Buffer *buffers[] = {&column->name, &column->key, &column->places, &column->marks,
                         &column->room};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
}

void log_columns_destroy(LogColumns *columns) {
    for (int i = 0; i < log_columns_count(columns); i++)
        column_destroy(log_columns_at(columns, i));
    for (int i = 0; i < columns->styles.count; i++)
        flags_destroy(&((LogStyle *)dict_value(&columns->styles, i))->flags);
    buffer_destroy(&columns->list);
    buffer_destroy(&columns->events);
    dict_destroy(&columns->logs);
    dict_destroy(&columns->styles);
}

bool log_columns_check(const LogColumns *columns, Error *error) {
    if (columns->error.text[0])
        *error = columns->error;
    return !columns->error.text[0];
}

static bool read_logs(LogColumns *columns, Error *error) {
    if (columns->logs.value_size)
        return true;
    columns->logs = DICT_OF(Log);
    columns->styles = DICT_OF(LogStyle);
    Query logs = query_start(columns->scope->db, SQL_LOG_STYLES, NO_VALUES);
    while (query_next(&logs)) {
        int known = columns->styles.count, style = dict_add(&columns->styles, query_span(&logs, 3));
        if (style == known)
            *(LogStyle *)dict_value(&columns->styles, style) =
                roles_read_style(query_string(&logs, 3));
        *(Log *)dict_put(&columns->logs, query_span(&logs, 1)) =
            (Log){query_int(&logs, 0), style, buffer_keep(&columns->events, query_span(&logs, 2))};
    }
    return query_end(&logs, error);
}

/* An `extra` is one flat JSON object of texts. Several may stand in a row. */
static Span find_member(const LogColumn *column, Span extra, bool may_be_empty) {
    for (;;) {
        Span name = quoted_take_string(&extra), value = quoted_take_string(&extra);
        if (!value.at ||
            (span_equal(name, buffer_span(&column->key)) && (value.len || may_be_empty)))
            return value;
    }
}

Span log_columns_value_in(const LogColumn *column, Span extra) {
    return find_member(column, extra, false);
}

/*
 * text_add_json writes only \", \\ and \uXXXX. A NUL is dropped, so that the text can end in one.
 */
static Span unescape(Span escaped, Buffer *room) {
    if (!span_has(escaped, '\\'))
        return escaped;
    room->len = 0;
    for (const char *at = escaped.at, *end = at + escaped.len; at < end; at++) {
        if (*at == '\\' && end - at > 5 && at[1] == 'u') {
            int32_t code = (int32_t)strtol((char[]){at[2], at[3], at[4], at[5], 0}, NULL, 16);
            uint8_t bytes[4];
            buffer_add(room, bytes, code ? (size_t)utf8proc_encode_char(code, bytes) : 0);
            at += 5;
        } else {
            at += *at == '\\' && at + 1 < end;
            buffer_add_char(room, *at);
        }
    }
    return buffer_span(room);
}

void log_columns_set_value(LogColumn *column, Span escaped) {
    column->value = unescape(escaped, &column->room);
}

static bool find_in_extras(sqlite3 *db, LogColumn *column, Error *error) {
    int64_t varies = 0;
    if (!sql_ints(db, SQL_COLUMN_VARIES, VALUES(value_span(buffer_span(&column->name))), &varies, 1,
                  error))
        return false;
    column->is_logged = column->varies = varies;
    Query extras =
        query_start(db, SQL_EXTRAS_WITH_TEXT, VALUES(value_span(buffer_span(&column->key))));
    while (!column->is_logged && query_next(&extras))
        column->is_logged = find_member(column, query_span(&extras, 0), true).at;
    return query_end(&extras, error);
}

static void find_roles(const LogColumns *columns, LogColumn *column) {
    Span name = buffer_span(&column->name);
    RolePlace *places =
        buffer_push(&column->places, (size_t)columns->styles.count * sizeof *places);
    for (int i = 0; i < columns->styles.count; i++) {
        places[i] = roles_find(dict_value(&columns->styles, i), name);
        column->role = column->role ? column->role : places[i].role;
    }
    const ColumnRole *built_in = roles_built_in(name);
    if (!built_in || (column->role ? column->role != built_in : column->is_logged))
        return;
    column->role = built_in;
    for (int i = 0; i < columns->styles.count; i++)
        places[i].role = built_in;
}

bool log_columns_find(LogColumns *columns, Span name, int *number, Error *error) {
    name = span_trim(name);
    for (*number = log_columns_count(columns) - 1; *number >= 0; --*number)
        if (span_equal(buffer_span(&log_columns_at(columns, *number)->name), name))
            return true;
    LogColumn column = {.is_source = span_equal(name, span_of("source"))};
    buffer_add_span(&column.name, name);
    text_add_json(&column.room, name);
    buffer_add(&column.key, column.room.data + 1, column.room.len - 2);
    bool ok = read_logs(columns, error) &&
              (column.is_source || find_in_extras(columns->scope->db, &column, error));
    column.is_event = span_equal(name, span_of("event")) && columns->events.len;
    if (!column.is_source)
        find_roles(columns, &column);
    if (!ok || !(column.is_source || column.is_event || column.is_logged || column.role)) {
        column_destroy(&column);
        return ok;
    }
    buffer_push(&column.marks, (size_t)columns->logs.count);
    columns->scan |= column.is_logged ? SCAN_EXTRAS : 0;
    if (column.role && column.role != roles_built_in(name))
        columns->scan |= SCAN_EXTRAS | SCAN_ID_AND_BOARD;
    *number = log_columns_count(columns);
    buffer_add(&columns->list, &column, sizeof column);
    return true;
}

static bool list_names(const LogColumns *columns, Dict *names, Error *error) {
    sqlite3 *db = columns->scope->db;
    Buffer room = {0};
    dict_add(names, span_of("source"));
    dict_add(names, span_of(columns->events.len ? "event" : "source"));
    Query extras = query_start(db, SQL_EXTRAS_WITH_TEXT, VALUES(value_string(":")));
    while (names->count <= MOST_LISTED && query_next(&extras))
        for (Span rest = query_span(&extras, 0), name; (name = quoted_take_string(&rest)).at;
             quoted_take_string(&rest))
            dict_add(names, unescape(name, &room));
    buffer_destroy(&room);
    Query varying = query_start(db, SQL_VARYING_COLUMNS, NO_VALUES);
    while (query_next(&varying))
        dict_add(names, query_span(&varying, 0));
    for (int i = 0; i < columns->styles.count; i++)
        roles_list(dict_value(&columns->styles, i), names);
    for (Span rest = span_of("first shape mark"); rest.len;)
        dict_add(names, span_take(&rest, ' '));
    bool ok = query_end(&extras, error);
    return query_end(&varying, error) && ok;
}

bool log_columns_add(LogColumns *columns, Span name, int *column, Error *error) {
    bool ok = log_columns_find(columns, name, column, error);
    if (!ok || *column >= 0)
        return ok;
    Dict names = DICT_OF(char);
    Buffer list = {0};
    ok = list_names(columns, &names, error);
    for (int i = 0; i < names.count && i <= MOST_LISTED; i++)
        buffer_printf(&list, "%s %s", i ? "," : "",
                      i < MOST_LISTED ? span_excerpt(dict_key(&names, i)).text : "...");
    if (ok)
        error_set(error, 0, "there is no column '%s'; the columns are:%s",
                  span_excerpt(span_trim(name)).text, buffer_text(&list));
    dict_destroy(&names);
    buffer_destroy(&list);
    return false;
}

void log_columns_read_source(LogColumns *columns, Span source) {
    if (!columns->logs.count)
        return;
    bool is_known = span_equal(dict_key(&columns->logs, columns->log), source);
    int log = is_known ? columns->log : dict_find(&columns->logs, source);
    columns->log = log < 0 ? columns->log : log; /* a stale ruling outlives its log */
    for (int i = 0; i < log_columns_count(columns); i++) {
        LogColumn *column = log_columns_at(columns, i);
        column->value = column->is_source ? source
                        : column->is_event && log >= 0
                            ? buffer_slice(&columns->events, log_in_hand(columns)->event)
                            : (Span){0};
        column->is_of_source =
            column->is_source || (column->is_event && (column->value.len || !column->is_logged));
    }
}

static void read_value(const LogColumns *columns, LogColumn *column, const ScopeGame *game,
                       const LoggedTurn *turn, Span extra) {
    RolePlace at = BUFFER_ITEMS(column->places, RolePlace)[log_in_hand(columns)->style];
    column->value = (Span){0};
    if (column->is_logged && !at.is_name)
        log_columns_set_value(column, find_member(column, extra, false));
    if (column->value.len || !at.role || !at.role->write || (at.role->is_of_turn && !turn))
        return;
    column->room.len = 0;
    at.role->write(&(RoleValue){at, log_columns_style(columns), &columns->scope->league, game,
                                at.role->is_of_turn ? turn : NULL},
                   &column->room);
    column->value = buffer_span(&column->room);
}

void log_columns_read_game(LogColumns *columns, const ScopeGame *game, Span extra) {
    log_columns_read_source(columns, game->source);
    for (int i = 0; i < log_columns_count(columns); i++)
        if (!log_columns_at(columns, i)->is_of_source)
            read_value(columns, log_columns_at(columns, i), game, NULL, extra);
}

void log_columns_read_turn(LogColumns *columns, const ScopeGame *game, const LoggedTurn *turn,
                           Span extra) {
    for (int i = 0; i < log_columns_count(columns); i++)
        if (column_is_of_turn(log_columns_at(columns, i)) &&
            !log_columns_at(columns, i)->is_of_source)
            read_value(columns, log_columns_at(columns, i), game, turn, extra);
}

enum { POINT = 1, COMMA = 2 };

/* A bit for each decimal mark that some value of the column, in the log in hand, must have. */
static unsigned marks_seen(LogColumns *columns, const LogColumn *column) {
    Query extras =
        query_start(columns->scope->db, SQL_EXTRAS_OF_LOG,
                    VALUES(value_int(log_in_hand(columns)->id), value_int(column->varies)));
    unsigned seen = 0;
    for (int rows = 0; (!seen || rows < ROWS_FOR_A_MARK) && query_next(&extras); rows += seen > 0) {
        Span value = find_member(column, query_span(&extras, 0), false);
        bool with_point = number_read(value, '.', &(Number){.len = 0}),
             with_comma = number_read(value, ',', &(Number){.len = 0});
        seen |= with_point == with_comma ? 0 : with_point ? POINT : COMMA;
    }
    query_end(&extras, &columns->error);
    return seen;
}

/*
 * With no other sign, a point is a decimal point, and a comma in a file of commas parts thousands.
 * A file of semicolons may come from either kind of spreadsheet.
 */
static char decimal_mark(LogColumns *columns, LogColumn *column) {
    char *known = &column->marks.data[columns->log],
         delimiter = log_columns_style(columns)->delimiter;
    if (!*known)
        *known = (char)(1 + marks_seen(columns, column));
    int seen = *known - 1;
    if (seen == POINT || seen == COMMA)
        return seen == POINT ? '.' : ',';
    if (!columns->error.text[0] &&
        (seen || delimiter == ';' || (delimiter != ',' && span_has(column->value, ','))))
        error_set(&columns->error, 0,
                  "%s: the column '%s' has the number %s, and its other values do not show whether "
                  "the '%c' parts thousands or decimals. Save its numbers in one way, with no mark "
                  "between thousands and other than three decimals, and load the log again",
                  dict_key(&columns->logs, columns->log).at,
                  span_excerpt(buffer_span(&column->name)).text, span_excerpt(column->value).text,
                  span_has(column->value, ',') ? ',' : '.');
    return '.';
}

bool log_columns_number(LogColumns *columns, LogColumn *column, Number *number) {
    Span value = column->value;
    bool with_point = number_read(value, '.', number);
    if (!column->is_logged) /* such as the square 1,2 */
        return with_point && !span_has(value, ',');
    if (!span_has(value, ',') && !span_has(value, '.'))
        return with_point;
    Number other;
    if (!number_read(value, ',', &other))
        return with_point;
    if (!with_point || decimal_mark(columns, column) == ',')
        *number = other;
    return true;
}
