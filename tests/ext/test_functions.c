/*
 * Each SQL function by example, errors and their wording included, and then with memory running
 * out.
 */
#include <string.h>

#include "tests/support/allocations.h"
#include "tests/support/sql.h"

/* ttt_game over the rows given, and the verdict on it. */
#define GAME_OF(rows, options)                                                                     \
    "moves, ttt_verdict(moves, " options ") FROM (SELECT ttt_game(column1, column2, " options      \
    ") AS moves FROM (VALUES " rows "))"

static const Example EXAMPLES[] = {
    {"ttt_winner('XXXOO....'), ttt_winner('X........'), ttt_winner('XXXOOO...'), ttt_winner(NULL)",
     "X|D|NULL|NULL"},
    {"ttt_winner('OOO......'), ttt_winner(x'5858584f4f2e2e2e2e'), "
     "ttt_winner('X..O/.X.O/..X./....:3')",
     "O|X|X"},
    {"ttt_winner('XXXXX/OO.O./O....', 'k=4')", "X"},
    {"ttt_winner(''), ttt_turn(''), ttt_next('', 4), ttt_board(''), ttt_best(''), "
     "ttt_canonical(''), ttt_valid(''), ttt_winner('         ')",
     "NULL|NULL|NULL|NULL|NULL|NULL|0|D"},
    {"count(*) FROM ttt_moves('')", "0"},
    {"* FROM ttt_audit('4 0 4', NULL, 'X')",
     "occupied_square|error|3|X|on move 3, X played square 4, which X had already taken"},
    {"* FROM ttt_audit('0 3 1 4 2', 'XXXOO....', -1)",
     "wrong_result|error|NULL|NULL|the log says O won, but X completed a line on move 5"},
    {"count(*) FROM (VALUES (NULL), ('')), ttt_audit(column1, column1, column1)", "0"},
    {"count(*) FROM (VALUES ('X wins!'), (1), (1.0), ('1-0'), ('O loses'), ('positive'), ('n/a')), "
     "ttt_audit('0 3 1 4 2', '', column1)",
     "0"},
    {"group_concat(code) FROM (VALUES (3), (0), (1), (2), ('X')), ttt_audit(NULL, 'XXXOO....', "
     "column1, 'results=3/0/1')",
     "wrong_result,wrong_result,unknown_result"},
    {"group_concat(code) FROM (VALUES ('0 3 1 4 2'), ('4 0')), ttt_audit(column1, NULL, '', "
     "'results=X/O/')",
     "wrong_result"},
    {"group_concat(code) FROM (VALUES ('4 x', NULL), (x'00ff', NULL), (NULL, 102110122), ('4', "
     "'XO')), ttt_audit(column1, column2, 7)",
     "unreadable_row,unreadable_row,unreadable_row,unreadable_row"},
    {"group_concat(code) FROM (VALUES (''), ('first=any'), ('first=X')), ttt_audit('O4', NULL, "
     "NULL, column1)",
     "o_started,o_started"},
    {"* FROM ttt_audit('4', NULL, NULL, 'results=1/1/0')", "error: ttt_audit: results must be"},
    {"* FROM ttt_audit(NULL, NULL, NULL, 'size=4x4')", "error: needs k"},
    {"* FROM ttt_audit('4', NULL)", "error: write ttt_audit(moves, board, result)"},
    {"ttt_winner('XO')", "error: ttt_winner: cannot read the board 'XO': it has 2 cells, not 9. To "
                         "audit boards without errors, use ttt_status"},
    {"ttt_winner('XXXOO..?.')", "error: '?' is not a known mark"},
    {"ttt_winner('XXX00....')", "error: mixes letters with 0"},
    {"ttt_winner('[1,2,-1,0,0,0,0,0,0]')", "error: both -1 and 2"},
    {"ttt_winner('1-2------')", "error: only among letters"},
    {"ttt_winner(102110122)", "error: leading zeros"},
    {"ttt_winner('X.../..../..../....')", "error: a 4x4 board needs k"},
    {"ttt_winner('XO/XOX/OXOX')", "error: rows do not all have the same number"},
    {"ttt_winner('X.../..../..../....:3', 'size=3x3')", "error: it is 4x4, but size is 3x3"},
    {"ttt_winner(CAST(x'5858584f4f2e2e2e2e00' AS TEXT))",
     "error: cannot read the board 'XXXOO....?'"},
    {"ttt_winner(printf('%.*c', 5000, 'X'))",
     "error: XXXX...': it has more cells than the largest board"},
    {"ttt_valid('X........'), ttt_valid('O........'), ttt_valid('O........', 'first=any'), "
     "ttt_valid('?'), ttt_valid(7), ttt_valid(NULL)",
     "1|0|1|0|0|NULL"},
    {"ttt_valid('X........', NULL), ttt_valid('X........', '')", "1|1"},
    {"ttt_valid(NULL, 'colour=red')", "error: ttt_valid: unknown option 'colour'"},
    {"ttt_status('X........', 'size=27x3')", "error: size must be ROWSxCOLS"},
    {"ttt_valid('X........', 'marks=1/1/0')", "error: three different spellings"},
    {"ttt_next('.........', 4), ttt_next('....X....', '0,2'), ttt_next('.........', 'b1'), "
     "ttt_next('.........', NULL)",
     "....X....|..O.X....|.X.......|NULL"},
    {"ttt_next('.........', 'b1', 'letters=rows'), ttt_next('.........', 1, 'base=1'), "
     "ttt_next('.........', 4.0)",
     "...X.....|X........|....X...."},
    {"ttt_next('.........', 'O4', 'first=any'), ttt_next('O........', 4, 'first=any')",
     "....O....|O...X...."},
    {"ttt_next(ttt_next('[-1,-1,-1,-1,-1,-1,-1,-1,-1]', 0, 'marks=1/0/-1'), 1, 'marks=1/0/-1')",
     "XO......."},
    {"ttt_next('....X....', 4)", "error: ttt_next: cannot play '4' on '....X....': O played square "
                                 "4, which X had already taken"},
    {"ttt_next('.........', '0,3')", "error: off the 3x3 board"},
    {"ttt_next('XXXOO....', 8)", "error: the game was over: X had won"},
    {"ttt_next('XX.......', 8)", "error: cannot reach the board"},
    {"ttt_next('.........', 4.5)", "error: cannot be read"},
    {"ttt_status('XXXOO....'), ttt_status('XOXXOOOXX'), ttt_status('X........'), "
     "ttt_status('XX.......'), ttt_status(''), ttt_status(1)",
     "X|D|unfinished|illegal|unreadable|unreadable"},
    {"ttt_problem('X........'), ttt_problem('XX.......')",
     "NULL|X has 2 marks and O has 0, so X moved twice in a row."},
    {"ttt_problem('XXXOO.O..')",
     "X has a line and no more marks than O, so either O started or O moved after the win."},
    {"ttt_problem('OOOXX.XX.')", "X moved after O had completed a line."},
    {"ttt_problem('XXX./OO.O/O.O./XXX.:3')",
     "X has lines that no single move completes, so play went on after a win."},
    {"ttt_problem('X')", "The board cannot be read: it has 1 cell, not 9."},
    {"ttt_legal('.........', 0), ttt_legal('X........', 0), ttt_legal('?', 0), "
     "ttt_legal('.........', 'zz')",
     "1|0|0|0"},
    {"ttt_turn('.........'), ttt_turn('X........'), ttt_turn('.........', 'first=O'), "
     "ttt_turn('XXXOO....'), ttt_turn('XX.......')",
     "X|O|O|NULL|NULL"},
    {"ttt_board('XOX O XOX'), ttt_board('X O X O X O X O X'), ttt_board('X.O/.../...:2'), "
     "ttt_board('XO.XO.XO.:3')",
     "XOX.O.XOX|XOXOXOXOX|X.O/.../...:2|XO.XO.XO.:3"},
    {"ttt_board('x/o/b/b/b/b/b/b/b'), ttt_board('X/./O:3'), ttt_board('xo..', 'size=2x2 k=2')",
     "XO.......|X/./O:3|XO/..:2"},
    {"ttt_new(), ttt_new(NULL), ttt_new('size=2x4 k=3')", ".........|.........|..../....:3"},
    {"ttt_new('size=4x4')", "error: ttt_new: a 4x4 board needs k"},
    {"ttt_play(''), ttt_play('1,2'), ttt_play('[(1,2)]'), ttt_play('O4 X0', 'first=any')",
     ".........|.XO......|.....X...|X...O...."},
    {"ttt_play('o1 a2', 'size=2x15 k=3')", "..............X/O..............:3"},
    {"ttt_play('4 0 4')", "error: ttt_play: move 3 of '4 0 4' is bad"},
    {"ttt_play('4 zz')", "error: move 2 of '4 zz' is bad: 'zz' cannot be read"},
    {"ttt_play('4 -1')", "error: off the 3x3 board"},
    {"ttt_play('1,1 0,0 2')", "error: move 3"},
    {"ttt_play('[(''a'', 0), (''b'', 1), (''b'', 2)]')", "error: O moved on X's turn"},
    {"ttt_format('X.OXX.XOO', 'rows'), ttt_format('X.OXX.XOO', 'numbers')",
     "[\"X.O\",\"XX.\",\"XOO\"]|[1,0,-1,1,1,0,1,-1,-1]"},
    {"ttt_format('X.OXX.XOO', 'grid')", "X . O\nX X .\nX O O"},
    {"ttt_format('X.OXX.XOO', 'art')", "error: the style must be"},
    {"ttt_canonical('X........'), ttt_canonical('XO.......'), ttt_canonical('XO./...:2')",
     "........X|.......OX|.../.OX:2"},
    {"ttt_value('.........'), ttt_value('XO.......'), ttt_value('XX.......'), "
     "ttt_value('OX.......', 'first=O')",
     "D|X|NULL|O"},
    {"ttt_value(ttt_new('size=4x4 k=3')), ttt_value(ttt_new('size=4x4 k=3'), 'first=O'), "
     "ttt_value('XXX./OO../....:3'), ttt_value('XO/..:3'), ttt_value('XX../....:3')",
     "X|O|X|D|NULL"},
    {"ttt_value(ttt_new('size=2x13 k=3'))", "error: known only on boards of up to 25 squares"},
    {"ttt_best('XXX./OOO./..../....:4'), ttt_best('XXX./OOO./..../....:4', 'first=O'), "
     "ttt_best('XXX./OO../....:3')",
     "3|7|NULL"},
    {"ttt_best('XX.OO....'), ttt_best('XXXOO....'), ttt_best('XX.......')", "2|NULL|NULL"},
    {"ttt_verdict('0 3 1 4 2'), ttt_verdict('0 3 1 4 2', 'first=O'), ttt_verdict('012435768'), "
     "ttt_verdict(''), ttt_verdict(NULL), ttt_verdict('0 4 1 5 2 6 3', 'size=4x4 k=4')",
     "X|O|D|unfinished|NULL|X"},
    {"ttt_verdict('4 4'), ttt_verdict('9'), ttt_verdict('O4'), ttt_verdict('0 3 1 4 2 5'), "
     "ttt_verdict('4 zz'), ttt_verdict('4 4 zz'), ttt_verdict(x'00ff')",
     "illegal|illegal|illegal|illegal|unreadable|illegal|unreadable"},
    {"ttt_verdict('4', 'size=4x4')", "error: ttt_verdict: a 4x4 board needs k"},
    {GAME_OF("(3, 'c3'), (1, '1,1'), (4, NULL), (2, 0)", "NULL"), "4 0 8|unfinished"},
    {GAME_OF("('10', 1), ('9', 2), (11.0, 3), (-1, 4)", "NULL"), "4 2 1 3|unfinished"},
    {GAME_OF("(1, 4), (1, NULL), (NULL, NULL)", "NULL"), "4|unfinished"},
    {GAME_OF("(1, NULL)", "NULL"), "NULL|NULL"},
    {GAME_OF("(1, 4), (NULL, 0)", "NULL"), "NULL|NULL"},
    {GAME_OF("(1, 4), (2, 'resign'), (3, 0)", "NULL"), "4 resign 0|unreadable"},
    {GAME_OF("(1, 4), (2, 12)", "NULL"), "4 12|illegal"},
    {GAME_OF("(1, 4), (2, '')", "NULL"), "4 ?|unreadable"},
    {GAME_OF("(1, 4), (2, '0 1 2 3')", "NULL"), "4 ?|unreadable"},
    {GAME_OF("(1, 408)", "NULL"), "-1|illegal"},
    {GAME_OF("(1, '0,3')", "NULL"), "-1|illegal"},
    {GAME_OF("(1, 'X4'), (2, 'O0')", "NULL"), "4 0|unfinished"},
    {GAME_OF("(1, 'X4'), (2, 'X0')", "NULL"), "X:4 X:0|illegal"},
    {GAME_OF("(1, 'O4'), (2, 'X0')", "'first=O'"), "4 0|unfinished"},
    {GAME_OF("(1, 'O0'), (2, 3), (3, 1), (4, 4), (5, 2)", "'first=any'"), "O:0 X:3 O:1 X:4 O:2|O"},
    {GAME_OF("(1, '(ann, 4)'), (2, '(bob, 0)'), (3, '(bob, 1)')", "NULL"), "X:4 O:0 O:1|illegal"},
    {GAME_OF("(1, '(ann, 4)'), (2, '(bob, 0)'), (3, '(cyd, 1)')", "NULL"), "X:4 O:0 O:1|illegal"},
    {GAME_OF("(1, 'd4'), (2, '1,0')", "'size=4x4 k=3'"), "15 4|unfinished"},
    {GAME_OF("(1, 4), (2, 0), (1, 4)", "NULL"), "error: ttt_game: ply 1 is given twice"},
    {GAME_OF("('first', 4)", "NULL"),
     "error: ttt_game: the ply must be a whole number, not 'first'"},
    {"ttt_game(column1, column2, 'base=1') FROM (VALUES (1, 5), (2, 0), (3, 10))", "4 -1 9"},
    {"ttt_game(1, 4, column1) FROM (VALUES (''), ('base=1'))", "error: must have the same options"},
    {"ttt_game(1, NULL, 'colour=red')", "error: ttt_game: unknown option 'colour'"},
    {"ttt_game(1, 4) WHERE 0", "NULL"},
    {"ttt_optimal('....X....', 8), ttt_optimal('....X....', 'b1'), ttt_optimal('....X....', 1, "
     "'base=1'), ttt_optimal('....X....', NULL), ttt_optimal('XX.......', 2)",
     "1|0|1|NULL|NULL"},
    {"ttt_optimal('....X....', 4), ttt_optimal('....X....', 'zz'), ttt_optimal('....X....', 'X0')",
     "0|0|0"},
    {"ttt_optimal(column1, 3), ttt_optimal(column1, 8), ttt_optimal(column1, 0) FROM (VALUES "
     "('XXX./OOO./..../....:4'))",
     "1|0|0"},
    {"ttt_optimal(ttt_new('size=6x6 k=3'), 0)", "error: ttt_optimal: perfect play is known only"},
    {"ttt_canonical_action('X........', 1), ttt_canonical_action('.........', 'c3'), "
     "ttt_canonical_action('XO./...:2', 3), ttt_canonical_action('X........', NULL)",
     "5|0|2|NULL"},
    {"ttt_canonical_action('X........', 9)", "error: '9' is off the 3x3 board"},
    {"ttt_canonical_action('X........', 'zz')", "error: 'zz' cannot be read as a move"},
    {"ttt_row(7), ttt_col(7), ttt_row(7, 4), ttt_col(7, 4), ttt_action(2, 1), ttt_action(1, 3, 4), "
     "ttt_row(7, NULL)",
     "2|1|1|3|7|7|NULL"},
    {"ttt_row(-1)", "error: ttt_row: the action must be a whole number"},
    {"ttt_col(1.5)", "error: not '1.5'"},
    {"ttt_col(1, 0)", "error: the width must be"},
    {"ttt_action(0, 3)", "error: column 3 is off a board of width 3"},
    {"ttt_version() GLOB '[0-9]*.[0-9]*.[0-9]*'", "1"},
    {"* FROM ttt_moves('XOXOXO.X.')", "6|2|0|O|XOXOXOOX.|X,8|2|2|O|XOXOXO.XO|X"},
    {"count(*), count(value) FROM ttt_moves('X.../..../..../....', 'k=3')", "15|15"},
    {"count(*), count(value) FROM ttt_moves(ttt_new('size=6x6 k=4'))", "36|0"},
    {"count(*) FROM ttt_moves('XXXOO....') UNION ALL SELECT count(*) FROM ttt_moves('XX.......')",
     "0,0"},
    {"* FROM ttt_moves('X')", "error: ttt_moves: cannot read the board 'X'"},
    {"* FROM ttt_replay('4 1')", "1|X|4|.........|....X....|unfinished|D|0|0|0|NULL,2|O|1|....X...."
                                 "|.O..X....|unfinished|X|1|0|0|NULL"},
    {"ply FROM ttt_replay('0 3 1 8 7') WHERE missed_block OR missed_win", "4,5"},
    {"blunder, missed_win, value FROM ttt_replay('0 4 1 5 15', 'size=4x4 k=3') WHERE ply = 5",
     "1|1|O"},
    {"blunder, missed_win, value FROM ttt_replay('0 6 1 7 35', 'size=6x6 k=3') WHERE ply = 5",
     "NULL|1|NULL"},
    {"mark, blunder, value FROM ttt_replay('O0', 'size=1x3 k=2 first=any')", "O|1|D"},
    {"ply, action, status, before = after, problem FROM ttt_replay('4 4 0') WHERE ply > 1",
     "2|4|illegal|1|occupied_square"},
    {"problem FROM (SELECT '9' AS m UNION ALL SELECT 'O4' UNION ALL SELECT 'X4 X0' UNION ALL "
     "SELECT '0 3 1 4 2 5' UNION ALL SELECT '4 ?'), ttt_replay(m) WHERE problem NOTNULL",
     "off_board,o_started,out_of_turn,move_after_end,unreadable_row"},
    {"problem FROM ttt_replay('X4', 'first=O')", "x_started"},
    {"* FROM ttt_replay('4', 'k=0')", "error: ttt_replay: k must be"},
};

TEST(each_example_gives_its_answer) {
    sql_expect("SELECT ", EXAMPLES, LENGTH(EXAMPLES));
}

TEST(each_registered_function_has_an_example) {
    int functions = 0;
    char *names = sqlite3_mprintf(
        "%s,",
        sql_answer("SELECT name || '(' FROM pragma_function_list WHERE name GLOB 'ttt_*' "
                   "UNION SELECT name || '(' FROM pragma_module_list WHERE name GLOB 'ttt_*'"));
    for (char *rest = names, *name; *(name = strsep(&rest, ",")); functions++) {
        int uses = 0;
        for (int i = 0; i < LENGTH(EXAMPLES); i++)
            uses += strstr(EXAMPLES[i].sql, name) != NULL;
        if (!uses)
            print_error("no example calls %s)\n", name);
        assert_true(uses > 0);
    }
    assert_true(functions >= 20);
    sqlite3_free(names);
}

TEST(running_out_of_memory_at_any_point_gives_an_error_and_leaks_nothing) {
    for (const Example *example = EXAMPLES; example < EXAMPLES + LENGTH(EXAMPLES); example++) {
        char *usual = sqlite3_mprintf("%s", sql_answer("SELECT %s", example->sql));
        sql_answer("SELECT 1");
        long held = allocations_held_by_sqlite();
        bool failed = true;
        for (long n = 1; failed; n++) {
            allocations_fail_at(n);
            const char *got = sql_answer("SELECT %s", example->sql);
            failed = allocations_have_failed();
            allocations_fail_at(0);
            if (strncmp(got, "error: ", strlen("error: ")) != 0)
                assert_string_equal(got, usual);
        }
        sql_answer("SELECT 1");
        assert_int_equal(allocations_held_by_sqlite(), held);
        sqlite3_free(usual);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_example_gives_its_answer),
        cmocka_unit_test(each_registered_function_has_an_example),
        cmocka_unit_test(running_out_of_memory_at_any_point_gives_an_error_and_leaks_nothing),
    };
    allocations_watch_sqlite(1);
    return cmocka_run_group_tests(tests, sql_open, sql_close);
}
