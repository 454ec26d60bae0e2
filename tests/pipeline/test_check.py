"""What check, show and a load print."""
import subprocess
import time

from tests.support.tool import FAULTY, X_WINS, ToolTest


class Check(ToolTest):
    def test_check_can_be_narrowed(self):
        self.fresh_load(FAULTY, status=1)
        for flags, lines, status in [("--code off_board --code no_result", [21, 45], 1),
                                     ("--player greedy --code off_board,o_started", [21], 1),
                                     ("--source log.csv --code no_result", [45], 0)]:
            self.assertEqual([row["line"] for row in self.json("check t.db " + flags, status)], lines)
        self.ttt("check t.db --code no_result --strict", status=1)
        self.write("more.csv", "x,o,moves\na,b,4 0\n")
        self.ttt("load t.db more.csv")
        for flags, sources in [("", ["log.csv", "more.csv"]), ("--source more.csv", ["more.csv"])]:
            self.assertEqual([row["source"] for row in self.json("check t.db --code no_result " + flags)], sources)
        self.assertIn("wrong_result", self.refusal("check t.db --code wrong"))
        self.assertIn("log.csv", self.refusal("check t.db --source other.csv"))

    def test_check_on_a_terminal_caps_each_kind(self):
        self.fresh_load("moves,result\n" + f"{X_WINS},O\n" * 50 + "4 4,\n" * 25 + f"{X_WINS},X\n" * 900)
        shown = self.on_terminal("check t.db")
        self.assertEqual((shown.count("[wrong_result]"), shown.count("[occupied_square]")), (20, 20))
        self.assertRegex(shown, r"(?s)^\x1b\[1mlog.csv:2:.* 50 +error +wrong_result.*--all.*Next: ")
        shown = self.on_terminal("check t.db --all", NO_COLOR="1")
        self.assertEqual((shown.count("[wrong_result]"), "\x1b" in shown), (50, False))

    def test_a_long_load_shows_progress_only_on_a_terminal(self):
        log = self.generate("g.csv", 20000).read_bytes()
        unwatched = self.start("load u.db -", stdin=subprocess.PIPE)

        def slowly(watched):
            for part, pause in (log[:600000], 0.8), (log[600000:], 0):
                watched.write(part)
                unwatched.stdin.buffer.write(part)
                time.sleep(pause)
        self.assertRegex(self.on_terminal("load t.db -", slowly), r"\r\x1b\[K[\d,]+ games standard input")
        self.assertEqual(unwatched.communicate(timeout=60)[1], "")

    def test_show_marks_the_moves_the_line_blunders_and_the_fault(self):
        self.fresh_load(f"moves\n{X_WINS}\n4 4\n")
        self.assertIn("1. X on 0      2. O on 3      3. X on 1      4. O on 4      5. X on 2\n"
                      "[X] .  .        X  .  .        X [X] .        X  X  .       *X**X*[X]\n"
                      " .  .  .       ?O? .  .        O  .  .        O [O] .        O  O  .\n"
                      " .  .  .        .  .  .        .  .  .        .  .  .        .  .  .\n"
                      "               blunder                       missed block\n",
                      self.ttt("show t.db 1").stdout)
        self.assertRegex(self.ttt("show t.db log.csv:3").stdout, r"(?s)\[X\] \. +\. !O!.*\[occupied_square\]")
