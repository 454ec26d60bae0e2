/* Draws from a log the samples that detection needs, so that the whole file decides its reading. */
#ifndef TTT_SAMPLING_H
#define TTT_SAMPLING_H

#include "pipeline/detect/detect.h"

/* A detection on the first rows of the source, not yet searched. NULL on failure. */
Detection *sampling_start(RecordSource *source, Error *error);
void sampling_free(Detection *detection);

/* Reads the whole source for a sample of all the rows of a few games, by their `id` column. */
Detection *sampling_by_id(const Detection *first, RecordSource *source, int id, Error *error);

/*
 * Hands on a sample's rows and then the rest of its source, and meanwhile gathers rows that fill a
 * column which the sample has empty. When it has enough it calls `weigh`, which may fail the
 * reading.
 */
typedef struct Watch {
    RecordSource source;
    RecordSource *rest;
    const Record *replay, *replay_end;
    const Detection *detection;                                   /* NULL to gather nothing */
    bool (*weigh)(void *context, Detection *wider, Error *error); /* it takes over `wider` */
    void *context;
    bool stop;        /* set it to end the records early */
    Buffer empty;     /* of int: the columns that are watched */
    int width;        /* so are all from this one on */
    Detection *wider; /* the sample with the rows gathered so far; or NULL */
    int wanted, rounds;
} Watch;

/* Fill in `rest` to `context` first. */
bool watch_start(Watch *watch, Error *error);
void watch_destroy(Watch *watch);

#endif
