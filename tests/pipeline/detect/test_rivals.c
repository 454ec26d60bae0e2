/* The rule that decides, on candidates whose bits and outcomes are made up. */
#include "tests/support/unit.h"

#include "pipeline/detect/search.h"

/* Its columns 1 and 2 are named as the moves, and 0 is not. */
static Profile profiles[5] = {
    [2].name.fit[ROLE_MOVES] = FIT_BEST, [3].name.fit[ROLE_MOVES] = FIT_BEST};
static const Survey SURVEY = {.width = 3, .profiles = profiles + 1};

/* Reads moves from `column` and base `base`; `digest` stands for the games that this gives. */
static Candidate candidate(double bits, int column, int base, uint64_t digest) {
    Candidate made = {
        .bits = bits, .evidence = {.digest = digest, .games = 1}, .reading.options.base = base};
    made.reading.roles[ROLE_MOVES] = columns_one(column);
    return made;
}

TEST(a_clear_lead_has_no_rival) {
    Candidate all[] = {candidate(-20, 0, 1, 1), candidate(-30, 0, 0, 2)};
    assert_int_equal(rivals_find(&SURVEY, all, LENGTH(all)), 0);
    assert_int_equal(all->evidence.digest, 2);
}

TEST(a_near_reading_with_other_games_is_a_rival) {
    Candidate all[] = {candidate(-30, 0, 0, 1), candidate(-26, 0, 1, 2)};
    assert_int_equal(rivals_find(&SURVEY, all, LENGTH(all)), 1);
}

TEST(a_near_reading_with_the_same_games_is_none_and_the_first_of_equals_stays) {
    Candidate all[] = {candidate(-30, 0, 0, 1), candidate(-30, 0, 1, 1)};
    assert_int_equal(rivals_find(&SURVEY, all, LENGTH(all)), 0);
    assert_int_equal(all->reading.options.base, 0);
}

TEST(rivals_come_next_to_the_best_and_each_outcome_counts_once) {
    Candidate all[] = {candidate(-27, 2, 0, 2), candidate(-29, 0, 1, 1), candidate(-30, 0, 0, 1),
                       candidate(-28, 1, 0, 2)};
    assert_int_equal(rivals_find(&SURVEY, all, LENGTH(all)), 1);
    assert_int_equal(all[1].reading.roles[ROLE_MOVES].first, 1);
}

TEST(leaving_a_column_unread_is_no_rival) {
    Candidate all[] = {candidate(-30, 0, 0, 1), candidate(-29, 0, 0, 2)};
    all->reading.roles[ROLE_RESULT] = columns_one(1);
    assert_int_equal(rivals_find(&SURVEY, all, LENGTH(all)), 0);
}

TEST(two_columns_named_as_moves_tie_however_many_faults_one_has) {
    Candidate named[] = {candidate(-5000, 1, 0, 1), candidate(300, 2, 0, 2)};
    assert_int_equal(rivals_find(&SURVEY, named, LENGTH(named)), 1);
    Candidate unnamed[] = {candidate(-5000, 1, 0, 1), candidate(-4900, 0, 0, 2)};
    assert_int_equal(rivals_find(&SURVEY, unnamed, LENGTH(unnamed)), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clear_lead_has_no_rival),
        cmocka_unit_test(a_near_reading_with_other_games_is_a_rival),
        cmocka_unit_test(a_near_reading_with_the_same_games_is_none_and_the_first_of_equals_stays),
        cmocka_unit_test(rivals_come_next_to_the_best_and_each_outcome_counts_once),
        cmocka_unit_test(leaving_a_column_unread_is_no_rival),
        cmocka_unit_test(two_columns_named_as_moves_tie_however_many_faults_one_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
