/* Draws from a log the samples that detection needs, so that the whole file decides its reading. */
#ifndef TTT_SAMPLING_H
#define TTT_SAMPLING_H

#include "pipeline/detect/detect.h"

/* A detection on the first rows of the source, not yet searched. NULL on failure. */
Detection *sampling_start(RecordSource *source, Error *error);
void sampling_free(Detection *detection);

/* Reads the whole source for a sample of all the rows of a few games, by their `id` column. */
Detection *sampling_by_id(const Detection *first, RecordSource *source, int id, Error *error);

#endif
