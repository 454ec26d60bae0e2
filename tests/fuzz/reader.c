/*
 * The whole reader, from bytes to judged games: it refuses with a reason, or accounts for its rows.
 */
#include "pipeline/flow/log.h"
#include "tests/fuzz/fuzz.h"

static bool count_games(void *context, Batch *batch, Error *error) {
    (void)error;
    *(int64_t *)context += BUFFER_COUNT(batch->games, Judged);
    for (int i = 0; i < BUFFER_COUNT(batch->findings, Finding); i++)
        require(BUFFER_ITEMS(batch->findings, Finding)[i].message.len &&
                BUFFER_ITEMS(batch->findings, Finding)[i].line > 0);
    batch_clear(batch);
    return true;
}

static bool run(Log *log, void *games, Error *error) {
    *(int64_t *)games = 0;
    return pass_run(&log->plan, (BatchSink){count_games, games, 0}, &log->pass, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error = {0};
    Spool bytes = {0};
    require(spool_add(&bytes, (Span){(const char *)data, size}, &error));
    Request request = {.options.first = size % 2 ? FIRST_ANY : FIRST_X,
                       .dialect.query = size % 16 ? NULL : "SELECT * FROM log"};
    LogJob job = {.input = input_open((Location){.spool = &bytes, .size = bytes.size}, &error),
                  .name = "log",

                  .request = &request};
    Log log = {0};
    Flags flags = {0};
    int64_t games = 0;
    if (job.input && log_open(&log, &job, &error) && log_read(&log, run, &games, &error)) {
        const Audit *audit = &log.pass.audit;
        int64_t rows = audit->rows_in_games + audit->rows_unreadable + log_rows_skipped(&log);
        require(games == audit->games && games <= audit->rows_in_games &&
                (log.file.json || rows < log.file.lines.number));
        log_add_flags(&log, plan_reading(&log.plan), &flags);
    } else {
        require(error.text[0]);
    }
    flags_destroy(&flags);
    log_close(&log);
    input_close(job.input);
    spool_destroy(&bytes);
    return 0;
}
