"""Loads that keep both threads busy, to be run under ThreadSanitizer too."""
import gzip

from tests.support.tool import CLEAN, X_WINS, ToolTest


class Threads(ToolTest):
    def test_every_batch_arrives_once_and_in_order(self):
        for flags in [], ["--row-a-move"], ["--random-ids", "--fault-every", 10]:
            self.fresh_load(self.generate("g.csv", 40000, *flags))
            lines = [line for line, in self.sql("SELECT line FROM games ORDER BY id")]
            self.assertEqual((len(set(lines)), lines), (40000, sorted(lines)))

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
