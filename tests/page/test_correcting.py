"""The first tab, where a reading is corrected."""
from selenium.webdriver import Keys

from tests.page.browser import PageTest
from tests.support.tool import DRAWN, FAULTY, O_WINS, X_WINS


class Correcting(PageTest):
    def enter(self, css, text):
        self.find(css).send_keys(Keys.CONTROL, "a")
        self.find(css).send_keys(text, Keys.TAB)
        self.settle()

    def test_meanings_the_starter_and_the_size_are_read_again(self):
        self.drop(self.write("log.csv", f"moves,result\n{X_WINS},X\nO0 X3 O1 X4 O2,O\n0 1,agreed\n"))
        self.choose("#first", "X")
        self.assertIn("1 illegal", self.text("#tally"))
        self.choose("#first", "")
        self.assertNotIn("illegal", self.text("#tally"))
        self.choose("#meaning-2", "D")
        self.enter("#size", "3x4")
        self.assertEqual(len(self.all("#first-games .game:first-child .board span")), 12)
        self.assertEqual(self.ask("SELECT claimed FROM games"), [["X"], ["O"], ["D"]])
        self.press("Reading")
        self.press("Undo all")
        self.assertEqual([self.find(css).get_attribute("value") for css in ("#size", "#flags")], ["3x3", ""])

    def test_the_banner_says_when_nothing_was_checked(self):
        self.drop(self.write("log.csv", "player_x,player_o,result\nann,bob,X\n"))
        self.assertEqual(self.text("#verdict h2"), "Nothing was checked: no moves or boards in 1 game")
        self.drop(self.folder / "log.csv", self.write("more.csv", f"moves\n{X_WINS}\n"))
        self.assertEqual(self.text("#verdict h2"), "No errors in 2 games, but 1 game had no moves or boards to check")
        self.drop(self.folder / "log.csv")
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

    def test_a_suggestion_is_added_to_the_flags_and_the_focus_goes_to_the_verdict(self):
        self.drop(self.write("log.csv", f"x,o,moves\nZoë,bob,{X_WINS}\n".encode("cp1252")))
        self.type("#flags", "--set week=3")
        self.press("Try --encoding")
        self.assertEqual(self.value_of("#flags"), "--set week=3 --encoding windows-1252")
        self.assertIn("No errors in 1 game", self.focused().text)

    def test_the_banner_says_when_the_reading_is_in_doubt(self):
        self.drop(self.write("log.csv", "moves,result\n" + f"{X_WINS},home\n{O_WINS},away\n" * 9))
        self.assertEqual(self.text("#verdict h2"), "No errors in 18 games, but the reading is in doubt")
        self.assertIn("may have been misread", self.text("#problems"))

    def test_the_box_takes_flags_as_a_shell_does(self):
        self.drop(self.write("log.txt", "it's ann - bob: 0 3 1 4 2\n"))
        self.read_with("""--pattern "it's {x} - {o}: {moves}" --set='a b'=c\\ d""")
        self.assertEqual(self.ask("SELECT player_o, verdict, extra ->> '$.\"a b\"' FROM games"), [["bob", "X", "c d"]])
        self.press("Reading")
        for flags, place, message in (("--set 'a", "#flags-problem", "never closed"),
                                      ("--k 3 4", "#flags-problem", "'4' belongs to no flag"),
                                      ("--frist any", "#flags-problem", "no flag --frist")):
            self.read_with(flags)
            self.assertIn(message, self.text(place))
        self.assertEqual(self.ask("SELECT player_o FROM games"), [["bob"]])  # the last reading stands

    def test_the_header_the_base_and_the_marks_have_controls(self):
        self.drop(self.write("log.csv", "ann,bob,1 4 2 5 3\ncy,dee,5 1 7\n"))
        self.assertEqual(self.chosen_in("#header"), "Auto: data")
        self.choose("#base", "1")
        self.assertEqual(self.ask("SELECT moves FROM games"), [[X_WINS], ["4 0 6"]])
        self.press("Reading")
        self.choose("#header", "--header")
        self.assertEqual((self.value_of("#flags"), self.text("#columns tbody")), ("--base 1 --header", "cy dee 5 1 7"))
        self.choose("#header", "")
        self.choose("#base", "")
        self.assertEqual(self.value_of("#flags"), "")
        self.drop(self.write("log.csv", "board\nkkkpp####\n"))
        self.enter("#marks", "k/p/#")
        self.assertIn("1 won by X", self.text("#tally"))

    def test_who_starts_shows_the_rule_that_applies(self):
        self.drop(self.write("log.csv", f"starter,moves\nO,{X_WINS}\nX,{X_WINS}\n"))
        self.assertEqual(self.chosen_in("#first"), "As the column starter says")
        self.assertFalse(self.find("#first").is_enabled())
        self.choose("#role-0", "")
        self.assertEqual(self.chosen_in("#first"), "X, unless the log shows that O did")

    def test_typed_flags_stay_when_a_menu_changes(self):
        self.drop(FAULTY)
        for css, value, flag in (("#role-1", "", ""), ("#role-0", "", " --map game="), ("#first", "X", " --first X"),
                                 ("#meaning-3", "O", " --result resigned=O")):
            self.type("#flags", "--set week=3")
            self.choose(css, value)
            self.assertEqual(self.value_of("#flags"), "--set week=3" + flag)
        self.type("#flags", "--set 'week")
        self.choose("#base", "1")
        self.assertEqual(self.value_of("#flags"), "--set 'week")
        self.assertIn("never closed", self.text("#flags-problem"))

    def test_a_size_is_understood_as_people_write_it(self):
        self.drop(self.write("log.csv", "moves\n0 3 1\n"))
        for text, size in {"4": "4x4", "3 x 3": "3x3", "3×4": "3x4", "big": "3x4", "27": "3x4"}.items():
            self.enter("#size", text)
            self.assertEqual(self.value_of("#flags"), f"--size {size} --k 3")
            self.assertEqual(self.text("#verdict h2"), "No errors in 1 game")
        self.assertIn("as in 4x4", self.find("#size").get_property("validationMessage"))
