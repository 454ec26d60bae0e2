"""Loads that keep both threads busy, to be run under ThreadSanitizer too."""
import gzip
import os

from tests.support.tool import CLEAN, X_WINS, ToolTest


class Threads(ToolTest):
    def test_every_batch_arrives_once_and_in_order(self):
        for flags in [], ["--row-a-move"], ["--random-ids", "--fault-every", 10]:
            self.fresh_load(self.generate("g.csv", 40000, *flags))
            lines = [line for line, in self.sql("SELECT line FROM games ORDER BY id")]
            self.assertEqual((len(set(lines)), lines), (40000, sorted(lines)))

    def test_lines_parsed_on_other_cores_read_as_on_one(self):
        for layout, oddities in [("pandas", [b'7,"two\nlines",a,b,"4,0",,1', b'8,"say ""a""",a,b,4,,1',
                                             b'9,"stray,a,b,4,,1']),
                                 ("jsonl", [b'{"game_id": "cut', b'{"game_id": "\\u00e9", "moves": [], "winner": NaN}',
                                            b'{"game_id": "\\u00e8", "moves": [{"mark": "X", "row": 1, "col": 1}]}'])]:
            lines = self.generate("g", 15000, "--layout", layout).read_bytes().splitlines()
            lines[2500::2600] = [*oddities[::-1], b"", lines[7] + b"\r" + lines[8]]
            self.write("g", b"\r\n".join(lines))
            one_core = {min(os.sched_getaffinity(0))}
            self.ttt(f"load {layout}.db g", status=1)
            self.ttt(f"load one_{layout}.db g", status=1, preexec_fn=lambda: os.sched_setaffinity(0, one_core))
            self.assertTrue(self.contents(f"{layout}.db") == self.contents(f"one_{layout}.db"), layout)

    def test_a_reader_that_fails_midway_stops_the_writer(self):
        self.write("cut.gz", gzip.compress(self.generate("g.csv", 40000).read_bytes(), 1)[:-99])
        self.ttt("load t.db cut.gz", CLEAN, status=2)  # the sound log makes it commit
        self.assertEqual(self.value("SELECT count(*) FROM ttt_game"), 300)

    def test_a_log_that_is_read_again_is_stored_once(self):
        log = "game,moves,result\n" + "".join(f"{i},{X_WINS * (i >= 20000)},X\n" for i in range(20100))
        self.write("log.csv", log)
        for database, operand in ("t.db", "log.csv"), ("piped.db", "-"):
            self.assertIn("--map moves=moves", self.ttt(f"load {database} {operand}", input=log).stdout)
            self.assertEqual(self.sql("SELECT count(*), count(moves) FROM games", database), [(20100, 100)])
            self.assertEqual(self.value("SELECT count(*) FROM ttt_game", database), 20100)
