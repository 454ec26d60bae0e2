/* The normal distribution, for intervals and tests. */
#ifndef TTT_NORMAL_H
#define TTT_NORMAL_H

#include <math.h>

/* 95% of it lies within this many standard errors of the mean. */
#define Z_95 1.959963984540054

/* How much of it lies further than `z` standard errors from the mean, on either side. */
static inline double normal_two_sided_p(double z) {
    return erfc(fabs(z) / M_SQRT2);
}

#endif
