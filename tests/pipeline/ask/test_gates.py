"""compare --require."""
import random

from tests.pipeline.ask.plain_play import as_csv, play, squares
from tests.support.tool import DRAWN, O_WINS, X_WINS, ToolTest


class Gates(ToolTest):
    def load_match(self, wins, draws, losses, more=""):
        results = "W" * wins + "D" * draws + "L" * losses
        self.fresh_load("x,o,result,part\n" + "".join(
            f"a,b,{result.replace('W', 'X').replace('L', 'O')},1\n" if i % 2 else
            f"b,a,{result.replace('W', 'O').replace('L', 'X')},1\n" for i, result in enumerate(results)) + more)

    def statuses(self, operands="a b"):
        return [self.ttt(f"compare t.db {operands} --require {gate}", status=None).returncode
                for gate in ("better", "not-worse")]

    def test_each_gate_on_each_kind_of_match(self):
        """Of two equal players, one sweeps 5 games one time in 16, and 6 games one time in 32."""
        for record, statuses in [((30, 10, 10), [0, 0]), ((10, 10, 30), [1, 1]), ((12, 10, 10), [1, 0]),
                                 ((10, 10, 12), [1, 0]), ((0, 50, 0), [1, 0]), ((5, 0, 0), [1, 0]), ((6, 0, 0), [0, 0]),
                                 ((0, 0, 5), [1, 0]), ((0, 0, 6), [1, 1]), ((99, 1, 0), [0, 0]),
                                 ((6, 1, 0), [0, 0]), ((6, 2, 0), [0, 0]), ((5, 40, 0), [1, 0])]:
            self.load_match(*record)
            self.assertEqual(self.statuses(), statuses, record)

    def test_a_sweep_gives_its_exact_p_and_each_gate_its_limit(self):
        self.load_match(0, 0, 6)
        self.assertIn("b won 6 of 6 against a and lost 0, and so is stronger (exact test, p = 0.031)",
                      self.ttt("compare t.db a b").stdout)
        for draws in 0, 1, 2, 30:
            self.load_match(6, draws, 0)
            self.assertAlmostEqual(self.json("compare t.db a b")[0]["p"], 2 / 2 ** 6)
        self.load_match(0, 0, 4)
        self.assertIn("weaker player passes", self.ttt("compare t.db a b --require not-worse").stdout)
        self.assertIn("stronger player fails", self.ttt("compare t.db b a --require better", status=1).stdout)

    def test_every_slice_must_pass(self):
        self.load_match(0, 0, 8, "a,b,X,2\nb,a,O,2\n" * 30)
        self.assertEqual((self.statuses(), self.statuses("a b --by part")), ([0, 0], [1, 1]))
        self.assertIn("failed in 1 of 2 slices",
                      self.ttt("compare t.db a b --by part --require better", status=1).stdout)

    def test_no_gate_passes_with_nothing_to_judge_by(self):
        self.load_match(3, 3, 3, "c,d,D,2\n")
        self.assertEqual((self.statuses("a c"), self.statuses("a b --where part=2")), ([1, 2], [1, 2]))
        self.assertIn("name both", self.refusal("compare t.db a --require better"))
        self.assertIn("better or not-worse", self.refusal("compare t.db a b --require best"))

    def test_there_is_no_p_where_one_always_starts(self):
        for results in "X" * 60 + "O" * 25 + "D" * 15, "X" * 50:
            self.fresh_load("x,o,result\n" + "".join(f"a,b,{result}\n" for result in results))
            row, = self.json("compare t.db a b")
            self.assertEqual([row["low"], row["high"], row["p"], *self.statuses()], [None, None, None, 2, 2])
            self.assertIn("cannot be told from moving first", self.refusal("compare t.db a b --require better"))
            self.assertEqual(self.statuses("a b --no-first-move"), [0, 0])

    def test_to_start_more_often_is_no_evidence(self):
        self.fresh_load("x,o,result\n" + "a,b,X\n" * 80 + "b,a,X\n" * 20)
        self.assertEqual(self.statuses(), [1, 0])
        self.fresh_load("x,o,result\n" + "a,b,X\n" * 60 + "b,a,O\n" * 39 + "b,a,X\n")
        self.assertEqual(self.statuses(), [0, 0])


class Repeats(ToolTest):
    LINES = "compare t.db a b", "ratings t.db", "standings t.db --columns score,score_low,score_high", (
        "accuracy t.db --columns blunder_rate,blunder_low,blunder_high")

    def figures(self):
        counts = "games", "wins", "draws", "losses"
        return [{name: value and round(value, 3) for name, value in row.items()
                 if name not in counts and not isinstance(value, str)}
                for line in self.LINES for row in self.json(line)]

    def test_two_games_repeated_are_no_more_evidence_than_two(self):
        """The larger log is sampled first."""
        for second in DRAWN, O_WINS:
            self.fresh_load(f"x,o,moves\na,b,{X_WINS}\nb,a,{second}\n")
            twice = self.figures()
            for times in 50, 5000:
                self.fresh_load("x,o,moves\n" + f"a,b,{X_WINS}\nb,a,{second}\n" * times)
                self.assertEqual(self.figures(), twice)
                self.assertEqual(self.json("compare t.db a b --require better", status=1)[0]["games"], 2 * times)

    def test_repeats_widen_the_intervals_and_move_no_rating(self):
        """b wins one game 60 times, and a wins 40 others. To drop the repeats would call a stronger."""
        dice, varied = random.Random(1), set()
        while len(varied) < 40:
            moves, result = play(dice, {"X": 0, "O": 0})
            varied |= {squares(moves)} if result == "X" else set()
        games = [["a", "b", moves, "X"] for moves in varied] + [["a", "b", O_WINS, "O"]] * 60
        self.fresh_load(as_csv("x,o,moves,result", games))
        repeated, = self.json("compare t.db a b --no-first-move")
        self.fresh_load(as_csv("x,o,result", [[x, o, result] for x, o, _, result in games]))
        plain, = self.json("compare t.db a b --no-first-move")
        self.assertEqual(repeated["difference"], plain["difference"])
        self.assertAlmostEqual((repeated["high"] - repeated["low"]) / (plain["high"] - plain["low"]),
                               (100 / 41) ** 0.5, places=3)

    def test_a_few_repeats_among_many_games_are_found(self):
        log = self.generate("g.csv", 70000, "--players", 3).read_text()
        self.fresh_load(log + "".join(f"r{i},1,a,b,{X_WINS},,X\ns{i},1,b,a,{O_WINS},,O\n" for i in range(20)))
        self.assertIn("20 of the 20 games of a", self.ttt("compare t.db a b --require better", status=1).stdout)
