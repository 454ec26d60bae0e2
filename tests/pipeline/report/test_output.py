"""What people read: check, show, and hostile names in every output."""
import csv
import io
import time
import unicodedata

from tests.support.tool import FAULTY, X_WINS, ToolTest

HOSTILE = ["<script>", "=1+1", "'); DROP TABLE games;--", "\x1b[31mred", "李雷李雷", 'a,"b"']


def hostile_log():
    out = io.StringIO()
    csv.writer(out).writerows([["x", "o", "moves", "result"]] + [
        [x, o, moves, "X"] for x in HOSTILE for o in HOSTILE if x != o for moves in (X_WINS, "4 4")])
    return out.getvalue()


class Output(ToolTest):
    def test_names_stay_text(self):
        self.fresh_load(hostile_log())
        self.assertCountEqual([row["player"] for row in self.json("standings t.db")], HOSTILE)
        for command in "standings", "standings --cross", "ratings", "accuracy", "check":
            for form in "table", "csv", "json":
                shown = self.ttt(f"{command} t.db --format {form}", status=None)
                self.assertNotIn("\x1b", shown.stdout + shown.stderr)
            rows = csv.DictReader(io.StringIO(self.ttt(f"{command} t.db --format csv", status=None).stdout))
            self.assertLessEqual({"'=1+1", 'a,"b"', "<script>"}, {row["player"] for row in rows})
        self.assertNotIn("\x1b", self.ttt("show t.db log.csv:33").stdout)
        page = self.ttt("report t.db -o -").stdout
        self.assertEqual(["<script" in page, "\x1b" in page, "&lt;script&gt;" in page], [0, 0, 1])

    def test_columns_line_up_with_wide_characters(self):
        self.fresh_load(hostile_log())
        widths = {sum(1 + (unicodedata.east_asian_width(c) == "W") for c in line)
                  for line in self.ttt("accuracy t.db").stdout.splitlines()}
        self.assertEqual(len(widths), 1)

    def test_numbers_are_not_guarded_in_csv(self):
        self.fresh_load("x,o,result\n-5,b,X\n-5,b,O\n-5,b,O\n")
        self.assertRegex(self.ttt("ratings t.db --format csv").stdout, r"\n-5,-60\.2")

    def test_check_can_be_narrowed(self):
        self.fresh_load(FAULTY, status=1)
        for flags, lines, status in [("--code off_board --code no_result", [21, 45], 1),
                                     ("--player greedy --code off_board,o_started", [21], 1),
                                     ("--source log.csv --code no_result", [45], 0)]:
            self.assertEqual([row["line"] for row in self.json("check t.db " + flags, status)], lines)
        self.ttt("check t.db --code no_result --strict", status=1)
        self.assertIn("wrong_result", self.refusal("check t.db --code wrong"))
        self.assertIn("log.csv", self.refusal("check t.db --source other.csv"))

    def test_check_on_a_terminal_caps_each_kind(self):
        self.fresh_load("moves,result\n" + f"{X_WINS},O\n" * 50)
        shown = self.on_terminal("check t.db")
        self.assertEqual(shown.count("[wrong_result]"), 20)
        self.assertRegex(shown, r"(?s)^\x1b\[1mlog.csv:2:.* 50 +error +wrong_result.*--all.*Next: ")
        shown = self.on_terminal("check t.db --all", NO_COLOR="1")
        self.assertEqual((shown.count("[wrong_result]"), "\x1b" in shown), (50, False))

    def test_a_long_load_shows_progress_only_on_a_terminal(self):
        log = self.generate("g.csv", 20000).read_bytes()

        def slowly(pipe):
            pipe.write(log[:600000])
            time.sleep(0.8)
            pipe.write(log[600000:])
        self.assertRegex(self.on_terminal("load t.db -", slowly), r"\r\x1b\[K[\d,]+ games standard input")
        self.assertEqual(self.ttt("load u.db g.csv").stderr, "")

    def test_show_marks_the_moves_the_line_blunders_and_the_fault(self):
        self.fresh_load(f"moves\n{X_WINS}\n4 4\n")
        self.assertIn("1. X on 0      2. O on 3      3. X on 1      4. O on 4      5. X on 2\n"
                      "[X] .  .        X  .  .        X [X] .        X  X  .       *X**X*[X]\n"
                      " .  .  .       ?O? .  .        O  .  .        O [O] .        O  O  .\n"
                      " .  .  .        .  .  .        .  .  .        .  .  .        .  .  .\n"
                      "               blunder                       missed block\n",
                      self.ttt("show t.db 1").stdout)
        self.assertRegex(self.ttt("show t.db log.csv:3").stdout, r"(?s)\[X\] \. +\. !O!.*\[occupied_square\]")

    def test_the_report_says_what_it_left_out_and_stays_small(self):
        self.generate("g.csv", 40000, "--players", 2100, "--fault-every", 5)
        self.ttt("load t.db g.csv")
        page = self.ttt("report t.db -o -").stdout
        self.assertLess(len(page), 500000)
        self.assertIn("Left out: the last 1,900 of 2,100 players", page)
        self.assertIn("at most 2,000 players", page)
        self.assertIn("at most 2,000 players", self.refusal("ratings t.db"))
