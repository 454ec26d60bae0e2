"""The manual's walk-throughs recover what was planted in their logs."""
import re

from tests.pipeline.ask.plain_play import true_score_and_blunder_rate
from tests.pipeline.ask.samples import BASELINE_SKILL, ENTRANTS, SAMPLES, agent_skill
from tests.support.tool import ROOT, ToolTest

MANUAL = (ROOT / "docs/results.md").read_text()


def covers(row, name, truth):
    return row[name + "_low"] <= truth <= row[name + "_high"]


class WalkThroughs(ToolTest):
    def test_the_logs_come_from_their_seeds(self):
        for path, make in SAMPLES.items():
            self.assertEqual((ROOT / path).read_text(), make())

    def test_a_benchmark(self):
        self.fresh_load(ROOT / "datasets/benchmark.csv")
        advice = re.search("--map .*", self.refusal("ratings t.db --by prompt"))[0]
        self.fresh_load(ROOT / "datasets/benchmark.csv", advice)
        entrants = {"/".join(name): entrant for name, entrant in ENTRANTS.items()}
        self.assertEqual([row["player"] for row in self.json("ratings t.db")],
                         sorted(entrants, key=lambda name: -entrants[name].skill))
        self.assertIn("already includes its own value", self.refusal("ratings t.db --by prompt"))
        standings = {row["player"]: row for row in self.json("standings t.db")}
        for row in self.json("accuracy t.db --mean tokens"):
            own = entrants[row["player"]]
            score, blunders = true_score_and_blunder_rate(
                own.skill, [other.skill for other in entrants.values() if other != own])
            self.assertTrue(covers(standings[row["player"]], "score", score), (row, score))
            self.assertTrue(covers(row, "blunder", blunders), (row, blunders))
            self.assertTrue(covers(row, "illegal", own.refused), row)
            self.assertAlmostEqual(row["mean_tokens"] / own.tokens, 1, delta=0.03)
            self.assertIn(f"| {row['player']} | {score:.3f} | {blunders:.3f} | {own.refused} | {own.tokens} |", MANUAL)
        self.assertEqual(self.ttt("accuracy t.db --format svg").stdout, (ROOT / "docs/benchmark.svg").read_text())

    def test_a_training_run(self):
        self.fresh_load(ROOT / "datasets/training.csv")
        rows = [row for row in self.json("standings t.db --by step:1000") if row["player"] == "agent"]
        self.assertEqual([int(row["step"]) for row in rows], list(range(0, 10000, 1000)))
        covered = [covers(row, "score", true_score_and_blunder_rate(agent_skill(int(row["step"])), [BASELINE_SKILL])[0])
                   for row in rows]
        self.assertGreaterEqual(sum(covered), 9)
        self.assertLess(rows[6]["score_high"], min(rows[5]["score_low"], rows[7]["score_low"]))
        self.assertEqual(self.ttt("standings t.db --by step:1000 --format svg").stdout,
                         (ROOT / "docs/training.svg").read_text())
