/*
 * Prices a reading in bits: what its games save by following the rules, against what it has to
 * assume. The lower the better. It only compares ways of reading the same play; which columns must
 * be read is settled by their forms.
 */
#ifndef TTT_SCORE_H
#define TTT_SCORE_H

#include "pipeline/detect/trial.h"

/* A reading with its trial. */
typedef struct {
    Reading reading;
    Evidence evidence;
    double bits;
} Candidate;

enum { ALL_ROWS = INT32_MAX };

/* Tries the reading on the sample's first rows, with either side starting, and prices it. */
Candidate score_reading(const Survey *survey, int most_rows, const Reading *reading);

/* Sets the bits from the reading and the evidence. */
void score_candidate(const Survey *survey, Candidate *candidate);

#endif
