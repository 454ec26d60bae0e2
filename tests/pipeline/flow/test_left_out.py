"""What is not read, or may count twice, is said so, with advice that works."""
import json
import shlex
import tarfile

from tests.support.tool import ToolTest, offered

X_WINS, O_WINS, ILLEGAL = [0, 3, 1, 4, 2], [3, 0, 4, 1, 8, 2], [4, 4, 0]
DRAWN_BOARD = " X | X | X \n---+---+---\n O | O |   \n---+---+---\n   |   |   \n"


def as_text(moves):
    return " ".join(map(str, moves))


class LeftOutTest(ToolTest):
    def said(self, line, *more):
        done = self.ttt(line, *more, status=None)
        return done.stdout + done.stderr

    def test_sibling_lists_are_doubted_and_the_star_takes_them_all(self):
        for shape in (list, as_text, lambda moves: {"a": "ann", "seq": moves}, lambda moves: {"moves": moves}):
            for second in ([O_WINS, X_WINS], [O_WINS, ILLEGAL, X_WINS]):
                lists = {"spring": [shape(X_WINS), shape(O_WINS)], "autumn": list(map(shape, second))}
                for document, path in ((lists, "*"), ({"year": lists}, "year.*")):
                    with self.subTest(document=document):
                        self.write("g.json", json.dumps(document))
                        self.assertIn(f"--records '{path}'", self.said("check g.json"))
                        self.assertIn(f"--records '{path}'", self.said("check g.json --records", path[:-1] + "spring"))
                        said = self.said("check g.json --records", path)
                        self.assertIn(f"\n{2 + len(second)} games: 2 won by X, 2 won by O", said)
                        self.assertNotIn("game=", said)
                        self.assertNotIn("warning", said)

    def test_other_lists_beside_the_games_are_only_noted(self):
        self.write("g.json", json.dumps({
            "games": [{"id": 1, "x": "ann", "o": "bob", "moves": X_WINS}], "seeds": [1, 2, 3, 4, 5],
            "people": [{"id": 1, "name": "ann"}], "pairs": [["ann", "bob"]], "losses": [[0.5, 0.25]]}))
        self.assertIn("left out 11 values", self.ttt("check g.json --strict").stderr)

    def test_the_key_over_a_list_of_moves_is_still_the_id(self):
        moves = [{"square": square} for square in X_WINS]
        self.write("g.json", json.dumps({"first": moves, "rematch": moves}))
        self.ttt("load t.db g.json --records '*'")
        self.assertEqual(sorted(self.games("game")), [("first",), ("rematch",)])

    def test_tables_that_are_not_read(self):
        self.sql("CREATE TABLE games AS SELECT '0 3 1 4 2' AS moves, 'X' AS winner", "app.sqlite")
        self.sql("CREATE TABLE users AS SELECT 14253 AS zip, '{\"theme\": \"dark\"}' AS settings", "app.sqlite")
        self.assertIn("left out the table users, which has 1 row\n", self.ttt("check app.sqlite --strict").stderr)
        for cell in ({"end": "XXXOO...."}, {"a": {"b": X_WINS}}, {"moves": [{"at": 4}]}):
            self.sql("DROP TABLE IF EXISTS old", "app.sqlite")
            self.sql(f"CREATE TABLE old AS SELECT 'a' AS name, '{json.dumps(cell)}' AS data", "app.sqlite")
            self.assertIn("table old seems to hold", self.said("check app.sqlite"))

    def test_a_file_that_is_one_drawn_board_is_offered_its_pattern(self):
        self.write("end.txt", "X O X\nX O O\nO X X\n")
        flags, = offered(self.refusal("check end.txt"))
        self.assertIn("1 game: 1 drawn", self.said("check", "end.txt", *shlex.split(flags)))

    def test_a_pattern_of_holes_leaves_lines_to_the_others(self):
        self.write("g.txt", "".join(f"Game {game}\n{DRAWN_BOARD}Winner: {'XOX'[game]}\n\n" for game in range(3)))
        self.ttt("load t.db g.txt --pattern 'Game {game}' --pattern", r"\n".join(["{board}"] * 5),
                 "--pattern", "Winner: {result}", status=None)
        self.assertEqual(self.games("verdict, claimed"), [("X", "X"), ("X", "O"), ("X", "X")])

    def test_a_board_is_not_given_up_to_a_later_pattern(self):
        self.write("g.txt", "X - O\nX - O\nX - -\nann - bob\n")
        self.ttt(r"load t.db g.txt --pattern '{board}\n{board}\n{board}' --pattern '{x} - {o}'")
        self.assertEqual(self.games("verdict, player_x"), [("X", "ann")])

    def test_an_archive_of_single_games_has_one_checked_line(self):
        with tarfile.open(self.folder / "all.tar", "w") as archive:
            for name in "abc":
                path = self.write(f"{name}.json", json.dumps({"x": name, "o": "z", "moves": X_WINS}))
                archive.add(path, path.name)
        self.assertEqual(self.ttt("check all.tar").stdout.count("checked the moves"), 1)
        self.assertEqual(self.ttt("check all.tar --all").stdout.count("checked the moves"), 3)

    def test_a_log_with_no_ids_is_named_and_check_remembers(self):
        self.write("w/a.csv", "game,x,o,moves\n1,ann,bob,0 3 1 4 2\n")
        self.write("w/b.csv", "x,o,moves\nann,bob,0 3 1 4 2\n")
        said = self.said("load t.db w --shared-ids")
        for words in ("w/a.csv: a row a game", "w/b.csv: a row a game", "w/b.csv: note: no column is read as the"):
            self.assertIn(words, said)
        self.assertRegex(self.said("check t.db"), "(?s)w/b.csv has games.*no errors; 1 game with no id may count twice")

    def test_accounts_of_one_game_suggest_shared_ids(self):
        self.write("a.csv", "game,x,o,moves\n1,ann,bob,0 3 1 4 2\n")
        for row, flags, is_hinted in (("1,ann,bob,X", "", True), ("1,ann,bob,X", "--shared-ids", False),
                                      ("1,ann,bob,O", "", False), ("1,ann,cy,X", "", False)):
            self.write("b.csv", f"game,x,o,winner\n{row}\n")
            self.assertEqual("a.csv and b.csv both have a game 1" in self.said(f"check a.csv b.csv {flags}"), is_hinted)

    def test_accuracy_says_how_to_name_players(self):
        for header, row, is_hinted in (("moves", "", True), ("x,o,moves", "ann,bob,", False)):
            self.write("g.csv", f"{header}\n{row}0 3 1 4 2\n")
            self.assertEqual("--map player=COLUMN" in self.said("accuracy g.csv"), is_hinted)
