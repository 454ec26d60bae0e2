"""Standings, rulings and aliases."""
import random
import sqlite3
from collections import defaultdict
from contextlib import closing

from tests.support.tool import CLEAN, DRAWN, FAULTY, X_WINS, ToolTest

PLAIN_STANDINGS = """
WITH named AS (
    SELECT coalesce((SELECT player FROM aliases WHERE alias = player_x), player_x) AS x,
           coalesce((SELECT player FROM aliases WHERE alias = player_o), player_o) AS o, *
    FROM games WHERE {}),
sides AS (
    SELECT x AS player, o AS other, 'X' AS mark, * FROM named WHERE x <> o AND lower(x) <> 'bye'
    UNION ALL SELECT o, x, 'O', * FROM named WHERE x <> o AND lower(o) <> 'bye'),
scores AS (SELECT *, CASE WHEN result = mark THEN 1 WHEN result = 'D' THEN 0.5
                          WHEN result NOTNULL THEN 0 END AS score FROM sides),
totals AS (SELECT player, total(score) AS points, count(score) AS played FROM scores GROUP BY 1),
strangers AS (
    SELECT a.points FROM totals AS a JOIN totals AS b ON a.points = b.points AND a.player < b.player
    WHERE a.played AND b.played AND (a.player, b.player) NOT IN (SELECT player, other FROM scores WHERE score NOTNULL)),
keyed AS (
    SELECT s.player, count(score) AS games, total(score = 1) AS wins, total(score = 0.5) AS draws,
           total(score = 0) AS losses, mine.points, total(score * theirs.points) AS sb,
           total(score = 0 AND basis = 'forfeit') AS forfeits, total(score ISNULL) AS uncounted,
           total(first = mark AND score NOTNULL) AS games_first,
           total(score * (first = mark)) AS points_first,
           total(score * (theirs.points = mine.points AND mine.points NOT IN strangers)) AS among_tied
    FROM scores AS s JOIN totals AS mine ON mine.player = s.player
    LEFT JOIN totals AS theirs ON theirs.player = s.other GROUP BY 1)
SELECT iif(games, rank() OVER (ORDER BY games > 0 DESC, points DESC, among_tied DESC, sb DESC, wins DESC), NULL),
       player, games, wins, draws, losses, points, sb, forfeits, uncounted, games_first, points_first
FROM keyed ORDER BY 1 NULLS LAST, 2"""
COLUMNS = ("rank, player, games, wins, draws, losses, points, sonneborn_berger, forfeits, "
           "uncounted, games_first, points_first")


def results(*games):
    return "x,o,result\n" + "".join(",".join(game) + "\n" for game in games)


class Standings(ToolTest):
    def printed(self, flags=""):
        return [tuple(row[c] for c in COLUMNS.split(", "))
                for row in self.json("standings t.db " + flags)]

    def assert_agrees(self):
        expected = self.sql(PLAIN_STANDINGS.format("true"))
        self.assertEqual(self.sql(f"SELECT {COLUMNS} FROM standings"), expected)
        self.assertEqual(self.printed(), expected)
        sides = "(lower(player_x) <> 'bye') + (lower(player_o) <> 'bye')"
        self.assertEqual(self.value(f"SELECT total(games * ({sides})) FROM pairings"), sum(row[2] for row in expected))

    def test_they_agree_with_plain_sql_through_every_change(self):
        log = self.write("a.csv", FAULTY.read_text() + "70,3,Greedy,random,4 4,,X\n")
        self.generate("b.csv", 300, "--players", 40, "--fault-every", 7)
        self.ttt("load t.db a.csv b.csv --first any", status=1)
        self.assert_agrees()
        for change in ["rule t.db a.csv:37 O --why agreed", "rule t.db a.csv:58 D --why twin",
                       "rule t.db a.csv:2 void --why late", "alias t.db Greedy greedy",
                       "alias t.db bot001 random", "rule t.db --player sloppy void --why left",
                       "rule t.db a.csv:2 --undo", "alias t.db bot001 --undo"]:
            self.ttt(change)
            self.assert_agrees()
        log.write_text("Title\n" + log.read_text())
        self.ttt("load t.db a.csv --replace", status=1)
        self.assertEqual(self.sql("SELECT line, result FROM rulings WHERE line"), [(38, "O"), (59, "D")])
        self.assert_agrees()
        self.assertEqual(self.printed("--where round=1 --where round=3 --where source=b.csv"), self.sql(
            PLAIN_STANDINGS.format("extra ->> 'round' IN ('1', '3') AND source = 'b.csv'")))
        self.ttt("unload t.db b.csv")
        self.assert_agrees()

    def test_many_players_and_many_games_of_one_pair(self):
        dice = random.Random(3)
        plays = [(X_WINS, "X"), (DRAWN, "D"), ("4 4", "X"), ("4", ""), (X_WINS, "")]
        pairs = [("p0", "p1")] * 2000 + [(f"p{dice.randrange(300)}", f"p{dice.randrange(300)}") for _ in range(3000)]
        dice.shuffle(pairs)
        for name in "a.csv", "b.csv":
            rows = [(x, o, dice.choice("XXXO"), *dice.choice(plays)) for x, o in pairs]
            self.write(name, "x,o,first,moves,result\n" + "".join(",".join(row) + "\n" for row in rows))
        self.ttt("load t.db a.csv b.csv")
        self.assertGreater(self.value("SELECT count(*) FROM games WHERE basis = 'forfeit'"), 100)
        self.assert_agrees()

    def test_ties_in_many_small_tournaments(self):
        dice = random.Random(5)
        events = [[(*dice.sample(players, 2), dice.choice("XOD")) for _ in range(9)]
                  for players in [[*"pqrstu", "bye"], [*"pqr"], [*"pqrs"]] * 40]
        self.fresh_load("x,o,result,event\n" + "".join(
            f"{','.join(game)},{number}\n" for number, games in enumerate(events) for game in games))
        printed, event_of_step = defaultdict(list), {}
        for row in self.json("standings t.db --by event"):
            printed[int(row["event"])].append(tuple(row[c] for c in COLUMNS.split(", ")))
            event_of_step[row["decided_by"]] = events[int(row["event"])]
        with closing(sqlite3.connect(self.folder / "t.db")) as db:
            for number in range(len(events)):
                expected = db.execute(PLAIN_STANDINGS.format("(line - 2) / 9 = ?"), [number]).fetchall()
                self.assertEqual(printed[number], expected, events[number])
        self.assertEqual(set(event_of_step), {None, "head_to_head", "sonneborn_berger", "wins"})
        for games in event_of_step.values():
            self.fresh_load(results(*games))
            self.assert_agrees()

    def ranks(self, *games):
        self.fresh_load(results(*games))
        self.assert_agrees()
        return self.sql("SELECT rank, player, decided_by FROM standings")

    def test_more_wins_break_a_tie_that_nothing_else_does(self):
        ranks = self.ranks(("z", "top", "X"), ("z", "top", "O"), ("a", "top", "D"), ("a", "top", "D"))
        self.assertEqual(ranks, [(1, "top", None), (2, "z", "wins"), (3, "a", "wins")])

    def test_head_to_head_counts_only_if_all_the_tied_have_met(self):
        two_tied = [("a", "b", "X"), ("b", "top", "X"), ("top", "d", "X"), ("top", "e", "X")]
        self.assertEqual(self.ranks(*two_tied)[1:3], [(2, "a", "head_to_head"), (3, "b", "head_to_head")])
        self.assertEqual(self.ranks(*two_tied, ("c", "d", "X"))[1:4],
                         [(2, "b", "sonneborn_berger"), (3, "a", "sonneborn_berger"), (4, "c", "sonneborn_berger")])

    def test_a_bye_gives_a_point_and_has_no_rank(self):
        ranks = self.ranks(("a", "BYE", "X"), ("bye", "a", "O"), ("b", "Bye", "D"), ("b", "c", "X"))
        self.assertEqual(ranks, [(1, "a", None), (2, "b", None), (3, "c", None)])

    def test_a_player_whose_games_are_all_void_comes_last_with_no_rank(self):
        self.fresh_load(results(("a", "b", "X"), ("b", "c", "X")))
        self.ttt("rule t.db --player a void --why left")
        self.assert_agrees()
        self.assertEqual(self.sql("SELECT rank, player FROM standings"), [(1, "b"), (2, "c"), (None, "a")])

    def test_the_notes_under_the_table(self):
        self.fresh_load(CLEAN.read_text() + f"301,1,perfect,random,{X_WINS},,O\n"
                                            "302,1,Random,random,4,,\n")
        notes = self.ttt("standings t.db").stdout
        for words in ["1 left out", "1 error is unsettled", "perfect and random in 21",
                      "'random' and 'Random' differ only in letter case"]:
            self.assertIn(words, notes)
        self.assertIn("round", self.refusal("standings t.db --where stage=1"))

    def test_a_clean_tournament_needs_no_notes(self):
        self.fresh_load(CLEAN)
        done = self.ttt("standings t.db --format csv")
        self.assertEqual((len(done.stdout.splitlines()), done.stderr), (7, ""))

    def test_the_crosstable(self):
        self.fresh_load(results(("a", "b", "X"), ("b", "a", "D"), ("b", "c", "X")))
        self.assertEqual(self.ttt("standings t.db --cross --format csv").stdout.split(), [
            "place,player,points,1,2,3", "1,a,1.5,,1.5,", "2,b,1.5,0.5,,1", "3,c,0,,0,"])


class Rulings(ToolTest):
    def test_they_settle_findings_and_can_be_undone(self):
        self.fresh_load(f"game,x,o,moves,result\n1,a,b,{X_WINS},O\n2,a,b,?!,X\n"
                        f"3,a,b,{DRAWN},D\n3,a,b,{X_WINS},X\n", status=1)
        self.assertRegex(self.refusal("rule t.db 3 void --why x"), "log.csv:4\n  log.csv:5")
        self.assertIn("rule it void", self.refusal("rule t.db log.csv:3 X --why x"))
        for game in "1", "log.csv:3", "log.csv:4":
            self.ttt("check t.db", status=1)
            self.ttt(f"rule t.db {game} void --why reason")
        self.assertIn("3 settled", self.ttt("check t.db --strict").stdout)
        self.assertEqual(self.games("result, basis"), [(None, "ruling")] * 2 + [("X", "board")])
        self.ttt("rule t.db log.csv:3 --undo")
        self.ttt("check t.db", status=1)

    def test_one_follows_its_twin_and_goes_stale_when_the_game_changes(self):
        twins = f"moves\n{X_WINS}\n{X_WINS}\n"
        self.fresh_load(twins)
        self.ttt("rule t.db log.csv:3 D --why agreed")
        self.write("log.csv", twins.replace("\n", f"\n{DRAWN}\n", 1))
        self.ttt("load t.db log.csv --replace")
        self.assertEqual(self.games("basis"), [("board",), ("board",), ("ruling",)])
        self.write("log.csv", f"moves\n{X_WINS}\n")
        self.ttt("load t.db log.csv --replace")
        self.assertEqual((self.games("basis"), self.findings()), ([("board",)], [(4, "stale_ruling")]))
        self.ttt("rule t.db log.csv:4 --undo")
        self.ttt("check t.db")

    def test_aliases_never_chain_or_loop(self):
        self.fresh_load(results(("a", "b", "X"), ("c", "d", "X")))
        self.ttt("alias t.db a b")
        self.ttt("alias t.db b c")
        self.assertEqual(self.sql("SELECT * FROM aliases"), [("a", "c"), ("b", "c")])
        for names in "c a", "a d", "d d", "nobody a":
            self.refusal("alias t.db " + names)
