/* Records in, entries out, by a Reading. This is the map stage's door. */
#ifndef TTT_MAPPER_H
#define TTT_MAPPER_H

#include "pipeline/map/entry.h"
#include "pipeline/map/reading.h"

typedef struct Mapper Mapper;

/* What was seen of the rows as such. */
typedef struct {
    int64_t headers;
    int64_t ragged_rows; /* with another number of fields than the header */
    int64_t first_ragged_line;
    int first_ragged_width;
    Buffer first_ragged_raw;
} RowCounts;

/* The reading must outlive the mapper. */
Mapper *mapper_new(const Reading *reading, EntrySink sink, void *context, Error *error);
void mapper_free(Mapper *mapper);

/* Takes each record in turn, the header included. */
bool mapper_add(Mapper *mapper, const Record *record, Error *error);
bool mapper_finish(Mapper *mapper, Error *error);

const RowCounts *mapper_counts(const Mapper *mapper);

/* Whether the record is the log's header, or a repeat of it where logs were joined. */
bool mapper_is_header(const Reading *reading, const Record *record);

/* Whether the record looks like a total or a stray line, whatever the columns mean. */
bool mapper_is_note(const Reading *reading, const Record *record);

#endif
