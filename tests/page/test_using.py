"""The page, used from start to end."""
import subprocess
from http.server import BaseHTTPRequestHandler

from selenium.webdriver import ActionChains, Keys

from tests.page.browser import PAGE, PageTest
from tests.support.tool import DRAWN, FAULTY, O_WINS, TTT, X_WINS

# The header has the two players the wrong way round.
SWAPPED = f"game,player_x,player_o,moves,note\n1,bob,ann,{X_WINS},X\n2,ann,bob,{O_WINS},X\n3,bob,ann,{DRAWN},D\n"


class Using(PageTest):
    def marks(self):
        """The board in the viewer, in standard form."""
        return "".join((cell.get_attribute("class").split() + ["."])[0] for cell in self.all("#step-board span"))

    def test_from_a_dropped_log_to_a_database_that_ttt_opens(self):
        self.drop(self.write("class cup.csv", SWAPPED))
        self.choose("#role-4", "")
        self.assertEqual(self.text("#verdict h2"), "No errors in 3 games")
        self.choose("#role-4", "result")
        self.assertEqual(self.text("#verdict h2"), "1 error in 3 games")
        self.assertIn("1 won by X, 1 won by O, 1 drawn", self.text("#tally"))
        self.choose("#role-1", "o")
        self.choose("#role-2", "x")
        self.assertIn("ann (X) against bob (O)", self.text("#first-games .game"))

        self.press("Games")
        self.click(self.find("#list button"))
        self.assertEqual((self.text("#viewer h3"), self.marks()), ("Game 2: O won. The log says: X won", "OOOXX.X.."))
        boards = []
        for label in "Start", "Back", "Next", "Next", "Next", "Back":
            self.press(label)
            boards.append(self.marks())
        self.assertEqual(boards, [".........", ".........", "...X.....", "O..X.....", "O..XX....", "O..X....."])
        self.assertIn("Move 2 of 6: ann (O) plays row 1, column 1.", self.text("#step-words"))

        self.assertEqual(self.ask("SELECT game, ttt_winner(board), NULL FROM games WHERE game < '3'"),
                         [["1", "X", "NULL"], ["2", "O", "NULL"]])
        self.save("database", "class cup.db")
        standings = self.json("standings 'saved/class cup.db'")
        self.assertEqual([(row["player"], row["points"]) for row in standings], [("ann", 2.5), ("bob", 0.5)])

        subprocess.run(["sh", "-e", self.save("command", "class cup.sh")], cwd=self.folder, check=True,
                       env={"PATH": TTT.rpartition("/")[0] + ":/bin"}, capture_output=True)
        self.assertEqual(self.contents("class cup.db"), self.contents("saved/class cup.db"))
        self.assertEqual(self.save("report", "class cup-report.html").read_text("utf-8"),
                         (self.folder / "class cup-report.html").read_text("utf-8"))

    def test_the_sample_and_a_game_reached_from_the_report(self):
        self.press("Try a sample")
        self.until(lambda: self.text("#verdict"))
        self.press("Go on to the report")
        self.browser.switch_to.frame(self.find("iframe"))
        self.find("nav a, a[href='#findings']").click()
        finding = next(each for each in self.all("[data-game]") if "game 36" in each.text)
        self.browser.execute_script("arguments[0].querySelector('button').click()", finding)
        self.browser.switch_to.default_content()
        self.until(lambda: "Game 36" in self.text("#viewer"))
        self.choose("#listed", "games")
        self.press("Show more")
        self.assertEqual(len(self.all("#list button")), 62)
        self.type("#search", "36", Keys.ENTER)
        self.settle()
        self.assertEqual([item.text for item in self.all("#list b")], ["Game 36"])

    def test_meanings_the_starter_and_the_size_are_read_again(self):
        self.drop(self.write("log.csv", f"moves,result\n{X_WINS},X\nO0 X3 O1 X4 O2,O\n0 1,agreed\n"))
        self.assertIn("1 illegal", self.text("#tally"))
        self.choose("#first", "any")
        self.assertNotIn("illegal", self.text("#tally"))
        self.choose("#meaning-2", "D")
        self.type("#size", Keys.CONTROL, "a", Keys.NULL, "3x4", Keys.TAB)
        self.settle()
        self.assertEqual(len(self.all("#first-games .game:first-child .board span")), 12)
        self.assertEqual(self.ask("SELECT claimed FROM games"), [["X"], ["O"], ["D"]])
        self.press("Reading")
        self.press("Undo all")
        self.assertEqual([self.find(css).get_attribute("value") for css in ("#size", "#flags")], ["3x3", ""])

    def test_the_banner_says_when_nothing_was_checked(self):
        self.drop(self.write("log.csv", "player_x,player_o,result\nann,bob,X\n"))
        self.assertEqual(self.text("#verdict h2"), "No errors in 1 game, but there were no moves or boards to check")
        self.read_with("--map board=player_x")
        self.assertEqual(self.text("#verdict h2"), "No games could be read yet")
        self.press("Games")
        self.assertIn("'ann' cannot be read", self.text("#list"))

    def test_a_role_over_several_columns(self):
        self.drop(self.write("log.csv", "a,b,c,d,e,f\n0,3,1,4,2,8\n"))
        self.read_with("--as-given")
        self.choose("#role-0", "moves")
        self.choose("#role-3", "moves..")
        self.choose("#role-4", "moves+")
        self.assertEqual(self.ask("SELECT moves FROM games"), [[X_WINS]])

    def test_readings_that_tie_stand_side_by_side(self):
        self.drop(self.write("log.csv", "moves,actions\n" + f"{X_WINS},{O_WINS}\n{DRAWN},{X_WINS}\n" * 5))
        self.assertFalse(self.find("#report-tab").is_enabled())
        rivals = self.all(".rival")
        self.assertEqual((len(rivals), rivals[0].location["y"]), (2, rivals[1].location["y"]))
        self.assertEqual(len(self.all(".rival .board")), 2)
        self.click(next(rival for rival in rivals if "O won" in rival.text).find_element("css selector", "button"))
        self.assertIn("5 won by X, 5 won by O", self.text("#tally"))

    def test_a_suggestion_is_a_button(self):
        self.drop(self.write("log.csv", "moves\n" + "O0 X3 O1 X4 O2\n" * 30))
        self.assertIn("in doubt", self.text("#verdict h2"))
        self.click(self.find(".offer, .rival button"))
        self.assertEqual(self.text("#verdict h2"), "No errors in 30 games")

    def test_the_box_takes_flags_as_a_shell_does(self):
        self.drop(self.write("log.txt", "it's ann - bob: 0 3 1 4 2\n"))
        self.read_with("""--pattern "it's {x} - {o}: {moves}" --set='a b'=c\\ d""")
        self.assertEqual(self.ask("SELECT player_o, verdict, extra ->> '$.\"a b\"' FROM games"), [["bob", "X", "c d"]])
        self.press("Reading")
        for flags, place, message in (("--set 'a", "#flags-problem", "never closed"),
                                      ("--k 3 4", "#flags-problem", "'4' belongs to no flag"),
                                      ("--frist any", "#verdict", "no flag --frist")):
            self.read_with(flags)
            self.assertIn(message, self.text(place))
        self.assertFalse(self.find("#save-tab").is_enabled())

    def test_sql_reports_its_errors_and_changes_nothing(self):
        self.drop(FAULTY)
        for query, shown in (("SELECT ttt_winner('?')", "ttt_winner"), ("CREATE TABLE mine(a)", "readonly"),
                             ("SELECT 1 FROM games a, games b", "The first 1,000 rows"), ("-- nothing", "0 rows")):
            self.ask(query)
            self.assertIn(shown, self.text("#answer"))
        for example in self.all("#examples button"):
            self.click(example)
            self.assertTrue(self.all("#answer td"), example.text)

    def test_text_from_a_log_stays_text(self):
        name = "<img src=x onerror=alert(1)>'$(touch made)"
        self.drop(self.write(f"-{name}.csv", f"game,player_x,player_o,moves,{name}\n{name},{name},bob,4 4,{name}\n"))
        self.choose("#role-4", "x")
        self.assertIn(name, self.text("#columns"))
        self.press("Games")
        self.type("#search", name, Keys.ENTER)
        self.settle()
        self.click(self.find("#list button"))
        self.press("Back")
        self.assertIn(f"{name} (X) plays", self.text("#step-words"))
        self.assertEqual(self.ask("SELECT player_x FROM games"), [[name]])
        self.press("Report")
        self.press("Save")
        self.assertEqual(self.browser.execute_script("return [...document.images, ...frames[0].document.images]"), [])
        subprocess.run(["sh", "-ec", self.text("#command")], cwd=self.folder, check=True,
                       env={"PATH": TTT.rpartition("/")[0] + ":/bin"}, capture_output=True)
        self.assertFalse((self.folder / "made").exists())

    def test_the_policy_forbids_connections_from_the_page_and_its_workers(self):
        class Counter(BaseHTTPRequestHandler):
            def handle(self):
                connections.append(self.client_address)
        connections = []
        self.browser.execute_async_script("""
            const [address, done] = arguments, ask = `fetch("${address}").catch(() => {}).then(() => postMessage(0))`;
            fetch(address).catch(() => {}).then(() => {
                new Worker(URL.createObjectURL(new Blob([ask]))).onmessage = () => done();
            });""", self.serve(Counter))
        self.assertEqual(connections, [])
        self.assertIn("Content Security Policy", str(self.browser.get_log("browser")))

    def test_a_long_load_shows_progress_and_can_be_cancelled(self):
        self.drop(self.generate("big.csv", 600000), wait=False)
        self.until(lambda: "games so far" in self.text("#busy"))
        self.press("Cancel")
        self.assertEqual(self.text("#verdict"), "Cancelled.")
        self.drop(FAULTY)
        self.browser.execute_async_script("""
            document.querySelector("#report-tab").click();
            setTimeout(() => arguments[0](document.querySelector("#cancel").click()));""")
        self.assertEqual(self.text("#report"), "Cancelled.")
        self.press("Report")
        self.assertTrue(self.all("#report iframe"))
        self.press("SQL")
        self.type("#sql", "WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n")
        self.find("#sql").send_keys(Keys.CONTROL, Keys.ENTER)
        self.until(lambda: self.text("#busy"))
        self.press("Cancel")
        self.assertEqual(self.ask("SELECT count(*) FROM games"), [["62"]])

    def test_sizes(self):
        self.assertLess(PAGE.stat().st_size, 5_000_000)
        with open(self.folder / "huge.csv", "wb") as huge:
            huge.truncate(250_000_001)
        self.drop(self.folder / "huge.csv")
        self.assertRegex(self.text("#verdict"), r"(?s)at most 250 MB.*ttt load")

    def test_the_keyboard_alone(self):
        def keys(*pressed):
            ActionChains(self.browser).send_keys(*pressed).perform()
            self.settle()
        keys(Keys.TAB * 3, Keys.ENTER)
        self.until(lambda: self.text("#verdict"))
        keys(Keys.TAB * 4, "s")  # past the tabs, the table and the first menu, to the second: "Something else"
        self.assertEqual(self.browser.switch_to.active_element.get_attribute("id"), "role-1")
        self.find("#reading-tab").send_keys(Keys.RIGHT, Keys.RIGHT)
        self.settle()
        keys(Keys.TAB * 4, Keys.ENTER)
        keys(Keys.TAB)
        self.assertIn("Game 8", self.text("#viewer h3"))

    def test_nothing_overflows_a_phone(self):
        self.set_width(360)
        overflow = "return document.documentElement.scrollWidth - document.documentElement.clientWidth"
        self.assertEqual(self.browser.execute_script(overflow), 0)
        self.drop(self.write("a_name_" * 10 + ".csv", FAULTY.read_text().replace("perfect", "perfect_" * 8)))
        for tab in self.all("#tabs button"):
            self.click(tab)
            self.assertEqual(self.browser.execute_script(overflow), 0, tab.text)
