#include "pipeline/read/sql/select.h"

#include "pipeline/read/lines.h"

static const char ONLY_SELECT[] =
    "--query must be one SELECT that only reads, with no pragma and no second statement";

/*
 * A statement that writes is refused once it is prepared. These act sooner, or pass for reads.
 * Writes cannot be denied here, since virtual tables prepare some of their own as they open, and
 * the full-text ones ask for two pragmas.
 */
static int authorize(void *context, int action, const char *first, const char *second,
                     const char *database, const char *view) {
    (void)context, (void)view;
    bool is_denied =
        action == SQLITE_ATTACH || action == SQLITE_DETACH ||
        (action == SQLITE_FUNCTION &&
         span_is_any(span_of(second), "load_extension|fts3_tokenizer")) ||
        (action == SQLITE_PRAGMA &&
         (second || !database || !span_is_any(span_of(first), "data_version|page_size")));
    return is_denied ? SQLITE_DENY : SQLITE_OK;
}

static bool fail_query(Select *select, Error *error) {
    return sqlite3_errcode(select->db) == SQLITE_AUTH
               ? fail(error, "%s", ONLY_SELECT)
               : connection_fail(select->db, "the query failed", error);
}

static Span column_span(sqlite3_stmt *statement, int column) {
    const char *text = (const char *)sqlite3_column_text(statement, column);
    return (Span){text, text ? (size_t)sqlite3_column_bytes(statement, column) : 0};
}

/* Writes the values with commas between, as the row's own text, and points the fields at them. */
static bool read_values(Select *select, bool as_names, Error *error) {
    Field *fields = BUFFER_ITEMS(select->fields, Field);
    Buffer *text = &select->text;
    text->len = 0;
    for (int i = 0; i < select->record.count; i++) {
        int column = BUFFER_ITEMS(select->columns, int)[i];
        Span value = as_names ? span_of(sqlite3_column_name(select->statement, column))
                              : column_span(select->statement, column);
        if (text->len + value.len > RECORD_MAX_BYTES)
            return fail(
                error,
                "a row of the query is longer than 1 MiB, the limit for a record; select less");
        size_t start = text->len;
        if (value.at && text_is_ascii(value))
            buffer_add_span(text, value);
        else /* a database may hold any bytes */
            text_add_file_name(text, value);
        fields[i].padded.len = text->len - start;
        buffer_add_char(text, ',');
    }
    const char *at = text->data;
    for (int i = 0; i < select->record.count; at += fields[i++].padded.len + 1)
        fields[i] = field_of((Span){at, fields[i].padded.len});
    select->record.raw = (Span){text->data, text->len - 1};
    select->record.is_ascii = text_is_ascii(select->record.raw);
    return true;
}

static bool next_broken_line(Select *select, const Record **record, Error *error) {
    int status =
        select->broken_lines && !select->ended ? sqlite3_step(select->broken_lines) : SQLITE_DONE;
    select->ended = status != SQLITE_ROW;
    *record = select->ended ? NULL : &select->record;
    if (select->ended)
        return status == SQLITE_DONE || fail_query(select, error);
    select->record = (Record){.line = sqlite3_column_int64(select->broken_lines, 0),
                              .part = select->record.part,
                              .raw = column_span(select->broken_lines, 1),
                              .fields = select->record.fields,
                              .bad_quoting = true,
                              .problem = select->problem};
    return true;
}

static int64_t number_in(const Select *select, int column) {
    return column < 0 ? 0 : sqlite3_column_int64(select->statement, column);
}

static bool next(RecordSource *source, const Record **record, Error *error) {
    Select *select = (Select *)source;
    for (; !select->statement_ended; select->skipped++) {
        int status = sqlite3_step(select->statement);
        if ((select->statement_ended = status == SQLITE_DONE))
            break;
        if (status != SQLITE_ROW)
            return fail_query(select, error);
        int64_t line = number_in(select, select->line_column);
        select->rows++;
        select->record = (Record){.line = line > 0 ? line : select->rows,
                                  .part = number_in(select, select->part_column),
                                  .fields = BUFFER_ITEMS(select->fields, Field),
                                  .count = BUFFER_COUNT(select->columns, int)};
        if (!read_values(select, false, error))
            return false;
        *record = &select->record;
        if (record_has_text(*record))
            return true;
    }
    return next_broken_line(select, record, error);
}

static bool restart(RecordSource *source, Error *error) {
    (void)error;
    Select *select = (Select *)source;
    sqlite3_reset(select->statement);
    sqlite3_reset(select->broken_lines);
    select->statement_ended = select->ended = false;
    select->rows = select->skipped = 0;
    return true;
}

static bool prepare(Select *select, const char *sql, Error *error) {
    sqlite3_stmt *second = NULL;
    sqlite3_set_authorizer(select->db, authorize, NULL);
    if (sqlite3_prepare_v2(select->db, sql, -1, &select->statement, &sql) != SQLITE_OK)
        return fail_query(select, error);
    int status = sqlite3_prepare_v2(select->db, sql, -1, &second, NULL);
    sqlite3_finalize(second);
    return (status == SQLITE_OK && !second && sqlite3_column_count(select->statement) &&
            sqlite3_stmt_readonly(select->statement) &&
            !sqlite3_stmt_isexplain(select->statement)) ||
           fail(error, "%s", ONLY_SELECT);
}

static bool find_columns(Select *select, Error *error) {
    for (int i = 0; i < sqlite3_column_count(select->statement); i++) {
        Span name = span_of(sqlite3_column_name(select->statement, i));
        if (span_is(name, "_line") && select->line_column < 0)
            select->line_column = i;
        if (span_is(name, "_part") && select->part_column < 0)
            select->part_column = i;
        if (!span_is_any(name, "_line|_part|_fields")) {
            buffer_add(&select->columns, &i, sizeof i);
            buffer_push(&select->fields, sizeof(Field));
        }
    }
    select->record = (Record){.fields = BUFFER_ITEMS(select->fields, Field),
                              .count = BUFFER_COUNT(select->columns, int)};
    if (!select->record.count)
        return fail(
            error,
            "the query selects nothing of the games; add their columns, and name each with AS");
    if (!read_values(select, true, error))
        return false;
    sample_add(&select->names, &select->record);
    return true;
}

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
static bool take_name(Select *select, Buffer *query, Span name) {
    Span text = {buffer_text(query), query->len};
    bool is_found = false;
    for (size_t i = 1; i + name.len < text.len; i++) {
        if (text.at[i - 1] != '"' || text.at[i + name.len] != '"' ||
            memcmp(text.at + i, name.at, name.len) != 0)
            continue;
        Span after = span_trim(span_after(text, i + name.len + 1));
        select->lacks_a_column |= span_has(name, '.') || span_is(span_take(&after, ' '), "as");
        memset(query->data + i - 1, ' ', name.len + 2);
        query->data[i] = '0';
        is_found = true;
    }
    if (is_found)
        buffer_printf(&select->unknown_names, "%s\"%s\"", select->unknown_names.len ? ", " : "",
                      span_excerpt(name).text);
    return is_found;
}

static void find_unknown_names(Select *select, const char *query) {
    enum { MOST_NAMES = 8 };
    Buffer copy = {0};
    int was_allowed = 0;
    buffer_add_text(&copy, query);
    sqlite3_db_config(select->db, SQLITE_DBCONFIG_DQS_DML, -1, &was_allowed);
    sqlite3_db_config(select->db, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    for (int i = 0; i < MOST_NAMES && strchr(query, '"'); i++) {
        Span name = first_unknown_name(select->db, buffer_text(&copy));
        if (!name.at || !name.len || !take_name(select, &copy, name))
            break;
    }
    sqlite3_db_config(select->db, SQLITE_DBCONFIG_DQS_DML, was_allowed, NULL);
    buffer_destroy(&copy);
}

bool select_open(Select *select, sqlite3 *db, const char *sql, const char *problem, Error *error) {
    *select = (Select){.source = {.next = next, .restart = restart},
                       .db = db,
                       .problem = problem,
                       .line_column = -1,
                       .part_column = -1};
    if (!prepare(select, sql, error) || !find_columns(select, error))
        return false;
    find_unknown_names(select, sql);
    select->source.names = select->names.rows;
    return !problem ||
           sqlite3_prepare_v2(db, "SELECT * FROM ttt_broken_lines", -1, &select->broken_lines,
                              NULL) == SQLITE_OK ||
           fail_query(select, error);
}

void select_close(Select *select) {
    sqlite3_finalize(select->statement);
    sqlite3_finalize(select->broken_lines);
    buffer_destroy(&select->columns);
    buffer_destroy(&select->text);
    buffer_destroy(&select->fields);
    buffer_destroy(&select->unknown_names);
    sample_destroy(&select->names);
    *select = (Select){0};
}

void select_add_remarks(const Select *select, Buffer *remarks) {
    if (select->unknown_names.len)
        remarks_add(remarks, select->lacks_a_column ? REMARK_DOUBT : REMARK_NOTE, 1,
                    "in the query, no column is named %s, so that was taken as text. Check the "
                    "spelling, or write text in 'single quotes'",
                    buffer_text(&select->unknown_names));
}
