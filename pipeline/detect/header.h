/* Finds where a log's rows start, and which row names the columns, if its source does not say. */
#ifndef TTT_HEADER_H
#define TTT_HEADER_H

#include "pipeline/map/request.h"
#include "pipeline/read/sample.h"

typedef struct {
    const Record *row; /* of the sample; NULL if there is no header */
    int64_t skip;      /* the lines before it, or before the data */
} Header;

Header header_find(const Sample *sample, const Request *request);

#endif
