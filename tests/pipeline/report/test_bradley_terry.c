/* In simulated tournaments with known strengths, about 95% of the intervals cover the truth. */
#include "tests/support/unit.h"

#include <math.h>

#include "datasets/bots.h"
#include "pipeline/report/bradley_terry.h"

enum { PLAYERS = 20, GAMES_A_PAIRING = 6, TOURNAMENTS = 150 };

static const double ADVANTAGE = 0.15;

static double strength(int player) {
    return 0.03 * (player - (PLAYERS - 1) / 2.0);
}

static double uniform(Dice *dice) {
    return (double)(dice_roll(dice) >> 11) / 0x1p53;
}

/* Draws take equally from wins and losses, so the expected score is still the model's. */
static Pairing play(Dice *dice, int a, int b, double drawishness) {
    Pairing pairing = {a, b, 1, 0, 0, 0};
    double p = 1 / (1 + exp(strength(b) - strength(a) - ADVANTAGE)),
           draws = drawishness * 2 * fmin(p, 1 - p);
    for (int game = 0; game < GAMES_A_PAIRING; game++) {
        double roll = uniform(dice);
        ++*(roll < draws ? &pairing.draws : roll < p + draws / 2 ? &pairing.wins : &pairing.losses);
    }
    return pairing;
}

static void check_coverage(double drawishness, double least_drawn) {
    Dice dice = {7};
    int covered = 0, pools[PLAYERS] = {0};
    double drawn = 0;
    for (int tournament = 0; tournament < TOURNAMENTS; tournament++) {
        Pairing pairings[PLAYERS * PLAYERS];
        double estimates[PLAYERS + 1], errors[PLAYERS + 1];
        Model model = {PLAYERS, pools, pairings, 0, true, -1, estimates, errors};
        for (int i = 0; i < PLAYERS * PLAYERS; i++)
            if (i / PLAYERS != i % PLAYERS) {
                pairings[model.pairing_count] = play(&dice, i / PLAYERS, i % PLAYERS, drawishness);
                drawn += pairings[model.pairing_count++].draws;
            }
        Error error;
        assert_true(bradley_terry_fit(&model, &error));
        for (int i = 0; i <= PLAYERS; i++)
            covered +=
                fabs(estimates[i] - (i < PLAYERS ? strength(i) : ADVANTAGE)) <= 1.96 * errors[i];
    }
    double coverage = (double)covered / (TOURNAMENTS * (PLAYERS + 1));
    drawn /= TOURNAMENTS * PLAYERS * (PLAYERS - 1) * GAMES_A_PAIRING;
    print_message("%.1f%% drawn, %.1f%% covered\n", 100 * drawn, 100 * coverage);
    assert_true(drawn >= least_drawn);
    assert_true(coverage > 0.935 && coverage < 0.965);
}

TEST(intervals_cover_without_draws) {
    check_coverage(0, 0);
}
TEST(intervals_cover_when_most_games_are_drawn) {
    check_coverage(0.9, 0.75);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_cover_without_draws),
        cmocka_unit_test(intervals_cover_when_most_games_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
