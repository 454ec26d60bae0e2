#include "pipeline/flow/relay.h"

#include <pthread.h>

#include "pipeline/base/interrupt.h"
#include "pipeline/flow/progress.h"

enum { RING = 8, READER_STACK = 2 << 20 };

/* Batches from `stored` up to `filled` are the writer's. The reader swaps its own for the next. */
typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    int64_t filled, stored;
    bool reader_done, writer_failed;
    Batch ring[RING];

    Log *log;
    int64_t most_games;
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

static bool store_batches(Relay *relay, Writer *writer, const char *name, Error *error) {
    Progress progress = progress_start(name);
    int64_t games = 0;
    bool ok = true;
    for (const Batch *batch; ok && (batch = next_batch(relay));) {
        ok = interrupt_check(error) && writer_add(writer, batch, error);
        games += BUFFER_COUNT(batch->games, Judged);
        give_back(relay, ok);
        progress_show(&progress, input_progress(relay->log->file.input), games);
    }
    progress_end(&progress);
    if (!ok)
        input_cancel(relay->log->file.input);
    return ok;
}

bool relay_run(Log *log, Writer *writer, const char *name, int64_t most_games, Error *error) {
    Relay relay = {.lock = PTHREAD_MUTEX_INITIALIZER,
                   .changed = PTHREAD_COND_INITIALIZER,
                   .log = log,
                   .most_games = most_games};
    repeats_init(&relay.repeats);
    pthread_attr_t attributes;
    pthread_t reader;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, READER_STACK);
    int failure = pthread_create(&reader, &attributes, read_log, &relay);
    pthread_attr_destroy(&attributes);
    if (failure)
        return fail(error, "cannot start a thread: %s; raise the limit on processes or memory",
                    strerror(failure));
    bool ok = store_batches(&relay, writer, name, error);
    pthread_join(reader, NULL);
    for (int i = 0; i < RING; i++)
        batch_destroy(&relay.ring[i]);
    if (ok && !relay.read_ok)
        *error = relay.read_error;
    log->pass.surprised &= ok; /* a failed write is no reason to read again */
    ok = ok && relay.read_ok && writer_finish(writer, &relay.repeats, error);
    repeats_destroy(&relay.repeats);
    return ok;
}
