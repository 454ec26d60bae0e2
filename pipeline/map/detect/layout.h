/* Finds where a log's table begins: the title lines above it, and whether it has a header. */
#ifndef TTT_LAYOUT_H
#define TTT_LAYOUT_H

#include "pipeline/map/reading.h"
#include "pipeline/read/sample.h"

/* Sets the reading's skip, header and width. Returns the number of the sample's first data row. */
int layout_find(const Sample *sample, Reading *reading);

#endif
