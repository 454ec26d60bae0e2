/* The functions where SQLite's planner and schema can trip them up. The schema is not trusted. */
#include "tests/support/sql.h"

static int make_games(void **state) {
    return sql_open(state) || *sql_answer("CREATE TABLE games (id INTEGER PRIMARY KEY, source, "
                                          "line, game, player_x, player_o, first, moves, board,"
                                          " rules, verdict, claimed, result, basis, extra);"
                                          "INSERT INTO games (game, moves, board, rules) VALUES "
                                          "('a', '4 0', 'O...X....', NULL),"
                                          " ('b', '4 0 8', 'X...O...O', 'first=O'), ('c', NULL, "
                                          "NULL, NULL), ('d', '4 0', 'O...X....', NULL)");
}

TEST(table_functions_join_in_any_order) {
    static const Example EXAMPLES[] = {
        {"game, count(*) FROM games, ttt_replay(moves, rules) GROUP BY 1", "a|2,b|3,d|2"},
        {"game, count(*) FROM ttt_replay(moves, rules), games GROUP BY 1", "a|2,b|3,d|2"},
        {"game, count(action) FROM games LEFT JOIN ttt_moves(board, rules) GROUP BY 1",
         "a|7,b|6,c|0,d|7"},
        {"game, mark FROM ttt_moves(board, rules) JOIN games WHERE action = 1 ORDER BY 1",
         "a|X,b|X,d|X"},
        {"(SELECT count(*) FROM ttt_moves(board, rules)) FROM games", "7,6,0,7"},
        {"(SELECT max(ply) FROM ttt_replay(moves)) FROM games", "2,3,NULL,2"},
    };
    sql_expect("SELECT ", EXAMPLES, LENGTH(EXAMPLES));
}

TEST(table_functions_lose_no_rows_under_or) {
    static const Example EXAMPLES[] = {
        {"count(*) FROM games, ttt_replay(moves, rules) WHERE ply = 1 OR action = 0", "6"},
        {"count(*) FROM games, ttt_moves(board, rules) WHERE game = 'a' OR action = 1", "9"},
        {"count(*) FROM ttt_moves WHERE ttt_input = '.........' OR ttt_input = 'X........'", "17"},
        {"count(*) FROM ttt_moves WHERE (ttt_input = '.........' AND action < 3) OR (ttt_input = "
         "'X........' AND row = 0)",
         "5"},
        {"count(*) FROM ttt_moves WHERE (ttt_input = '.........' AND action < 3) OR (ttt_input = "
         "'.........' AND col = 0)",
         "5"},
        {"count(*) FROM ttt_replay WHERE (ttt_input = '4 0' AND ply > 0) OR (ttt_input = '4 1' AND "
         "ply < 9)",
         "4"},
    };
    sql_expect("SELECT ", EXAMPLES, LENGTH(EXAMPLES));
}

TEST(table_functions_take_null_and_refuse_nothing_at_all) {
    static const Example EXAMPLES[] = {
        {"count(*) FROM ttt_moves(NULL)", "0"},
        {"count(*) FROM ttt_replay(NULL, 'first=O')", "0"},
        {"count(*) FROM ttt_replay('4', NULL)", "1"},
        {"* FROM ttt_moves", "error: ttt_moves: an argument is missing; write ttt_moves(board)"},
        {"* FROM ttt_replay()", "error: write ttt_replay(moves)"},
    };
    sql_expect("SELECT ", EXAMPLES, LENGTH(EXAMPLES));
}

TEST(functions_work_in_a_schema) {
    static const Example EXAMPLES[] = {
        {"CREATE VIEW plies AS SELECT game, ply FROM games, ttt_replay(moves, rules); SELECT "
         "count(*) FROM plies",
         "7"},
        {"CREATE VIEW options AS SELECT action FROM games, ttt_moves(board, rules); SELECT "
         "count(*) FROM options",
         "20"},
        {"CREATE VIEW rejoined AS SELECT ttt_game(ply, action) FROM games, ttt_replay(moves, "
         "rules) "
         "GROUP BY id; SELECT * FROM rejoined",
         "4 0,4 0 8,4 0"},
        {"CREATE TABLE mine (board TEXT CHECK (ttt_valid(board, 'first=any')), status AS "
         "(ttt_status(board)) STORED);"
         "CREATE INDEX by_winner ON mine (ttt_winner(board)); INSERT INTO mine VALUES "
         "('XXXOO....'), ('X........');"
         "SELECT status FROM mine INDEXED BY by_winner WHERE ttt_winner(board) = 'X'",
         "X"},
        {"INSERT INTO mine VALUES ('XX.......')", "error: CHECK constraint failed"},
    };
    sql_expect("", EXAMPLES, LENGTH(EXAMPLES));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(table_functions_join_in_any_order),
        cmocka_unit_test(table_functions_lose_no_rows_under_or),
        cmocka_unit_test(table_functions_take_null_and_refuse_nothing_at_all),
        cmocka_unit_test(functions_work_in_a_schema),
    };
    return cmocka_run_group_tests(tests, make_games, sql_close);
}
