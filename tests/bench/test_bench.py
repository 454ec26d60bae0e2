"""The benchmark still runs, at a size where its times mean nothing, and its checks can fail."""
import subprocess
import sys

from tests.support.tool import ROOT, ToolTest


class Benchmark(ToolTest):
    def bench(self, *flags):
        return subprocess.run([sys.executable, "-B", "-m", "tests.bench.bench", "--scale", "0.0001", "--runs", "1",
                               "--peers", self.folder, *flags], cwd=ROOT, capture_output=True, text=True)

    def test_every_part_runs_and_the_answers_agree(self):
        done = self.bench()
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_a_peer_that_loses_a_game_stops_the_part(self):
        self.write("sqlite3", '#!/bin/sh\nsed -i 2d plain.csv 2>/dev/null\nexec sqlite3 "$@"\n').chmod(0o755)
        done = self.bench("--part", "loads", "--log", "plain")
        self.assertEqual(done.returncode, 1)
        self.assertIn("the answers differ on the plain log", done.stdout)
