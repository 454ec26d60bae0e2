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

    def test_a_merge_revives_no_stale_ruling(self):
        game = f"game,x,o,moves\n1,ann,bob,{X_WINS}\n"
        for log, more in ("l.csv", "2,cy,dee,4\n"), ("b/l.csv", "3,cy,dee,4\n"):
            self.write(log, game + more)
        self.ttt("load t.db l.csv")
        self.ttt("load b/b.db b/l.csv")
        self.write("b/l.csv", game + "4,cy,dee,0\n")
        for change in "load {} b/l.csv --append", "rule {} l.csv#2:2 O --why w", "unload {} l.csv#2":
            self.ttt(change.format("b/b.db"))
        self.write("b/c.db", (self.folder / "b/b.db").read_bytes())
        self.write("u.db", (self.folder / "t.db").read_bytes())
        # The ruling arrives beside a source that takes its name, and then the other way round.
        for into, other in [("t.db", "b/b.db")] * 2 + [("b/c.db", "u.db")] * 2:
            self.ttt(f"merge {into} {other}")
            self.assertEqual(self.sql("SELECT result, basis FROM games WHERE game = 1", into), [("X", "board")] * 2)
            self.assertEqual(self.findings("code", into).count(("stale_ruling",)), 1)
        self.ttt("rule t.db 'l.csv#2 (unloaded):2' --undo")

    def test_a_source_that_comes_back_with_its_ruling_keeps_its_name(self):
        self.two_shards()
        self.ttt("rule one/s.db 1 O --why agreed")
        for change in "merge t.db one/s.db", "unload t.db log.csv", "merge t.db one/s.db":
            self.ttt(change)
        self.assertEqual((self.games("source, result"), self.findings()), ([("log.csv", "O")], []))

    def test_sources_of_equal_content_pair_off_one_to_one(self):
        self.two_shards()
        self.ttt("merge both.db one/s.db two/s.db")
        self.sql("UPDATE ttt_source SET hash = (SELECT hash FROM ttt_source WHERE id = 1)",
                 "both.db")  # as a folder may
        self.ttt("merge t.db one/s.db")
        for said in "added 1 source with 1 game; 1 already", "added 0 sources with 0 games; 2 already":
            self.assertIn(said, self.ttt("merge t.db both.db").stdout)
        self.assertEqual(self.games("player_o"), [("bob",), ("cy",)])

    def test_a_folder_unloads_all_its_sources(self):
        for i, name in enumerate(["a/1.csv", "a/b/2.csv", "a.csv", "a0/3.csv"]):
            self.write(name, f"x,o,result\nann,p{i},X\n")
            self.ttt("load t.db", name)
        self.assertIn("2 games of 2 sources", self.ttt("unload t.db ./a/").stdout)
        self.assertEqual(self.games("source"), [("a.csv",), ("a0/3.csv",)])
