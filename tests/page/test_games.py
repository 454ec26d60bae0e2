"""From the verdict and the report to the findings, and through each game."""
import re

from selenium.webdriver import Keys

from tests.page.browser import PageTest
from tests.support.tool import FAULTY, ROOT, X_WINS

# For each line with a finding about one move, read off the log: its number, its player and mark, and its square.
SAMPLE = {13: (1, "careful", "O", 4), 17: (3, "greedy", "X", 4), 21: (3, "greedy", "X", None),
          25: (2, "sloppy", "X", 0), 29: (6, "steady", "O", 5), 33: (5, "perfect", "X", 2)}

# Each row that has a finding ends with what the stepper must say of it.
ROWS = """1,ann,X,4,yes
1,bob,O,4,no;refused
1,bob,O,zz,no;refused
1,bob,O,7,no;refused
1,bob,O,0,yes
2,bob,X,4,yes
2,ann,O,banana,yes;cannot be read
2,bob,X,1,yes
3,cy,X,0,yes
3,cy,X,1,yes;illegal
3,ann,O,2,yes
4,ann,X,9,yes;illegal
5,bob,X,8,yes
5,cy,O,8,yes;illegal""".splitlines()


class Games(PageTest):
    def sample(self):
        self.press("Try a sample")
        self.until(lambda: self.text("#verdict"))

    def findings_in_turn(self):
        """Opens each finding that has a game, and gives its line."""
        self.press("See the")
        for item in self.all("#list button"):
            self.click(item)
            yield int(re.search(r"line (\d+)", item.text)[1])

    def assert_step(self, ply, player, mark, square, is_bad=True):
        where = "" if square is None else f" row {square // 3 + 1}, column {square % 3 + 1}."
        self.assertRegex(self.text("#step-words"), rf"^Move {ply} of \d+: {player} \({mark}\) (plays|tries){where}")
        shaded = self.js("return [...document.querySelectorAll('#step-board span')]"
                         ".flatMap((cell, at) => cell.matches(arguments[0]) ? [at] : [])",
                         ".wrong" if is_bad else ".latest")
        self.assertEqual(shaded, [] if square is None else [square])

    def test_every_finding_of_the_sample_opens_at_its_move(self):
        self.sample()
        rows = [line.split(",") for line in FAULTY.read_text().splitlines()]
        lines = []
        for line in self.findings_in_turn():
            lines.append(line)
            _, _, x, o, moves, *_ = rows[line - 1]
            with self.subTest(line=line):
                if line in SAMPLE:
                    self.assert_step(*SAMPLE[line])
                elif moves:
                    count = len(moves.split())
                    self.assert_step(count, *((x, "X") if count % 2 else (o, "O")), int(moves[-1]), is_bad=False)
                self.assertEqual("illegal:" in self.text("#viewer"), line in (17, 21, 25, 29))
                self.assertEqual("no moves" in self.text("#viewer"), not moves)
                self.assertEqual("board in the log" in self.text("#viewer"), line in (9, 33))
                if line == 25:
                    self.assertEqual(self.marks(), "X...X....")
                    self.press("Next")
                    self.assertIn("greedy (O) plays row 3, column 3. It comes after", self.text("#step-words"))
        self.assertLess({*SAMPLE, 9, 37, 41}, set(lines))

    def test_every_finding_of_a_log_with_a_row_a_move_opens_at_its_row(self):
        self.drop(self.write("log.csv", "\n".join(["game,player,mark,move,ok", *(row.split(";")[0] for row in ROWS)])))
        self.read_with("--map move=move --base 0 --size 3x3")
        lines = []
        for line in self.findings_in_turn():
            row, _, words = ROWS[line - 2].partition(";")
            if not words:
                continue
            lines.append(line)
            game, player, mark, move, _ = row.split(",")
            with self.subTest(row):
                ply = 1 + sum(each.startswith(game) and ",yes" in each for each in ROWS[:line - 2])
                self.assert_step(ply, player, mark, int(move) if move in "012345678" else None)
                self.assertIn(words, self.text("#step-words"))
                self.assertNotRegex(self.text("#viewer"), "no moves|board in the log")
                if move == "7":
                    self.assertEqual(self.marks(), "....X..O.")
                    self.press("Next")
                    self.assertEqual(self.marks(), "O...X....")  # the refused mark is gone
        self.assertCountEqual(lines, [line for line, row in enumerate(ROWS, 2) if ";" in row])

    def test_blunders_and_larger_boards(self):
        self.drop(self.write("log.csv", "size,k,moves\n3,3,O4 X1\n4,3,0 15 6\n"))
        self.press("Games")
        for at, words in enumerate(["X plays row 1, column 2. A blunder", "X plays row 2, column 3."]):
            self.click(self.all("#list button")[at])
            self.assertIn(words, self.text("#step-words"))
        self.assertEqual(self.marks(), "X.....X........O")

    def test_the_verdict_leads_to_the_faults(self):
        self.sample()
        self.press("Line 13")
        self.assertIn("Game 12", self.focused().text)
        self.choose("#listed", "games")
        self.press("See the 11 errors")
        self.assertEqual(len(self.all("#list .error")), 11)
        self.assertLess(self.js("return list.getBoundingClientRect().top"), 300)

    def test_the_verdict_opens_with_the_cause(self):
        self.drop(ROOT / "datasets/my_game.csv")
        cause, = self.json(f"causes {ROOT}/datasets/my_game.csv")
        self.assertEqual(self.text("#verdict").count(cause["message"]), 1)
        self.assertEqual(len(self.all("#verdict .lead")), 1)
        self.press("Likely bug")
        self.assertIn(f"Game {cause['line'] - 1}", self.focused().text)

    def test_a_search_takes_any_letter_case_and_more_are_of_the_same_search(self):
        names = ["Émile", "Иван", "a*[b]", "ab"]
        self.drop(self.write("log.csv", "game,x,o,moves\n" + "".join(
            f"G{game},{names[min(game, 3)]},zed,{X_WINS}\n" for game in range(60))))
        self.press("Games")
        self.type("#search", "nobody")
        self.press("Show more")
        self.assertEqual(len(self.all("#list button")), 60)
        for wanted, game in {"Émile": 0, "éMI": 0, "E\u0301mile": 0, "Иван": 1, "иВАН": 1, "A*[b]": 2, "g5": 5}.items():
            self.type("#search", wanted, Keys.ENTER)
            self.settle()
            self.assertEqual([item.text for item in self.all("#list b")], [f"Game G{game}"], wanted)

    def in_report(self, script):
        return self.js("const report = frames[0].document;" + script)

    def test_going_back_from_a_game_finds_the_report_as_it_was_left(self):
        self.sample()
        self.press("Go on to the report")
        self.until(lambda: self.js("return document.querySelector('iframe').style.height"))
        for go_back in self.browser.back, lambda: self.press("Return to"), self.find("#report-tab").click:
            top = self.in_report("""
                const opener = [...report.querySelectorAll("[data-game]")]
                    .find((each) => /game 36/.test(each.textContent)).querySelector("button");
                opener.scrollIntoView({block: "center"});
                const top = scrollY;
                (window.exit = opener).click();
                return top;""")
            self.until(lambda: "Game 36" in self.text("#viewer"))
            self.settle()
            go_back()
            self.until(lambda: self.find("iframe").is_displayed())
            self.assertGreater(top, 500)
            self.assertAlmostEqual(self.js("return scrollY"), top, delta=1)
            self.assertEqual(self.focused().tag_name, "iframe")
            self.assertTrue(self.in_report("return report.activeElement === exit"))

    def test_the_tabs_do_not_cover_a_heading_that_was_jumped_to(self):
        self.browser.set_size(360, 640)
        self.drop(FAULTY)
        self.press("Report")
        self.until(lambda: self.js("return document.querySelector('iframe').style.height"))
        below_tabs = self.in_report("""
            const link = report.querySelector("a[href^='#']"), top = (element) => element.getBoundingClientRect().top;
            link.click();
            return top(report.querySelector(link.hash)) + top(document.querySelector("iframe")) - tabs.offsetHeight;""")
        self.assertTrue(0 <= below_tabs < 60, below_tabs)
