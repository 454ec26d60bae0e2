"""Loads that keep both threads busy, to be run under ThreadSanitizer too."""
import gzip

from tests.support.tool import ToolTest


class Threads(ToolTest):
    def test_every_batch_arrives_once_and_in_order(self):
        for flags in [], ["--row-a-move"], ["--random-ids", "--fault-every", 10]:
            self.fresh_load(self.generate("g.csv", 40000, *flags))
            lines = [line for line, in self.sql("SELECT line FROM games ORDER BY id")]
            self.assertEqual((len(set(lines)), lines), (40000, sorted(lines)))

    def test_a_reader_that_fails_midway_stops_the_writer(self):
        self.fresh_load(gzip.compress(self.generate("g.csv", 40000).read_bytes())[:-99], status=2)
        self.assertEqual(self.games(), [])
