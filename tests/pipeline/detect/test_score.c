/* The scorer, by the order in which it puts two readings. No test depends on one cost's size. */
#include "tests/support/unit.h"

#include "pipeline/detect/trial.h"
#include "pipeline/read/csv/records.h"

#define WON_BY_X "0 3 1 4 2"
#define WON_BY_O "3 0 4 1 8 2"

typedef struct {
    int moves, board, result; /* columns, counted from 1; 0 for none */
    int base;
    bool from_bottom;
} Choice;

static double bits_of(const char *log, Choice choice) {
    Lines lines = lines_of_text(span_of(log));
    Error error;
    Sample sample = {0};
    Records *records = records_open(&lines, ',', 0);
    for (const Record *record = NULL; records_next(records, &record, &error) && record;)
        sample_add(&sample, record);
    static const Request request = {.header = HEADER_YES};
    Survey survey = {0};
    ColumnLists lists = {0};
    survey_init(&survey, &sample, NULL, &request, &lists);

    Candidate candidate = {.reading = survey.given};
    Reading *reading = &candidate.reading;
    reading->shape = SHAPE_CLASSIC;
    reading->options =
        (Options){.first = FIRST_SHOWN, .base = choice.base, .from_bottom = choice.from_bottom};
    reading->roles[ROLE_MOVES] = columns_run(choice.moves - 1, choice.moves > 0);
    reading->roles[ROLE_BOARD] = columns_run(choice.board - 1, choice.board > 0);
    reading->roles[ROLE_RESULT] = columns_run(choice.result - 1, choice.result > 0);
    candidate = score_reading(&survey, reading);

    survey_destroy(&survey);
    column_lists_destroy(&lists);
    sample_destroy(&sample);
    records_close(records);
    return candidate.bits;
}

TEST(the_likelier_reading_costs_fewer_bits) {
    static const struct {
        const char *name, *log;
        Choice better, worse;
    } CASES[] = {
        {"sound games against none", "moves\n" WON_BY_X "\n" WON_BY_O "\n", {.moves = 1}, {0}},
        {"the base that stays on the board",
         "moves\n" WON_BY_X "\n" WON_BY_O "\n",
         {.moves = 1},
         {.moves = 1, .base = 1}},
        {"games against counts",
         "a,b\n1 1 2 1 2," WON_BY_X "\n3 3 3 1 2," WON_BY_O "\n",
         {.moves = 2},
         {.moves = 1}},
        {"nothing against counts", "a\n1 1 2 1 2\n3 3 3 1 2\n", {0}, {.moves = 1}},
        {"a name against none", "a,moves\n" WON_BY_X "," WON_BY_X "\n", {.moves = 2}, {.moves = 1}},
        {"a board that follows against leaving it",
         "moves,board\n" WON_BY_X ",XXXOO....\n",
         {.moves = 1, .board = 2},
         {.moves = 1}},
        {"the default against a mirror",
         "moves\n" WON_BY_X "\n",
         {.moves = 1},
         {.moves = 1, .from_bottom = true}},
        {"a mirror that the boards show against the default",
         "moves,board\n" WON_BY_X ",...OO.XXX\n",
         {.moves = 1, .board = 2, .from_bottom = true},
         {.moves = 1, .board = 2}},
    };
    for (int i = 0; i < LENGTH(CASES); i++) {
        double better = bits_of(CASES[i].log, CASES[i].better);
        double worse = bits_of(CASES[i].log, CASES[i].worse);
        if (better >= worse)
            print_error("%s: %g is not below %g\n", CASES[i].name, better, worse);
        assert_true(better < worse);
    }
}

TEST(results_that_are_all_swapped_cost_little_more_however_many_they_are) {
    double dearer[2];
    Buffer right = {0}, swapped = {0};
    buffer_add_text(&right, "moves,winner\n");
    buffer_add_text(&swapped, "moves,winner\n");
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 50; i++) {
            buffer_add_text(&right, WON_BY_X ",X\n" WON_BY_O ",O\n");
            buffer_add_text(&swapped, WON_BY_X ",O\n" WON_BY_O ",X\n");
        }
        Choice both = {.moves = 1, .result = 2};
        dearer[round] = bits_of(buffer_text(&swapped), both) - bits_of(buffer_text(&right), both);
    }
    assert_float_equal(dearer[0], dearer[1], 1e-3);
    buffer_destroy(&right);
    buffer_destroy(&swapped);
}

TEST(a_sign_that_names_a_mark_stands_for_no_other) {
    assert_true(sign_bits(span_of("x"), MARK_O) >= SIGN_NEVER);
    assert_true(sign_bits(span_of("black"), MARK_X) < sign_bits(span_of("black"), MARK_O));
    assert_true(sign_bits(span_of("1"), MARK_X) < sign_bits(span_of("2"), MARK_X));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_likelier_reading_costs_fewer_bits),
        cmocka_unit_test(results_that_are_all_swapped_cost_little_more_however_many_they_are),
        cmocka_unit_test(a_sign_that_names_a_mark_stands_for_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
