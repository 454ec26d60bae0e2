/* Runs the proposers in stages, trying each offer on the sample and keeping the best few. */
#ifndef TTT_SEARCH_H
#define TTT_SEARCH_H

#include "pipeline/detect/score.h"

/* Fills `candidates` with at least one Candidate, each tried on the whole sample. */
bool search_readings(const Survey *survey, const Sample *sample, Buffer *candidates, Error *error);

/* Tries and scores one reading. Either side may start, since who starts is never detected. */
bool search_try(const Survey *survey, const Sample *sample, int most_rows, Candidate *candidate,
                Error *error);

#endif
