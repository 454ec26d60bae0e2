#include "pipeline/flow/log.h"

#include <inttypes.h>

#include "pipeline/flow/log_parts.h"
#include "pipeline/read/members.h"
#include "pipeline/read/sql/schema.h"

static bool list_ways_of_database(Log *log, Error *error) {
    const Dialect *given = &log->job.request->dialect;
    log->is_database = true;
    log->ways = &log->database_ways;
    if (given->pattern_count)
        return fail_as(error, ERROR_NO_GAMES,
                       "--pattern is for text, and this is an SQLite database; leave the flag out");
    if (given->query)
        ways_add(log->ways, WAY_PLAIN, "query", span_of(given->query));
    return input_skip_to(log->job.input, INT64_MAX, error) &&
           connection_open(log->job.file, log->job.input, &log->db, error) &&
           (given->query || schema_list_ways(log->db, log_topic_of, log->ways, error));
}

bool log_list_ways(Log *log, const LogJob *job, Error *error) {
    *log = (Log){.job = *job, .ways = &log->file.ways};
    LogFilePlan file = {job->input, &job->request->dialect, log_topic_of,
                        members_named(job->name) == NAMED_JSON, job->is_at_top};
    if (!connection_recognizes(input_start(job->input)))
        return log_file_list_ways(&log->file, &file, error);
    return job->file && !input_is_compressed(job->input)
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
    plan_destroy(&log->plan);
    select_close(&log->select);
    log->source = NULL;
    log->way = ways_at(log->ways, way);
    log->query = log->is_database ? flags_find(&log->way->flags, "query") : request->dialect.query;
    log->records = log->query ? &log->select.source : &log->file.source;
    if ((!log->is_database &&
         !log_file_take_way(&log->file, way, is_trial ? NULL : log->job.columns, is_trial,
                            error)) ||
        (log->query && !log_open_query(log, error)))
        return false;
    log->own_source = (RecordSource){log->records->names, next, restart};
    log->source = &log->own_source;
    log->request = *request;
    if (log->records->names) {
        log->request.header = HEADER_DETECT;
        log->request.dialect.has_skip = false;
        log->request.dialect.skip = 0;
    }
    return true;
}

bool log_make_plan(Log *log, Error *error) {
    log->plan = (Plan){.source = log->source, .request = &log->request, .shared = log->job.shared};
    return plan_make(&log->plan, error);
}

bool log_open_records(Log *log, const LogJob *job, Error *error) {
    LogJob text = *job;
    int way = 0;
    text.file = NULL;
    return (log_list_ways(log, &text, error) && log_choose_way(log, &way, error) &&
            log_take_way(log, way, job->request, false, error)) ||
           log_refuse(log, error);
}

/* Whether the objects of some list gave a row each, and these are read as copies of one game. */
static bool repeats_its_games(const Log *log) {
    const Sample *sample = plan_sample(&log->plan);
    const Reading *reading = plan_reading(&log->plan);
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
    if (!log_take_way(log, way, log->job.request, false, error) || !log_make_plan(log, error))
        return false;
    if (!repeats_its_games(log))
        return true;
    ways_at(log->ways, way)->keeps_lists = true;
    return log_take_way(log, way, log->job.request, false, error) && log_make_plan(log, error);
}

bool log_open(Log *log, const LogJob *job, Error *error) {
    int way = 0;
    return (log_list_ways(log, job, error) && log_choose_way(log, &way, error) &&
            (open_way(log, way, error) || log_try_other_ways(log, way, error))) ||
           log_refuse(log, error);
}

bool log_read(Log *log, bool (*run)(Log *log, void *context, Error *error), void *context,
              Error *error) {
    Pass *pass = &log->pass;
    while (!run(log, context, error)) {
        if (!pass->setback)
            return false;
        bool has_a_plan = plan_again(&log->plan, pass->setback, pass->wider, error);
        pass->wider = NULL;
        pass_destroy(pass);
        if (!has_a_plan)
            return log_refuse(log, error);
    }
    return true;
}

void log_close(Log *log) {
    pass_destroy(&log->pass);
    plan_destroy(&log->plan);
    remark_destroy(&log->refusal);
    select_close(&log->select);
    sqlite3_close(log->db);
    log_file_close(&log->file);
    ways_destroy(&log->database_ways);
    remarks_destroy(&log->remarks);
    buffer_destroy(&log->grades);
    buffer_destroy(&log->table.columns);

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

bool log_holds_no_games(const LogJob *job, bool must_parse) {
    Request bare = {.options = job->request->options, .dialect = job->request->dialect};
    LogJob alone = {.input = job->input, .file = job->file, .name = job->name, .request = &bare};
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

void log_add_flags(const Log *log, const Reading *reading, Flags *flags) {
    const Dialect *given = &log->job.request->dialect;
    bool is_usual = !strcmp(log_file_choice(&log->file), log->file.json_style ? "." : ",");
    if (!log->is_database && (given->delimiter || given->records || !is_usual))
        flags_add_all(flags, &log->way->flags);
    for (int i = 0; i < given->pattern_count; i++)
        flags_add(flags, "pattern", span_of(given->patterns[i]));
    if (given->encoding && !log->is_database)
        flags_add(flags, "encoding", span_of(given->encoding));
    /* Otherwise the reading has these two. */
    if (log->source->names && !log->is_database) {
        if (given->has_skip || log->table.skip)
            flags_printf(flags, "skip", "%" PRId64,
                         given->has_skip ? given->skip : log->table.skip);
        if (log->query && !log->file.source.names)
            flags_add(flags, log->has_header ? "header" : "no-header", (Span){0});
    }
    if (log->query)
        flags_add(flags, "query", span_of(log->query));
    for (const Constant *constant = given->constants;
         constant < given->constants + given->constant_count; constant++)
        flags_printf(flags, "set", "%.*s=%.*s", SPAN_ARGS(constant->name),
                     SPAN_ARGS(constant->value));
    reading_add_flags(reading, flags);
}

int64_t log_rows_skipped(const Log *log) {
    return log->pass.rows.skipped + log_file_skipped(&log->file) + log->table.skipped +
           log->select.skipped;
}
