#include "pipeline/flow/log.h"

#include "pipeline/flow/log_parts.h"
#include "pipeline/read/members.h"

/* Makes the file's records, under its present choice of delimiter or place, the log's. */
static bool open_choice(Log *log, Error *error) {
    log_close_query(log);
    return log->query ? log_query_file(log, error) : log_set_source(log, &log->file.source, error);
}

bool log_open_records(Log *log, const LogPlan *plan, Error *error) {
    *log = (Log){.plan = *plan, .query = plan->request->dialect.query};
    LogFilePlan file = {plan->input, &plan->request->dialect,
                        members_named(plan->name) == NAMED_JSON, plan->columns, plan->is_at_top};
    if (connection_recognizes(input_start(plan->input)))
        return fail(error, "it is an SQLite database, which can be read only as a plain file; save "
                           "or unpack it first");
    return log_file_open(&log->file, &file, error) &&
           (log->file.places.rivals < 2 || log_refuse_rival_places(log, error)) &&
           open_choice(log, error);
}

static bool reopen(Log *log, bool (*choose)(LogFile *, Error *), Error *error) {
    pass_close(&log->pass);
    return choose(&log->file, error) && open_choice(log, error) && log_open_pass(log, error);
}

/*
 * What looked like the delimiter may only split a board or moves, and the games may lie under
 * another key. If no other choice has games, the first refusal stands, and the log goes back to it.
 */
static bool try_other_choices(Log *log, Error *error) {
    Error later = {0};
    log->plan.shared = NULL;
    while (!error_is_final(&later) && log_file_has_next_choice(&log->file))
        if (reopen(log, log_file_choose_next, &later) && pass_has_play(&log->pass) &&
            !log->pass.has_many_errors)
            return true;
    if (!error_is_final(&later) && log->file.choice_at)
        reopen(log, log_file_choose_first, &later);
    if (error_is_final(&later))
        *error = later;
    return false;
}

static bool open_text(Log *log, const LogPlan *plan, Error *error) {
    if (!log_open_records(log, plan, error))
        return false;
    if (log_open_pass(log, error))
        return true;
    if (log->query || error_is_final(error))
        return false;
    if ((!log->file.json || error->kind == ERROR_NO_GAMES) && try_other_choices(log, error))
        return true;
    return !error_is_final(error) && !log->file.patterns && log_suggest_for_text(log, error);
}

bool log_open(Log *log, const LogPlan *plan, Error *error) {
    bool is_database = plan->file && connection_recognizes(input_start(plan->input)) &&
                       !input_is_compressed(plan->input);
    return (is_database ? log_open_database : open_text)(log, plan, error);
}

void log_close(Log *log) {
    pass_close(&log->pass);
    log_close_query(log);
    log_file_close(&log->file);
    tables_destroy(&log->tables);
    Buffer *buffers[] = {&log->table_columns, &log->table_notes, &log->quoted_names.list,
                         &log->command};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
    *log = (Log){0};
}
