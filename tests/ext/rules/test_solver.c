/*
 * The solver against a minimax that prunes nothing. With TTT_LONG set, it compares every position
 * of 4x4 in place of a sample, and earlier positions of the larger boards.
 */
#include <stdlib.h>

#include "ext/rules/solver.h"
#include "tests/support/brute_force.h"
#include "tests/support/unit.h"

enum { MOST_CELLS = 25, UNSEEN = 0, SCORE_OFFSET = 64 };

/* One for all the tests and shapes, so that a proof taken for the wrong position would show. */
static Search *search;
static uint64_t seed = 1;

static bool is_long(void) {
    return getenv("TTT_LONG") != NULL;
}

static char other_of(char mark) {
    return mark == 'X' ? 'O' : 'X';
}

static Game game_of(Rules rules, const char *cells, char turn) {
    Board board = {.shape = {(uint8_t)rules.rows, (uint8_t)rules.cols, (uint8_t)rules.k}};
    for (int i = 0; cells[i]; i++)
        board.cells[i] = (uint8_t)mark_of_letter(cells[i]);
    Position position = position_judge(&board, FIRST_ANY);
    assert_int_equal(position.status, STATUS_UNFINISHED);
    Game game;
    game_resume(&game, &board, &position);
    game.turn = mark_of_letter(turn);
    return game;
}

/* All the positions that follow from one. They are numbered in base 3, by its empty squares. */
typedef struct {
    Rules rules;
    char cells[MOST_CELLS + 1];
    int empty_count, empty[MOST_CELLS];
    uint8_t *scores;
    int one_in; /* so many is compared */
    long compared;
} Tree;

static int sign(int score) {
    return (score > 0) - (score < 0);
}

static void compare(Tree *tree, char turn, const int *scores, int best) {
    Game game = game_of(tree->rules, tree->cells, turn);
    Mark winner = scores[best] > 0 ? game.turn : mark_other(game.turn);
    int value = scores[best] ? (int)winner : STATUS_DRAW;
    bool agrees =
        (int)solver_value(search, &game) == value && solver_best_move(search, &game) == best;
    for (int square = 0; tree->cells[square]; square++)
        if (tree->cells[square] == '.')
            agrees &= solver_is_blunder(search, &game, (Move){.action = (int16_t)square}) ==
                      (sign(scores[square]) < sign(scores[best]));
    if (!agrees)
        print_error("%dx%d with k = %d, %s, %c to move: minimax gives %s and %d\n",
                    tree->rules.rows, tree->rules.cols, tree->rules.k, tree->cells, turn,
                    status_name((Status)value), best);
    assert_true(agrees);
    tree->compared++;
}

/* For the side to move: above 0 wins, and the sooner the higher. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than the board has squares
static int minimax(Tree *tree, int number, char turn, int blanks) {
    if (tree->scores[number] != UNSEEN)
        return tree->scores[number] - SCORE_OFFSET;
    int score = brute_has_line(tree->rules, tree->cells, other_of(turn)) ? -1 - blanks : 0;
    if (!score && blanks) {
        int scores[MOST_CELLS] = {0}, best = -1;
        for (int i = 0, weight = turn == 'X' ? 1 : 2; i < tree->empty_count; i++, weight *= 3) {
            int square = tree->empty[i];
            if (tree->cells[square] != '.')
                continue;
            tree->cells[square] = turn;
            scores[square] = -minimax(tree, number + weight, other_of(turn), blanks - 1);
            tree->cells[square] = '.';
            if (best < 0 || scores[square] > scores[best])
                best = square;
        }
        score = best < 0 ? 0 : scores[best];
        /* The few early positions are the hard ones, so they are never passed over. */
        if (best >= 0 && (blanks + 2 >= tree->empty_count || !random_below(&seed, tree->one_in)))
            compare(tree, turn, scores, best);
    }
    tree->scores[number] = (uint8_t)(score + SCORE_OFFSET);
    return score;
}

/* Returns how many positions were compared. */
static long compare_all_from(Rules rules, const char *cells, char turn, int one_in) {
    Tree tree = {.rules = rules, .one_in = one_in};
    size_t size = 1;
    for (int square = 0; cells[square]; square++) {
        tree.cells[square] = cells[square];
        if (cells[square] == '.') {
            tree.empty[tree.empty_count++] = square;
            size *= 3;
        }
    }
    tree.scores = calloc(size, 1);
    if (!tree.scores)
        abort();
    minimax(&tree, 0, turn, tree.empty_count);
    free(tree.scores);
    return tree.compared;
}

static bool completes_line(Rules rules, char *cells, int square, char mark) {
    cells[square] = mark;
    bool completes = brute_has_line(rules, cells, mark);
    cells[square] = '.';
    return completes;
}

/*
 * Plays at random until `blanks` are left, but blocks each threat and never wins, so that there is
 * something to search. Returns the side to move, or 0 if every move would win.
 */
static char play_until(Rules rules, int blanks, char cells[MOST_CELLS + 1]) {
    int count = rules.rows * rules.cols;
    char turn = "XO"[random_below(&seed, 2)];
    memset(cells, '.', (size_t)count);
    cells[count] = '\0';
    for (int left = count; left > blanks; left--, turn = other_of(turn)) {
        int chosen = -1, highest = -1;
        for (int square = 0; square < count; square++) {
            if (cells[square] != '.' || completes_line(rules, cells, square, turn))
                continue;
            int rank = random_below(&seed, 100) +
                       100 * completes_line(rules, cells, square, other_of(turn));
            chosen = rank > highest ? square : chosen;
            highest = rank > highest ? rank : highest;
        }
        if (chosen < 0)
            return 0;
        cells[chosen] = turn;
    }
    return turn;
}

static long compare_late_positions(Rules rules, int games, int blanks, int one_in) {
    long compared = 0;
    for (int game = 0; game < games; game++) {
        char cells[MOST_CELLS + 1];
        char turn = play_until(rules, blanks, cells);
        if (turn)
            compared += compare_all_from(rules, cells, turn, one_in);
    }
    return compared;
}

TEST(every_position_of_3x3_agrees_with_minimax) {
    enum { UNFINISHED = 5478 - 958 };
    assert_int_equal(compare_all_from((Rules){3, 3, 3}, ".........", 'X', 1), UNFINISHED);
    assert_int_equal(compare_all_from((Rules){3, 3, 3}, ".........", 'O', 1), UNFINISHED);
}

TEST(every_position_of_3x4_agrees_with_minimax) {
    enum { UNFINISHED_WITH_K_3 = 111973 - 32410 }; /* all positions, less those that end a game */
    assert_int_equal(compare_all_from((Rules){3, 4, 3}, "............", 'X', 1),
                     UNFINISHED_WITH_K_3);
    assert_int_equal(compare_all_from((Rules){4, 3, 3}, "............", 'O', 1),
                     UNFINISHED_WITH_K_3);
    assert_true(compare_all_from((Rules){3, 4, 4}, "............", 'X', 1) > UNFINISHED_WITH_K_3);
}

TEST(positions_of_4x4_agree_with_minimax) {
    for (int k = 3; k <= 4; k++) {
        Rules rules = {4, 4, k};
        if (is_long())
            print_message("k = %d: %ld positions\n", k,
                          compare_all_from(rules, "................", 'X', 1));
        assert_true(compare_late_positions(rules, 2, 12, 5) > 10000);
    }
}

TEST(late_positions_of_every_shape_agree_with_minimax) {
    long compared = 0;
    for (int rows = 1; rows <= MOST_CELLS; rows++)
        for (int cols = 1; rows * cols <= MOST_CELLS; cols++)
            for (int k = 1; k <= 1 + (rows > cols ? rows : cols); k++)
                compared += compare_late_positions((Rules){rows, cols, k}, k <= 5 ? 2 : 1,
                                                   (k <= 5 ? 7 : 4) + 3 * is_long(), 5);
    assert_true(compared > 50000);
}

/* On these, neither side wins at once and neither is stopped at once. */
static const Rules HARD[] = {{5, 5, 4}, {4, 6, 4}, {5, 4, 4}, {3, 8, 4}, {2, 12, 3}, {25, 1, 3}};

TEST(late_positions_of_the_hard_shapes_agree_with_minimax) {
    for (int i = 0; i < LENGTH(HARD); i++) {
        assert_true(compare_late_positions(HARD[i], 6, 10, 5) > 1000);
        if (is_long())
            assert_true(compare_late_positions(HARD[i], 4, 14, 5) > 100000);
    }
}

static int answers_of(Search *memory, const Game *game) {
    return solver_best_move(memory, game) * STATUS_COUNT + (int)solver_value(memory, game);
}

TEST(an_answer_is_the_same_whatever_was_asked_before) {
    Search *fresh = malloc(search_size());
    if (!fresh)
        abort();
    for (int round = 0; round < (is_long() ? 3000 : 120); round++) {
        Rules rules = HARD[random_below(&seed, LENGTH(HARD))];
        char cells[MOST_CELLS + 1];
        char turn = play_until(rules, rules.rows * rules.cols - random_below(&seed, 9), cells);
        Game game = game_of(rules, cells, turn);
        memset(fresh, 0, search_size());
        assert_int_equal(answers_of(search, &game), answers_of(fresh, &game));
    }
    free(fresh);
}

TEST(a_proof_for_one_k_is_not_used_for_another) {
    for (int round = 0; round < 4; round++) {
        int k = round % 2 ? 3 : 4;
        Game game = game_of((Rules){4, 5, k}, "....................", 'X');
        assert_int_equal(solver_value(search, &game), k == 3 ? STATUS_X : STATUS_DRAW);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_position_of_3x3_agrees_with_minimax),
        cmocka_unit_test(every_position_of_3x4_agrees_with_minimax),
        cmocka_unit_test(positions_of_4x4_agree_with_minimax),
        cmocka_unit_test(late_positions_of_every_shape_agree_with_minimax),
        cmocka_unit_test(late_positions_of_the_hard_shapes_agree_with_minimax),
        cmocka_unit_test(an_answer_is_the_same_whatever_was_asked_before),
        cmocka_unit_test(a_proof_for_one_k_is_not_used_for_another),
    };
    search = calloc(1, search_size());
    int failures = !search || cmocka_run_group_tests(tests, NULL, NULL);
    free(search);
    return failures;
}
