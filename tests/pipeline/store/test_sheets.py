"""ttt rule --from and ttt alias --from, and aliases that lead to others."""
from tests.support.tool import FAULTY, X_WINS, ToolTest


class Sheets(ToolTest):
    def setUp(self):
        super().setUp()
        self.fresh_load(FAULTY, status=1)

    def state(self, database="t.db"):
        return (self.contents(database), self.sql("SELECT * FROM rulings ORDER BY 1, 2, 4", database),
                self.sql("SELECT * FROM aliases", database))

    def export(self, view):
        return self.shell("-csv", "-header", "t.db", f"SELECT * FROM {view}").stdout

    def test_the_views_carry_over_to_a_new_database_and_twice_changes_nothing(self):
        for change in ["rule t.db 36 D --why 'agreed, \"at once\"'", "rule t.db log.csv:5 void --why lost",
                       "rule t.db log.csv:58 O --why twin", "rule t.db --player sloppy void --why left",
                       "alias t.db greedy Greedy", "alias t.db Greedy steady"]:
            self.ttt(change)
        self.sql("UPDATE ttt_ruling SET ruled_at = '2001-02-03T04:05:06Z'")
        self.write("rulings.csv", self.export("rulings"))
        self.ttt("load u.db log.csv", status=1)
        before = self.state()
        for database in "u.db", "u.db", "t.db":
            self.ttt(f"alias {database} --from -", input=self.export("aliases"))
            self.assertIn("4 rulings", self.ttt(f"rule {database} --from rulings.csv").stdout)
            self.assertEqual(self.state(database), before)

    def test_a_sheet_as_people_save_it(self):
        sheets = {
            "plain": "game,result,reason\n16,perfect,déjà vu\n",
            "from Excel": "\ufeffReason;Notes;GAME;Result\r\ndéjà vu;;16;perfect\r\n;;;\r\n",
            "with tabs": "game\tresult\treason\n16\to\tdéjà vu\n",
            "from pandas": ",source,line,game,player,result,reason\n0,log.csv,17.0,16.0,,O,déjà vu\n",
            "with a line out of date": "source,line,game,result,reason\n./log.csv,30,16,O,déjà vu\n",
        }
        for name, sheet in sheets.items():
            with self.subTest(name):
                self.ttt("rule t.db --from", self.write("sheet.csv", sheet))
                self.assertEqual(self.sql("SELECT line, result, reason FROM rulings"), [(17, "O", "déjà vu")])
                self.ttt("rule t.db 16 --undo")

    def test_a_sheet_in_another_encoding(self):
        for command, sheet, query in [("rule", "game,result,reason\n16,O,Zoë\n", "SELECT reason FROM rulings"),
                                      ("alias", "alias,player\ngreedy,Zoë\n", "SELECT player FROM aliases")]:
            for encoding, undo in ("windows-1252", True), ("utf-16", False):
                with self.subTest(command, encoding=encoding):
                    self.write("s.csv", sheet.encode(encoding))
                    self.assertIn("--encoding", self.refusal(f"{command} t.db --from s.csv"))
                    self.ttt(f"{command} t.db --from s.csv --encoding {encoding}")
                    self.assertEqual(self.sql(query), [("Zoë",)])
                    if undo:
                        self.ttt(f"{command} t.db {sheet.split()[1].split(',')[0]} --undo")

    def test_one_bad_row_stops_them_all(self):
        rulings, aliases = "source,line,game,player,result,reason\n,,1,,D,fine\n", "alias,player\ngreedy,steady\n"
        cases = [("rule", rulings + row, words) for row, words in [
            (",,999,,X,w", "no game '999'"), ("other.csv,2,,,X,w", "no game at other.csv:2"),
            (",,60,,X,w", "2 games have"), (",,2,,nobody,w", "not 'nobody'"),
            (",,2,,X,", "needs its reason"), (",,2,,,w", "no result"),
            (",,,,X,w", "names no game"), ("log.csv,two,,,X,w", "'two'"), ("log.csv,2,,,X,w", "line 2 gives"),
            (",,,zed,void,w", "no game has a player"), (",,,greedy,X,w", "only be void"), (",,2,greedy,X,w", "both"),
            ("log.csv,5,,,X,w", "unreadable row"), (",,2,,X,late, again", "more fields")]]
        cases += [("alias", aliases + row, words) for row, words in [
            ("steady,greedy", "already an alias"), ("greedy,random", "already one of"),
            ("random,", "blank"), ("random,random", "itself")]]
        before = self.state()
        for command, sheet, words in cases:
            with self.subTest(sheet):
                self.write("s.csv", sheet)
                self.assertRegex(self.refusal(f"{command} t.db --from s.csv"), f"s.csv:3: .*{words}")
        self.assertRegex(self.refusal("rule t.db --from s.csv"), "s.csv:1: .*no column 'result'")
        self.assertIn("missing.csv", self.refusal("alias t.db --from missing.csv"))
        self.assertEqual(self.state(), before)

    def test_a_stale_ruling_in_a_sheet_stays_stale(self):
        self.fresh_load(f"game,x,o,moves\n1,a,b,{X_WINS}\n")
        self.ttt("rule t.db 1 O --why w")
        self.write("log.csv", "game,x,o,moves\n1,a,b,1 3 0 4 2\n")
        self.ttt("load t.db log.csv --replace")
        self.ttt("rule t.db --from -", input=self.export("rulings"))
        self.assertEqual((self.games("result"), self.findings("code")), ([("X",)], [("stale_ruling",)]))

    def test_undoing_an_alias_frees_those_that_led_through_it(self):
        self.fresh_load("x,o,result\nbob,cy,X\nBob,cy,X\nAnn,cy,X\nBOB,cy,X\n")
        said = self.ttt("alias t.db --from -", input="alias,player\nBOB,bob\nbob,Bob\nzed,cy\nBob,Ann\n").stdout
        self.assertRegex(said, "^standard input:4: note: no game has .*'zed'.*\n4 aliases")
        self.ttt("merge u.db t.db")
        for database in "t.db", "u.db":
            self.assertEqual(self.sql("SELECT player, wins FROM standings", database), [("Ann", 4), ("cy", 0)])
            self.ttt(f"alias {database} Bob --undo")
            self.assertEqual(self.sql("SELECT player, wins FROM standings", database),
                             [("Bob", 3), ("Ann", 1), ("cy", 0)])

    def test_a_long_chain_of_aliases(self):
        self.fresh_load("x,o,result\nn0,bob,X\nn2000,bob,X\n")
        self.write("chain.csv", "alias,player\n" + "".join(f"n{i},n{i + 1}\n" for i in range(4000)))
        self.ttt("alias t.db --from chain.csv")
        self.assertEqual(self.sql("SELECT player, count(*) FROM aliases GROUP BY 1"), [("n4000", 4000)])
        self.ttt("alias t.db n1000 --undo")
        self.ttt("merge u.db t.db")
        self.assertEqual(self.sql("SELECT player, points FROM standings", "u.db"),
                         [("n1000", 1), ("n4000", 1), ("bob", 0)])
        self.assertIn("already an alias of it", self.refusal("alias t.db n4000 n1500"))
