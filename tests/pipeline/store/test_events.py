"""Ids that start again in each event."""
from tests.support.tool import DRAWN, O_WINS, X_WINS, ToolTest

# Each week has the ids 1 to 3, and every game is in two logs.
WEEKS = {"w1": [("ann", "bob", X_WINS), ("bob", "cy", DRAWN), ("cy", "ann", O_WINS)],
         "w2": [("bob", "ann", X_WINS), ("cy", "bob", X_WINS), ("ann", "cy", DRAWN)]}
POINTS = [("ann", 2.5), ("bob", 1.5), ("cy", 2.0)]


class Events(ToolTest):
    def setUp(self):
        super().setUp()
        for week, games in WEEKS.items():
            for player in "ann", "bob", "cy":
                rows = (f"{i},{x},{o},{moves}\n" for i, (x, o, moves) in enumerate(games, 1) if player in (x, o))
                self.write(f"{week}/{player}.csv", "game,x,o,moves\n" + "".join(rows))

    def load(self, *weeks, database="t.db"):
        for week in weeks:
            self.ttt(f"load {database} {week} --shared-ids --event {week}")

    def points(self, database="t.db"):
        return self.sql("SELECT player, points FROM standings ORDER BY 1", database)

    def test_ids_are_shared_only_within_an_event(self):
        self.load("w1", "w2")
        self.assertEqual((self.points(), self.findings()), (POINTS, []))
        self.assertEqual([row[-1] for row in self.sql("SELECT * FROM sources ORDER BY 1")], ["w1"] * 3 + ["w2"] * 3)
        self.assertEqual([row[-1] for row in self.sql("SELECT * FROM games ORDER BY 2")], ["w1"] * 6 + ["w2"] * 6)

    def test_the_load_shows_its_conflicts_and_its_advice_mends_them(self):
        self.assertIn("w1: no errors", self.ttt("load t.db w1 --shared-ids").stdout)
        said = self.ttt("load t.db w2 --shared-ids").stdout
        self.assertRegex(said, r"(?s)2 of the 2 ids .*--event NAME.*w2: 3 errors \(3 conflicts between logs\)")
        self.assertIn("--event", self.ttt("check t.db", status=1).stdout)
        self.ttt("load t.db w2 --event w2")
        self.assertEqual((self.points(), self.findings()), (POINTS, []))
        self.assertIn("no longer in the event w2", self.ttt("load t.db w2 --event ''").stderr)
        self.assertEqual(len(self.findings()), 3)

    def test_each_side_of_a_conflict_shows_it_and_other_moves_bring_no_advice(self):
        self.write("a.csv", f"game,x,o,moves\n1,a,b,{X_WINS}\n2,a,b,{X_WINS}\n")
        self.write("b.csv", f"game,x,o,moves\n1,a,b,{O_WINS}\n2,a,b,{O_WINS}\n")
        said = self.ttt("load t.db a.csv b.csv --shared-ids").stdout
        self.assertEqual([said.count(words) for words in ("no errors", "2 conflicts", "--event")], [0, 2, 0])

    def test_the_advice_needs_most_of_the_ids_to_clash(self):
        self.write("a.csv", "game,x,o,result\n" + "".join(f"{i},a,b,X\n" for i in range(4)))
        for clashes, times in (2, 0), (3, 1):
            self.write("b.csv", "game,x,o,result\n" + "".join(f"{i},{'ac'[i < clashes]},b,X\n" for i in range(4)))
            said = self.ttt(f"load {clashes}.db a.csv b.csv --shared-ids --event w").stdout
            self.assertEqual((said.count("events of different names"), "--event" in said), (times, False))

    def test_it_survives_reloads_and_merges(self):
        self.load("w1", "w2")
        self.assertIn("unchanged", self.ttt("load t.db w2 --event w2").stdout)
        with open(self.folder / "w2/ann.csv", "a") as log:
            log.write("4,ann,bob,4\n")
        self.ttt("load t.db w2")
        self.assertEqual(self.sql("SELECT event FROM games WHERE game = 4"), [("w2",)])
        self.load("w1", database="a.db")
        self.load("w2", database="b.db")
        self.ttt("load plain.db w1 w2 --shared-ids")
        for merge in "all.db a.db b.db", "all.db t.db", "plain.db t.db":  # the last had no events
            self.ttt("merge " + merge)
            database = merge.split()[0]
            self.assertEqual(self.points(database), POINTS)
            self.assertEqual(self.games("source, event, basis", database), self.games("source, event, basis"))

    def test_the_same_games_in_another_event_are_no_copy_and_no_repeat(self):
        log = (self.folder / "w1/ann.csv").read_text()
        for database, name, event in ("t.db", "a", "w1"), ("t.db", "b", "w2"), ("t.db", "c", "w2"), ("u.db", "d", "w3"):
            self.write(name + ".csv", log)
            self.ttt(f"load {database} {name}.csv --event {event}")
        self.ttt("merge t.db u.db")
        self.ttt("load v.db a.csv --event w4")
        self.ttt("merge t.db v.db")
        self.assertEqual(self.sql("SELECT source, event FROM sources"),
                         [("a.csv", "w1"), ("b.csv", "w2"), ("d.csv", "w3"), ("a.csv#2", "w4")])
        self.assertEqual(self.findings(), [])
        self.ttt("load t.db w1/bob.csv")  # with no event, it may repeat any
        self.assertIn(("w1/bob.csv", "repeated_game"), self.findings("source, code"))

    def test_a_game_is_named_within_its_event(self):
        self.load("w1", "w2")
        self.assertRegex(self.refusal("show t.db 1"), r"(?s)more than one event.*w2/ann.csv:2 \(in the event w2\)")
        for name in "w2:1", "1 --event w2":
            self.assertRegex(self.ttt("show t.db " + name).stdout, r"^Game 1 of w2, at .*: bob \(X\) against ann")
        self.assertIn("in the event w3", self.refusal("show t.db 1 --event w3"))
        self.ttt("rule t.db w1:1 bob --why w")
        self.ttt("rule t.db 1 void --event w2 --why w")
        self.ttt("rule t.db --from -", input="event,game,result,reason\nw2,3,cy,w\n")
        ruled = "SELECT event, game, result FROM games WHERE basis = 'ruling' ORDER BY 1, 2"
        self.assertEqual(self.sql(ruled), [("w1", "1", "O"), ("w2", "1", None), ("w2", "3", "O")])
        self.ttt("rule t.db w2:1 --undo")
        self.assertEqual(self.sql(ruled), [("w1", "1", "O"), ("w2", "3", "O")])
        self.assertIn("every event", self.refusal("rule t.db --player ann void --event w1 --why w"))
        sheet = "event,player,result,reason\nw1,cy,void,w"
        self.assertIn("every event", self.refusal("rule t.db --from -", input=sheet))
