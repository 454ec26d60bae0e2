#include "pipeline/flow/log.h"

#include <inttypes.h>
#include <stdio.h>

#include "pipeline/base/text.h"
#include "pipeline/detect/header.h"
#include "pipeline/read/members.h"
#include "pipeline/read/sql/log_table.h"

enum { HEADER_ROWS = 200 };

bool log_find_header(Log *log, Sample *header, int64_t *skip, Error *error) {
    Sample sample = {0};
    bool ok = sample_take(&sample, &log->file.source, HEADER_ROWS, error);
    Header found = ok ? header_find(&sample, log->plan.request) : (Header){0};
    *skip = found.skip;
    ok = ok && (!found.row || sample_add(header, found.row, error));
    sample_destroy(&sample);
    return ok;
}

/* The flags that come before the pass's own. */
static void write_source_flags(const Log *log, FlagStyle style, Buffer *out) {
    const Dialect *given = &log->plan.request->dialect;
    if (!log->is_database)
        log_file_write_flags(&log->file, style, out);
    if (log->source->names && !log->is_database &&
        (given->has_skip || (style == FLAGS_SHELL && log->skip))) {
        char number[24];
        snprintf(number, sizeof number, "%" PRId64, given->has_skip ? given->skip : log->skip);
        flag_write(out, style, "skip", span_of(number));
    }
    if (log->query && log->file.records)
        flag_write(out, style, log->has_header ? "header" : "no-header", (Span){0});
    if (log->query)
        flag_write(out, style, "query", span_of(log->query));
    Buffer setting = {0};
    for (int i = 0; i < given->constant_count; i++, setting.len = 0) {
        buffer_printf(&setting, "%.*s=%.*s", SPAN_ARGS(given->constants[i].name),
                      SPAN_ARGS(given->constants[i].value));
        flag_write(out, style, "set", buffer_span(&setting));
    }
    out->failed |= setting.failed;
    buffer_destroy(&setting);
}

static bool set_source(Log *log, RecordSource *source, Error *error) {
    log->source = source;
    log->request = *log->plan.request;
    if (source->names) {
        log->request.header = HEADER_DETECT;
        log->request.dialect.has_skip = false;
        log->request.dialect.skip = 0;
    }
    log->command.len = 0;
    buffer_add_text(&log->command, log->plan.command);
    write_source_flags(log, FLAGS_SHELL, &log->command);
    return buffer_check(&log->command, error);
}

static bool query_file(Log *log, Error *error) {
    Sample header = {0};
    bool ok = (log->file.json || log_find_header(log, &header, &log->skip, error)) &&
              connection_open(NULL, log->plan.input, &log->db, error);
    LogTable table = {.source = &log->file.source,
                      .header = header.rows,
                      .skip = log->skip,
                      .file = log->plan.name,
                      .wants_fields = strcasestr(log->query, "_fields") != NULL,
                      .columns = &log->table_columns};
    log->has_header = header.count;
    ok = ok && log_table_fill(log->db, &table, error);
    log->titles_skipped = table.skipped;
    sample_destroy(&header);
    if (!ok || select_open(&log->select, log->db, log->query, LOG_TABLE_BROKEN_LINES, error))
        return ok;
    if (sqlite3_errcode(log->db) == SQLITE_ERROR)
        error_set(error, 0, "%s. The table log has the columns %.900s", error->text,
                  buffer_text(&log->table_columns));
    return false;
}

static void close_query(Log *log) {
    select_close(&log->select);
    sqlite3_close(log->db);
    log->db = NULL;
}

static bool open_chosen(Log *log, Error *error) {
    close_query(log);
    return (!log->query || query_file(log, error)) &&
           set_source(log, log->query ? &log->select.source : &log->file.source, error);
}

static void add_advice(Buffer *out, const char *command, const char *flag, const char *value) {
    buffer_printf(out, "\n  %s", command);
    flag_write(out, FLAGS_SHELL, flag, span_of(value));
}

/* Adds to a refusal that has no flags to offer. */
static void suggest_query(const char *command, const char *query, Error *error) {
    Buffer message = {0};
    int64_t line = error->line;
    buffer_printf(&message, "%.2500s\nIf no flags will do, reshape it with a query. Start from:",
                  error->text);
    add_advice(&message, command, "query", query);
    fail_with(&message, error);
    error->line = line;
    error->kind = ERROR_NO_GAMES;
}

static bool refuse_rival_places(const Log *log, Error *error) {
    Buffer message = {0};
    const char *place = log_file_choice(&log->file);
    buffer_add_text(&message, "games lie in more than one place in it. Name one, or write * for "
                              "the key that differs to take them all:");
    for (int i = 0; i < log->file.rivals; i++, place += strlen(place) + 1)
        add_advice(&message, log->plan.command, "records", place);
    return fail_with(&message, error);
}

bool log_open_records(Log *log, const LogPlan *plan, Error *error) {
    *log = (Log){.plan = *plan, .query = plan->request->dialect.query};
    LogFilePlan file = {plan->input, &plan->request->dialect,
                        members_named(plan->name) == NAMED_JSON, plan->columns};
    if (connection_recognizes(input_start(plan->input)))
        return fail(error, "it is an SQLite database, which can be read only as a plain file; save "
                           "or unpack it first");
    return log_file_open(&log->file, &file, error) &&
           (log->file.rivals < 2 || refuse_rival_places(log, error)) && open_chosen(log, error);
}

static bool open_pass(Log *log, Error *error) {
    PassPlan plan = {&log->request, buffer_text(&log->command), log->plan.settled};
    return pass_open(&log->pass, log->source, &plan, error);
}

static void close_pass(Log *log) {
    pass_close(&log->pass);
    log->pass = (Pass){0};
}

static bool open_text(Log *log, const LogPlan *plan, bool *knows_none, Error *error) {
    if (!log_open_records(log, plan, error))
        return false;
    if (open_pass(log, error))
        return true;
    *knows_none = !error_is_final(error) && !log->query && error->kind == ERROR_NO_GAMES;
    if (*knows_none)
        suggest_query(buffer_text(&log->command), "SELECT * FROM log", error);
    /*
     * What looked like the delimiter may only split a board or moves, and the games may lie under
     * another key. The first refusal is the one to tell.
     */
    log->plan.settled = NULL;
    bool may_try_others = !log->query && (!log->file.json || *knows_none);
    while (may_try_others && !error_is_final(error) && log_file_has_next_choice(&log->file)) {
        Error later = {0};
        close_pass(log);
        if (log_file_choose_next(&log->file, &later) && open_chosen(log, &later) &&
            open_pass(log, &later) && pass_has_play(&log->pass))
            return true;
        if (error_is_final(&later))
            *error = later;
    }
    return false;
}

static bool open_query(Log *log, const char *query, Error *error) {
    close_pass(log);
    select_close(&log->select);
    log->query = query;
    return select_open(&log->select, log->db, query, NULL, error) &&
           set_source(log, &log->select.source, error) && open_pass(log, error);
}

static bool refuse_tables(const Log *log, uint64_t with_games, Error *error) {
    Buffer message = {0};
    buffer_add_text(
        &message,
        with_games
            ? "more than one of its tables may hold the games. Name one, or join them in the query:"
            : "none of its tables reads as games. Write a query that gives them, starting from one "
              "of these:");
    for (int i = 0; i < BUFFER_COUNT(log->tables.items, UserTable); i++)
        if (!with_games || (with_games >> i & 1))
            add_advice(&message, log->plan.command, "query", tables_query(&log->tables, i));
    return fail_with(&message, error);
}

/* Results alone will not do where another table refers to them: that may hold their moves. */
static bool open_table_of_games(Log *log, bool *knows_none, Error *error) {
    if (!tables_list(log->db, &log->tables, error))
        return false;
    const UserTable *tables = BUFFER_ITEMS(log->tables.items, UserTable);
    int count = BUFFER_COUNT(log->tables.items, UserTable);
    uint64_t with_games = 0, with_results_alone = 0;
    for (int i = 0; i < count; i++) {
        bool reads = open_query(log, tables_query(&log->tables, i), error);
        if (!reads && error_is_final(error))
            return false;
        with_games |= (uint64_t)(reads || error->kind != ERROR_NO_GAMES) << i;
        with_results_alone |= (uint64_t)(reads && !pass_has_play(&log->pass)) << i;
    }
    for (int i = 0; i < count; i++)
        with_games |= (uint64_t)((tables[i].parents & with_results_alone) != 0) << i;
    *knows_none = !with_games;
    if (!count)
        return fail(error,
                    "it is an SQLite database with no rows; check that this is the right file");
    if (count > 1 && __builtin_popcountll(with_games) != 1)
        return refuse_tables(log, with_games, error);
    const char *query = tables_query(&log->tables, with_games ? __builtin_ctzll(with_games) : 0);
    if (open_query(log, query, error))
        return true;
    if (*knows_none && !error_is_final(error))
        suggest_query(log->plan.command, query, error);
    return false;
}

static bool open_database(Log *log, const LogPlan *plan, bool *knows_none, Error *error) {
    const char *query = plan->request->dialect.query;
    *log = (Log){.plan = *plan, .is_database = true};
    return input_skip_to(plan->input, INT64_MAX, error) &&
           connection_open(plan->file, plan->input, &log->db, error) &&
           tables_refuse_ours(log->db, error) &&
           (query ? open_query(log, query, error) : open_table_of_games(log, knows_none, error));
}

static bool open_any(Log *log, const LogPlan *plan, bool *knows_none, Error *error) {
    bool is_database = plan->file && connection_recognizes(input_start(plan->input)) &&
                       !input_is_compressed(plan->input);
    return (is_database ? open_database : open_text)(log, plan, knows_none, error);
}

bool log_open(Log *log, const LogPlan *plan, Error *error) {
    bool knows_none = false;
    return open_any(log, plan, &knows_none, error);
}

void log_close(Log *log) {
    pass_close(&log->pass);
    close_query(log);
    log_file_close(&log->file);
    tables_destroy(&log->tables);
    buffer_destroy(&log->table_columns);
    buffer_destroy(&log->command);
    *log = (Log){0};
}

/* Whether all of it parses: as JSON, or as a table of several columns. */
static bool parses(Log *log, bool *is_empty, Error *error) {
    int64_t rows = 0;
    int width = 0;
    for (const Record *record; log->source->next(log->source, &record, error); rows++) {
        if (!record) {
            *is_empty = !rows;
            return log->file.json ||
                   (!log->file.plan.is_named_json && (!rows || (rows > 1 && width > 1)));
        }
        if (record->bad_quoting ||
            (!log->file.json && (span_has(record->raw, '\0') || (rows && record->count != width))))
            break;
        width = record->count;
    }
    return false;
}

bool log_holds_no_games(const LogPlan *plan, bool must_parse) {
    Request bare = {.options = plan->request->options, .dialect = plan->request->dialect};
    LogPlan alone = {plan->input, plan->file, plan->name, plan->command, &bare, NULL, NULL};
    Log log;
    Error error = {0};
    bool knows_none = false, is_empty = false;
    bare.dialect.query = bare.dialect.records = NULL;
    bool reads = open_any(&log, &alone, &knows_none, &error), has_rivals = log.file.rivals > 1;
    bool has_records = log.source, is_database = log.is_database;
    log_close(&log);
    if (reads || has_rivals || error_is_final(&error))
        return false;
    if (is_database)
        return !must_parse && (knows_none || !has_records);
    bool is_sound = log_open_records(&log, &alone, &error) && parses(&log, &is_empty, &error);
    log_close(&log);
    return !error_is_final(&error) && (is_sound ? knows_none || is_empty : !must_parse);
}

void log_write_flags(const Log *log, FlagStyle style, Buffer *out) {
    write_source_flags(log, style, out);
    pass_write_flags(&log->pass, style, out);
}

int64_t log_rows_skipped(const Log *log) {
    return log->pass.rows_skipped + log_file_skipped(&log->file) + log->titles_skipped +
           log->select.skipped;
}

void log_write_notes(const Log *log, Buffer *out) {
    const Decoder *decoder = log->file.decoder;
    buffer_add_span(out, pass_notices(&log->pass));
    if (decoder && decoder_invalid_bytes(decoder))
        buffer_printf(out, "%s byte%s did not fit %s; if names look wrong, give --encoding\n",
                      COUNTED(decoder_invalid_bytes(decoder)), decoder_encoding(decoder));
}
