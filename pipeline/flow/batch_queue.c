#include "pipeline/flow/batch_queue.h"

#include <pthread.h>

#include "pipeline/base/interrupt.h"
#include "pipeline/flow/progress.h"

enum { RING = 8, READER_STACK = 2 << 20, FEWEST_BYTES_FOR_A_THREAD = 1 << 16 };

/*
 * Batches from `stored` up to `filled` are the writer's. The reader swaps its own for the next.
 * Those below `counted` have had their players counted, by whichever thread had the time.
 */
typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    int64_t filled, counted, stored;
    bool is_counting;
    bool reader_done, writer_failed;
    Batch ring[RING];
    BatchPlayers players[RING];

    Log *log;
    Writer *writer;
    int64_t most_games, games;
    Progress progress;
    Repeats repeats;
    bool read_ok;
    Error read_error;
} BatchQueue;

/* Under the lock: counts the players of one more batch if it can, or else waits for a change. */
static void count_or_wait(BatchQueue *queue) {
    if (queue->is_counting || queue->counted == queue->filled) {
        pthread_cond_wait(&queue->changed, &queue->lock);
        return;
    }
    int64_t slot = queue->counted % RING;
    queue->is_counting = true;
    pthread_mutex_unlock(&queue->lock);
    writer_count_players(queue->writer, &queue->ring[slot], &queue->players[slot]);
    pthread_mutex_lock(&queue->lock);
    queue->is_counting = false;
    queue->counted++;
    pthread_cond_signal(&queue->changed);
}

static bool hand_over(void *context, Batch *batch, Error *error) {
    BatchQueue *queue = context;
    if (!repeats_note(&queue->repeats, batch, error))
        return false;
    pthread_mutex_lock(&queue->lock);
    Batch *slot = &queue->ring[queue->filled % RING];
    Batch emptied = *slot;
    *slot = *batch;
    *batch = emptied;
    queue->filled++;
    pthread_cond_signal(&queue->changed);
    while (queue->filled - queue->stored == RING && !queue->writer_failed)
        count_or_wait(queue);
    bool ok = !queue->writer_failed;
    pthread_mutex_unlock(&queue->lock);
    batch_clear(batch);
    return ok || fail(error, "storing stopped");
}

static void *read_log(void *context) {
    BatchQueue *queue = context;
    queue->read_ok = pass_run(&queue->log->plan, (BatchSink){hand_over, queue, queue->most_games},
                              &queue->log->pass, &queue->read_error);
    pthread_mutex_lock(&queue->lock);
    queue->reader_done = true;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

static const Batch *next_batch(BatchQueue *queue) {
    pthread_mutex_lock(&queue->lock);
    while (queue->stored == queue->counted &&
           !(queue->reader_done && queue->stored == queue->filled))
        count_or_wait(queue);
    const Batch *batch = queue->stored < queue->filled ? &queue->ring[queue->stored % RING] : NULL;
    pthread_mutex_unlock(&queue->lock);
    return batch;
}

static void give_back(BatchQueue *queue, bool ok) {
    pthread_mutex_lock(&queue->lock);
    queue->stored++;
    queue->writer_failed = !ok;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

static bool store_batch(BatchQueue *queue, const Batch *batch, Error *error) {
    queue->games += BUFFER_COUNT(batch->games, Judged);
    progress_show(&queue->progress, input_progress(queue->log->job.input), queue->games);
    return writer_add(queue->writer, batch, &queue->players[queue->stored % RING], error);
}

static bool start_reader(BatchQueue *queue, pthread_t *reader) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, READER_STACK);
    int failure = pthread_create(reader, &attributes, read_log, queue);
    pthread_attr_destroy(&attributes);
    return !failure;
}

/* The reader's error, with its kind, is the one to tell unless a write failed first. */
static bool store_from_reader(BatchQueue *queue, pthread_t reader, Error *error) {
    bool ok = true;
    for (const Batch *batch; ok && (batch = next_batch(queue));) {
        ok = interrupt_check(error) && store_batch(queue, batch, error);
        give_back(queue, ok);
    }
    if (!ok)
        input_cancel(queue->log->job.input);
    pthread_join(reader, NULL);
    for (int i = 0; i < RING; i++)
        batch_destroy(&queue->ring[i]);
    if (!ok)
        queue->log->pass.setback = SETBACK_NONE;
    else if (!queue->read_ok)
        *error = queue->read_error;
    return ok && queue->read_ok;
}

static bool store_at_once(void *context, Batch *batch, Error *error) {
    BatchQueue *queue = context;
    writer_count_players(queue->writer, batch, queue->players);
    bool ok = repeats_note(&queue->repeats, batch, error) && store_batch(queue, batch, error);
    batch_clear(batch);
    return ok;
}

bool batch_queue_run(Log *log, Writer *writer, const char *name, int64_t most_games, Error *error) {
    BatchQueue queue = {.lock = PTHREAD_MUTEX_INITIALIZER,
                        .changed = PTHREAD_COND_INITIALIZER,
                        .log = log,
                        .writer = writer,
                        .most_games = most_games};
    pthread_t reader;
    repeats_init(&queue.repeats);
    int64_t size = input_raw(log->job.input)->location.size;
    bool is_small = size >= 0 && size < FEWEST_BYTES_FOR_A_THREAD && !log->query;
    if (!is_small)
        queue.progress = progress_start(name);
    bool ok = !is_small && start_reader(&queue, &reader)
                  ? store_from_reader(&queue, reader, error)
                  : pass_run(&log->plan, (BatchSink){store_at_once, &queue, most_games}, &log->pass,
                             error);
    progress_end(&queue.progress);
    ok = ok && writer_finish(writer, &queue.repeats, error);
    for (int i = 0; i < RING; i++)
        batch_players_destroy(&queue.players[i]);
    repeats_destroy(&queue.repeats);
    return ok;
}
