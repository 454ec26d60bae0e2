/* In seeded simulations with a known truth, the 95% intervals cover it. It prints what it finds. */
#include "tests/support/unit.h"

#include <math.h>
#include <stdlib.h>

#include "datasets/bots.h"
#include "pipeline/ask/stats/contest.h"
#include "pipeline/ask/stats/rate.h"

static const double ELO_SCALE = 400 / M_LN10, LEAST_COVERAGE = 0.93;

static double uniform(Dice *dice) {
    return (double)(dice_roll(dice) >> 11) / 0x1p53;
}

typedef struct {
    int players, games;    /* the games are of each pair */
    double gap, advantage; /* in log-odds: the first player over the last, and moving first */
    double draws, starts;  /* the most that are drawn; the share that the lower number starts */
} Design;

static double strength(const Design *design, int player) {
    return -design->gap * player / (design->players - 1);
}

/* Draws take equally from wins and losses, so the expected score is still the model's. */
static void play(Dice *dice, const Design *design, int x, int o, League *league) {
    double p = 1 / (1 + exp(strength(design, o) - strength(design, x) - design->advantage));
    double draws = fmin(design->draws, 2 * fmin(p, 1 - p));
    int lower_starts = (int)lround(design->starts * design->games);
    Meeting meeting = {{x, o}, .first = MARK_X};
    for (int left = x < o ? lower_starts : design->games - lower_starts; left; left--) {
        double roll = uniform(dice);
        ++*(roll < draws ? &meeting.draws : &meeting.wins[roll >= p + draws / 2]);
    }
    league_add(league, &meeting);
}

/* Of the fits in which the difference is finite. `width` is the mean error over the true spread. */
typedef struct {
    double finite, covered, significant, width;
    double passed; /* of all the fits: compare shows one named player to be stronger, at worst */
} Coverage;

static Coverage simulate(const Design *design, int runs) {
    Dice dice = {7};
    League league = {.players = DICT_OF(bool)};
    double count = 0, covered = 0, significant = 0, sum = 0, squares = 0, errors = 0;
    double shown[MIXED_WITH_STARTS + 1] = {0};
    for (int i = 0; i < design->players; i++)
        dict_add(&league.players, KEY_OF(i));
    for (int run = 0; run < runs; run++) {
        RatingFit fit;
        RatingDifference found;
        Error error;
        league.meetings.len = 0;
        for (int i = 0; i < design->players * design->players;
             i++) /* in order, so they are folded */
            if (i / design->players != i % design->players)
                play(&dice, design, i / design->players, i % design->players, &league);
        assert_true(
            rating_fit(&league, NULL, &(RatingChoices){true, 0, NO_ANCHOR, 0}, true, &fit, &error));
        if (rating_fit_difference(&fit, 0, design->players - 1, &found)) {
            count++;
            covered +=
                found.low <= ELO_SCALE * design->gap && ELO_SCALE * design->gap <= found.high;
            significant += found.p < 0.05;
            sum += found.value;
            squares += found.value * found.value;
            errors += (found.high - found.value) / Z_95;
        }
        if (design->gap == 0)
            shown[contest_of(&league, NULL, &fit, 0, design->players - 1).evidence]++;
        rating_fit_destroy(&fit);
    }
    league_destroy(&league);
    return (Coverage){count / runs, covered / count, significant / count,
                      errors / count / sqrt(squares / count - sum * sum / count / count),
                      fmax(shown[SHOWS_STRONGER], shown[SHOWS_WEAKER]) / runs};
}

static void print_coverage(const Design *design, Coverage found) {
    print_message(
        "%2d players, %4d games, gap %.2f, advantage %.2f, draws %.2f, starts %.2f: "
        "%5.1f%% finite, %5.1f%% covered, %5.1f%% with p < 0.05, width %.2f, %4.1f%% passed\n",
        design->players, design->games, design->gap, design->advantage, design->draws,
        design->starts, 100 * found.finite, 100 * found.covered, 100 * found.significant,
        found.width, 100 * found.passed);
}

static void check(const Design *design, int runs, double widest) {
    Coverage found = simulate(design, runs);
    print_coverage(design, found);
    assert_true(found.covered >= LEAST_COVERAGE);
    assert_true(design->gap > 0 || found.significant <= 1 - LEAST_COVERAGE);
    assert_true(design->gap > 0 || found.passed <= 0.05);
    assert_true(found.width < widest);
}

TEST(a_match_of_two_players) {
    static const int GAMES[] = {20, 40, 100, 1000};
    static const double DRAWS[] = {0, 0.3, 0.6, 0.9}, STARTS[] = {0.5, 0.25, 0.75};
    /* Gap and advantage: every expected score is from 20% to 80%. */
    static const double TRUTHS[][2] = {{0, 0},   {0, 0.6},   {0, 1.38},
                                       {0.2, 0}, {0.7, 0.6}, {1.38, 0}};
    for (int games = 0; games < LENGTH(GAMES); games++)
        for (int draws = 0; draws < LENGTH(DRAWS); draws++)
            for (int truth = 0; truth < LENGTH(TRUTHS); truth++)
                for (int starts = 0; starts < LENGTH(STARTS); starts++)
                    check(&(Design){2, GAMES[games], TRUTHS[truth][0], TRUTHS[truth][1],
                                    DRAWS[draws], STARTS[starts]},
                          1500, GAMES[games] == 1000 ? 1.1 : 2);
}

/*
 * With a fixed 1/2 added to each pairing's S, those with many draws would be over twice too wide.
 */
TEST(round_robins_with_few_games_a_pair) {
    for (int i = 0; i < 4; i++) {
        check(&(Design){5, 2, i % 2 * 0.2, 0.1, i < 2 ? 0 : 0.9, 0.5}, 2000, 2);
        check(&(Design){20, 2, i % 2 * 0.2, 0.1, i < 2 ? 0 : 0.9, 0.5}, 1000, 1.5);
    }
}

/* Little is promised of lopsided scores or starts, but the manual says what happens. */
TEST(lopsided_matches) {
    static const double CASES[][3] = {{2.2, 0, 0.5},  {2.95, 0, 0.5}, {0, 2.2, 0.5},
                                      {0, 2.2, 0.25}, {0, 0.6, 0.1},  {0, 0.6, 0}};
    for (int i = 0; i < 4 * LENGTH(CASES); i++) {
        const double *c = CASES[i / 4];
        Design design = {2, i % 2 ? 1000 : 20, c[0], c[1], i / 2 % 2 * 0.9, c[2]};
        Coverage found = simulate(&design, 1000);
        print_coverage(&design, found);
        if (design.games == 1000 && design.starts > 0)
            assert_true(found.covered >= LEAST_COVERAGE);
    }
}

/* However few the games, whatever moving first is worth, and whoever starts them. */
TEST(equal_players_pass_the_gate_at_most_one_time_in_twenty) {
    static const int GAMES[] = {6, 7, 10, 20, 50, 200};
    static const double ADVANTAGES[] = {0, 0.6, 1.4, 3}, STARTS[] = {0.5, 0.6, 0.75, 0.9, 1};
    static const double DRAWS[] = {0, 0.3, 0.9};
    for (int games = 0; games < LENGTH(GAMES); games++) {
        double most = 0;
        for (int i = 0; i < LENGTH(ADVANTAGES) * LENGTH(STARTS) * LENGTH(DRAWS); i++) {
            Design design = {
                2, GAMES[games], 0, ADVANTAGES[i % 4], DRAWS[i / 20], STARTS[i / 4 % 5]};
            Coverage found = simulate(&design, 1000);
            if (found.passed > 0.05)
                print_coverage(&design, found);
            most = fmax(most, found.passed);
        }
        print_message("%3d games: equal players passed at most %.1f%% of the time\n", GAMES[games],
                      100 * most);
        assert_true(most <= 0.05);
    }
}

/* Of a player who never lost: its wins and draws when it started, and when it did not. */
static double p_of_unbeaten(int wins_first, int wins_second, int draws_first, int draws_second) {
    League league = {.players = DICT_OF(bool)};
    RatingFit fit;
    Error error;
    dict_add(&league.players, span_of("a"));
    dict_add(&league.players, span_of("b"));
    league_add(&league,
               &(Meeting){{0, 1}, MARK_X, {(uint32_t)wins_first}, .draws = (uint32_t)draws_first});
    league_add(
        &league,
        &(Meeting){{1, 0}, MARK_X, {0, (uint32_t)wins_second}, .draws = (uint32_t)draws_second});
    assert_true(
        rating_fit(&league, NULL, &(RatingChoices){true, 0, NO_ANCHOR, 0}, true, &fit, &error));
    Contest contest = contest_of(&league, NULL, &fit, 0, 1);
    assert_true((contest.evidence == SHOWS_STRONGER) == (contest.p < 0.05));
    assert_false(contest.p < 0.05 ? contest.low <= 0 : contest.low > 0);
    rating_fit_destroy(&fit);
    league_destroy(&league);
    return contest.p;
}

TEST(a_draw_added_to_a_sweep_is_no_more_evidence) {
    for (int first = 1; first <= 25; first++)
        for (int second = 1; second <= 25; second++) {
            double p = p_of_unbeaten(first, second, 0, 0) * (1 - 1e-9);
            assert_true(p_of_unbeaten(first, second, 1, 0) >= p);
            assert_true(p_of_unbeaten(first, second, 0, 1) >= p);
            /* Where the two took turns at starting, no number of draws changes the sign test. */
            for (int draws = 0; abs(first - second) <= 1 && draws < 100; draws++)
                assert_true(fabs(p_of_unbeaten(first, second, draws / 10 * 3, draws % 10) /
                                     pow(0.5, first + second - 1) -
                                 1) < 1e-9);
        }
    assert_true(isnan(p_of_unbeaten(50, 0, 5, 0)));
    assert_true(p_of_unbeaten(50, 0, 0, 1) > 0.5);
    assert_true(p_of_unbeaten(10, 0, 0, 10) < 0.01); /* as a perfect player beats a fair one */
}

/* The share of Student's distribution within `t` of 0, by Simpson's rule. */
static double t_within(double t, double freedom) {
    enum { STEPS = 4000 };
    double sum = 0;
    for (int i = 0; i <= STEPS; i++)
        sum += (i % STEPS == 0 ? 1 : 2 + i % 2 * 2) *
               pow(1 + pow(t * i / STEPS, 2) / freedom, -(freedom + 1) / 2);
    return 2 * sum * t / STEPS / 3 * exp(lgamma((freedom + 1) / 2) - lgamma(freedom / 2)) /
           sqrt(freedom * M_PI);
}

TEST(students_t_is_right_for_few_degrees_of_freedom) {
    static const double PRINTED[][2] = {{1, 12.706}, {2, 4.303},  {3, 3.182},
                                        {5, 2.571},  {10, 2.228}, {11, 2.201},
                                        {20, 2.086}, {30, 2.042}, {100, 1.984}};
    for (int i = 0; i < LENGTH(PRINTED); i++)
        assert_true(fabs(t_95(PRINTED[i][0]) - PRINTED[i][1]) < 0.0005);
    for (int freedom = 1; freedom <= 40; freedom++)
        assert_true(fabs(t_within(t_95(freedom), freedom) - 0.95) < 2e-6);
}

/* Each game has 3 to 5 moves. `bad_days` of the games hold all the events. */
static double rate_coverage(int games, double truth, double bad_days) {
    enum { RUNS = 2000 };
    Dice dice = {11};
    int covered = 0;
    for (int run = 0; run < RUNS; run++) {
        Rate rate = {0};
        for (int game = 0; game < games; game++) {
            int moves = 3 + dice_below(&dice, 3), events = 0;
            double chance = uniform(&dice) < bad_days ? truth / bad_days : 0;
            for (int move = 0; move < moves; move++)
                events += uniform(&dice) < chance;
            rate_add_game(&rate, moves, events);
        }
        RateEstimate estimate = rate_estimate(&rate, 1);
        covered += estimate.low <= truth && truth <= estimate.high;
    }
    print_message("%4d games, rate %.2f, all in %3.0f%% of the games: %.1f%% covered\n", games,
                  truth, 100 * bad_days, 100.0 * covered / RUNS);
    return (double)covered / RUNS;
}

TEST(a_rate_whose_events_come_in_bunches) {
    static const int GAMES[] = {20, 100, 1000};
    static const double RATES[] = {0.02, 0.1, 0.3};
    for (int games = 0; games < LENGTH(GAMES); games++)
        for (int i = 0; i < 2 * LENGTH(RATES); i++) {
            double rate = RATES[i / 2], bad_days = i % 2 ? 2 * rate : 1;
            double coverage = rate_coverage(GAMES[games], rate, bad_days);
            assert_true(coverage >= LEAST_COVERAGE);
            assert_true(GAMES[games] < 1000 || coverage < 0.97);
        }
}

/* Each try is refused with one chance, and is then made again. A forfeit ends the game instead. */
static double illegal_coverage(int games, double truth, bool forfeits) {
    enum { RUNS = 2000 };
    Dice dice = {13};
    int covered = 0;
    for (int run = 0; run < RUNS; run++) {
        Rate rate = {0};
        for (int game = 0; game < games; game++) {
            int bad = 0, made = 0;
            for (int moves = 3 + dice_below(&dice, 3); made < moves && !(forfeits && bad);)
                ++*(uniform(&dice) < truth ? &bad : &made);
            rate_add_game(&rate, made + bad, bad);
        }
        RateEstimate estimate = rate_estimate(&rate, 1);
        covered += estimate.low <= truth && truth <= estimate.high;
    }
    print_message("%4d games, illegal rate %.2f, %s: %.1f%% covered\n", games, truth,
                  forfeits ? "forfeited" : "tried again", 100.0 * covered / RUNS);
    return (double)covered / RUNS;
}

TEST(an_illegal_rate_with_retries_or_forfeits) {
    static const int GAMES[] = {20, 100, 1000};
    static const double RATES[] = {0.01, 0.1, 0.5};
    for (int games = 0; games < LENGTH(GAMES); games++)
        for (int i = 0; i < 2 * LENGTH(RATES); i++) {
            double coverage = illegal_coverage(GAMES[games], RATES[i / 2], i % 2);
            assert_true(coverage >= LEAST_COVERAGE);
            assert_true(GAMES[games] < 1000 || coverage < 0.97);
        }
}

static double score_coverage(int games, double truth, double most_draws) {
    enum { RUNS = 2000 };
    Dice dice = {17};
    double draws = fmin(most_draws, 2 * fmin(truth, 1 - truth));
    int covered = 0;
    for (int run = 0; run < RUNS; run++) {
        int drawn = 0, won = 0;
        for (int game = 0; game < games; game++) {
            double roll = uniform(&dice);
            drawn += roll < draws;
            won += roll >= draws && roll < truth + draws / 2;
        }
        RateEstimate estimate = rate_of_points(won, drawn, games - won - drawn, 1);
        covered += estimate.low <= truth && truth <= estimate.high;
    }
    print_message("%4d games, score %.2f, draws %.2f: %.1f%% covered\n", games, truth, draws,
                  100.0 * covered / RUNS);
    return (double)covered / RUNS;
}

TEST(a_score_with_few_or_many_draws) {
    static const int GAMES[] = {5, 20, 100, 1000};
    static const double SCORES[] = {0.5, 0.6, 0.8, 0.9, 0.98}, DRAWS[] = {0, 0.3, 0.9};
    for (int games = 0; games < LENGTH(GAMES); games++)
        for (int score = 0; score < LENGTH(SCORES); score++)
            for (int draws = 0; draws < LENGTH(DRAWS); draws++) {
                double coverage = score_coverage(GAMES[games], SCORES[score], DRAWS[draws]);
                assert_true(coverage >= LEAST_COVERAGE);
                assert_true(GAMES[games] < 1000 || coverage < 0.975);
            }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_of_two_players),
        cmocka_unit_test(round_robins_with_few_games_a_pair),
        cmocka_unit_test(lopsided_matches),
        cmocka_unit_test(equal_players_pass_the_gate_at_most_one_time_in_twenty),
        cmocka_unit_test(a_draw_added_to_a_sweep_is_no_more_evidence),
        cmocka_unit_test(students_t_is_right_for_few_degrees_of_freedom),
        cmocka_unit_test(a_rate_whose_events_come_in_bunches),
        cmocka_unit_test(an_illegal_rate_with_retries_or_forfeits),
        cmocka_unit_test(a_score_with_few_or_many_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
