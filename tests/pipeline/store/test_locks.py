"""Writing while another client holds a SELECT open. It has a file of its own, since it mostly waits."""
import sqlite3
import time
from contextlib import closing

from tests.support.tool import CLEAN, ToolTest


class OpenSelect(ToolTest):
    def test_a_load_gives_up_or_goes_through(self):
        self.generate("big.csv", 100000)
        self.generate("small.csv", 10, "--seed", 2)
        self.fresh_load(CLEAN)
        with closing(sqlite3.connect(self.folder / "t.db")) as reader:
            rows = reader.execute("SELECT * FROM games")
            rows.fetchone()
            refused = self.ttt("load t.db big.csv small.csv", status=2)
            self.assertRegex(refused.stderr, "big.csv: .*holds a SELECT open.*20 seconds")
            self.assertEqual(refused.stdout, "")
            waiting = self.start("load t.db big.csv")
            time.sleep(0.5)
            self.assertEqual(len(rows.fetchall()), 299)
        self.assertEqual(waiting.wait(100), 0)
        self.assertEqual(self.value("SELECT count(*) FROM games"), 100300)
