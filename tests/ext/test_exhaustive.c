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

static int sign_of(int score) {
    return (score > 0) - (score < 0);
}

static bool keeps_the_value(char *cells, char turn, int action) {
    int best = 0;
    if (turn == '-' || cells[action] != '.')
        return false;
    int before = brute_minimax(cells, turn, &best);
    cells[action] = turn;
    int after = -brute_minimax(cells, turn == 'X' ? 'O' : 'X', &best);
    cells[action] = '.';
    return sign_of(after) == sign_of(before);
}

/*
 * Turns the board four times, mirrors it and turns it again, with each square's number beside it.
 */
static int canonical_action(const char *cells, int action) {
    static const int TURN[9] = {6, 3, 0, 7, 4, 1, 8, 5, 2}, MIRROR[9] = {2, 1, 0, 5, 4, 3, 8, 7, 6};
    int from[9] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    char least[11] = "~"; /* a board, then the action as a digit */
    for (int step = 0; step < 8; step++) {
        char image[11] = {0};
        for (int i = 0; i < 9; i++) {
            from[i] = (step == 4 ? MIRROR : TURN)[from[i]];
            image[i] = cells[from[i]];
            if (from[i] == action)
                image[9] = (char)('0' + i);
        }
        if (strcmp(image, least) < 0)
            memcpy(least, image, sizeof least);
    }
    return least[9] - '0';
}

TEST(optimal_and_canonical_action_on_every_position_and_square) {
    char *turns = brute_reach(CLASSIC, 'X'), cells[10], expected[32];
    for (int number = 0; number < 19683; number++) {
        brute_board(CLASSIC, number, cells);
        for (int action = 0; action < 9 && turns[number]; action++) {
            snprintf(expected, sizeof expected, "%d|%d",
                     keeps_the_value(cells, turns[number], action),
                     canonical_action(cells, action));
            assert_string_equal(
                sql_answer("SELECT ttt_optimal(%Q, %d), ttt_canonical_action(%Q, %d)", cells,
                           action, cells, action),
                expected);
        }
    }
    free(turns);
}

/*
 * Plays every game, and asks `query` at each move: its moves as ?1 to ?9 give a list and a verdict.
 */
typedef struct {
    sqlite3_stmt *query;
    char cells[10], moves[19];
    int games;
} Walk;

// NOLINTNEXTLINE(misc-no-recursion): nine deep at most
static void walk_games(Walk *walk, size_t ply) {
    char mark = "XO"[ply % 2];
    for (int square = 0; square < 9; square++) {
        if (walk->cells[square] != '.')
            continue;
        walk->cells[square] = mark;
        snprintf(walk->moves + 2 * ply, 3, " %c", '0' + square);
        bool won = brute_has_line(CLASSIC, walk->cells, mark);
        sqlite3_bind_int(walk->query, (int)ply + 1, square);
        assert_int_equal(sqlite3_step(walk->query), SQLITE_ROW);
        assert_string_equal(sqlite3_column_text(walk->query, 0), walk->moves + 1);
        assert_string_equal(sqlite3_column_text(walk->query, 1), won ? (mark == 'X' ? "X" : "O")
                                                                 : ply == 8 ? "D"
                                                                            : "unfinished");
        sqlite3_reset(walk->query);
        if (won || ply == 8)
            walk->games++;
        else
            walk_games(walk, ply + 1);
        walk->cells[square] = '.';
    }
    sqlite3_bind_null(walk->query, (int)ply + 1);
}

TEST(game_and_verdict_at_every_move_of_all_255168_games) {
    Walk walk = {.cells = "........."};
    assert_int_equal(sqlite3_prepare_v2(sql_db,
                                        "SELECT moves, ttt_verdict(moves) FROM (SELECT "
                                        "ttt_game(column1, column2) AS moves FROM (VALUES (7, ?7), "
                                        "(2, ?2), (9, ?9), (4, ?4), (1, ?1), (6, ?6), (3, ?3), "
                                        "(8, ?8), (5, ?5)))",
                                        -1, &walk.query, NULL),
                     SQLITE_OK);
    walk_games(&walk, 0);
    sqlite3_finalize(walk.query);
    assert_int_equal(walk.games, 255168);
}

/* Brute force says which moves are legal, so a move that ttt_next wrongly refuses is a failure. */
static void play_random_game(Rules rules, char turn, uint64_t *seed) {
    char options[40], board[80], cells[64] = {0}, moves[256] = "";
    int count = rules.rows * rules.cols;
    snprintf(options, sizeof options, "size=%dx%d k=%d first=%c", rules.rows, rules.cols, rules.k,
             turn);
    snprintf(board, sizeof board, "%s", sql_answer("SELECT ttt_new(%Q)", options));
    memset(cells, '.', (size_t)count);
    for (bool over = false; !over; turn = turn == 'X' ? 'O' : 'X') {
        int action = random_below(seed, count);
        while (cells[action] != '.')
            action = (action + 1) % count;
        cells[action] = turn;
        over = brute_has_line(rules, cells, turn) || !strchr(cells, '.');
        snprintf(board, sizeof board, "%s",
                 sql_answer("SELECT ttt_next(%Q, %d, %Q)", board, action, options));
        snprintf(moves + strlen(moves), sizeof moves - strlen(moves), " %d", action);
        assert_string_equal(sql_answer("SELECT substr(replace(%Q, '/', ''), 1, %d)", board, count),
                            cells);
        assert_string_equal(sql_answer("SELECT ttt_play(%Q, %Q)", moves, options), board);
        assert_string_equal(
            sql_answer("SELECT after FROM ttt_replay(%Q, %Q) ORDER BY ply DESC LIMIT 1", moves,
                       options),
            board);
    }
}

TEST(replaying_moves_equals_chaining_next) {
    static const Rules GAMES[] = {{3, 3, 3}, {4, 5, 3}, {7, 7, 4}};
    uint64_t seed = 4;
    for (int round = 0; round < 200; round++)
        play_random_game(GAMES[round % LENGTH(GAMES)], "XO"[round % 2], &seed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(winner_validity_and_every_next_on_all_19683_boards),
        cmocka_unit_test(value_and_best_on_all_5478_positions),
        cmocka_unit_test(validity_on_all_531441_boards_of_3x4),
        cmocka_unit_test(validity_when_o_or_either_side_starts),
        cmocka_unit_test(optimal_and_canonical_action_on_every_position_and_square),
        cmocka_unit_test(game_and_verdict_at_every_move_of_all_255168_games),
        cmocka_unit_test(replaying_moves_equals_chaining_next),
    };
    return cmocka_run_group_tests(tests, sql_open, sql_close);
}
