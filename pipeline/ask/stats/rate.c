#include "pipeline/ask/stats/rate.h"

#include <math.h>

#include "pipeline/ask/stats/normal.h"

/* Student's 97.5% point, by its expansion about the normal one. */
static double t_95(double freedom) {
    double z = Z_95, z3 = z * z * z, z5 = z3 * z * z;
    return z + (z3 + z) / (4 * freedom) + (5 * z5 + 16 * z3 + 3 * z) / (96 * freedom * freedom);
}

RateEstimate rate_estimate(const Rate *rate) {
    double games = (double)rate->games, moves = (double)rate->moves;
    double p = (double)rate->events / moves;
    if (rate->games < 2)
        return (RateEstimate){p, 0, 1};
    double by_games = (double)rate->events_squared - 2 * p * (double)rate->moves_by_events +
                      p * p * (double)rate->moves_squared;
    double inflation = (fmax(0, by_games) * games / (games - 1) + fmax(2, moves / games)) /
                       (moves * p * (1 - p) + 2);
    double t = t_95(games - 1), pull = t * t * inflation / moves;
    double middle = (p + pull / 2) / (1 + pull);
    double margin = sqrt(pull * p * (1 - p) + pull * pull / 4) / (1 + pull);
    return (RateEstimate){p, rate->events ? middle - margin : 0,
                          rate->events < rate->moves ? middle + margin : 1};
}

RateEstimate rate_of_points(int64_t wins, int64_t draws, int64_t losses) {
    double games = (double)(wins + draws + losses), points = (double)wins + (double)draws / 2;
    double padded = games + 4, middle = (points + 2) / padded;
    double variance = middle * (1 - middle) - (double)draws / padded / 4;
    double margin = t_95(padded - 1) * sqrt(variance / padded);
    return (RateEstimate){games > 0 ? points / games : NAN, fmax(0, middle - margin),
                          fmin(1, middle + margin)};
}
