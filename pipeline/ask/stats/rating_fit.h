/* Fits Elo-scale ratings to a league's results. It needs no database. */
#ifndef TTT_RATING_FIT_H
#define TTT_RATING_FIT_H

#include "pipeline/store/league.h"

enum { MOST_RATED = 2000, NO_ANCHOR = -1 };

typedef struct {
    bool with_first_move;
    double prior; /* drawn games between each player and an average one */
    int anchor;   /* the player that its pool is measured from, or NO_ANCHOR for the mean */
    double level; /* the rating of the anchor, or of the mean */
} RatingChoices;

typedef struct {
    int player, pool; /* pools count from 1, the largest first */
    bool is_rated;    /* if not, no finite rating fits */
    double rating, error;
    int64_t games, wins, losses;
    int64_t starts, known_starts; /* games that it started, and that say who started */
} Rating;

typedef struct {
    Buffer ratings; /* of Rating, for each player with a counted game that is no bye */
    Buffer places;  /* for each player, the place of its Rating plus one */
    Buffer covariance;
    bool has_first_move, has_prior;
    bool lacks_first_move;     /* it was asked for, but has no finite value */
    bool is_mixed_with_starts; /* so, and some players started more often than others */
    double first_move, first_move_error;
    int rated_pools;  /* those with more than one player */
    bool needs_prior; /* without it, some gap would have no finite value */
} RatingFit;

/*
 * `shares`, unless NULL, has for each meeting the share of its games that are evidence.
 * `with_covariance` is for rating_fit_difference, and takes about twice as long. Destroy the fit
 * even if this fails. If there are more than MOST_RATED players it fails, having counted them.
 */
bool rating_fit(const League *league, const double *shares, const RatingChoices *choices,
                bool with_covariance, RatingFit *fit, Error *error);
void rating_fit_destroy(RatingFit *fit);

static inline int rating_fit_count(const RatingFit *fit) {
    return BUFFER_COUNT(fit->ratings, Rating);
}

/* NULL for a player who is not in the fit. */
const Rating *rating_fit_find(const RatingFit *fit, int player);

/* A gap in the shares of their games that players started: enough to bias a fit with no term. */
#define UNEVEN_STARTS 0.05

/* Whether that gap is over `share`, and is not just the odd game. */
bool rating_starts_differ(const Rating *a, const Rating *b, double share);

typedef struct {
    double value, low, high, p;
} RatingDifference;

/* One rating less another, with its 95% interval and two-sided p. False if it is not finite. */
bool rating_fit_difference(const RatingFit *fit, int player, int opponent,
                           RatingDifference *difference);

#endif
