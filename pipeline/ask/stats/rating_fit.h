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
    bool has_first_move;
    double first_move, first_move_error;
    int rated_pools;  /* those with more than one player */
    bool needs_prior; /* without it, some gap would have no finite value */
} RatingFit;

/*
 * `with_covariance` is for rating_fit_difference, and takes about twice as long. Destroy the fit
 * even if this fails. If there are more than MOST_RATED players it fails, having counted them.
 */
bool rating_fit(const League *league, const RatingChoices *choices, bool with_covariance,
                RatingFit *fit, Error *error);
void rating_fit_destroy(RatingFit *fit);

static inline int rating_fit_count(const RatingFit *fit) {
    return BUFFER_COUNT(fit->ratings, Rating);
}

/* NULL for a player who is not in the fit. */
const Rating *rating_fit_find(const RatingFit *fit, int player);

typedef struct {
    double value, low, high, p;
} RatingDifference;

/* One rating less another, with its 95% interval and two-sided p. False if it is not finite. */
bool rating_fit_difference(const RatingFit *fit, int player, int opponent,
                           RatingDifference *difference);

#endif
