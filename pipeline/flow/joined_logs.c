#include "pipeline/flow/joined_logs.h"

static bool open_log(const JoinedLogsPlan *plan, int index, OpenLog *open, Error *error) {
    if (!file_set_open_file(plan->files, plan->numbers[index], false, &open->bytes, error))
        return false;
    LogPlan log = open->bytes.plan.log;
    log.request = plan->request;
    log.columns = plan->columns;
    return log_open_records(&open->log, &log, error);
}

static void close_log(OpenLog *open) {
    log_close(&open->log);
    file_set_close_file(&open->bytes);
}

static bool next(RecordSource *source, const Record **record, Error *error) {
    JoinedLogs *logs = (JoinedLogs *)source;
    const Log *log = &logs->current.log;
    for (*record = NULL; log->source || logs->next < logs->plan.count; *record = NULL) {
        bool ok = (log->source || open_log(&logs->plan, logs->next++, &logs->current, error)) &&
                  log->source->next(log->source, record, error);
        if (ok && *record) {
            logs->record = **record;
            int64_t part = logs->first_part + logs->record.part;
            logs->record.part = logs->record.part ? part : -part;
            logs->last_part = part > logs->last_part ? part : logs->last_part;
            *record = &logs->record;
            return true;
        }
        if (!ok && error_is_final(error))
            return false;
        close_log(&logs->current);
        logs->first_part = logs->last_part + 1;
    }
    return true;
}

static bool restart(RecordSource *source, Error *error) {
    (void)error;
    JoinedLogs *logs = (JoinedLogs *)source;
    close_log(&logs->current);
    logs->next = 0;
    logs->first_part = logs->last_part = 0;
    return true;
}

bool joined_logs_open(JoinedLogs *logs, const JoinedLogsPlan *plan, Error *error) {
    *logs = (JoinedLogs){.source = {.next = next, .restart = restart}, .plan = *plan};
    const Log *first = &logs->first.log;
    if (!open_log(plan, 0, &logs->first, error))
        return false;
    logs->source.names = first->source->names;
    PassPlan pass = {&first->request, buffer_text(&first->command), NULL};
    bool ok = pass_open(&logs->pass, &logs->source, &pass, error);
    close_log(&logs->current);
    return ok;
}

void joined_logs_close(JoinedLogs *logs) {
    pass_close(&logs->pass);
    close_log(&logs->current);
    close_log(&logs->first);
}
