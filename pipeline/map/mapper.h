/* Records in, entries out, by a Reading. This is the map stage's door. */
#ifndef TTT_MAPPER_H
#define TTT_MAPPER_H

#include "pipeline/map/row.h"
#include "pipeline/read/record_source.h"

enum { JOINER_MAX_OPEN = 1 << 16, MAP_REGROUP = 0 };

/* What came too late for its game. */
typedef enum { LATE_NOTHING, LATE_MOVES, LATE_ROWS_WITH_NO_MOVE } Lateness;

typedef struct {
    const Reading *reading;
    EntrySink sink;
    void *context;
    int most_open; /* games whose rows may be interleaved; or MAP_REGROUP, to sort the rows first */
    bool is_trial; /* entries then have no raw text, extra or hash */
    bool o_seldom_starts;       /* as in an Entry */
    const Namesakes *namesakes; /* or NULL */
    Dict *loose_names; /* NULL, or gets the keys of results and starters that name neither player */
} MapPlan;

/* What was seen of the rows as such. The caller destroys its buffer. */
typedef struct {
    int64_t skipped; /* titles, headers and comments */
    int64_t comments, first_comment_line;
    int64_t ragged_rows; /* with another number of fields than the header */
    int64_t first_ragged_line;
    int first_ragged_width;
    Buffer first_ragged_raw;
    int64_t unusable_header_line; /* of a later header that lacks a column which is read; or 0 */
    Lateness lateness;            /* why mapping failed, if more open games would mend that */
} RowCounts;

bool map_records(RecordSource *source, const MapPlan *plan, RowCounts *counts, Error *error);

/* Whether the record looks like a comment, a total or a stray line, whatever the columns mean. */
bool mapper_is_note(const Reading *reading, const Record *record);

#endif
