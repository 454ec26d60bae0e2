#include "pipeline/ask/stats/contest.h"

#include <math.h>

int contest_find_meeting(const League *league, const Meeting *wanted) {
    int low = 0;
    for (int high = league_meeting_count(league); low < high;) {
        int middle = low + (high - low) / 2;
        if (meeting_compare(&league_meetings(league)[middle], wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

enum { PLAYER, OPPONENT, UNKNOWN };

/* The games of two players, counted as evidence: by who won, and by who started. */
typedef struct {
    Score score;
    double wins[2][3], games[3];
} Match;

static Match match_of(const League *league, const double *shares, int player, int opponent) {
    Match match = {0};
    for (int side = 0; side < 2; side++) {
        Meeting wanted = {.players = {side ? opponent : player, side ? player : opponent}};
        for (int i = contest_find_meeting(league, &wanted); i < league_meeting_count(league); i++) {
            const Meeting *meeting = &league_meetings(league)[i];
            if (memcmp(meeting->players, wanted.players, sizeof wanted.players) != 0)
                break;
            int starter = !meeting->first                             ? UNKNOWN
                          : meeting->first == (uint32_t)side + MARK_X ? PLAYER
                                                                      : OPPONENT;
            double share = shares ? shares[i] : 1;
            score_add(&match.score, meeting, side);
            match.wins[PLAYER][starter] += share * meeting->wins[side];
            match.wins[OPPONENT][starter] += share * meeting->wins[!side];
            match.games[starter] += share * (double)meeting_games(meeting);
        }
    }
    return match;
}

Score contest_score(const League *league, int player, int opponent) {
    return match_of(league, NULL, player, opponent).score;
}

static double sum_of(const double by_starter[3]) {
    return by_starter[PLAYER] + by_starter[OPPONENT] + by_starter[UNKNOWN];
}

/* Of losing at most `losses` games, where each is won with this chance. */
static double binomial_tail(double wins, double losses, double chance) {
    double games = wins + losses, tail = 0;
    for (int64_t count = (int64_t)losses; count >= 0; count--) {
        double lost = (double)count;
        tail += exp(lgamma(games + 1) - lgamma(lost + 1) - lgamma(games - lost + 1) +
                    (games - lost) * log(chance) + lost * log1p(-chance));
    }
    return tail;
}

/*
 * The most that the chance of winning all these games can be, whatever moving first is worth. The
 * odd game is not held against the winner.
 */
static double chance_of_sweep(const double wins[3]) {
    double one = wins[PLAYER], other = wins[OPPONENT];
    double edge = fabs(one - other) <= 1 ? 0.5 : one / (one + other);
    return pow(edge, one) * pow(1 - edge, other) * pow(0.5, wins[UNKNOWN]);
}

/*
 * The sign test, which leaves draws out. Of two equal players, one can expect no more of the won
 * games than its share of the starts, which it gets if only the starter ever wins.
 */
static double exact_p(const Match *match, int leader, bool allows_for_starts) {
    double share = (match->games[PLAYER] + match->games[UNKNOWN] / 2) / sum_of(match->games);
    double chance = allows_for_starts ? fmax(share, 1 - share) : 0.5;
    double losses = ceil(sum_of(match->wins[!leader]) - 1e-9);
    if (chance == 1)
        return NAN;
    double tail = binomial_tail(floor(sum_of(match->wins[leader]) + 1e-9), losses, chance);
    return fmin(1, 2 * (losses > 0 ? tail : fmin(tail, chance_of_sweep(match->wins[leader]))));
}

/* Whether all the points that the loser took, or all that the winner dropped, are their draws. */
static bool is_sweep(const Rating *winner, const Rating *loser, Score own) {
    return !own.wins != !own.losses &&
           (winner->games - winner->wins == own.draws || loser->games - loser->losses == own.draws);
}

Contest contest_of(const League *league, const double *shares, const RatingFit *fit, int player,
                   int opponent) {
    const Rating *a = rating_fit_find(fit, player), *b = rating_fit_find(fit, opponent);
    Match match = match_of(league, shares, player, opponent);
    RatingDifference gap = {NAN, NAN, NAN, NAN};
    bool is_finite = rating_fit_difference(fit, player, opponent, &gap);
    Contest contest = {match.score, gap.value, gap.low, gap.high, gap.p, .evidence = NOT_LINKED};
    if (!a || !b || (!is_finite && !score_games(match.score)))
        return contest;
    int leader = match.score.wins < match.score.losses ? OPPONENT : PLAYER;
    bool is_biased = fit->lacks_first_move && rating_starts_differ(a, b, UNEVEN_STARTS);
    contest.is_exact = !is_finite || is_biased ||
                       (!fit->has_prior && is_sweep(leader ? b : a, leader ? a : b, match.score));
    if (contest.is_exact)
        contest.p = score_games(match.score)
                        ? exact_p(&match, leader, fit->has_first_move || fit->lacks_first_move)
                        : NAN;
    bool is_ahead = contest.is_exact ? leader == PLAYER : gap.value > 0;
    contest.evidence = isnan(contest.p)    ? MIXED_WITH_STARTS
                       : contest.p >= 0.05 ? SHOWS_NEITHER
                       : is_ahead          ? SHOWS_STRONGER
                                           : SHOWS_WEAKER;
    Evidence by_interval = gap.low > 0    ? SHOWS_STRONGER
                           : gap.high < 0 ? SHOWS_WEAKER
                                          : SHOWS_NEITHER;
    if (is_biased || (contest.is_exact && by_interval != contest.evidence))
        contest.low = contest.high = NAN;
    return contest;
}
