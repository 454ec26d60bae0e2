"""What check, show and a load print."""
import subprocess
import time

from tests.support.tool import CLEAN, DRAWN, FAULTY, O_WINS, X_WINS, ToolTest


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

    def test_show_gives_each_move_as_it_was_logged_too(self):
        for log, flags, caption in [("moves\n6 1 9\n", "", "1. X on 5 (6) "), ("moves\n5 0 8\n", "", "1. X on 5  "),
                                    ('moves\n"2,3 1,1"\n', "", "1. X on 5 (2,3) "),
                                    ("game,row,col\n1,1,2\n1,0,0\n", "", "1. X on 5 (1,2) "),
                                    ("moves\n1 6\n", "--base 1 --origin bottom --order cols", "1. X on 6 (1) ")]:
            self.fresh_load(log, flags)
            self.assertIn(caption, self.ttt("show t.db 1").stdout)

    def test_refused_attempts_are_one_line_unless_all_are_asked_for(self):
        self.fresh_load("game,move,ok\n1,4,yes\n" + "1,4,no\n" * 30 + "1,0,yes\n", "--map move=move --accepted ok=yes")
        for command, each in ("check t.db", "[rejected_attempt]"), ("report t.db -o -", ">rejected_attempt<"):
            shown = self.ttt(command).stdout
            self.assertEqual((shown.count(each), "30 refused attempts" in shown), (0, True))
            self.assertEqual(self.ttt(command + " --all").stdout.count(each), 30)
        self.assertEqual(self.ttt("check t.db").stdout.count("attempt"), 1)
        self.assertEqual(self.ttt("check t.db --code rejected_attempt").stdout.count("[rejected_attempt]"), 30)
        self.assertEqual(len(self.json("check t.db")), 30)

    def test_a_flag_that_takes_one_value_is_refused_two(self):
        self.fresh_load(CLEAN)
        for line in ("ratings t.db --anchor random --anchor greedy", "report t.db -o a.html --output b.html",
                     "load u.db log.csv --first X --first O", "check t.db --player random --player greedy"):
            self.assertIn("takes one value", self.refusal(line))
        self.ttt("accuracy t.db --where round=1 --where round=2 --by round --by mark --mean round --mean game_id")

    def test_show_finds_a_blunder_on_a_larger_board(self):
        # O's third move leaves X's three in the top row unanswered.
        self.fresh_load("moves\n0 15 1 12 2 9 3\n", "--size 4x4 --k 4 --base 0")
        self.assertRegex(self.ttt("show t.db 1").stdout, r"(?s)6\. O on 9 .*\n \. \?O\? \.  \. .*\nblunder\n")

    def test_show_gives_every_account_of_a_disputed_game(self):
        self.write("logs/a.csv", f"game,x,o,moves\n1,ann,bob,{X_WINS}\n2,ann,bob,{DRAWN}\n")
        self.write("logs/b.csv", f"game,x,o,moves\n1,ann,bob,{O_WINS}\n2,ann,bob,{DRAWN}\n")
        self.write("logs/c.csv", "game,x,o,result\n1,ann,bob,draw\n")
        self.ttt("load t.db logs --shared-ids")
        accounts = r"a.csv:2: .*win for X.*b.csv:2: .*win for O.*conflicting_accounts.*c.csv:2: .*gives a draw"
        for game in "t.db 1", "t.db logs/c.csv:2", "logs 1 --shared-ids":
            self.assertRegex(self.ttt("show " + game).stdout, "(?s)^Game 1 has 3 accounts.*not count.*" + accounts)
        self.ttt("rule t.db 1 bob --why 'she agreed'")
        self.assertRegex(self.ttt("show t.db 1").stdout,
                         r"(?s)counts as a win for O, by a ruling \(she agreed\).*" + accounts)
        self.assertEqual(self.ttt("show t.db 2").stdout.count("The play shows"), 1)
        self.assertIn("counts as a draw, as told at logs/a.csv:3", self.ttt("show t.db logs/b.csv:3").stdout)

    def test_check_takes_where(self):
        self.write("log.csv", f"round,moves,result\n1,{X_WINS},O\n2,4 4,\n3,4 4,\n" + f"3,{X_WINS},X\n" * 60)
        self.ttt("load t.db log.csv")
        for where, lines in ("round=1", [2]), ("round>=2", [3, 4]), ("source=log.csv", [2, 3, 4]):
            for operand in "t.db", "log.csv":
                self.assertEqual([row["line"] for row in self.json(f"check {operand} --where '{where}'", 1)], lines)
        self.assertIn("\n61 games: 60 won by X, 1 illegal\n1 error\n",
                      self.ttt("check t.db --where round=3", status=1).stdout)
        self.assertIn("round", self.refusal("check t.db --where week=1"))

    def test_where_keeps_a_doubt_about_the_log_and_the_findings_of_every_account(self):
        self.write("a.csv", "game,x,o,moves,round\n" + "".join(f"{i},a,b,{X_WINS},{i}\n" for i in range(3)))
        self.write("b.csv", "game,x,o,result\n" + "".join(f"{i},a,b,O\n" for i in range(3)))
        self.ttt("load t.db a.csv b.csv --shared-ids")
        self.sql("""INSERT INTO ttt_finding (source_id, line, code, severity, message)
                    SELECT id, 1, 'doubtful_reading', 'warning', 'planted' FROM ttt_source WHERE name = 'a.csv'""")
        self.assertEqual([(row["source"], row["line"]) for row in self.json("check t.db --where round=1", 1)],
                         [("a.csv", 1), ("b.csv", 3)])

    def test_a_rare_start_by_o_names_the_flag_that_allows_it(self):
        log = "moves\n" + "X0 O3 X1 O4 X2\n" * 30 + "O0 X3 O1 X4 O2\n"
        self.fresh_load(log)
        self.assertIn("give --first any [o_started]", self.ttt("check t.db", status=1).stdout)
        self.fresh_load(log, "--first any")
        self.assertEqual(self.findings(), [])


class WhatWasChecked(ToolTest):
    def test_load_and_check_count_what_each_game_gave(self):
        board = "XXXOO...."
        cases = [
            (f"moves,board,result,date,who won?\n{X_WINS},{board},X,a,b\n{X_WINS},,X,a,b\n,{board},,a,b\n"
             f"4 0,,X,a,b\n{X_WINS},,,a,b\n,,O,a,b\n",
             "--map moves=moves --map board=board --map result=result --result =none",
             "checked the moves of 4 games, the boards of 2 and the results of 2; "
             "kept but not checked: date, who won?"),
            (f"board,\n{board},\n", "", "checked no moves, the boards of 1 game and no results"),
            (f"{X_WINS},note\n", "--no-header", "checked the moves of 1 game, no boards and no results; kept but not "
             "checked: @2"),
            ("game,move,after\n1,4,....X....\n1,0,O...X....\n2,4,\n", "",
             "checked the moves of 2 games, the boards of 1 and no results"),
            ("moves,result\n4 0 4,O\n4 0 4,X\n", "--map moves=moves --map result=result",  # one is a forfeit
             "checked the moves of 2 games, no boards and the results of 1"),
            ("x,o,result\na,b,X\nb,a,X\na,b,O\n", "",
             "no moves or boards were read, so nothing was checked; it claims 2 wins for X, 1 for O and 0 draws")]
        for log, flags, line in cases:
            with self.subTest(log=log):
                self.assertIn(f"log.csv: {line}\n", self.fresh_load(log, flags).stdout)
                self.ttt("rule t.db 1 D --why w")
                (self.folder / "u.db").unlink(missing_ok=True)
                self.ttt("merge u.db t.db")
                self.assertIn(f"log.csv: {line}\n", self.ttt("check u.db", status=None).stdout)

    def test_the_last_line_says_when_nothing_was_checked(self):
        self.write("logs/a.csv", "x,o,result\na,b,X\nb,a,\n")
        self.write("logs/notes.md", "notes")
        self.write("b.csv", "x,o,result\nc,d,X\n")
        for line in "load t.db b.csv", "load u.db logs", "load v.db b.csv logs", "check u.db", "check b.csv":
            shown = self.ttt(line).stdout
            self.assertIn("nothing was checked", shown.splitlines()[-1], line)
            self.assertNotIn("no errors", shown)
        page = self.ttt("report t.db -o -").stdout
        self.assertEqual(("<h2>Nothing was checked" in page, "no errors" in page.lower()), (True, False))

    def said_by_each(self, log, flags=""):
        return [self.fresh_load(log, flags).stdout, self.ttt("check t.db", status=None).stdout,
                self.ttt("report t.db -o -").stdout]

    def test_the_summary_says_how_often_o_started_if_that_is_one_game_in_twenty(self):
        for others, says_so in (38, True), (39, False):
            for shown in self.said_by_each("moves\n" + "X0 O3 X1 O4 X2\n" * others + "O0 X3 O1 X4 O2\n" * 2):
                self.assertEqual("O started 2 games" in shown, says_so)

    def test_the_summary_counts_the_winners_that_only_the_result_tells(self):
        for shown in self.said_by_each(f"moves,result\n{X_WINS},X\n{X_WINS},O\n{DRAWN},D\n", "--first any"):
            self.assertIn("side could not be checked in 2 games", shown)

    def test_many_logs_share_a_line_unless_all_are_asked_for(self):
        for number in range(21):
            self.write(f"logs/{number}.csv", f"game,moves\n{number},{X_WINS}\n")
        self.assertIn("logs: checked the moves of 21 games", self.ttt("load t.db logs").stdout)
        for flags, lines in ("", 1), ("--all", 21), ("--source logs/3.csv", 1), ("--where source~logs/1?.csv", 10):
            self.assertEqual(self.ttt("check t.db " + flags).stdout.count("checked the moves"), lines)


class LogsInPlaceOfADatabase(ToolTest):
    def test_each_reader_gives_the_same_and_leaves_no_file(self):
        self.write("logs/a.csv", FAULTY.read_bytes())
        self.ttt("load t.db logs --first any", status=1)
        files = set(self.folder.rglob("*"))
        for command in ("games {}", "show {} 16", "standings {} --format csv", "ratings {}",
                        "compare {} perfect greedy", "accuracy {}", "mistakes {}"):
            expected = self.ttt(command.format("t.db")).stdout.replace("t.db", "")
            for operand in "logs", "logs/a.csv":
                done = self.ttt(command.format(operand) + " --first any")
                self.assertEqual(done.stdout.replace(f" {operand} ", "  "), expected)
                self.assertRegex(done.stderr, r"(?s)checked the moves.*\d+ errors")
        self.assertEqual([sum(row["games"] for row in self.json("standings " + logs, 0)) > 600
                          for logs in ("logs", f"logs {CLEAN}")], [False, True])
        self.assertIn("too many", self.refusal("show logs logs 16"))
        self.ttt("report logs -o r.html")
        self.assertEqual(set(self.folder.rglob("*")) - files, {self.folder / "r.html"})

    def test_refusals(self):
        self.write("logs/a.csv", f"x,o,moves\na,b,{X_WINS}\n")
        self.write("logs/b.csv", "moves,actions\n" + f"{X_WINS},{O_WINS}\n" * 5)
        done = self.ttt("standings logs", status=2)
        self.assertRegex(done.stdout + done.stderr, "(?s)ttt: logs/b.csv.*only some of the logs")
        self.ttt("load t.db logs/a.csv")
        self.assertIn("is a database", self.refusal("standings t.db --first any"))
        self.assertIn("left untouched", self.refusal("report logs/a.csv -o logs/a.csv"))
