#include "pipeline/read/ahead.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

enum {
    STRETCHES = 16,
    STRETCH_BYTES = 1 << 15,
    MOST_LINES = 2048,
    MOST_HELPERS = 4,
    HELPER_STACK = 1 << 18,
    LINES_BEFORE_START = 2000
};

typedef struct {
    Span text; /* whole lines, each with its LF */
    void *state;
    bool is_done, is_whole; /* it has been worked on; and no line was declined */
    int count;
    uint32_t lengths[MOST_LINES];
} Stretch;

struct Ahead {
    Lines *lines;
    const LineParser *parser;
    char delimiter;
    int wait;           /* lines to leave to the caller before the next try */
    Stretch *stretches; /* NULL until the first */
    int reading, next_line;

    pthread_mutex_t lock; /* guards these two, `is_done` and `closing` */
    int count, claimed;
    bool closing;
    pthread_cond_t has_work, has_result;
    int helpers;
    pthread_t threads[MOST_HELPERS];
};

Ahead *ahead_new(Lines *lines, const LineParser *parser, char delimiter, Error *error) {
    Ahead *ahead = malloc(sizeof *ahead);
    if (!ahead)
        fail_memory(error);
    else
        *ahead = (Ahead){.lines = lines,
                         .parser = parser,
                         .delimiter = delimiter,
                         .wait = LINES_BEFORE_START,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .has_work = PTHREAD_COND_INITIALIZER,
                         .has_result = PTHREAD_COND_INITIALIZER};
    return ahead;
}

static void parse_stretch(const Ahead *ahead, Stretch *stretch) {
    Span rest = stretch->text;
    int count = 0;
    bool ok = ahead->parser->start(stretch->state, rest.len, ahead->delimiter);
    while (ok && rest.len) {
        Span line = span_between(rest.at, memchr(rest.at, '\n', rest.len));
        rest = span_after(rest, line.len + 1);
        line.len -= line.len && line.at[line.len - 1] == '\r';
        ok = count < MOST_LINES && line.len <= RECORD_MAX_BYTES && !span_has(line, '\r') &&
             ahead->parser->add(stretch->state, line);
        if (ok)
            stretch->lengths[count++] = (uint32_t)line.len;
    }
    stretch->count = count;
    stretch->is_whole = ok;
}

/* With the lock held, parses a stretch that nobody has claimed, or waits for a change. */
static void work_or_wait(Ahead *ahead, pthread_cond_t *change) {
    if (ahead->claimed == ahead->count) {
        pthread_cond_wait(change, &ahead->lock);
        return;
    }
    Stretch *stretch = &ahead->stretches[ahead->claimed++];
    pthread_mutex_unlock(&ahead->lock);
    parse_stretch(ahead, stretch);
    pthread_mutex_lock(&ahead->lock);
    stretch->is_done = true;
    pthread_cond_signal(&ahead->has_result);
}

static void *help(void *context) {
    Ahead *ahead = context;
    pthread_mutex_lock(&ahead->lock);
    while (!ahead->closing)
        work_or_wait(ahead, &ahead->has_work);
    pthread_mutex_unlock(&ahead->lock);
    return NULL;
}

/* A thread that cannot be started is done without. */
static void start_helpers(Ahead *ahead) {
    cpu_set_t cores;
    int wanted = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) - 1 : 0;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, HELPER_STACK);
    while (ahead->helpers < wanted && ahead->helpers < MOST_HELPERS &&
           pthread_create(&ahead->threads[ahead->helpers], &attributes, help, ahead) == 0)
        ahead->helpers++;
    pthread_attr_destroy(&attributes);
}

static bool prepare(Ahead *ahead, Error *error) {
    if (!(ahead->stretches = calloc(STRETCHES, sizeof(Stretch))))
        return fail_memory(error);
    for (int i = 0; i < STRETCHES; i++)
        if (!(ahead->stretches[i].state = calloc(1, ahead->parser->state_size)))
            return fail_memory(error);
    start_helpers(ahead);
    return true;
}

/* Waits until no thread is looking at the text. */
static void stop(Ahead *ahead) {
    pthread_mutex_lock(&ahead->lock);
    ahead->count = ahead->claimed;
    for (int i = 0; i < ahead->count; i++)
        while (!ahead->stretches[i].is_done)
            pthread_cond_wait(&ahead->has_result, &ahead->lock);
    ahead->count = ahead->claimed = 0;
    pthread_mutex_unlock(&ahead->lock);
}

void ahead_free(Ahead *ahead) {
    if (!ahead)
        return;
    pthread_mutex_lock(&ahead->lock);
    ahead->closing = true;
    pthread_cond_broadcast(&ahead->has_work);
    pthread_mutex_unlock(&ahead->lock);
    for (int i = 0; i < ahead->helpers; i++)
        pthread_join(ahead->threads[i], NULL);
    for (int i = 0; ahead->stretches && i < STRETCHES && ahead->stretches[i].state; i++) {
        ahead->parser->destroy(ahead->stretches[i].state);
        free(ahead->stretches[i].state);
    }
    free(ahead->stretches);
    free(ahead);
}

static void go_to(Ahead *ahead, int stretch) {
    ahead->reading = stretch;
    ahead->next_line = 0;
    pthread_mutex_lock(&ahead->lock);
    while (!ahead->stretches[stretch].is_done)
        work_or_wait(ahead, &ahead->has_result);
    pthread_mutex_unlock(&ahead->lock);
}

/* Hands out the text that comes next. A line longer than a stretch is left to the caller. */
static bool hand_out(Ahead *ahead, Error *error) {
    if (!lines_gather(ahead->lines, (size_t)STRETCHES * STRETCH_BYTES, error))
        return false;
    Span rest = ahead->lines->rest;
    int count = 0;
    for (const char *end;
         count < STRETCHES &&
         (end = memrchr(rest.at, '\n', rest.len < STRETCH_BYTES ? rest.len : STRETCH_BYTES));
         count++) {
        ahead->stretches[count].text = span_between(rest.at, end + 1);
        ahead->stretches[count].is_done = false;
        rest = span_after(rest, ahead->stretches[count].text.len);
    }
    pthread_mutex_lock(&ahead->lock);
    ahead->count = count;
    pthread_cond_broadcast(&ahead->has_work);
    pthread_mutex_unlock(&ahead->lock);
    if (count)
        go_to(ahead, 0);
    return true;
}

static bool has_line(const Ahead *ahead) {
    return ahead->count && ahead->next_line < ahead->stretches[ahead->reading].count;
}

static bool find_line(Ahead *ahead, Error *error) {
    bool may_go_on = !ahead->count || ahead->stretches[ahead->reading].is_whole;
    if (!ahead->stretches && !prepare(ahead, error))
        return false;
    if (may_go_on && ahead->reading + 1 < ahead->count) {
        go_to(ahead, ahead->reading + 1);
    } else if (may_go_on && ahead->helpers) {
        stop(ahead);
        if (!hand_out(ahead, error))
            return false;
    }
    if (!has_line(ahead)) {
        stop(ahead);
        ahead->wait = LINES_BEFORE_START;
    }
    return true;
}

bool ahead_next(Ahead *ahead, ParsedLine *parsed, Error *error) {
    parsed->state = NULL;
    if (ahead->wait) {
        ahead->wait--;
        return true;
    }
    if (!has_line(ahead) && !find_line(ahead, error))
        return false;
    if (ahead->wait)
        return true;
    const Stretch *stretch = &ahead->stretches[ahead->reading];
    *parsed = (ParsedLine){stretch->state, ahead->next_line++, ahead->lines->number};
    lines_consume(ahead->lines, (Span){ahead->lines->rest.at, stretch->lengths[parsed->number]}, 1);
    return true;
}
