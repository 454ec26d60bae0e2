#include "pipeline/flow/log.h"

#include "pipeline/read/records.h"

bool log_open(Log *log, const char *path, const Request *request, Error *error) {
    Span sample;
    *log = (Log){.input = input_open(path, error)};
    audit_init(&log->audit);
    log->decoder = log->input ? decoder_open(log->input, request->encoding, error) : NULL;
    log->lines = lines_of_decoder(log->decoder);
    return log->decoder && lines_sample(&log->lines, &sample, error) &&
           detect(&log->detection, sample, decoder_encoding(log->decoder), request, audit_opinion,
                  error);
}

void log_close(Log *log) {
    audit_destroy(&log->audit);
    detection_destroy(&log->detection);
    lines_destroy(&log->lines);
    decoder_close(log->decoder);
    input_close(log->input);
    log->decoder = NULL;
    log->input = NULL;
}

typedef struct {
    Audit *audit;
    Batch batch;
    BatchSink sink;
    void *context;
} Pass;

static bool take_entry(void *context, const Entry *entry, Error *error) {
    Pass *pass = context;
    return audit_entry(pass->audit, entry, &pass->batch, error) &&
           (!batch_is_full(&pass->batch) || pass->sink(pass->context, &pass->batch, error));
}

bool log_audit(Log *log, BatchSink sink, void *context, int64_t most_games, Error *error) {
    const Reading *reading = &log->detection.reading;
    Pass pass = {.audit = &log->audit, .sink = sink, .context = context};
    Records *records = records_open(&log->lines, reading->delimiter, reading->skip, error);
    Mapper *mapper = records ? mapper_new(reading, take_entry, &pass, error) : NULL;
    bool ok = mapper;
    while (ok && (!most_games || log->audit.games < most_games)) {
        const Record *record = NULL;
        ok = records_next(records, &record, error);
        if (!record)
            break;
        ok = mapper_add(mapper, record, error);
    }
    ok = ok && mapper_finish(mapper, error) &&
         audit_rows(mapper_counts(mapper), reading, &pass.batch, error) &&
         sink(context, &pass.batch, error);
    if (ok)
        log->rows_skipped = records_skipped(records) + mapper_counts(mapper)->headers;
    batch_destroy(&pass.batch);
    mapper_free(mapper);
    records_close(records);
    return ok;
}
