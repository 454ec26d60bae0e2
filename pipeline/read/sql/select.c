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
    int code = sqlite3_errcode(select->db);
    select->is_unreadable = code == SQLITE_ERROR || code == SQLITE_TOOBIG;
    return sqlite3_errcode(select->db) == SQLITE_AUTH
               ? fail(error, "%s", ONLY_SELECT)
               : connection_fail(select->db, "the query failed", error);
}

static bool column_span(const Select *select, sqlite3_stmt *statement, int column, Span *text,
                        Error *error) {
    text->at = (const char *)sqlite3_column_text(statement, column);
    text->len = (size_t)sqlite3_column_bytes(statement, column);
    return text->at || sqlite3_errcode(select->db) != SQLITE_NOMEM || fail_memory(error);
}

/* Writes the values with commas between, as the row's own text, and points the fields at them. */
static bool read_values(Select *select, bool as_names, Error *error) {
    Field *fields = BUFFER_ITEMS(select->fields, Field);
    Buffer *text = &select->text;
    text->len = 0;
    for (int i = 0; i < select->record.count; i++) {
        int column = BUFFER_ITEMS(select->columns, int)[i];
        Span value = span_of(as_names ? sqlite3_column_name(select->statement, column) : NULL);
        if (!as_names && !column_span(select, select->statement, column, &value, error))
            return false;
        if ((select->is_unreadable = text->len + value.len > RECORD_MAX_BYTES))
            return fail(
                error,
                "a row of the query is longer than 1 MiB, the limit for a record; select less");
        size_t start = text->len;
        if (!value.at || text_is_ascii(value))
            buffer_add_span(text, value);
        else /* a database may hold any bytes */
            text_add_file_name(text, value);
        fields[i].padded.len = text->len - start;
        buffer_add_char(text, ',');
    }
    if (text->failed || !text->data)
        return fail_memory(error);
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
                              .fields = select->record.fields,
                              .bad_quoting = true,
                              .problem = "the line is not valid JSON"};
    return column_span(select, select->broken_lines, 1, &select->record.raw, error);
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
    if (status == SQLITE_NOMEM)
        return fail_memory(error);
    return (status == SQLITE_OK && !second && sqlite3_column_count(select->statement) &&
            sqlite3_stmt_readonly(select->statement) &&
            !sqlite3_stmt_isexplain(select->statement)) ||
           fail(error, "%s", ONLY_SELECT);
}

static bool find_columns(Select *select, Error *error) {
    for (int i = 0; i < sqlite3_column_count(select->statement); i++) {
        Span name = span_of(sqlite3_column_name(select->statement, i));
        if (!name.at)
            return fail_memory(error);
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
    return buffer_check(&select->columns, error) && buffer_check(&select->fields, error) &&
           (select->record.count || fail(error, "the query selects nothing of the games; add their "
                                                "columns, and name each with AS")) &&
           read_values(select, true, error) && sample_add(&select->names, &select->record, error);
}

bool select_open(Select *select, sqlite3 *db, const char *sql, const char *broken_lines,
                 Error *error) {
    *select = (Select){.source = {.next = next, .restart = restart},
                       .db = db,
                       .line_column = -1,
                       .part_column = -1};
    if (!prepare(select, sql, error) || !find_columns(select, error))
        return false;
    select->source.names = select->names.rows;
    return !broken_lines ||
           sqlite3_prepare_v2(db, broken_lines, -1, &select->broken_lines, NULL) == SQLITE_OK ||
           fail_query(select, error);
}

void select_close(Select *select) {
    sqlite3_finalize(select->statement);
    sqlite3_finalize(select->broken_lines);
    buffer_destroy(&select->columns);
    buffer_destroy(&select->text);
    buffer_destroy(&select->fields);
    sample_destroy(&select->names);
    *select = (Select){0};
}
