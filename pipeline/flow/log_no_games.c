/* Tells a file of a folder that is no log from a log that is broken. */
#include "pipeline/flow/log.h"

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
    bool has_rivals = log.file.places.rivals > 1;
    bool has_no_games = error.kind == ERROR_NO_GAMES;
    bool has_records = log.source, is_database = log.is_database;
    log_close(&log);
    if (reads || has_rivals || error_is_final(&error))
        return false;
    if (is_database)
        return !must_parse && (has_no_games || !has_records);
    bool is_sound = log_open_records(&log, &alone, &error) && parses(&log, &is_empty, &error);
    log_close(&log);
    return !error_is_final(&error) && (is_sound ? has_no_games || is_empty : !must_parse);
}
