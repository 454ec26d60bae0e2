"""Logs in layouts drawn at random. TTT_LAYOUTS=5000 tries more of them, and prints the counts."""
import os
from collections import Counter

from tests.pipeline.detect.layouts import Layout
from tests.support.tool import SANITIZED, ToolTest

LOGS = int(os.environ.get("TTT_LAYOUTS", 100 if SANITIZED else 500))


class RandomLayouts(ToolTest):
    def outcome(self, layout):
        if self.fresh_load(layout.content, status=None).returncode == 2:
            return "refused"
        codes = Counter(dict(self.sql("SELECT iif(severity = 'error', 'error', code), count(*) "
                                      "FROM findings WHERE code != 'o_started' GROUP BY 1")))
        games = Counter(self.games("verdict, claimed, player_x, player_o"))
        is_true = games == Counter(layout.truth) and codes["error"] == layout.faults
        if codes["doubtful_reading"] or (codes["unknown_result"] and not is_true):
            return "doubted"
        return "right" if is_true else "misread"

    def test_none_is_misread_and_nearly_all_are_read_with_every_fault_found(self):
        seeds = {"right": [], "doubted": [], "refused": [], "misread": []}
        for seed in range(LOGS):
            seeds[self.outcome(Layout(seed))].append(seed)
        if "TTT_LAYOUTS" in os.environ:
            print({outcome: len(found) if len(found) > 25 else found for outcome, found in seeds.items()})
        self.assertEqual(seeds["misread"], [])
        self.assertGreaterEqual(len(seeds["right"]), 0.95 * LOGS, (seeds["doubted"], seeds["refused"]))
