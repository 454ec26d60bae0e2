/*
 * Maximum-likelihood Bradley-Terry (Bradley and Terry, Biometrika 39, 1952), with a draw as half a
 * win and one term for moving first:
 *
 *     p = 1 / (1 + exp(-(ability[a] - ability[b] + first * advantage)))
 *
 * The covariance is the sandwich H^-1 B H^-1. H weights a pairing by n p (1 - p), and B by that
 * times S / (S + draws / 4). S is the pairing's sum of (score - p)^2, plus half its leverage: the
 * share of the fit that it alone decides, from 0 to 1. Draws vary less than wins and losses, and
 * narrow the intervals; with none, B = H and they are Wald's. The leverage keeps a run of draws
 * from passing for certainty, and adds little where many pairings each have a few games.
 * Repeats of one game count in the estimates, but B is as large as if they had not been played.
 */
#ifndef TTT_BRADLEY_TERRY_H
#define TTT_BRADLEY_TERRY_H

#include "pipeline/base/error.h"

typedef struct {
    int a, b;
    int first;                    /* 1 if a moved first, -1 if b did, 0 if unknown */
    uint32_t wins, losses, draws; /* a's */
    float share;                  /* of these games that are evidence; the rest only repeat one */
} Pairing;

/* The maximum must exist: see rating_fit.c, or give a prior. The caller owns every array. */
typedef struct {
    int players;
    const int *pools; /* by player, from 0; pairings stay within a pool */
    const Pairing *pairings;
    int pairing_count;
    bool with_advantage;
    double prior; /* drawn games of each player against one of ability 0; if any, use one pool */
    int anchor;   /* the player that its pool is measured from, or -1; other pools centre on 0 */
    double *estimates;  /* out: log-abilities, then the advantage */
    double *errors;     /* out: their standard errors */
    double *covariance; /* out, unless NULL: by row; it holds for differences within a pool */
} Model;

bool bradley_terry_fit(const Model *model, Error *error);

#endif
