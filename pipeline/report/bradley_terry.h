/*
 * Maximum-likelihood Bradley-Terry (Bradley and Terry, Biometrika 39, 1952), with a draw as half a
 * win and one term for moving first:
 *
 *     p = 1 / (1 + exp(-(ability[a] - ability[b] + first * advantage)))
 *
 * The covariance is the sandwich H^-1 B H^-1. H weights a pairing by n p (1 - p), and B by that
 * times S / (S + draws / 4), where S is the pairing's sum of (score - p)^2. Draws vary less than
 * wins and losses, and narrow the intervals; with none, B = H and they are Wald's.
 */
#ifndef TTT_BRADLEY_TERRY_H
#define TTT_BRADLEY_TERRY_H

#include "pipeline/base/error.h"

typedef struct {
    int a, b;
    int first;                    /* 1 if a moved first, -1 if b did, 0 if unknown */
    uint32_t wins, losses, draws; /* a's */
} Pairing;

/* The maximum must exist: see pools.h. The caller owns every array. */
typedef struct {
    int players;
    const int *pools; /* by player, from 0; pairings stay within a pool */
    const Pairing *pairings;
    int pairing_count;
    bool with_advantage;
    int anchor; /* the player that its pool is measured from, or -1; other pools centre on 0 */
    double *estimates; /* out: log-abilities, then the advantage */
    double *errors;    /* out: their standard errors */
} Model;

bool bradley_terry_fit(const Model *model, Error *error);

#endif
