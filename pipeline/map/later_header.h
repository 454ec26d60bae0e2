/*
 * Finds the header among a log's rows: at the top, and again wherever logs were joined. If a later
 * one has the columns in another order, the rows under it are put back into the first one's.
 */
#ifndef TTT_LATER_HEADER_H
#define TTT_LATER_HEADER_H

#include "pipeline/map/reading.h"

typedef struct {
    const Reading *reading;
    uint64_t lengths[256]; /* of the names, as bits, by their first byte */
    Buffer order, fields;  /* for each column, where the rows now have it; empty while they agree */
    int width;             /* of the header that they are under */
    int64_t unusable_line; /* of the first header that lacks a column which is read; or 0 */
    Record record;
} Headers;

void headers_init(Headers *headers, const Reading *reading);
void headers_destroy(Headers *headers);

/* Sets `*record` to NULL if it is a header, and otherwise to the row with its fields in order. */
void headers_sift(Headers *headers, const Record **record);

#endif
