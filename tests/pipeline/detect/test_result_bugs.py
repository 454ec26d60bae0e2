"""A program that gets its results wrong in one way throughout never passes. TTT_LAYOUTS=5000 tries more."""
import os
from collections import Counter, defaultdict

from tests.pipeline.detect.layouts import Layout
from tests.support.tool import SANITIZED, ToolTest

LOGS = int(os.environ.get("TTT_LAYOUTS", 40 if SANITIZED else 200))
# What the program logs for a win by X, a win by O and a draw.
BUGS = {"names the loser": "OXD", "a draw is O's": "XOO", "a draw is X's": "XOX", "every win is X's": "XXD",
        "O's wins are draws": "XDD", "X's wins are draws": "DOD"}
CODES = [None, None, ("1", "2", "0"), ("1", "-1", "0"), ("100", "-100", "0"), ("0", "1", "-1"), ("0", "1", "2"),
         ("1", "0", "0.5"), ("2", "0", "1"), ("3", "0", "1"), ("player1", "player2", "tie"), ("X", "O", "")]


class BuggyLayout(Layout):
    def with_faults(self, games):
        self.bug = self.dice.choice(list(BUGS))
        self.codes = self.dice.choice(CODES[:-1] if self.shape == "ragged" else CODES)
        for game in games:
            game.claim = dict(zip("XOD", BUGS[self.bug])).get(game.verdict, "")
        return games

    def result(self, game, shown=True):
        if not self.codes or not self.has_result or not game.claim:
            return super().result(game, shown)
        name = "result" if self.codes[0] == "2" and self.named else self.name("result")  # no winner is told in points
        return {name: self.codes["XOD".index(game.claim)] if shown else ""}

    @property
    def can_show(self):
        """With no game of some verdict, or no play, a wrong result may be a right one in another code."""
        return self.has_result and self.shape not in ("results", "positions") and \
            all(sum(game.verdict == verdict for game in self.games) >= 2 for verdict in "XOD")


class SystematicBugs(ToolTest):
    def outcome(self, layout):
        if self.fresh_load(layout.content, status=None).returncode == 2:
            return "refused"
        codes = Counter(code for code, in self.findings("code"))
        return "errors" if codes["wrong_result"] else "doubted" if codes["doubtful_reading"] else "passed"

    def test_none_passes_and_under_a_known_name_each_gives_errors(self):
        seeds = defaultdict(list)
        for seed in range(LOGS):
            layout = BuggyLayout(seed)
            if layout.can_show:
                seeds[self.outcome(layout), layout.named].append(seed)
        if "TTT_LAYOUTS" in os.environ:
            print({outcome: len(found) if len(found) > 25 else found for outcome, found in seeds.items()})
        self.assertEqual((seeds["passed", True], seeds["passed", False], seeds["doubted", True]), ([], [], []))
        self.assertGreater(len(seeds["errors", True]), LOGS / 5)
