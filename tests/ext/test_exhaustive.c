/* The SQL functions on every board, against a brute-force search. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/brute_force.h"
#include "tests/support/sql.h"

static const Rules CLASSIC = {3, 3, 3};

static void check_next(char *cells, char turn) {
    for (int action = -1; action <= 9; action++) {
        const char *got = sql_answer("SELECT ttt_next(%Q, %d)", cells, action);
        if (action < 0 || action == 9 || cells[action] != '.' || (turn != 'X' && turn != 'O')) {
            assert_non_null(strstr(got, "error: ttt_next: "));
            continue;
        }
        cells[action] = turn;
        assert_string_equal(got, cells);
        cells[action] = '.';
    }
}

TEST(winner_validity_and_every_next_on_all_19683_boards) {
    char *turns = brute_reach(CLASSIC, 'X'), cells[10], expected[16];
    int valid = 0;
    for (int number = 0; number < 19683; number++) {
        brute_board(CLASSIC, number, cells);
        bool x = brute_has_line(CLASSIC, cells, 'X'), o = brute_has_line(CLASSIC, cells, 'O');
        snprintf(expected, sizeof expected, "%s|%d",
                 x && o ? "NULL"
                 : x    ? "X"
                 : o    ? "O"
                        : "D",
                 turns[number] != 0);
        assert_string_equal(sql_answer("SELECT ttt_winner(%Q), ttt_valid(%Q)", cells, cells),
                            expected);
        check_next(cells, turns[number]);
        valid += turns[number] != 0;
    }
    assert_int_equal(valid, 5478);
    free(turns);
}

TEST(value_and_best_on_all_5478_positions) {
    char *turns = brute_reach(CLASSIC, 'X'), cells[10], expected[32];
    for (int number = 0; number < 19683; number++) {
        if (!turns[number])
            continue;
        brute_board(CLASSIC, number, cells);
        int marks = 0, best = -1;
        for (int i = 0; i < 9; i++)
            marks += cells[i] != '.';
        int score = brute_minimax(cells, "XO"[marks % 2], &best);
        snprintf(expected, sizeof expected, "%c|%d", score ? "XO"[(marks + (score < 0)) % 2] : 'D',
                 best);
        assert_string_equal(
            sql_answer("SELECT ttt_value(%Q), coalesce(ttt_best(%Q), -1)", cells, cells), expected);
    }
    free(turns);
}

static int check_validity(Rules rules, const char *options, const char *starters) {
    char *one = brute_reach(rules, starters[0]),
         *other = brute_reach(rules, starters[strlen(starters) - 1]), cells[16];
    sqlite3_stmt *valid = NULL;
    int count = 0;
    assert_int_equal(sqlite3_prepare_v2(sql_db, "SELECT ttt_valid(?, ?)", -1, &valid, NULL),
                     SQLITE_OK);
    sqlite3_bind_text(valid, 2, options, -1, SQLITE_STATIC);
    for (int number = 0; number < brute_board_count(rules); number++) {
        brute_board(rules, number, cells);
        sqlite3_bind_text(valid, 1, cells, -1, SQLITE_STATIC);
        assert_int_equal(sqlite3_step(valid), SQLITE_ROW);
        assert_int_equal(sqlite3_column_int(valid, 0), one[number] || other[number]);
        count += sqlite3_column_int(valid, 0);
        sqlite3_reset(valid);
    }
    sqlite3_finalize(valid);
    free(one);
    free(other);
    return count;
}

TEST(validity_on_all_531441_boards_of_3x4) {
    assert_int_equal(check_validity((Rules){3, 4, 3}, "size=3x4 k=3", "X"), 111973);
}

TEST(validity_when_o_or_either_side_starts) {
    assert_int_equal(check_validity(CLASSIC, "first=O", "O"), 5478);
    assert_true(check_validity(CLASSIC, "first=any", "XO") > 5478);
}

TEST(replaying_moves_equals_chaining_next) {
    static const char *const OPTIONS[] = {"", "first=O", "size=4x5 k=3", "size=7x7 k=4 first=O"};
    uint64_t seed = 4;
    for (int round = 0; round < 200; round++) {
        const char *options = OPTIONS[round % LENGTH(OPTIONS)];
        char board[80], moves[256] = "";
        snprintf(board, sizeof board, "%s", sql_answer("SELECT ttt_new(%Q)", options));
        for (int tries = 0; tries < 120; tries++) {
            int action = random_below(&seed, round % LENGTH(OPTIONS) < 2 ? 9 : 20);
            const char *next = sql_answer("SELECT ttt_next(%Q, %d, %Q)", board, action, options);
            if (strstr(next, "error"))
                continue;
            snprintf(board, sizeof board, "%s", next);
            snprintf(moves + strlen(moves), sizeof moves - strlen(moves), " %d", action);
            assert_string_equal(sql_answer("SELECT ttt_play(%Q, %Q)", moves, options), board);
            assert_string_equal(
                sql_answer("SELECT after FROM ttt_replay(%Q, %Q) ORDER BY ply DESC LIMIT 1", moves,
                           options),
                board);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(winner_validity_and_every_next_on_all_19683_boards),
        cmocka_unit_test(value_and_best_on_all_5478_positions),
        cmocka_unit_test(validity_on_all_531441_boards_of_3x4),
        cmocka_unit_test(validity_when_o_or_either_side_starts),
        cmocka_unit_test(replaying_moves_equals_chaining_next),
    };
    return cmocka_run_group_tests(tests, sql_open, sql_close);
}
