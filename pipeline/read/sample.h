/* The first rows of a log, held in memory so that detection can look at them many times. */
#ifndef TTT_SAMPLE_H
#define TTT_SAMPLE_H

#include "pipeline/base/buffer.h"
#include "pipeline/read/record.h"

typedef struct {
    const Record *rows;
    int count;
    int usual_width; /* the commonest number of fields */
    int usual_count; /* the rows that have it */
    Buffer records, fields, unescaped;
} Sample;

/* Reads up to `most` rows. They point into `text`, which must outlive the sample. */
bool sample_init(Sample *sample, Span text, char delimiter, int64_t skip, int most, Error *error);
void sample_destroy(Sample *sample);

#endif
