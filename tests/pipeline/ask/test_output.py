"""What people read: tables on a terminal, the report, and awkward names in every output."""
import csv
import io
import re
import unicodedata

from tests.pipeline.ask.plain_play import as_csv
from tests.support.tool import FAULTY, X_WINS, ToolTest

HOSTILE = ["<script>", "=1+1", "'); DROP TABLE games;--", "\x1b[31mred", "李雷李雷", 'a,"b"']


def hostile_log():
    return as_csv("x,o,moves,result", [
        [x, o, moves, "X"] for x in HOSTILE for o in HOSTILE if x != o for moves in (X_WINS, "4 4")])


class Output(ToolTest):
    def test_names_stay_text(self):
        self.fresh_load(hostile_log())
        self.assertCountEqual([row["player"] for row in self.json("standings t.db")], HOSTILE)
        for command in "standings", "standings --cross", "ratings", "compare", "accuracy", "check":
            for form in "table", "csv", "json", "markdown":
                shown = self.ttt(f"{command} t.db --format {form}", status=None)
                self.assertNotIn("\x1b", shown.stdout + shown.stderr)
            rows = csv.DictReader(io.StringIO(self.ttt(f"{command} t.db --format csv", status=None).stdout))
            self.assertLessEqual({"'=1+1", 'a,"b"', "<script>"}, {name for row in rows for name in row.values()})
        self.assertNotIn("\x1b", self.ttt("show t.db log.csv:33").stdout)
        for flags in "", "--player '<script>'":
            page = self.ttt("report t.db -o - " + flags).stdout
            self.assertEqual(["<script" in page, "\x1b" in page, "&lt;script&gt;" in page], [0, 0, 1])

    def test_markdown_keeps_text_as_text(self):
        cells = {"a|b": r"a\|b", "*a* _b_ c_d": r"\*a\* \_b\_ c_d", "<b>&": "&lt;b&gt;&amp;", "two\nlines": "two lines",
                 "[a](http://b)": r"\[a\](http\://b)", "`a`\\": r"\`a\`\\", "www.a.b": r"www\.a.b"}
        self.fresh_load(as_csv("x,o,result,note", [["a", "b", "X", text] for text in cells]))
        lines = self.ttt("standings t.db --by note --format markdown").stdout.splitlines()
        self.assertRegex(lines[1], r"^\| -+ \| -+: \| -+ \|")
        self.assertEqual({line[2:].split(" | ")[0].strip() for line in lines[2:]}, set(cells.values()))

    def test_standings_fit_a_terminal_and_keep_every_column_elsewhere(self):
        self.fresh_load(FAULTY.read_text().replace("careful", "careful-" * 12), status=1)
        shown = self.on_terminal("standings t.db")
        self.assertLessEqual(max(map(len, shown.splitlines())), 100)
        self.assertRegex(shown, r"careful-careful-\S*\.\.\. +20 +10 +7 +3 +13\.5")
        header = self.ttt("standings t.db").stdout.splitlines()[0]
        self.assertEqual(header.split(), list(self.json("standings t.db")[0]))

    def test_headings_take_two_lines_where_a_table_would_not_fit_the_terminal(self):
        self.fresh_load("x,o,moves\na,b,0 3 1 8 7\n")
        upper, lower, *rows = self.on_terminal("accuracy t.db").splitlines()[:4]
        self.assertEqual([upper, lower], ["                         missed  missed  blunder  blunder  blunder",
                                          "player  moves  blunders    wins  blocks     rate      low     high"])
        self.assertEqual([(len(row), row.split()[:5]) for row in rows],
                         [(len(lower), list("a3010")), (len(lower), list("b2101"))])
        self.assertRegex(self.ttt("accuracy t.db").stdout, "^player .* missed_wins ")

    def test_accuracy_says_when_there_is_nothing_to_judge(self):
        for log, says_so in ("x,o,result\na,b,X\n", True), (f"x,o,moves\na,b,{X_WINS}\n", False):
            self.fresh_load(log)
            self.assertEqual("no moves to judge" in self.ttt("accuracy t.db").stdout, says_so)

    def test_mistakes_are_drawn_on_a_terminal(self):
        self.fresh_load("moves\n0 1\n2 5\n8 0\n")
        self.assertIn("3 blunders\r\n .  .  .\r\n . (.)?O?\r\n .  .  X\r\nO on 5; best 4",
                      self.on_terminal("mistakes t.db", NO_COLOR="1"))

    def test_a_doubt_about_a_reading_comes_first(self):
        self.fresh_load(FAULTY, status=1)
        self.sql("DELETE FROM ttt_finding WHERE code = 'doubtful_reading'")
        self.sql("INSERT INTO ttt_finding (source_id, line, code, severity, message) "
                 "SELECT id, 99, 'doubtful_reading', 'warning', 'try <this>' FROM ttt_source")
        for command in "check t.db", "standings t.db", "standings t.db --where round=1":
            self.assertRegex(self.ttt(command, status=None).stdout, r"^log.csv:\S* warning: try <this>")
        self.assertIn("try <this>", self.ttt("standings t.db --format csv").stderr)
        page = self.ttt("report t.db -o -").stdout
        self.assertLess(page.index("may have been misread"), page.index("<section"))

    def test_a_players_page_holds_only_what_is_theirs(self):
        self.fresh_load(f"x,o,moves,result\na,b,{X_WINS},X\nb,a,4 4,X\nc,a,4 0 4,O\nb,c,{X_WINS},O\n")
        page = self.ttt("report t.db -o - --player a").stdout
        self.assertEqual(re.findall(r"log\.csv:(\d)", page), ["3"])
        self.assertEqual(re.findall(r'scope="row">([^<]*)</th><td class="key">(\d+%)', page),
                         [("b", "50%"), ("c", "100%"), ("As X", "100%"), ("As O", "50%")])

    def test_the_report_gives_each_slice_its_sections(self):
        self.fresh_load(re.sub(r"(?m)^(\d+),", r"\1,r", FAULTY.read_text()), status=1)
        page = self.ttt("report t.db -o - --by round").stdout
        self.assertEqual(re.findall(r'<h2 class="slice" id="[^"]*">([^<]*)', page),
                         ["All games", "round=r1", "round=r2", "Findings, in all games"])
        second = page[page.index('id="standings-2"'):page.index('id="ratings-2"')]
        rows = self.json("standings t.db --where round=r2")
        self.assertEqual(re.findall(r'scope="row">(\w+)</th><td class="key">([\d.]+)', second),
                         [(row["player"], f"{row['points']:.1f}") for row in rows])

    def test_columns_line_up_with_wide_characters(self):
        self.fresh_load(hostile_log())
        widths = {sum(1 + (unicodedata.east_asian_width(c) == "W") for c in line)
                  for line in self.ttt("accuracy t.db").stdout.splitlines()}
        self.assertEqual(len(widths), 1)

    def test_numbers_are_not_guarded_in_csv(self):
        self.fresh_load("x,o,result\n-5,b,X\n-5,b,O\n-5,b,O\n")
        self.assertRegex(self.ttt("ratings t.db --format csv").stdout, r"\n-5,-60\.2")

    def test_the_report_says_what_it_left_out_and_stays_small(self):
        self.generate("g.csv", 40000, "--players", 2100, "--fault-every", 5)
        self.ttt("load t.db g.csv")
        page = self.ttt("report t.db -o -").stdout
        self.assertLess(len(page), 500000)
        self.assertIn("Left out: 1,900 of 2,100 players", page)
        self.assertIn("at most 2,000 players", page)
        self.assertIn("at most 2,000 players", self.refusal("ratings t.db"))
