/*
 * What the games show of one player beside another.
 *
 * The rating fit gives the difference, its interval and p. Its p fails in two cases, and there an
 * exact test of the two players' own won and lost games gives it instead:
 * - One never lost to the other, and no other game links them. The fit's p would then fall as
 *   draws are added, although a draw shows no strength.
 * - One started more often, and the fit has no term for moving first.
 */
#ifndef TTT_CONTEST_H
#define TTT_CONTEST_H

#include "pipeline/ask/stats/rating_fit.h"

/* One player's results. */
typedef struct {
    int64_t wins, draws, losses;
} Score;

static inline int64_t score_games(Score score) {
    return score.wins + score.draws + score.losses;
}
static inline double score_points(Score score) {
    return (double)score.wins + (double)score.draws / 2;
}
static inline void score_add(Score *score, const Meeting *meeting, int side) {
    score->wins += meeting->wins[side];
    score->draws += meeting->draws;
    score->losses += meeting->wins[!side];
}

/* The number of the first meeting of a folded league that does not sort before this one. */
int contest_find_meeting(const League *league, const Meeting *wanted);

/* The player's results against the opponent, with either mark. */
Score contest_score(const League *league, int player, int opponent);

/* At two-sided p < 0.05. The last two have no p. */
typedef enum {
    SHOWS_WEAKER,
    SHOWS_NEITHER,
    SHOWS_STRONGER,
    NOT_LINKED,
    MIXED_WITH_STARTS, /* strength cannot be told from moving first */
} Evidence;

typedef struct {
    Score score;
    double difference, low, high, p; /* each NaN if there is none */
    bool is_exact;
    Evidence evidence;
} Contest;

/* The fit is of this league and these shares, and has its covariance. */
Contest contest_of(const League *league, const double *shares, const RatingFit *fit, int player,
                   int opponent);

#endif
