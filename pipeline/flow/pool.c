#include "pipeline/flow/pool.h"

static bool open_log(const PoolPlan *plan, int place, PooledLog *pooled, Error *error) {
    if (!lot_open_log(plan->lot, plan->numbers[place], false, &pooled->bytes, error))
        return false;
    LogPlan log = pooled->bytes.plan.log;
    log.request = plan->request;
    log.columns = plan->columns;
    return log_open_records(&pooled->log, &log, error);
}

static void close_log(PooledLog *pooled) {
    log_close(&pooled->log);
    lot_close_log(&pooled->bytes);
}

static bool next(RecordSource *source, const Record **record, Error *error) {
    Pool *pool = (Pool *)source;
    const Log *log = &pool->current.log;
    for (*record = NULL; log->source || pool->next < pool->plan.count; *record = NULL) {
        bool ok = (log->source || open_log(&pool->plan, pool->next++, &pool->current, error)) &&
                  log->source->next(log->source, record, error);
        if (ok && *record) {
            pool->record = **record;
            int64_t part = pool->first_part + pool->record.part;
            pool->record.part = pool->record.part ? part : -part;
            pool->last_part = part > pool->last_part ? part : pool->last_part;
            *record = &pool->record;
            return true;
        }
        if (!ok && error_is_final(error))
            return false;
        close_log(&pool->current);
        pool->first_part = pool->last_part + 1;
    }
    return true;
}

static bool restart(RecordSource *source, Error *error) {
    (void)error;
    Pool *pool = (Pool *)source;
    close_log(&pool->current);
    pool->next = 0;
    pool->first_part = pool->last_part = 0;
    return true;
}

bool pool_open(Pool *pool, const PoolPlan *plan, Error *error) {
    *pool = (Pool){.source = {.next = next, .restart = restart}, .plan = *plan};
    const Log *first = &pool->first.log;
    if (!open_log(plan, 0, &pool->first, error))
        return false;
    pool->source.names = first->source->names;
    PassPlan pass = {&first->request, buffer_text(&first->command), NULL};
    bool ok = pass_open(&pool->pass, &pool->source, &pass, error);
    close_log(&pool->current);
    return ok;
}

void pool_close(Pool *pool) {
    pass_close(&pool->pass);
    close_log(&pool->current);
    close_log(&pool->first);
}
