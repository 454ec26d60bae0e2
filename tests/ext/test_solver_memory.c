/* The solver's memory: taken only when it is needed, bounded, and the connection's own. */
#include <stdlib.h>

#include "tests/support/allocations.h"
#include "tests/support/sql.h"

enum { MEBIBYTE = 1 << 20 };

#define SOLVE "SELECT ttt_best('XXX./OOO./..../....:4')"

static int load_extension(sqlite3 *db) {
    const char *path = getenv("TTT_EXTENSION");
    sqlite3_enable_load_extension(db, 1);
    return sqlite3_load_extension(db, path ? path : "./tttext", NULL, NULL);
}

TEST(a_query_that_needs_no_search_takes_no_memory) {
    static const Example EXAMPLES[] = {
        {"ttt_best('XX.OO....'), ttt_value('XO.......'), ttt_optimal('....X....', 1)", "2|X|0"},
        {"sum(blunder), max(value) FROM ttt_replay('4 1')", "1|X"},
        {"count(after) FROM ttt_moves(ttt_new('size=5x5 k=4'))", "25"},
        {"max(after), sum(missed_win) FROM (SELECT * FROM ttt_replay('0 4', 'size=2x4 k=3'))",
         "X.../O...:3|0"},
        {"count(value), count(blunder) FROM ttt_replay('0 1', 'size=2x13 k=3')", "0|0"},
    };
    sql_expect("SELECT ", EXAMPLES, LENGTH(EXAMPLES));
    assert_true(sqlite3_memory_used() < MEBIBYTE);
}

TEST(all_functions_and_shapes_share_one_bounded_block) {
    assert_string_equal(sql_answer(SOLVE), "3");
    sqlite3_int64 first = sqlite3_memory_used();
    assert_in_range(first, MEBIBYTE, 64 * MEBIBYTE);
    assert_string_equal(
        sql_answer(
            "SELECT ttt_value(ttt_new('size=5x5 k=4')), ttt_optimal(ttt_new('size=4x5 k=4'), 0),"
            " (SELECT max(value) FROM ttt_moves(ttt_new('size=4x4 k=4'))),"
            " (SELECT blunder FROM ttt_replay('0', 'size=3x4 k=4'))"),
        "D|1|D|0");
    assert_true(sqlite3_memory_used() < first + MEBIBYTE);
}

TEST(each_connection_has_its_own_and_frees_it) {
    sqlite3 *db = NULL;
    sqlite3_int64 before = sqlite3_memory_used();
    assert_int_equal(sqlite3_open(":memory:", &db), SQLITE_OK);
    for (int load = 0; load < 2; load++) {
        assert_int_equal(load_extension(db), SQLITE_OK);
        assert_int_equal(
            sqlite3_exec(db, SOLVE ", value FROM ttt_moves('../..:2')", NULL, NULL, NULL),
            SQLITE_OK);
        assert_true(sqlite3_memory_used() > before + MEBIBYTE);
    }
    assert_int_equal(sqlite3_close(db), SQLITE_OK);
    assert_int_equal(sqlite3_memory_used(), before);
}

TEST(running_out_of_memory_is_an_error_and_a_later_call_works) {
    static const Example EXAMPLES[] = {
        {"ttt_value('../..:2')", "error: out of memory"},
        {"ttt_best('../..:2')", "error: out of memory"},
        {"ttt_optimal('../..:2', 0)", "error: out of memory"},
        {"value FROM ttt_moves('../..:2')", "error: out of memory"},
        {"blunder FROM ttt_replay('0', 'size=2x2 k=2')", "error: out of memory"},
    };
    sqlite3_hard_heap_limit64(MEBIBYTE);
    sql_expect("SELECT ", EXAMPLES, LENGTH(EXAMPLES));
    sqlite3_hard_heap_limit64(0);
    assert_string_equal(sql_answer(SOLVE), "3");
}

/* No other connection keeps the library loaded, so a call into it after a failure would crash. */
TEST(a_connection_closes_after_loading_ran_out_of_memory) {
    long held = allocations_held_by_sqlite(), failures = 0;
    for (bool failed = true; failed; failures += failed) {
        sqlite3 *db = NULL;
        assert_int_equal(sqlite3_open(":memory:", &db), SQLITE_OK);
        allocations_fail_at(failures + 1);
        load_extension(db);
        failed = allocations_have_failed();
        allocations_fail_at(0);
        assert_int_equal(sqlite3_close(db), SQLITE_OK);
        assert_int_equal(allocations_held_by_sqlite(), held);
    }
    assert_true(failures > 10);
}

#define WITH_CONNECTION(test) cmocka_unit_test_setup_teardown(test, sql_open, sql_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_CONNECTION(a_query_that_needs_no_search_takes_no_memory),
        WITH_CONNECTION(all_functions_and_shapes_share_one_bounded_block),
        WITH_CONNECTION(each_connection_has_its_own_and_frees_it),
        WITH_CONNECTION(running_out_of_memory_is_an_error_and_a_later_call_works),
        cmocka_unit_test(a_connection_closes_after_loading_ran_out_of_memory),
    };
    allocations_watch_sqlite(1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
