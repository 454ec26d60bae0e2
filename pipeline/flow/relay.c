#include "pipeline/flow/relay.h"

#include <pthread.h>

#include "pipeline/base/interrupt.h"
#include "pipeline/flow/progress.h"

enum { RING = 8, READER_STACK = 2 << 20, FEWEST_BYTES_FOR_A_THREAD = 1 << 16 };

/* Batches from `stored` up to `filled` are the writer's. The reader swaps its own for the next. */
typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    int64_t filled, stored;
    bool reader_done, writer_failed;
    Batch ring[RING];

    Log *log;
    Writer *writer;
    int64_t most_games, games;
    Progress progress;
    Repeats repeats;
    bool read_ok;
    Error read_error;
} Relay;

static bool hand_over(void *context, Batch *batch, Error *error) {
    Relay *relay = context;
    if (!repeats_note(&relay->repeats, batch, error))
        return false;
    pthread_mutex_lock(&relay->lock);
    Batch *slot = &relay->ring[relay->filled % RING];
    Batch emptied = *slot;
    *slot = *batch;
    *batch = emptied;
    relay->filled++;
    pthread_cond_signal(&relay->changed);
    while (relay->filled - relay->stored == RING && !relay->writer_failed)
        pthread_cond_wait(&relay->changed, &relay->lock);
    bool ok = !relay->writer_failed;
    pthread_mutex_unlock(&relay->lock);
    batch_clear(batch);
    return ok || fail(error, "storing stopped");
}

static void *read_log(void *context) {
    Relay *relay = context;
    relay->read_ok =
        pass_run(&relay->log->pass, hand_over, relay, relay->most_games, &relay->read_error);
    pthread_mutex_lock(&relay->lock);
    relay->reader_done = true;
    pthread_cond_signal(&relay->changed);
    pthread_mutex_unlock(&relay->lock);
    return NULL;
}

static const Batch *next_batch(Relay *relay) {
    pthread_mutex_lock(&relay->lock);
    while (relay->stored == relay->filled && !relay->reader_done)
        pthread_cond_wait(&relay->changed, &relay->lock);
    const Batch *batch = relay->stored < relay->filled ? &relay->ring[relay->stored % RING] : NULL;
    pthread_mutex_unlock(&relay->lock);
    return batch;
}

static void give_back(Relay *relay, bool ok) {
    pthread_mutex_lock(&relay->lock);
    relay->stored++;
    relay->writer_failed = !ok;
    pthread_cond_signal(&relay->changed);
    pthread_mutex_unlock(&relay->lock);
}

static bool store_batch(Relay *relay, const Batch *batch, Error *error) {
    relay->games += BUFFER_COUNT(batch->games, Judged);
    progress_show(&relay->progress, input_progress(relay->log->plan.input), relay->games);
    return writer_add(relay->writer, batch, error);
}

static bool start_reader(Relay *relay, pthread_t *reader) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, READER_STACK);
    int failure = pthread_create(reader, &attributes, read_log, relay);
    pthread_attr_destroy(&attributes);
    return !failure;
}

/* The reader's error, with its kind, is the one to tell unless a write failed first. */
static bool store_from_reader(Relay *relay, pthread_t reader, Error *error) {
    bool ok = true;
    for (const Batch *batch; ok && (batch = next_batch(relay));) {
        ok = interrupt_check(error) && store_batch(relay, batch, error);
        give_back(relay, ok);
    }
    if (!ok)
        input_cancel(relay->log->plan.input);
    pthread_join(reader, NULL);
    for (int i = 0; i < RING; i++)
        batch_destroy(&relay->ring[i]);
    if (ok && !relay->read_ok)
        *error = relay->read_error;
    return ok && relay->read_ok;
}

static bool store_at_once(void *context, Batch *batch, Error *error) {
    Relay *relay = context;
    bool ok = repeats_note(&relay->repeats, batch, error) && store_batch(relay, batch, error);
    batch_clear(batch);
    return ok;
}

bool relay_run(Log *log, Writer *writer, const char *name, int64_t most_games, Error *error) {
    Relay relay = {.lock = PTHREAD_MUTEX_INITIALIZER,
                   .changed = PTHREAD_COND_INITIALIZER,
                   .log = log,
                   .writer = writer,
                   .most_games = most_games};
    pthread_t reader;
    repeats_init(&relay.repeats);
    int64_t size = input_raw(log->plan.input)->location.size;
    bool is_small = size >= 0 && size < FEWEST_BYTES_FOR_A_THREAD && !log->query;
    if (!is_small)
        relay.progress = progress_start(name);
    bool ok = !is_small && start_reader(&relay, &reader)
                  ? store_from_reader(&relay, reader, error)
                  : pass_run(&log->pass, store_at_once, &relay, most_games, error);
    progress_end(&relay.progress);
    ok = ok && writer_finish(writer, &relay.repeats, error);
    repeats_destroy(&relay.repeats);
    return ok;
}
