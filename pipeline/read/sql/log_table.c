#include "pipeline/read/sql/log_table.h"

#include "pipeline/base/dict.h"
#include "pipeline/base/text.h"

/* SQLite allows 2,000. Fields past these are still in `_fields`. */
enum { MOST_COLUMNS = 1990 };

static const char FAILED[] = "cannot copy it into a temporary table for --query";

typedef struct {
    sqlite3 *db;
    LogTable *table;
    int width;
    bool has_parts;
    sqlite3_stmt *insert, *insert_broken;
    Buffer text;
} Filler;

static bool is_header(const Record *header, const Record *record) {
    if (!header || record->count != header->count)
        return false;
    for (int i = 0; i < record->count; i++)
        if (!span_equal(record->fields[i].text, header->fields[i].text))
            return false;
    return true;
}

static bool measure(Filler *filler, const Record *record, Error *error) {
    (void)error;
    filler->width = record->count > filler->width ? record->count : filler->width;
    return true;
}

static bool visit_rows(Filler *filler, bool (*visit)(Filler *, const Record *, Error *),
                       Error *error) {
    LogTable *table = filler->table;
    table->skipped = table->titles = 0;
    if (!table->source->restart(table->source, error))
        return false;
    for (const Record *record; table->source->next(table->source, &record, error);) {
        if (!record)
            return true;
        if (record->line <= table->skip && !table->titles++)
            table->first_title = span_excerpt(record->raw);
        if (record->line <= table->skip || is_header(table->header, record))
            table->skipped++;
        else if (!visit(filler, record, error))
            break;
    }
    return false;
}

/* Claims a name, unless it is taken in any letter case. */
static bool claim(Dict *taken, Span name, Buffer *folded) {
    int before = taken->count;
    folded->len = 0;
    for (size_t i = 0; i < name.len; i++)
        buffer_add_char(folded, lower(name.at[i]));
    return dict_add(taken, buffer_span(folded)) == before;
}

/* A column with no name of its own is called by its place: c1, c2 and so on. */
static void name_columns(Filler *filler, const Record *names) {
    Dict taken = DICT_OF(char);
    Buffer folded = {0}, *name = &filler->text, *columns = &filler->table->columns;
    for (int i = 0; i < filler->width; i++) {
        name->len = 0;
        buffer_add_span(name, names ? record_text(names, i) : span_of(""));
        bool is_usable = name->len && !span_is_any(buffer_span(name), "_file|_line|_part|_fields");
        for (int tries = 0; !(is_usable && claim(&taken, buffer_span(name), &folded)); tries++) {
            name->len = 0;
            buffer_printf(name, tries ? "c%d_%d" : "c%d", i + 1, tries);
            is_usable = true;
        }
        connection_add_name(columns, buffer_span(name));
        buffer_add_text(columns, ", ");
    }
    dict_destroy(&taken);
    buffer_destroy(&folded);
}

/* Each column is TEXT, so that `WHERE round = 2` finds what it should. */
static void write_schema(const Filler *filler, Buffer *sql) {
    bool in_quotes = false;
    buffer_add_text(sql, "PRAGMA journal_mode = OFF; BEGIN; CREATE TABLE ttt_broken_lines (line, "
                         "raw); CREATE TABLE log (");
    for (const char *at = buffer_text(&filler->table->columns); *at; at++) {
        in_quotes ^= *at == '"';
        buffer_add_text(sql, *at == ',' && !in_quotes ? " TEXT" : "");
        buffer_add_char(sql, *at);
    }
    buffer_printf(sql, "_file TEXT, _line INTEGER, _fields TEXT%s)",
                  filler->has_parts ? ", _part INTEGER" : "");
}

static bool create(Filler *filler, Error *error) {
    Buffer *sql = &filler->text;
    sql->len = 0;
    write_schema(filler, sql);
    if (sqlite3_exec(filler->db, buffer_text(sql), NULL, NULL, NULL) != SQLITE_OK)
        return connection_fail(filler->db, FAILED, error);
    sql->len = 0;
    buffer_add_text(sql, "INSERT INTO log VALUES (?, ?, ?");
    for (int i = 0; i < filler->width + filler->has_parts; i++)
        buffer_add_text(sql, ", ?");
    buffer_add_char(sql, ')');
    buffer_printf(&filler->table->columns, "_file, _line, _fields%s",
                  filler->has_parts ? ", _part" : "");
    return (
        (sqlite3_prepare_v2(filler->db, buffer_text(sql), -1, &filler->insert, NULL) == SQLITE_OK &&
         sqlite3_prepare_v2(filler->db, "INSERT INTO ttt_broken_lines VALUES (?, ?)", -1,
                            &filler->insert_broken, NULL) == SQLITE_OK) ||
        connection_fail(filler->db, FAILED, error));
}

static void bind_text(sqlite3_stmt *statement, int place, Span text) {
    sqlite3_bind_text(statement, place, text.at, (int)text.len, SQLITE_STATIC);
}

static Span write_fields(const Record *record, Buffer *out) {
    out->len = 0;
    for (int i = 0; i < record->count; i++) {
        buffer_add_char(out, i ? ',' : '[');
        if (record->fields[i].padded.at)
            text_add_json(out, record->fields[i].padded);
        else
            buffer_add_text(out, "null");
    }
    buffer_add_text(out, record->count ? "]" : "[]");
    return buffer_span(out);
}

static bool insert(Filler *filler, const Record *record, Error *error) {
    sqlite3_stmt *statement = record->problem ? filler->insert_broken : filler->insert;
    int place = 1;
    if (record->problem) {
        sqlite3_bind_int64(statement, place++, record->line);
        bind_text(statement, place, record->raw);
        const char **problem = &filler->table->problem;
        *problem = !*problem || *problem == record->problem ? record->problem : "it is broken";
    } else {
        for (int i = 0; i < filler->width; i++)
            bind_text(statement, place++, i < record->count ? record->fields[i].padded : (Span){0});
        bind_text(statement, place++, span_of(filler->table->file));
        sqlite3_bind_int64(statement, place++, record->line);
        bind_text(statement, place++,
                  filler->table->wants_fields ? write_fields(record, &filler->text) : (Span){0});
        if (filler->has_parts)
            sqlite3_bind_int64(statement, place, record->part);
    }
    sqlite3_step(statement);
    return (sqlite3_reset(statement) == SQLITE_OK || connection_fail(filler->db, FAILED, error));
}

bool log_table_fill(sqlite3 *db, LogTable *table, Error *error) {
    const Record *names = table->source->names ? table->source->names : table->header;
    Filler filler = {.db = db, .table = table, .has_parts = table->source->names != NULL};
    table->columns.len = 0;
    bool ok = visit_rows(&filler, measure, error);
    if (names)
        measure(&filler, names, error);
    filler.width = filler.width < MOST_COLUMNS ? filler.width : MOST_COLUMNS;
    name_columns(&filler, names);
    ok = ok && create(&filler, error) && visit_rows(&filler, insert, error) &&
         (sqlite3_exec(db, "COMMIT", NULL, NULL, NULL) == SQLITE_OK ||
          connection_fail(db, FAILED, error));
    sqlite3_finalize(filler.insert);
    sqlite3_finalize(filler.insert_broken);
    buffer_destroy(&filler.text);
    return ok;
}
