/*
 * Runs the stages, trying each offer on the sample and keeping the best few; and finds the rivals.
 */
#ifndef TTT_SEARCH_H
#define TTT_SEARCH_H

#include "pipeline/detect/score.h"

/* Fills `candidates` with at least one Candidate, each tried on the whole sample. */
bool search_readings(const Survey *survey, Buffer *candidates, Error *error);

#endif
