"""ttt merge."""
from tests.support.tool import FAULTY, X_WINS, ToolTest


class Merge(ToolTest):
    def test_shards_give_what_one_load_does_in_any_order_and_twice(self):
        logs = [self.generate(f"{i}.csv", 200, "--seed", i % 11, "--players", 9, "--fault-every", 9 + i).name
                for i in range(12)] + [self.write("faulty.csv", FAULTY.read_bytes()).name]
        (self.folder / "shards").mkdir()
        shards = [f"shards/{log}.db" for log in logs]
        for log, shard in zip(logs, shards):
            self.ttt(f"load {shard} {log}", status=None)
        self.ttt("load t.db", *logs, status=1)
        for database in "t.db", shards[-1]:
            self.ttt(f"rule {database} faulty.csv:37 D --why agreed")
            self.ttt(f"rule {database} faulty.csv:5 void --why lost")
            self.ttt(f"rule {database} --player sloppy void --why left")
            self.ttt(f"alias {database} greedy bot001")
        self.assertIn(("repeated_game",), self.findings("code"))
        for merged, order in ("a.db", shards), ("b.db", shards[::-1]), ("a.db", shards):
            self.ttt("merge " + merged, *order)
            self.assertEqual(self.contents(merged), self.contents())
            self.assertEqual(self.json("ratings " + merged), self.json("ratings t.db"))
            self.assertEqual(self.value("SELECT count(*) FROM rulings", merged), 3)
            self.assertIn("settled", self.ttt(f"show {merged} faulty.csv:5").stdout)
        self.assertIn("unchanged", self.ttt("load a.db 3.csv").stdout)

    def two_shards(self):
        for folder, players in ("one", "ann,bob"), ("two", "ann,cy"):
            self.write(f"{folder}/log.csv", f"x,o,moves\n{players},{X_WINS}\n")
            self.ttt(f"load {folder}/s.db {folder}/log.csv")

    def test_two_sources_of_one_name_are_both_kept_with_their_rulings(self):
        self.two_shards()
        self.ttt("rule two/s.db 1 O --why agreed")
        self.ttt("merge t.db one/s.db two/s.db")
        self.assertEqual(self.games("source, result"), [("log.csv", "X"), ("log.csv#2", "O")])

    def test_an_input_that_conflicts_is_refused_whole(self):
        self.two_shards()
        self.ttt("merge two/s.db one/s.db")
        self.ttt("merge t.db one/s.db")
        for mine, theirs, words in [("rule {} log.csv:2 O --why a", "rule {} log.csv#2:2 D --why b", "log.csv#2:2"),
                                    ("alias {} ann bob", "alias {} ann cy", "'ann'")]:
            self.ttt(mine.format("t.db"))
            self.ttt(theirs.format("two/s.db"))
            before = self.contents()
            self.assertRegex(self.refusal("merge t.db two/s.db"), f"two/s.db: .*{words}")
            self.assertEqual(self.contents(), before)
            self.ttt(mine.format("t.db") + " --undo")
        self.assertIn("one/log.csv", self.refusal("merge t.db one/log.csv two/s.db"))
        self.assertEqual(len(self.games()), 2)
