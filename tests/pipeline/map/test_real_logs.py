"""Logs that other people published, read in place."""
from tests.support.tool import SHARED, ToolTest, needs_shared, offered, read_tsv

VERDICTS = {"X": "X", "O": "O", "D": "D", "unfinished": "unfinished", "illegal": "illegal",
            "no_verdict": None}


@needs_shared
class RealLogs(ToolTest):
    def load(self, case, flags):
        (self.folder / "t.db").unlink(missing_ok=True)
        return self.ttt("load t.db " + flags, SHARED / "logs" / case["file"], status=None)

    def assert_tally(self, case):
        counts = dict(self.sql("SELECT verdict, count(*) FROM games GROUP BY 1"))
        self.assertEqual([sum(counts.values())] + [counts.get(v, 0) for v in VERDICTS.values()],
                         [int(case[column]) for column in ["games", *VERDICTS]])

    def assert_reading_repeats(self, case, done):
        def stored():  # but for the doubts, which flags may settle
            games, findings, *rest = self.contents()
            return games, [found for found in findings if found[4] != "doubtful_reading"], rest
        before = stored()
        self.load(case, done.stdout.splitlines()[1])
        self.assertEqual(stored(), before)

    def test_each_gives_its_tally_with_its_flags(self):
        for case in read_tsv(SHARED / "logs/expected.tsv"):
            with self.subTest(case["file"]):
                done = self.load(case, case["flags"])
                self.assert_tally(case)
                self.assert_reading_repeats(case, done)

    def test_each_gives_its_tally_by_detection_or_by_following_the_refusal(self):
        for case in read_tsv(SHARED / "logs/expected.tsv"):
            with self.subTest(case["file"]):
                done = self.load(case, "")
                if done.returncode == 2:
                    self.assertEqual(case["detect"], "no")
                    done = self.load(case, offered(done.stderr)[0])
                self.assert_tally(case)
                self.assert_reading_repeats(case, done)

    def test_a_disqualification_counts_as_a_forfeit(self):
        case, = [c for c in read_tsv(SHARED / "logs/expected.tsv") if "disqualified" in c["flags"]]
        self.load(case, case["flags"])
        self.assertEqual(self.sql("SELECT result, basis FROM games WHERE verdict = 'unfinished'"),
                         [("O", "forfeit")])
        self.assertEqual(self.value("SELECT sum(forfeits) FROM standings"), 1)
