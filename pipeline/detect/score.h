/*
 * Judges a whole reading by what it costs, in bits, to write the sample down under it. The count is
 * relative to leaving every column unread, so a reading that explains the sample is far below 0.
 */
#ifndef TTT_SCORE_H
#define TTT_SCORE_H

#include "pipeline/detect/survey.h"
#include "pipeline/detect/trial.h"

/* A reading with its trial. */
typedef struct {
    Reading reading;
    Evidence evidence;
    double bits;
    double name_bits; /* the part of that which is owed to the header's words */
} Candidate;

/* Sets the bits from the reading and the evidence. */
void score_candidate(const Survey *survey, Candidate *candidate);

enum { SCORE_NEVER = 1000 };

/* The cost of assuming that a board's sign stands for `mark`; SCORE_NEVER if it cannot. */
double score_sign(Span sign, Mark mark);

#endif
