/* The whole reader, from bytes to judged games: it refuses with a reason, or accounts for its rows.
 */
#include <sys/mman.h>
#include <unistd.h>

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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int file = memfd_create("log", 0);
    char path[32];
    require(file >= 0 && write(file, data, size) == (ssize_t)size);
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    Request request = {.options.first = size % 2 ? FIRST_ANY : FIRST_X};
    Log log;
    Error error = {0};
    Buffer flags = {0};
    int64_t games = 0;
    if (log_open(&log, path, &request, &error) &&
        pass_run(&log.pass, count_games, &games, 0, &error)) {
        int64_t rows =
            log.pass.audit.rows_in_games + log.pass.audit.rows_unreadable + log.rows_skipped;
        require(games == log.pass.audit.games && games <= log.pass.audit.rows_in_games &&
                rows < log.lines.number);
        reading_write(&log.detection.reading, FLAGS_SHELL, &flags);
    } else {
        require(error.text[0]);
    }
    buffer_destroy(&flags);
    log_close(&log);
    close(file);
    return 0;
}
