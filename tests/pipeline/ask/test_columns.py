"""Numbers as spreadsheets save them, and the columns that have roles."""
from collections import Counter

from tests.pipeline.ask.plain_play import as_csv
from tests.support.tool import DRAWN, O_WINS, ROOT, X_WINS, ToolTest

COSTS = ["-3.25", "0.5", "1", "1", "1200", "1234567.5"]


class Numbers(ToolTest):
    def load(self, costs, delimiter=","):
        self.fresh_load(f"x{delimiter}o{delimiter}moves{delimiter}cost\n" + "".join(
            delimiter.join(["a", "b", X_WINS, f'"{cost}"']) + "\n" for cost in costs))

    def answers(self):
        return [self.json(line) for line in (
            "accuracy t.db --mean cost", "games t.db --by cost", "games t.db --by cost:1000",
            "games t.db --where cost=1.0 --where cost=1200", "games t.db --where cost>=0,5 --where cost!=1")]

    def test_each_spelling_gives_what_the_plain_one_does(self):
        self.load(COSTS)
        plain = self.answers()
        self.assertAlmostEqual(plain[0][0]["mean_cost"], sum(map(float, COSTS)) / len(COSTS))
        self.assertEqual([[row["cost"] for row in plain[1]], len(plain[3]), len(plain[4])], [COSTS, 3, 3])
        for delimiter, costs in [
                (",", ["-3.25", "0.5", "1.0", "+1", "1,200", "1,234,567.50"]),
                (",", ["-$3.25", "50%", "$1.00", "1E+00", "$1,200", "$1.2345675E+06"]),
                (",", ["-3,25", "0,5", "1", "1,0", "1.200", "1234567,5"]),
                (";", ["\u22123,25", "0,5", "1,000", "1", "1.200", "1.234.567,5"]),
                (";", ["-3,25 \u20ac", "50\u00a0%", "1", "1", "1\u202f200", "1\u00a0234\u00a0567,50"]),
                (";", ["-3.25", "0.5", "1.000", "1", "1'200", "12,34,567.5"])]:
            with self.subTest(costs):
                self.load(costs, delimiter)
                self.assertEqual(self.answers(), plain)

    def test_with_no_other_sign_a_file_of_commas_has_decimal_points(self):
        self.load(["1,200", "1.200", "7", "7.0"])
        self.assertEqual([row["cost"] for row in self.json("games t.db --by cost")], ["1.200", "7", "7", "1200"])

    def test_a_column_that_could_be_read_two_ways_is_refused(self):
        for delimiter, costs in (";", ["1,200", "7"]), (";", ["1.200"]), ("\t", ["1,200"]), (
                ",", ["1,200", "0,5", "0.5"]):
            self.load(costs, delimiter)
            for line in "accuracy t.db --mean cost", "standings t.db --by cost", "standings t.db --where cost>1":
                done = self.ttt(line, status=2)
                self.assertRegex(done.stdout + done.stderr, "^ttt: log.csv: the column 'cost' has the number 1.200")
        self.assertIn("'1,200' is not one", self.refusal("standings t.db --where cost>1,200"))

    def test_what_only_looks_like_one_number_stays_apart(self):
        costs = ["007", "7", "12345678901234567890", "12345678901234567891", "1,2,3", "1e", "e1"]
        self.load(costs)
        self.assertEqual([row["cost"] for row in self.json("games t.db --by cost")], costs)


class Roles(ToolTest):
    def games_by(self, by, database="t.db"):
        return [next(iter(row.values())) for row in sorted(self.json(f"games {database} --by {by}"),
                                                           key=lambda row: int(row["place"].split(":")[1]))]

    def test_a_row_a_game(self):
        self.fresh_load("episode,white,black,plays,winner\n"
                        "49,ann,bob,X1 O4 X2 O5 X3,ann\n50,bob,cy,O5 X1 O9 X2 O8 X3,bob\n120,cy,ann,X9,draw\n",
                        "--map game=episode --map x=white --map o=black --map moves=plays --map result=winner")
        self.ttt("alias t.db cy Cyril")
        for by, values in [("episode:50", ["0", "50", "100"]), ("white", ["ann", "bob", "Cyril"]),
                           ("black", ["bob", "Cyril", "ann"]), ("first", list("XOX")), ("winner", list("XXD")),
                           ("plays", ["1 4 2 5 3", "5 1 9 2 8 3", "9"])]:
            self.assertEqual(self.games_by(by), values)
        self.assertEqual([row["game"] for row in self.json("games t.db --where first=O")], ["50"])
        self.assertIn("are X|O|D", self.refusal("games t.db --where winner!=draw"))
        self.assertIn("episode, plays, winner", self.refusal("games t.db --by nothing"))

    def test_the_columns_of_a_run(self):
        self.fresh_load(ROOT / "tests/logs/cells.csv")
        self.assertEqual(self.games_by("c5"), [board[4] for board, in self.games("board")])
        self.fresh_load("day,table,m1,m2,m3\nmon,1,5,1,9\ntue,2,3,7,\n", "--map game=day+table --map moves=m1..m3")
        self.assertEqual([self.games_by(by) for by in ("day", "table", "m2", "m3")],
                         [["mon", "tue"], ["1", "2"], ["1", "7"], ["9", None]])

    def test_a_row_a_move(self):
        rows = []
        for game, moves in enumerate([X_WINS, O_WINS, DRAWN]):
            board = ["."] * 9
            for ply, square in enumerate(map(int, moves.split()), 1):
                before, board[square] = "".join(board), "OX"[ply % 2]
                row = [game, ply, "ba"[ply % 2], "OX"[ply % 2], square // 3 + 1, square % 3 + 1, before]
                rows += [[*row, before, "false"]] * (ply == 2) + [[*row, "".join(board), "true"]]
        names = "id", "turn", "who", "sign", "r", "c", "was", "is", "ok"
        self.fresh_load(as_csv(",".join(names), rows), "--accepted ok=true --base 1" + "".join(
            f" --map {role}={name}" for role, name in zip("game ply player mark row col before after".split(), names)))
        for place, name in enumerate(names):
            tries = Counter()
            for row in self.json("accuracy t.db --by " + name):
                tries[row[name]] += row["moves"] + row["rejected_attempts"]
            self.assertEqual(tries, Counter(str(row[place]) for row in rows), name)
        self.assertIn("each move has its own", self.refusal("standings t.db --by turn"))

    def test_a_database_of_an_earlier_release(self):
        for number in 1, 2, 3:
            database = f"{number}.db"
            self.shell(database, f".read {ROOT}/tests/pipeline/store/format_{number}.sql", check=True)
            source, options = self.sql("SELECT source, options FROM sources WHERE options LIKE '% x=%'", database)[0]
            column = options.split("--map x=")[1].split()[0]
            rows = self.json(f"games {database} --by {column} --where source={source}")
            self.assertEqual([next(iter(row.values())) for row in rows], [row["player_x"] for row in rows])
            self.assertTrue(self.json(f"standings {database} --where first=X"))
