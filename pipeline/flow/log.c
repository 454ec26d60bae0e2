#include "pipeline/flow/log.h"

#include <inttypes.h>

#include "pipeline/flow/log_parts.h"
#include "pipeline/read/members.h"
#include "pipeline/read/sql/schema.h"

static bool list_ways_of_database(Log *log, Error *error) {
    const Dialect *given = &log->plan.request->dialect;
    log->is_database = true;
    log->ways = &log->database_ways;
    if (given->pattern_count)
        return fail_as(error, ERROR_NO_GAMES,
                       "--pattern is for text, and this is an SQLite database; leave the flag out");
    if (given->query)
        ways_add(log->ways, WAY_PLAIN, "query", span_of(given->query));
    return input_skip_to(log->plan.input, INT64_MAX, error) &&
           connection_open(log->plan.file, log->plan.input, &log->db, error) &&
           (given->query || schema_list_ways(log->db, log_topic_of, log->ways, error));
}

bool log_list_ways(Log *log, const LogPlan *plan, Error *error) {
    *log = (Log){.plan = *plan, .ways = &log->file.ways};
    LogFilePlan file = {plan->input, &plan->request->dialect, log_topic_of,
                        members_named(plan->name) == NAMED_JSON, plan->is_at_top};
    if (!connection_recognizes(input_start(plan->input)))
        return log_file_list_ways(&log->file, &file, error);
    return plan->file && !input_is_compressed(plan->input)
               ? list_ways_of_database(log, error)
               : fail(error, "it is an SQLite database, which can be read only as a plain file; "
                             "save or unpack it first");
}

static bool next(RecordSource *source, const Record **record, Error *error) {
    Log *log = (Log *)source;
    return log->records->next(log->records, record, error) ||
           (decoder_advice(log->file.decoder) && log_refuse(log, error));
}

static bool restart(RecordSource *source, Error *error) {
    RecordSource *records = ((Log *)source)->records;
    return records->restart(records, error);
}

bool log_take_way(Log *log, int way, const Request *request, bool is_trial, Error *error) {
    pass_close(&log->pass);
    select_close(&log->select);
    log->source = NULL;
    log->way = ways_at(log->ways, way);
    log->query = log->is_database ? flags_find(&log->way->flags, "query") : request->dialect.query;
    log->records = log->query ? &log->select.source : &log->file.source;
    if ((!log->is_database &&
         !log_file_take_way(&log->file, way, is_trial ? NULL : log->plan.columns, is_trial,
                            error)) ||
        (log->query && !log_open_query(log, error)))
        return false;
    log->own_source = (RecordSource){log->records->names, next, restart, log_explain_left_out};
    log->source = &log->own_source;
    log->request = *request;
    if (log->records->names) {
        log->request.header = HEADER_DETECT;
        log->request.dialect.has_skip = false;
        log->request.dialect.skip = 0;
    }
    Flags flags = {0};
    log_add_flags(log, false, &flags);
    log->command.len = 0;
    buffer_add_text(&log->command, log->plan.command);
    flags_write_shell(&flags, &log->command);
    flags_destroy(&flags);
    return true;
}

bool log_open_pass(Log *log, Error *error) {
    PassPlan plan = {&log->request, buffer_text(&log->command), log->plan.shared};
    return pass_open(&log->pass, log->source, &plan, error);
}

bool log_open_records(Log *log, const LogPlan *plan, Error *error) {
    LogPlan text = *plan;
    int way = 0;
    text.file = NULL;
    return (log_list_ways(log, &text, error) && log_choose_way(log, &way, error) &&
            log_take_way(log, way, plan->request, false, error)) ||
           log_refuse(log, error);
}

/* Whether the objects of some list gave a row each, and these are read as copies of one game. */
static bool repeats_its_games(const Log *log) {
    const Sample *sample = pass_sample(&log->pass);
    const Reading *reading = pass_reading(&log->pass);
    bool repeats = false;
    if (!log->file.json || log->query || reading_is_stepwise(reading))
        return false;
    for (const Record *row = sample->rows; row + 1 < sample_after(sample, sample->count); row++) {
        if (!json_source_has_games(log->file.json) || !row->part || row[1].part != row->part)
            continue;
        repeats = true;
        for (int column = 0; column < row->count; column++)
            if (reading_uses(reading, column) &&
                !span_equal(record_text(row, column), record_text(row + 1, column)))
                return false;
    }
    return repeats;
}

static bool open_way(Log *log, int way, Error *error) {
    if (!log_take_way(log, way, log->plan.request, false, error) || !log_open_pass(log, error))
        return false;
    if (!repeats_its_games(log))
        return true;
    ways_at(log->ways, way)->keeps_lists = true;
    return log_take_way(log, way, log->plan.request, false, error) && log_open_pass(log, error);
}

bool log_open(Log *log, const LogPlan *plan, Error *error) {
    int way = 0;
    return (log_list_ways(log, plan, error) && log_choose_way(log, &way, error) &&
            (open_way(log, way, error) || log_try_other_ways(log, way, error))) ||
           log_refuse(log, error);
}

void log_close(Log *log) {
    pass_close(&log->pass);
    select_close(&log->select);
    sqlite3_close(log->db);
    log_file_close(&log->file);
    ways_destroy(&log->database_ways);
    remarks_destroy(&log->remarks);
    buffer_destroy(&log->grades);
    buffer_destroy(&log->table.columns);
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
        bool is_broken = record->bad_quoting && !span_is(record->raw, "{}");
        if (is_broken ||
            (!log->file.json && (span_has(record->raw, '\0') || (rows && record->count != width))))
            break;
        width = record->count;
    }
    return false;
}

bool log_holds_no_games(const LogPlan *plan, bool must_parse) {
    Request bare = {.options = plan->request->options, .dialect = plan->request->dialect};
    LogPlan alone = {.input = plan->input,
                     .file = plan->file,
                     .name = plan->name,
                     .command = plan->command,
                     .request = &bare};
    Log log;
    Error error = {0};
    bool is_empty = false;
    bare.dialect.query = bare.dialect.records = NULL;
    bool reads = log_open(&log, &alone, &error);
    if (!reads && decoder_advice(log.file.decoder)) { /* it may hold games in that encoding */
        bare.dialect.encoding = decoder_advice(log.file.decoder);
        log_close(&log);
        reads = log_open(&log, &alone, &error);
    }
    bool has_no_games = error.kind == ERROR_NO_GAMES;
    bool has_ways = ways_count(log.ways), is_database = log.is_database;
    bool has_rivals = log.has_rivals;
    log_close(&log);
    if (reads || has_rivals || error_is_final(&error))
        return false;
    if (is_database)
        return !must_parse && (has_no_games || !has_ways);
    bool is_sound = log_open_records(&log, &alone, &error) && parses(&log, &is_empty, &error);
    log_close(&log);
    return !error_is_final(&error) && (is_sound ? has_no_games || is_empty : !must_parse);
}

void log_add_flags(const Log *log, bool only_given, Flags *flags) {
    const Request *request = log->plan.request;
    const Dialect *given = &request->dialect;
    const char *choice = log_file_choice(&log->file);
    bool is_usual = !strcmp(choice, log->file.json_style ? "." : ",");
    if (!log->is_database && log->way &&
        (given->delimiter || given->records || (!only_given && !is_usual)))
        flags_add_all(flags, &log->way->flags);
    for (int i = 0; i < given->pattern_count; i++)
        flags_add(flags, "pattern", span_of(given->patterns[i]));
    if (given->encoding && !log->is_database)
        flags_add(flags, "encoding", span_of(given->encoding));
    /* Otherwise the pass has these two. */
    if (log->source && log->source->names && !log->is_database) {
        if (given->has_skip || (!only_given && log->table.skip))
            flags_printf(flags, "skip", "%" PRId64,
                         given->has_skip ? given->skip : log->table.skip);
        if (log->query && !log->file.source.names && (!only_given || request->header))
            flags_add(flags, log->has_header ? "header" : "no-header", (Span){0});
    }
    if (only_given ? given->query : log->query)
        flags_add(flags, "query", span_of(only_given ? given->query : log->query));
    for (const Constant *constant = given->constants;
         constant < given->constants + given->constant_count; constant++)
        flags_printf(flags, "set", "%.*s=%.*s", SPAN_ARGS(constant->name),
                     SPAN_ARGS(constant->value));
}

void log_write_flags(const Log *log, Buffer *out) {
    Flags flags = {0};
    log_add_flags(log, false, &flags);
    flags_write_shell(&flags, out);
    flags_destroy(&flags);
    pass_write_flags(&log->pass, out);
}

int64_t log_rows_skipped(const Log *log) {
    return log->pass.rows_skipped + log_file_skipped(&log->file) + log->table.skipped +
           log->select.skipped;
}
