/* Every spelling of a random board, or of random moves, reads back to what was spelled. */
#include <stdio.h>

#include "ext/rules/board_read.h"
#include "ext/rules/move_list.h"
#include "tests/support/unit.h"

typedef struct {
    const char *open, *row_open, *between_cells, *row_close, *between_rows, *close;
    const char *marks[3];
    const char *options;
} BoardSpelling;

static const BoardSpelling BOARD_SPELLINGS[] = {
    {"", "", "", "", "", "", {".", "X", "O"}, ""},
    {"", "", "", "", "", "", {"-", "x", "o"}, ""},
    {"", "", "", "", "", "", {" ", "X", "O"}, ""},
    {"", "", "", "", "/", "", {"_", "X", "o"}, ""},
    {"", "", "", "", "|", "", {" ", "X", "O"}, ""},
    {"", "", "", "", "\r\n", "\n", {"b", "x", "o"}, ""},
    {"", "", " ", "", "\n", "", {".", "X", "O"}, ""},
    {"", "", "|", "", "\n", "", {" ", "X", "O"}, ""},
    {" ", "", " | ", " ", "\n---+---+---\n ", "", {" ", "X", "O"}, ""},
    {"", "", "|", "", "\r\n-----\r\n", "\r\n", {" ", "X", "O"}, ""},
    {"", "", " | ", "", "\n---|---|---\n", "", {"-", "x", "o"}, ""},
    {"", "| ", " | ", " |", "\n", "", {" ", "X", "O"}, ""},
    {"+---+\n", "| ", " | ", " |", "\n+---+\n", "\n+---+", {".", "X", "O"}, ""},
    {"┌───┐\n", "│ ", " │ ", " │", "\n├───┤\n", "\n└───┘", {" ", "X", "O"}, ""},
    {"", "_", "_|_", "_", "\n", "", {"_", "X", "O"}, ""},
    {"", "", " | ", "", "\n=====\n", "", {"0", "1", "-1"}, ""},
    {"", "", "|", "", "|", "", {"", "X", "O"}, ""},
    {"[", "\"", "", "\"", ",", "]", {".", "X", "O"}, ""},
    {"[", "'", "", "'", ", ", "]", {" ", "X", "O"}, ""},
    {"[", "[", ", ", "]", ", ", "]", {"None", "'X'", "'O'"}, ""},
    {"[", "", ",", "", ",", "]", {"null", "\"x\"", "\"o\""}, ""},
    {"(", "(", ", ", ")", ", ", ")", {"''", "'X'", "'O'"}, ""},
    {"[", "[", " ", "]", "\n ", "]", {"' '", "'X'", "'O'"}, ""},
    {"{", "{", ",", "}", ",", "}", {"NULL", "X", "O"}, ""},
    {"", "", ",", "", ",", "", {"b", "x", "o"}, ""},
    {"", "", ",", "", ",", "", {"", "X", "O"}, ""},
    {"", "", ",", "", ",", "", {"b'b'", "b'x'", "b'o'"}, ""},
    {"[", "[", " ", "]", " ", "]", {" 0", " 1", "-1"}, ""},
    {"[", "", ", ", "", ", ", "]", {"0.0", "1.0", "-1.0"}, ""},
    {"[", "", " ", "", " ", "]", {"0.", "1.", "2."}, ""},
    {"", "", "", "", "", "", {"0", "1", "2"}, ""},
    {"", "", ",", "", ",", "", {"-1", "1", "0"}, "marks=1/0/-1"},
    {"", "", "", "", "", "", {"*", "#", "@@"}, "marks=#/@@/*"},
};

static void spell_board(const Board *board, const BoardSpelling *spelling, FILE *out) {
    fputs(spelling->open, out);
    for (int row = 0; row < board->shape.rows; row++) {
        fprintf(out, "%s%s", row ? spelling->between_rows : "", spelling->row_open);
        for (int col = 0; col < board->shape.cols; col++)
            fprintf(out, "%s%s", col ? spelling->between_cells : "",
                    spelling->marks[board->cells[row * board->shape.cols + col]]);
        fputs(spelling->row_close, out);
    }
    fputs(spelling->close, out);
}

static Shape random_shape(uint64_t *seed) {
    if (random_below(seed, 2))
        return SHAPE_CLASSIC;
    return (Shape){(uint8_t)(4 + random_below(seed, 23)), (uint8_t)(4 + random_below(seed, 23)), 4};
}

TEST(a_drawn_board_may_have_numbers_labels_and_padding) {
    static const char *const DRAWINGS[] = {
        " X | 2 | 3\n-----------\n 4 | O | 6\n-----------\n 7 | 8 | X",
        "X|1|2\n3|O|5\n6|7|X",
        "X| | \n-|-|-\n |O| \n-|-|-\n | |X",
        "X |   |\n--+---+--\n  | O |\n--+---+--\n  |   | X",
        "   1   2   3\nA  X |   |\n  ---+---+---\nB    | O |\n  ---+---+---\nC    |   | X",
        "    a   b   c\n1 | X |   |   |\n2 |   | O |   |\n3 |   |   | X |",
        "| |\nX| |\n___|___|___\n| |\n |O|\n___|___|___\n| |\n | |X\n | |",
    };
    static const char *const NO_BOARDS[] = {"X | 3 | 2\n4 | O | 6\n7 | 8 | X",
                                            "X | O | X\n--+--\nO | X",
                                            "X | O | X\nO | X | O\n-----\nX | |\n-----\n | | "};
    Board board, wanted;
    assert_true(board_read(span_of("X...O...X"), &(Options){0}, &wanted, NULL));
    for (int i = 0; i < LENGTH(DRAWINGS); i++)
        if (!board_read(span_of(DRAWINGS[i]), &(Options){0}, &board, NULL) ||
            memcmp(board.cells, wanted.cells, CLASSIC_CELLS) != 0)
            assert_string_equal(DRAWINGS[i], "X...O...X");
    for (int i = 0; i < LENGTH(NO_BOARDS); i++)
        if (board_read(span_of(NO_BOARDS[i]), &(Options){0}, &board, NULL))
            assert_string_equal(NO_BOARDS[i], "refused");
}

TEST(every_spelling_of_a_board_reads_the_same) {
    static char text[1 << 13];
    uint64_t seed = 2;
    for (int round = 0; round < 12000; round++) {
        const BoardSpelling *spelling = &BOARD_SPELLINGS[round % LENGTH(BOARD_SPELLINGS)];
        Board board = {.shape = random_shape(&seed)}, read;
        for (int i = 0; i < shape_cells(board.shape); i++)
            board.cells[i] = (uint8_t)random_below(&seed, 3);
        FILE *out = fmemopen(text, sizeof text, "w");
        spell_board(&board, spelling, out);
        fclose(out);
        Options options;
        Why why = {"it read as another board"};
        assert_true(options_read(span_of(spelling->options), &options, NULL));
        options.shape = shape_is_classic(board.shape) ? options.shape : board.shape;
        bool same = board_read(span_of(text), &options, &read, &why) &&
                    shape_equal(read.shape, board.shape) &&
                    board_added_square(&board, read.cells) == BOARD_UNCHANGED;
        if (!same)
            print_error("%s: %s\n", text, why.text);
        assert_true(same);
    }
}

/*
 * In `move`, a is the action, r and c the row and column, m the mark, n a name, S the word
 * "player", and L and N a letter and a number.
 */
typedef struct {
    const char *open, *move, *between, *close;
    bool classic_only;
} MoveSpelling;

static const MoveSpelling MOVE_SPELLINGS[] = {
    {"", "a", " ", "", false},
    {"", "a", ",", "", false},
    {"", "a", "; ", "", false},
    {"", "a", "->", "", false},
    {"", "a", " \xe2\x86\x92 ", "", false},
    {"[", "a", ", ", "]", false},
    {"[", "a.0", ",", "]", false},
    {"[", "\"a\"", ",", "]", false},
    {"[", "(r, c)", ", ", "]", false},
    {"[", "[r,c]", ",", "]", false},
    {"", "r,c", " ", "", false},
    {"", "r-c", " ", "", false},
    {"", "r,c", ";", "", false},
    {"", "(r,c)", "", "", false},
    {"", "m:a", " ", "", false},
    {"", "m:(r,c)", ", ", "", false},
    {"[", "('m', a)", ", ", "]", false},
    {"[", "('n', (r, c))", ", ", "]", false},
    {"", "LN", " ", "", false},
    {"[", "'LN'", ", ", "]", false},
    {"", "m:LN", " ", "", false},
    {"", "ma", " ", "", true},
    {"", "a", "-", "", true},
    {"", "a", "", "", true},
    {"", "RrCc", " ", "", false},
    {"<", "CcRr", "> <", ">", false},
    {"[", "{'R': r, 'C': c, 'S': 'm'}", ", ", "]", false},
};

static void spell_move(const char *pattern, int action, int ply, Shape shape, int base, FILE *out) {
    int row = action / shape.cols, col = action % shape.cols;
    for (; *pattern; pattern++) {
        if (strchr("arcN", *pattern))
            fprintf(out, "%d",
                    *pattern == 'a'   ? action + base
                    : *pattern == 'r' ? row + base
                    : *pattern == 'c' ? col + base
                                      : row + 1);
        else if (*pattern == 'S')
            fputs("player", out);
        else if (*pattern == 'n')
            fputs(ply % 2 ? "bob" : "ann", out);
        else
            fputc(*pattern == 'm' ? "XO"[ply % 2] : *pattern == 'L' ? 'a' + col : *pattern, out);
    }
}

TEST(every_spelling_of_moves_reads_the_same) {
    uint64_t seed = 3;
    for (int round = 0; round < 12000; round++) {
        const MoveSpelling *spelling = &MOVE_SPELLINGS[round % LENGTH(MOVE_SPELLINGS)];
        Shape shape = spelling->classic_only ? SHAPE_CLASSIC : random_shape(&seed);
        Options options = {.base = random_below(&seed, 2)};
        int actions[9], count = 3 + random_below(&seed, 7);
        char text[512];
        FILE *out = fmemopen(text, sizeof text, "w");
        for (int ply = 0; ply < count; ply++) {
            actions[ply] = random_below(&seed, shape_cells(shape));
            fputs(ply ? spelling->between : spelling->open, out);
            spell_move(spelling->move, actions[ply], ply, shape, options.base, out);
        }
        fputs(spelling->close, out);
        fclose(out);
        MoveList list;
        move_list_read(span_of(text), shape, &options, SPELLING_ANY, &list);
        bool same = list.count == count;
        for (int ply = 0; same && ply < count; ply++)
            same = list.moves[ply].action == actions[ply] &&
                   (!strchr(spelling->move, 'm') || list.moves[ply].mark == MARK_X + ply % 2);
        if (!same)
            print_error("%s on %dx%d from %d\n", text, shape.rows, shape.cols, options.base);
        assert_true(same);
    }
}

TEST(a_column_s_spelling_settles_short_lists) {
    static const struct {
        const char *text;
        Spelling spelling;
        int count, first;
    } CASES[] = {
        {"1,2", SPELLING_ANY, 2, 1},
        {"1,2", SPELLING_PAIRS, 1, 5},
        {"(1, 2)", SPELLING_PAIRS, 1, 5},
        {"1-2", SPELLING_ANY, 1, 5},
        {"1-2", SPELLING_ACTIONS, 2, 1},
        {"40", SPELLING_DIGITS, 2, 4},
        {"40", SPELLING_ANY, 1, ACTION_OFF_BOARD},
    };
    for (int i = 0; i < LENGTH(CASES); i++) {
        MoveList list;
        move_list_read(span_of(CASES[i].text), SHAPE_CLASSIC, &(Options){0}, CASES[i].spelling,
                       &list);
        assert_int_equal(list.count, CASES[i].count);
        assert_int_equal(list.moves[0].action, CASES[i].first);
    }
}

TEST(spellings_in_words_and_under_options) {
    static const struct {
        const char *text, *options, *actions; /* - is off the board, and ? unreadable */
    } CASES[] = {
        {"top-left, centre, Bottom Right", "", "048"},
        {"Top, Left, right, bottom", "", "1357"},
        {"X:middle-left;O:top-center", "", "31"},
        {"1. b2 a1 2. c1", "", "402"},
        {"1. 4. 0.", "", "140"},
        {"cell4 cell_0 btn8", "", "408"},
        {"[np.int64(4), np.int64(0)]", "", "40"},
        {"[{'position': 4, 'time': 7}, {'position': 0, 'time': 9}]", "", "40"},
        {"11 00 22", "", "-0-"},
        {"11 00 22", "digits=pair", "408"},
        {"221133", "digits=pair base=1", "408"},
        {"[(2, 0), (0, 1), (1, 1)]", "order=cols", "234"},
        {"r2c0 c0r1", "order=cols", "63"},
        {"7 5 3", "origin=bottom base=1", "048"},
        {"a1 c3 b1", "origin=bottom", "627"},
        {"a1 h1 i1 j1", "size=9x9 letters=go", "07-8"},
        {"top-left", "size=4x4", "?"},
    };
    for (int i = 0; i < LENGTH(CASES); i++) {
        Options options;
        MoveList list;
        char actions[16] = "";
        assert_true(options_read(span_of(CASES[i].options), &options, NULL));
        move_list_read(span_of(CASES[i].text), options.shape.rows ? options.shape : SHAPE_CLASSIC,
                       &options, SPELLING_ANY, &list);
        for (int ply = 0; ply < list.count && ply < 15; ply++)
            actions[ply] = "?-012345678"[list.moves[ply].action + 2];
        assert_string_equal(actions, CASES[i].actions);
    }
}

/* A list with one gap throughout is read in one pass. A space before it sends it the long way. */
TEST(a_regular_list_reads_as_it_would_with_padding) {
    static const char *const MOVES[] = {"4",  "0",  "9",     "12",     "007",    "b2",    "c11",
                                        "x4", "i1", "(1,2)", "(0, 3)", "[2, 1]", "(1, 2", "-1"};
    static const char *const GAPS[] = {" ", ",", ", ", ";", "; ", "  "};
    uint64_t seed = 4;
    for (int round = 0; round < 50000; round++) {
        char text[128];
        Options options = {.base = random_below(&seed, 2),
                           .cols_first = !random_below(&seed, 4),
                           .from_bottom = !random_below(&seed, 4),
                           .letters_skip_i = !random_below(&seed, 4)};
        Shape shape = random_shape(&seed);
        int gap = random_below(&seed, LENGTH(GAPS)), bracketed = random_below(&seed, 2);
        int kind = random_below(&seed, LENGTH(MOVES)), len = sprintf(text, bracketed ? " [" : " ");
        for (int ply = 0, count = 1 + random_below(&seed, 6); ply < count; ply++)
            len += sprintf(text + len, "%s%s", ply ? GAPS[gap] : "",
                           MOVES[(kind + random_below(&seed, 3)) % LENGTH(MOVES)]);
        sprintf(text + len, "%s", bracketed ? "]" : "");
        MoveList quick, slow;
        move_list_read(span_of(text + 1), shape, &options, SPELLING_ANY, &quick);
        move_list_read(span_of(text), shape, &options, SPELLING_ANY, &slow);
        bool same = quick.count == slow.count &&
                    !memcmp(quick.moves, slow.moves, (size_t)slow.count * sizeof(Move));
        if (!same)
            print_error("%s on %dx%d\n", text, shape.rows, shape.cols);
        assert_true(same);
    }
}

static void assert_board(const char *text, const char *options_text, const char *expected) {
    Options options;
    Board board;
    char written[BOARD_TEXT_SIZE] = "unreadable";
    assert_true(options_read(span_of(options_text), &options, NULL));
    if (board_read(span_of(text), &options, &board, NULL))
        board_write(board.shape, board.cells, written);
    assert_string_equal(written, expected);
}

TEST(planes) {
    static const char *const CASES[][3] = {
        {"[[1,0,0,0,0,0,0,0,0],[0,0,0,0,1,0,0,0,0]]", "", "X...O...."},
        {"[[1,0,0,0,0,0,0,0,0],[0,0,0,0,1,0,0,0,0]]", "marks=2/1/0", "O...X...."},
        {"[[[1. 0.] [0. 0.] [0. 0.]]\n [[0. 0.] [0. 1.] [0. 0.]]\n [[0. 0.] [0. 0.] [0. 0.]]]", "",
         "X...O...."},
        {"[[[[1,0,0],[0,0,0],[0,0,0]],[[0,0,0],[0,1,0],[0,0,0]],[[1,1,1],[1,1,1],[1,1,1]]]]", "",
         "X...O...."},
        {"[0,1,1,1,0,1,1,1,1, 0,0,0,0,1,0,0,0,0, 1,0,0,0,0,0,0,0,0]", "marks=0/2/1", "X...O...."},
        {"[1,0, 0,0, 0,0, 0,0, 0,1, 0,0, 0,0, 0,0, 0,0]", "planes=last", "X...O...."},
        {"[[[1,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]],[[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,1]]]",
         "k=3", "X.../..../..../...O:3"},
        {"[[1,0,0,0,0,0,0,0,0],[1,0,0,0,0,0,0,0,0]]", "", "unreadable"},
        {"[[1,0,0,0,0,0,0,0,0],[0,0,0,0,1,0,0,0,0],[0,1,0,0,0,0,0,0,0]]", "", "unreadable"},
    };
    for (int i = 0; i < LENGTH(CASES); i++)
        assert_board(CASES[i][0], CASES[i][1], CASES[i][2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planes),
        cmocka_unit_test(a_drawn_board_may_have_numbers_labels_and_padding),
        cmocka_unit_test(every_spelling_of_a_board_reads_the_same),
        cmocka_unit_test(every_spelling_of_moves_reads_the_same),
        cmocka_unit_test(a_column_s_spelling_settles_short_lists),
        cmocka_unit_test(spellings_in_words_and_under_options),
        cmocka_unit_test(a_regular_list_reads_as_it_would_with_padding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
