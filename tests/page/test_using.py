"""The page, used from start to end."""
from http.server import BaseHTTPRequestHandler

from selenium.webdriver import ActionChains, Keys

from tests.page.browser import IS_FIREFOX, PAGE, PageTest
from tests.support.tool import DRAWN, FAULTY, O_WINS, X_WINS

# The header has the two players the wrong way round.
SWAPPED = f"game,player_x,player_o,moves,note\n1,bob,ann,{X_WINS},X\n2,ann,bob,{O_WINS},X\n3,bob,ann,{DRAWN},D\n"


class Using(PageTest):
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
        self.save("database")
        standings = self.json("standings 'saved/class cup.db'")
        self.assertEqual([(row["player"], row["points"]) for row in standings], [("ann", 2.5), ("bob", 0.5)])

        self.run_saved_command()
        self.assertEqual(self.contents("class cup.db"), self.contents("saved/class cup.db"))
        self.assertEqual(self.save("report").read_text("utf-8"),
                         (self.folder / "class cup-report.html").read_text("utf-8"))

    def test_the_saved_commands_of_other_logs_make_other_databases(self):
        names = ["2026.03.14.csv", "2026.03.21.csv", "2026.03.21.tsv", "я" * 120 + "1.csv", "я" * 120 + "2.csv"]
        logs = [self.write(name, f"game,moves\n{game},{X_WINS}\n") for game, name in enumerate(names)]
        for some in *([log] for log in logs), logs[:2], logs[1:3]:
            self.drop(*some)
            self.run_saved_command()
        self.assertEqual(sorted(self.value("SELECT count(*) FROM games", db) for db in self.folder.glob("*.db")),
                         [1, 1, 1, 1, 1, 2, 2])

    def test_the_saved_command_of_a_folder_runs_where_the_page_says(self):
        self.drop(self.write("class/log.csv", SWAPPED).parent)
        self.choose("#first", "O")
        self.run_saved_command()
        self.assertIn("run it in the folder that holds class.", self.text("#save-panel"))
        self.press("Reading")
        self.press("Undo all")
        self.run_saved_command()  # and the flag of the first run is not kept
        self.assertEqual(self.games("verdict", "class.db"), [("X",), ("O",), ("D",)])

    def test_the_report_takes_its_flags(self):
        def report():
            return self.find("iframe").get_attribute("srcdoc")

        def native(flags):
            return self.ttt("report log.db --title log -o - " + flags).stdout
        self.drop(self.write("log.csv", "round,x,o,moves\n" + f"a,ann,bob,{X_WINS}\nb,bob,ann,{O_WINS}\n"))
        self.ttt("load log.db log.csv")
        self.press("Report")
        self.assertIn("--prior 1", report())
        self.choose("#prior", "1")
        self.choose("#by", "round")
        self.assertEqual(report(), native("--prior 1 --by round"))
        self.type("#report-flags", "--by nothing", Keys.ENTER)
        self.settle()
        self.assertIn("no column 'nothing'", self.text("#report"))
        self.press("Reading")
        self.read_with("--prior 2 --base 0")  # a report's flag goes where it belongs
        self.press("Report")
        self.assertEqual((self.value_of("#flags"), self.value_of("#prior")), ("--base 0", "2"))
        self.assertEqual(report(), native("--prior 2 --by round"))
        self.assertEqual(self.save("report").read_text("utf-8"), report())
        self.assertIn("--prior 2", self.text("#command"))

    def test_the_readmes_query_says_why_it_has_more_draws(self):
        self.drop(FAULTY)
        self.assertGreater(self.ask("SELECT ttt_winner(board) FROM games").count(["D"]), 15)
        self.assertIn("15 drawn", self.text("#tally"))
        self.assertIn("D for any board with no line", self.text("#answer"))

    def test_a_long_name_is_not_cut_inside_a_character(self):
        self.drop(self.write("log.csv", f"x,o,moves\na{'Ж' * 400},b{'😀' * 400},4 4\n"))
        self.press("Report")
        self.assertNotIn("\ufffd", self.find("main").get_attribute("outerHTML"))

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
        self.assertEqual(self.js("return [...document.images, ...frames[0].document.images]"), [])
        self.run_saved_command()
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
        self.until(lambda: "securitypolicyviolation" in str(self.js("return mishaps")))
        self.js("mishaps.length = 0")
        self.browser.requests()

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

    def test_a_failure_goes_with_the_next_success(self):
        self.drop(FAULTY)
        self.read_with("--set 'a")
        self.assertTrue(self.all(".failure"))
        self.press("Save")
        self.browser.execute_async_script("""
            document.querySelector("#save-report").click();
            setTimeout(() => arguments[0](document.querySelector("#cancel").click()));""")
        self.assertEqual([each.text for each in self.all(".failure")], ["Cancelled."])
        self.save("database")
        self.assertEqual(self.all(".failure"), [])

    def test_the_listing_of_a_folder_shows_and_can_be_cancelled(self):
        self.js("""const endless = {isDirectory: true, createReader: () => ({readEntries() {}})};
            const items = [{webkitGetAsEntry: () => endless, getAsFile() {}}];
            document.dispatchEvent(Object.assign(new Event("drop"), {dataTransfer: {types: ["Files"], items}}));""")
        self.until(lambda: "Listing the files" in self.text("#busy"))
        self.press("Cancel")
        self.assertEqual(self.text("#verdict"), "Cancelled.")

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
        keys(Keys.TAB * 8, "s")  # past the verdict's buttons, the tabs, the table and the first menu
        self.assertEqual(self.focused().get_attribute("id"), "role-1")
        self.find("#reading-tab").send_keys(Keys.RIGHT, Keys.RIGHT)
        self.settle()
        keys(Keys.TAB * (5 if IS_FIREFOX else 4), Keys.ENTER)  # Firefox also stops at the list itself
        keys(Keys.TAB)
        self.assertIn("Game 8", self.text("#viewer h3"))

    def test_nothing_overflows_a_phone(self):
        self.browser.set_size(320, 640)
        overflow = "return document.documentElement.scrollWidth - document.documentElement.clientWidth"
        self.assertEqual(self.js(overflow), 0)
        self.drop(self.write("a_name_" * 10 + ".csv", FAULTY.read_text().replace("perfect", "perfect_" * 8)))
        for tab in self.all("#tabs button"):
            self.click(tab)
            self.assertEqual(self.js(overflow), 0, tab.text)
        labels = self.js("""return [...document.querySelectorAll("#tabs button")].map((tab) => {
            const range = new Range();
            range.selectNodeContents(tab);
            return range.getBoundingClientRect();
        })""")
        self.assertGreaterEqual(min(two["left"] - one["right"] for one, two in zip(labels, labels[1:])), 12)
