/* Records of a log, copied into memory so that they can be looked at many times. */
#ifndef TTT_SAMPLE_H
#define TTT_SAMPLE_H

#include "pipeline/base/buffer.h"
#include "pipeline/read/record_source.h"

/* A zeroed Sample is empty. It owns all that its rows point to. */
typedef struct {
    const Record *rows; /* they move when one is added */
    int count;
    bool is_whole;   /* the source had no more */
    int usual_width; /* the commonest number of fields; these two are set by sample_take */
    int usual_count; /* the rows that have it */
    size_t bytes;
    Buffer records;
} Sample;

/* Just past the first `count` rows. An empty sample's are NULL, to which C cannot add even 0. */
static inline const Record *sample_after(const Sample *sample, int count) {
    return count ? sample->rows + count : sample->rows;
}

void sample_add(Sample *sample, const Record *record);

/* Adds up to `most` of the source's next records: fewer if they are very wide or long. */
bool sample_take(Sample *sample, RecordSource *source, int most, Error *error);

void sample_destroy(Sample *sample);

#endif
