/*
 * A rate over moves, with a 95% interval that takes games, and not moves, to be independent.
 *
 * It is Wilson's interval for an effective number of moves: the real number, over how much more the
 * games vary than independent moves would. With few events that ratio is barely known, so it is
 * drawn towards half a game's moves, with the weight of two events.
 */
#ifndef TTT_RATE_H
#define TTT_RATE_H

#include <stdint.h>

/* 95% of a normal distribution lies within this many standard errors of its mean. */
#define Z_95 1.959963984540054

/* The same for Student's t. A fraction of a degree of freedom is dropped; there must be one. */
double t_95(double freedom);

/* Sums over games. A zeroed Rate has none. */
typedef struct {
    int64_t games, moves, events;
    int64_t moves_squared, events_squared, moves_by_events;
} Rate;

static inline void rate_add_game(Rate *rate, int64_t moves, int64_t events) {
    rate->games += moves > 0;
    rate->moves += moves;
    rate->events += events;
    rate->moves_squared += moves * moves;
    rate->events_squared += events * events;
    rate->moves_by_events += moves * events;
}

typedef struct {
    double value, low, high;
} RateEstimate;

/*
 * It must have a move. One game bounds nothing, so its interval is 0 to 1. Here and below, the
 * interval is as wide as if there were only this `share` of the games.
 */
RateEstimate rate_estimate(const Rate *rate, double share);

/*
 * A share of the points; there must be a game. Its interval is Student's for the games' points
 * after two wins and two losses are added, as Agresti and Coull add them to a proportion.
 */
RateEstimate rate_of_points(int64_t wins, int64_t draws, int64_t losses, double share);

#endif
