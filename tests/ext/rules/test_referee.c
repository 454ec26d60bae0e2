/* The referee against a brute-force search. */
#include <stdlib.h>

#include "ext/rules/threats.h"
#include "tests/support/brute_force.h"
#include "tests/support/unit.h"

static Board board_of(Rules rules, const char *cells) {
    Board board = {.shape = {(uint8_t)rules.rows, (uint8_t)rules.cols, (uint8_t)rules.k}};
    for (int i = 0; cells[i]; i++)
        board.cells[i] = (uint8_t)mark_of_letter(cells[i]);
    return board;
}

static void check_every_board(Rules rules, char starter) {
    char *turns = brute_reach(rules, starter), cells[32];
    for (int number = 0; number < brute_board_count(rules); number++) {
        brute_board(rules, number, cells);
        Board board = board_of(rules, cells);
        Position position = position_judge(&board, first_of(mark_of_letter(starter)));
        assert_int_equal(position.facts.lines,
                         brute_has_line(rules, cells, 'X') + 2 * brute_has_line(rules, cells, 'O'));
        assert_int_equal(position.status != STATUS_ILLEGAL, turns[number] != 0);
        assert_int_equal(position.turn, mark_of_letter(turns[number]));
    }
    free(turns);
}

TEST(small_boards_of_many_shapes_agree_with_brute_force) {
    static const Rules SHAPES[] = {{3, 3, 3}, {3, 3, 2}, {2, 2, 1}, {1, 9, 3},
                                   {8, 1, 2}, {2, 5, 2}, {5, 2, 3}, {2, 3, 4}};
    for (int i = 0; i < LENGTH(SHAPES); i++) {
        check_every_board(SHAPES[i], 'X');
        check_every_board(SHAPES[i], 'O');
    }
}

/* Tries every square, and one off each end, after every legal run of moves. Counts those runs. */
// NOLINTNEXTLINE(misc-no-recursion): a game is at most nine moves deep
static int check_runs(Move *moves, int count, char *cells, Mark starter) {
    const Rules rules = {3, 3, 3};
    Board board = board_of(rules, cells);
    assert_int_equal(game_run_classic(moves, count, starter), classic_index(board.cells));
    bool is_won = brute_has_line(rules, cells, 'X') || brute_has_line(rules, cells, 'O');
    int runs = 1;
    for (int square = -1; square <= CLASSIC_CELLS; square++) {
        moves[count] = (Move){.action = (int16_t)square};
        if (is_won || square < 0 || cells[square] != '.') {
            assert_int_equal(game_run_classic(moves, count + 1, starter), -1);
            continue;
        }
        cells[square] = mark_letter(count % 2 ? mark_other(starter) : starter);
        runs += check_runs(moves, count + 1, cells, starter);
        cells[square] = '.';
    }
    return runs;
}

TEST(the_short_cut_takes_every_legal_game_and_no_other) {
    enum { NODES_IN_THE_GAME_TREE = 549946 };
    Move moves[CLASSIC_CELLS + 1] = {0};
    char cells[] = ".........";
    assert_int_equal(check_runs(moves, 0, cells, MARK_X), NODES_IN_THE_GAME_TREE);
    assert_int_equal(check_runs(moves, 0, cells, MARK_O), NODES_IN_THE_GAME_TREE);
    assert_int_equal(game_run_classic(&(Move){.mark = MARK_O}, 1, MARK_X), -1);
    assert_int_equal(game_run_classic(&(Move){.seat = SEAT_SECOND}, 1, MARK_X), -1);
}

TEST(random_games_on_large_boards_end_when_brute_force_says) {
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        Rules rules = {1 + random_below(&seed, 26), 1 + random_below(&seed, 26),
                       3 + random_below(&seed, 3)};
        char cells[BOARD_MAX_CELLS + 1] = {0};
        memset(cells, '.', (size_t)rules.rows * (size_t)rules.cols);
        Game game;
        game_start(&game, board_of(rules, "").shape, FIRST_X);
        while (game.status == STATUS_UNFINISHED) {
            Move move = {.action = (int16_t)random_below(&seed, rules.rows * rules.cols)};
            char mover = mark_letter(game.turn);
            Fault fault;
            assert_int_equal(game_play(&game, &move, 1, &fault), cells[move.action] == '.');
            if (fault)
                continue;
            cells[move.action] = mover;
            assert_int_equal(game.status == (Status)mark_of_letter(mover),
                             brute_has_line(rules, cells, mover));
        }
        assert_int_equal(position_judge(&game.board, FIRST_X).status, game.status);
    }
}

static bool wins_at(Rules rules, char *cells, int square, char mark) {
    if (cells[square] != '.')
        return false;
    cells[square] = mark;
    bool wins = brute_has_line(rules, cells, mark);
    cells[square] = '.';
    return wins;
}

static void check_misses(const Threats *threats, const Game *game, Rules rules, char *cells) {
    char turn = mark_letter(game->turn), other = mark_letter(mark_other(game->turn));
    bool can_win = false, is_threatened = false;
    for (int square = 0; cells[square]; square++) {
        can_win |= wins_at(rules, cells, square, turn);
        is_threatened |= wins_at(rules, cells, square, other);
    }
    for (int square = 0; cells[square]; square++) {
        if (cells[square] != '.')
            continue;
        Quality quality = threats_judge(threats, game, (Move){.action = (int16_t)square});
        assert_int_equal(quality.could_win, can_win);
        assert_int_equal(quality.had_to_block, !can_win && is_threatened);
        assert_int_equal(quality.missed_win, can_win && !wins_at(rules, cells, square, turn));
        assert_int_equal(quality.missed_block,
                         !can_win && is_threatened && !wins_at(rules, cells, square, other));
    }
}

TEST(missed_wins_and_blocks_agree_with_brute_force) {
    static const Rules SHAPES[] = {{3, 3, 3},  {3, 3, 2}, {2, 2, 1},
                                   {1, 12, 3}, {5, 4, 3}, {4, 7, 4}};
    uint64_t seed = 2;
    for (int round = 0; round < 1200; round++) {
        Rules rules = SHAPES[round % LENGTH(SHAPES)];
        char cells[32] = {0};
        memset(cells, '.', (size_t)rules.rows * (size_t)rules.cols);
        Game game;
        Threats threats;
        game_start(&game, board_of(rules, "").shape, random_below(&seed, 2) ? FIRST_X : FIRST_O);
        threats_start(&threats, &game);
        while (game.status == STATUS_UNFINISHED) {
            Move move = {.action = (int16_t)random_below(&seed, rules.rows * rules.cols)};
            if (cells[move.action] != '.')
                continue;
            check_misses(&threats, &game, rules, cells);
            cells[move.action] = mark_letter(game.turn);
            Fault fault;
            game_play(&game, &move, 1, &fault);
            threats_update(&threats, &game, move.action);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_boards_of_many_shapes_agree_with_brute_force),
        cmocka_unit_test(the_short_cut_takes_every_legal_game_and_no_other),
        cmocka_unit_test(random_games_on_large_boards_end_when_brute_force_says),
        cmocka_unit_test(missed_wins_and_blocks_agree_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
