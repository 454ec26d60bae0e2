#include "pipeline/ask/stats/rate.h"

#include <math.h>

/* A table where they are few, and beyond it Fisher's expansion about the normal point. */
double t_95(double freedom) {
    static const double FEW[] = {12.706205, 4.302653, 3.182446, 2.776445, 2.570582,
                                 2.446912,  2.364624, 2.306004, 2.262157, 2.228139};
    double n = floor(freedom + 1e-9), z = Z_95, z2 = z * z;
    if (n <= 10)
        return FEW[(int)n - 1];
    double g1 = (z2 + 1) / 4, g2 = ((5 * z2 + 16) * z2 + 3) / 96,
           g3 = (((3 * z2 + 19) * z2 + 17) * z2 - 15) / 384,
           g4 = ((((79 * z2 + 776) * z2 + 1482) * z2 - 1920) * z2 - 945) / 92160;
    return z * (1 + (g1 + (g2 + (g3 + g4 / n) / n) / n) / n);
}

RateEstimate rate_estimate(const Rate *rate, double share) {
    double games = share * (double)rate->games, moves = share * (double)rate->moves;
    double p = (double)rate->events / (double)rate->moves;
    if (games < 2 - 1e-9)
        return (RateEstimate){p, 0, 1};
    double by_games =
        share * ((double)rate->events_squared - 2 * p * (double)rate->moves_by_events +
                 p * p * (double)rate->moves_squared);
    double inflation = (fmax(0, by_games) * games / (games - 1) + fmax(2, moves / games)) /
                       (moves * p * (1 - p) + 2);
    double t = t_95(games - 1), pull = t * t * inflation / moves;
    double middle = (p + pull / 2) / (1 + pull);
    double margin = sqrt(pull * p * (1 - p) + pull * pull / 4) / (1 + pull);
    return (RateEstimate){p, rate->events ? middle - margin : 0,
                          rate->events < rate->moves ? middle + margin : 1};
}

RateEstimate rate_of_points(int64_t wins, int64_t draws, int64_t losses, double share) {
    double games = (double)(wins + draws + losses), points = (double)wins + (double)draws / 2;
    double padded = share * games + 4, middle = (share * points + 2) / padded;
    double variance = middle * (1 - middle) - share * (double)draws / padded / 4;
    double margin = t_95(padded - 1) * sqrt(variance / padded);
    return (RateEstimate){points / games, fmax(0, middle - margin), fmin(1, middle + margin)};
}
