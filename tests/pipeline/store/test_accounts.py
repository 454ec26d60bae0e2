"""load --shared-ids: several accounts of one game."""
import itertools
import random
from collections import Counter

from tests.support.tool import DRAWN, ROOT, X_WINS, ToolTest

# The round robin in datasets/accounts, as it was played: X, O and the result.
TRUTH = [game.split(":") for game in """
    ann:bob:D cy:ann:X ann:dee:O eve:ann:X ann:fay:X gus:ann:X ann:hal:D cy:bob:O bob:dee:D eve:bob:O bob:fay:X
    gus:bob:D bob:hal:X dee:cy:D cy:eve:O fay:cy:O cy:gus:O hal:cy:D dee:eve:O fay:dee:X dee:gus:X hal:dee:D
    eve:fay:D gus:eve:X eve:hal:X gus:fay:X fay:hal:X hal:gus:X""".split()]
COLUMNS = ["game", "x", "o", "moves", "board", "result"]


class Accounts(ToolTest):
    def load(self, name, *rows, flags="--shared-ids", database="t.db"):
        self.write(name,
                   "".join(f"{row}\n" for row in [",".join(COLUMNS) + ",log", *(f"{row},{name}" for row in rows)]))
        self.ttt(f"load {database} {name} --base 0 --size 3x3 {flags}", *(f"--map={c}={c}" for c in COLUMNS))

    def table(self, database="t.db"):
        return self.sql("SELECT player, points, games, uncounted FROM standings ORDER BY 1", database)

    def test_eight_players_hand_in_their_own_logs(self):
        logs, dice, results = sorted((ROOT / "datasets/accounts").glob("*.csv")), random.Random(1), []
        for database in "t.db", "u.db":
            for log in dice.sample(logs, 8):
                self.ttt(f"load {database} --shared-ids", log)
            results.append(self.contents(database))
        self.assertEqual(results[0], results[1])
        self.assertEqual(self.sql("SELECT game, code FROM findings JOIN games ON id = game_key ORDER BY 1"),
                         [("10", "conflicting_accounts"), ("19", "conflicting_accounts")])
        self.assertEqual(self.value("SELECT sum(games) FROM pairings"), 26)
        self.ttt("check t.db", status=1)
        self.ttt("rule t.db 10 bob --why order")
        self.ttt("rule t.db 19 eve --why moves")
        self.ttt("check t.db --strict")
        points = Counter()
        for x, o, result in TRUTH:
            points.update({x: "ODX".index(result) / 2, o: "XDO".index(result) / 2})
        self.assertEqual(self.table(), [(player, points[player], 7, 0) for player in sorted(points)])

    def test_what_two_accounts_come_to(self):
        cases = {
            "the same": (f"a,b,{X_WINS},,X", f"a,b,{X_WINS},,X", ("X", "board")),
            "moves and a board": (f"a,b,{X_WINS},,", "a,b,,XXXOO....,", ("X", "board")),
            "players and nameless moves": ("a,b,,,", f",,{DRAWN},,", ("D", "board")),
            "unfinished moves and a result": ("a,b,4 0,,", "a,b,,,O", ("O", "claim")),
            "a forfeit and a result": ("a,b,4 4,,X", "a,b,,,X", ("X", "forfeit")),
            "a claim does not mend illegal play": ("a,b,4 4 0,,X", "a,b,,,X", (None, None)),
            "sides swapped": ("a,b,,,D", "b,a,,,D", "the players: 0.csv:8 has a as X, and 1.csv:8 has b as X"),
            "another order": (f"a,b,{X_WINS},,", "a,b,1 3 0 4 2,,",
                              f"the moves: 0.csv:9 has {X_WINS}, and 1.csv:9 has 1 3"),
            "another board": (f"a,b,{X_WINS},,", "a,b,,XXX.OO...,", "the board: 0.csv:10 has XXXOO...., and 1.csv:10"),
            "another result": (f"a,b,{X_WINS},,", "a,b,,,O", "the result: 0.csv:11 has X won, and 1.csv:11 has O won"),
            "another claim": (f"a,b,{X_WINS},,X", f"a,b,{X_WINS},,D",
                              "the result: 0.csv:12 has X won, and 1.csv:12 has a draw"),
            "another opponent": ("c,d,,,X", "c,e,,,X", "the players: 0.csv:13 has d as O, and 1.csv:13 has e as O"),
        }
        for side in 0, 1:
            self.load(f"{side}.csv", *(f"{i},{case[side]}" for i, case in enumerate(cases.values())))
        for i, (name, (_, _, expected)) in enumerate(cases.items()):
            with self.subTest(name):
                counted = self.sql(f"SELECT result, basis FROM games WHERE game = {i} AND basis IS NOT 'other_account'")
                messages = self.sql(f"SELECT message FROM findings JOIN games ON id = game_key WHERE game = {i} "
                                    "AND code = 'conflicting_accounts'")
                is_conflict = isinstance(expected, str)
                self.assertEqual((counted, len(messages)),
                                 ([(None, "conflict") if is_conflict else expected], is_conflict))
                if is_conflict:
                    self.assertIn(expected, messages[0][0])
        self.assertEqual(self.table()[:2], [("a", 3.5, 5, 6), ("b", 1.5, 5, 6)])
        self.assertNotIn(("no_result",), self.findings("code"))

    def test_only_logged_ids_of_shared_sources_match(self):
        for name, flags in ("a.csv", "--shared-ids"), ("b.csv", "--shared-ids"), ("c.csv", ""):
            self.load(name, "7,a,b,,,X", ",c,d,,,X", f"{'0' * (name == 'a.csv')}8,e,f,,,X", flags=flags)
        self.assertEqual([row[:2] for row in self.table()[::2]], [("a", 2), ("c", 3), ("e", 3)])
        (source, message), = self.findings("source, message")
        self.assertEqual(source, "c.csv")
        self.assertRegex(message, "also in a.csv.* 2 games.*--shared-ids")
        self.ttt("load t.db c.csv --shared-ids")
        self.assertEqual(([row[:2] for row in self.table()[::2]], self.findings()),
                         ([("a", 1), ("c", 3), ("e", 2)], []))

    def test_a_shared_log_with_no_ids_gets_a_note(self):
        for header, flags, is_noted in [("ms", "--shared-ids", True), ("ms", "", False), ("id", "--shared-ids", False)]:
            said = self.fresh_load(f"{header},x,o,moves\n1,a,b,{X_WINS}\n", flags).stderr
            self.assertEqual("--shared-ids matches none of its games" in said, is_noted, (header, flags))

    def test_an_alias_ends_a_conflict_until_it_is_undone(self):
        self.load("a.csv", "1,ann,bob,,,X")
        self.load("b.csv", "1,Ann,bob,,,X")
        self.ttt("alias t.db Ann ann")
        self.assertEqual((self.table(), self.findings()), ([("ann", 1, 1, 0), ("bob", 0, 1, 0)], []))
        self.ttt("alias t.db Ann --undo")
        self.assertEqual((self.value("SELECT total(games) FROM standings"), self.findings()),
                         (0, [(2, "conflicting_accounts")]))

    def test_a_ruling_by_id_must_not_guess_the_players(self):
        self.load("a.csv", "1,ann,bob,,,X", "2,ann,bob,,,X")
        self.load("b.csv", "1,bob,ann,,,X", "2,ann,cy,,,O")
        for ruling in "1 X", "2 ann", "2 D":
            self.assertRegex(self.refusal(f"rule t.db {ruling} --why w"),
                             r"differ in the players.*\n  a.csv:\d\n  b.csv:")
        self.assertIn("(ann or bob), not 'zed'", self.refusal("rule t.db 1 zed --why w"))
        self.ttt("rule t.db 1 bob --why w")
        self.ttt("rule t.db 2 cy --why w")
        self.assertEqual(self.table(), [("ann", 0, 2, 0), ("bob", 1, 1, 0), ("cy", 1, 1, 0)])
        self.ttt("rule t.db a.csv:3 X --why w")
        self.assertEqual((self.table(), len(self.sql("SELECT * FROM rulings"))),
                         ([("ann", 1, 2, 0), ("bob", 1, 2, 0)], 2))
        self.ttt("rule t.db b.csv:3 --undo")
        self.assertEqual(self.table(), [("ann", 0, 1, 1), ("bob", 1, 1, 1)])

    def test_merged_rulings_that_differ_leave_a_conflict_in_either_order(self):
        for name, result in ("a", "X"), ("b", "O"):
            self.load(name + ".csv", "1,ann,bob,,,D", database=name + ".db")
            self.ttt(f"rule {name}.db 1 {result} --why w")
        for merged, order in zip(["t.db", "u.db"], itertools.permutations(["a.db", "b.db"])):
            self.ttt("merge " + merged, *order)
            self.assertIn("differ in their rulings", self.ttt("check " + merged, status=1).stdout)
            self.assertEqual(self.table(merged), [("ann", 0, 0, 1), ("bob", 0, 0, 1)])
        self.ttt("rule t.db 1 X --why w")
        self.ttt("check t.db")

    def test_a_game_in_many_files_is_one_finding_a_source(self):
        names = [self.write(f"{i:02}.csv", f"game,x,o,moves,log\n1,a,b,{X_WINS},{i}\n").name for i in range(30)]
        self.ttt("load t.db", *names)
        self.assertEqual(self.findings("source, code"), [(name, "repeated_game") for name in names[1:]])
        self.ttt("unload t.db 00.csv")
        self.assertEqual(self.findings("source, message LIKE '%also in 01.csv%'"), [(name, 1) for name in names[2:]])
