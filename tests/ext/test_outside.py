"""The extension as others meet it: in the shell, in Python, on outside vectors, in recipes."""
import shutil
import sqlite3
import subprocess

from tests.support.tool import (CLEAN, EXTENSION, ROOT, SHARED, ToolTest, needs_shared, read_tsv)


class ExtensionTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.db = sqlite3.connect(":memory:")
        self.addCleanup(self.db.close)
        self.db.enable_load_extension(True)
        self.db.load_extension(EXTENSION)

    def ask(self, query, *values):
        return self.db.execute(query, values).fetchone()[0]


class Loading(ExtensionTest):
    def test_it_loads_in_the_shell_and_in_python(self):
        query = "SELECT ttt_winner('XXXOO....')"
        self.assertEqual(self.shell(":memory:", f".load {EXTENSION}", query).stdout, "X\n")
        self.assertEqual(self.ask(query), "X")

    def test_it_loads_under_any_file_name(self):
        shutil.copy(EXTENSION, self.folder / "referee-x86_64.so")
        self.assertEqual(self.shell(":memory:", ".load ./referee-x86_64", "SELECT ttt_verdict('03142')").stdout, "X\n")

    def test_it_exports_only_its_entry_points_and_needs_only_the_c_library(self):
        symbols = subprocess.check_output(["nm", "-D", "--defined-only", EXTENSION], text=True)
        self.assertEqual(symbols.split()[2::3], ["sqlite3_extension_init", "sqlite3_tttext_init"])
        needed = subprocess.check_output(["readelf", "-d", EXTENSION], text=True).splitlines()
        self.assertEqual([x for x in needed if "NEEDED" in x and "libc.so" not in x
                          and "ld-linux" not in x], [])

    def test_the_manual_has_an_entry_and_an_example_for_each_function(self):
        page = (ROOT / "docs/functions.md").read_text()
        for name, in self.db.execute(
                "SELECT name FROM pragma_function_list WHERE name GLOB 'ttt_*' "
                "UNION SELECT name FROM pragma_module_list WHERE name GLOB 'ttt_*'"):
            self.assertRegex(page, rf"(?m)^\| \[.*`{name}\(")
            self.assertRegex(page, rf"(?m)^sqlite> .*{name}\(")

    def test_one_database_may_hold_boards_of_several_sizes(self):
        self.write("a.csv", "moves\n0 3 1 4 2\n")
        self.write("b.csv", "moves\n15 0 14 5 13 10 3 12 7 4 6 8\n")
        self.ttt("load t.db a.csv")
        self.ttt("load t.db b.csv --size 4x4 --k 4")
        query = "SELECT ttt_winner(board), ttt_play(moves, rules) = board FROM games"
        self.assertEqual(self.shell("t.db", f".load {EXTENSION}", query).stdout, "X|1\nO|1\n")


@needs_shared
class Vectors(ExtensionTest):
    def rows(self, name):
        rows = read_tsv(SHARED / "vectors" / name)
        self.assertTrue(rows)
        return rows

    def test_checkio(self):
        for row in self.rows("checkio.tsv"):
            self.assertEqual(self.ask("SELECT ttt_winner(?)", row["board"]), row["winner"], row)

    def test_leetcode_794(self):
        for row in self.rows("leetcode_794.tsv"):
            self.assertEqual(self.ask("SELECT ttt_valid(?)", row["board"]), int(row["valid"]), row)

    def test_exercism(self):
        states = {"X": "win", "O": "win", "D": "draw", "unfinished": "ongoing", "illegal": "error"}
        words = {"-": "^$", "x_twice": "X moved twice", "o_started": "O started|O moved twice",
                 "played_on": "moved after|both have a line"}
        for row in self.rows("exercism.tsv"):
            self.assertEqual(states[self.ask("SELECT ttt_status(?)", row["board"])], row["expected"])
            self.assertRegex(self.ask("SELECT ttt_problem(?)", row["board"]) or "",
                             words[row["error_kind"]])

    def test_leetcode_1275(self):
        for row in self.rows("leetcode_1275.tsv"):
            self.assertEqual(self.ask("SELECT ttt_status(ttt_play(?))", row["moves"]), row["result"])

    def test_openspiel(self):
        for row in self.rows("openspiel.tsv"):
            options = "size={size}x{size} k={k}".format(**row)
            statuses = [status for status, in self.db.execute(
                "SELECT status FROM ttt_replay(?, ?)", (row["actions"], options))]
            self.assertEqual(statuses,
                             ["unfinished"] * (len(row["actions"].split()) - 1) + [row["result"]])

    def test_the_values_of_empty_boards(self):
        rows = [row for row in self.rows("mnk_values.tsv") if int(row["rows"]) * int(row["cols"]) <= 25]
        self.assertTrue(rows)
        for row in rows:
            self.assertEqual(self.ask("SELECT ttt_value(ttt_new(?))", "size={rows}x{cols} k={k}".format(**row)),
                             row["value"], row)

    def test_the_values_and_optimal_moves_of_positions(self):
        for row in self.rows("mnk_positions.tsv"):
            board, optimal = row["board"], list(map(int, row["optimal"].split()))
            self.assertEqual(self.ask("SELECT ttt_value(?)", board), row["value"], row)
            self.assertIn(self.ask("SELECT ttt_best(?)", board), optimal, row)
            for test in "ttt_optimal(?1, action)", "value = ttt_value(?1)":
                actions = self.db.execute(f"SELECT action FROM ttt_moves(?1) WHERE {test}", [board])
                self.assertEqual([action for action, in actions], optimal, row)

    def test_counts_by_sql_alone(self):
        counted = dict(self.db.execute((ROOT / "sql/recipes/count_the_game.sql").read_text()))
        self.assertEqual(counted, {row["quantity"]: int(row["value"])
                                   for row in self.rows("counts.tsv")})

    def test_the_uci_endgame_table(self):
        self.ttt("load uci.db", SHARED / "logs/uci-data/tic-tac-toe.data")
        query = "SELECT ttt_winner(board), count(*) FROM games GROUP BY 1"
        self.assertEqual(self.shell("uci.db", f".load {EXTENSION}", query).stdout.split(),
                         ["D|16", "O|316", "X|626"])


class Recipes(ToolTest):
    def recipe(self, name, *before):
        return self.shell("-bail", "t.db", f".load {EXTENSION}", *before,
                          f".read {ROOT}/sql/recipes/{name}.sql")

    def test_each_recipe_has_a_test(self):
        for path in (ROOT / "sql/recipes").iterdir():
            self.assertTrue(hasattr(self, "test_" + path.stem), path)

    def test_blunders_by_player(self):
        self.ttt("load t.db", CLEAN)
        rows = [line.split("|") for line in self.recipe("blunders_by_player").stdout.splitlines()]
        self.assertEqual(rows[0][:3:2], ["perfect", "0"])
        self.assertEqual({row[0]: [int(x) for x in row[1:5]] for row in rows},
                         {row["player"]: list(row.values())[1:5]
                          for row in self.json("accuracy t.db")})

    def test_results_by_opening(self):
        self.fresh_load("moves\n0 3 1 4 2\n8 5 7 4 6\n3 0 4 1 6 2\n4 0 8 2 1 7 6 3 5\n")
        self.assertEqual(self.recipe("results_by_opening").stdout.split(),
                         ["........X|2|2|0|0", ".......X.|1|0|0|1", "....X....|1|0|1|0"])

    def test_play_in_sql(self):
        lines = self.recipe("play_in_sql").stdout.splitlines()
        self.assertEqual((len(lines), lines[0]), (10, "0||.........|0|"))
        self.assertRegex(lines[-1], r"^9\|\d\|[XO]{9}\|1\|D$")

    def test_count_the_game(self):
        self.assertIn("games|255168\n", self.recipe("count_the_game").stdout)
