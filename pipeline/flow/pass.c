#include "pipeline/flow/pass.h"

bool pass_open(Pass *pass, RecordSource *source, const PassPlan *plan, Error *error) {
    *pass = (Pass){.source = source};
    audit_init(&pass->audit);
    return sample_take(&pass->sample, source, 1000, error) &&
           detect(&pass->detection, &pass->sample, source->names, plan->request, audit_opinion,
                  error);
}

void pass_close(Pass *pass) {
    audit_destroy(&pass->audit);
    detection_destroy(&pass->detection);
    sample_destroy(&pass->sample);
}

typedef struct {
    Audit *audit;
    Batch batch;
    BatchSink sink;
    void *context;
} Run;

static bool take_entry(void *context, const Entry *entry, Error *error) {
    Run *run = context;
    return audit_entry(run->audit, entry, &run->batch, error) &&
           (!batch_is_full(&run->batch) || run->sink(run->context, &run->batch, error));
}

bool pass_run(Pass *pass, BatchSink sink, void *context, int64_t most_games, Error *error) {
    const Reading *reading = &pass->detection.reading;
    Run run = {.audit = &pass->audit, .sink = sink, .context = context};
    Mapper *mapper = mapper_new(reading, take_entry, &run, error);
    bool ok = mapper;
    for (int64_t i = 0; ok && (!most_games || pass->audit.games < most_games); i++) {
        const Record *record = i < pass->sample.count ? &pass->sample.rows[i] : NULL;
        ok = record || pass->source->next(pass->source, &record, error);
        if (!record)
            break;
        if (record->line <= reading->skip)
            pass->rows_skipped++;
        else
            ok = mapper_add(mapper, record, error);
    }
    ok = ok && mapper_finish(mapper, error) &&
         audit_rows(mapper_counts(mapper), reading, &run.batch, error) &&
         sink(context, &run.batch, error);
    if (ok)
        pass->rows_skipped += mapper_counts(mapper)->headers;
    batch_destroy(&run.batch);
    mapper_free(mapper);
    return ok;
}

bool pass_reconsider(Pass *pass, Error *error) {
    return pass->source->restart(pass->source, error);
}

const char *pass_shape_name(const Pass *pass) {
    return reading_shape_name(&pass->detection.reading);
}

void pass_write_flags(const Pass *pass, FlagStyle style, Buffer *out) {
    reading_write(&pass->detection.reading, style, out);
}

Span pass_notices(const Pass *pass) {
    return buffer_span(&pass->detection.notices);
}

bool pass_has_play(const Pass *pass) {
    return reading_has_play(&pass->detection.reading);
}
