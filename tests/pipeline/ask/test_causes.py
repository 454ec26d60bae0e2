"""Each faulty program gets its cause and no other, and a log with no one bug gets none."""
import os
import random
import re
import shlex

from tests.pipeline.ask.faulty_programs import (
    CLASSIC, CODES, NAMES, Size, board_kept, clumsy, cut_short, lines_of, moves_kept, scored, shifted, slipped,
    tournament, write)
from tests.pipeline.ask.plain_play import OTHER
from tests.support.tool import CLEAN, FAULTY, ROOT, SHARED, ToolTest, needs_shared, read_tsv

WIDE, FOUR, FIVE = Size(3, 4, 3), Size(4, 4, 4), Size(5, 5, 4)
PLAY = ["lists", "from 1", "json", "a row a move", "both", "steps"]
ANY = PLAY + ["boards"]
SAMPLE = ROOT / "datasets/my_game.csv"


def rescored(**results):
    return lambda dice, size: scored(tournament(dice, size, 120), lambda game: results.get(game.result, game.result))


def playing(count, **rules):
    return lambda dice, size: tournament(dice, size, count, **rules)


def diagonals(*rights):
    return lambda dice, size: tournament(dice, size, 150, missed=lines_of(size, tuple((1, right) for right in rights)))


def draws_at_a_full_board(dice, size):
    return scored(tournament(dice, size), lambda game: "D" if len(game.moves) == size.rows * size.cols else game.result)


# The causes, the sizes and layouts to try, and the program.
PROGRAMS = [
    (["missed_line 0 4 8"], [CLASSIC], ANY + ["no results"], playing(150, missed=[(0, 4, 8)])),
    (["missed_line 3 4 5"], [CLASSIC], ["boards", "a row a move"], playing(200, missed=[(3, 4, 5)], firsts="XO")),
    (["missed_line 0 3 6", "missed_line 1 4 7", "missed_line 2 5 8"], [CLASSIC], ["lists", "boards"],
     playing(200, missed=[(0, 3, 6), (1, 4, 7), (2, 5, 8)])),
    (["missed_line 3 7 11"], [WIDE], ["lists", "boards"], playing(300, missed=[(3, 7, 11)])),
    (["missed_line all diagonals"], [WIDE, FIVE], ["lists", "boards"], diagonals(1, -1)),
    (["missed_line all rising diagonals"], [FIVE], ["json"], diagonals(-1)),
    (["false_line 5 6 7"], [CLASSIC], ANY + ["no results"], playing(150, false=[(5, 6, 7)])),
    (["false_line 3 4 5 6"], [FOUR, FIVE], ["lists", "boards"], playing(400, false=[(3, 4, 5, 6)])),
    (["false_line 0 9 13 17"], [FIVE], ["lists"], playing(400, false=[(0, 9, 13, 17)])),
    (["false_line 2 4 7", "missed_line 2 4 6"], [CLASSIC], ["lists"],
     playing(200, missed=[(2, 4, 6)], false=[(2, 4, 7)])),
    (["last_square_draw"], [CLASSIC, FOUR], ["lists", "boards", "steps"], draws_at_a_full_board),
    (["draw_as_win X"], [CLASSIC, FOUR], ["json", "boards"], rescored(D="X")),
    (["win_as_draw X"], [CLASSIC, WIDE], ["from 1", "boards"], rescored(X="D")),
    (["one_winner O"], [CLASSIC, FOUR], ["a row a move", "boards"], rescored(X="O")),
    (["draw_as_win O", "sides_swapped"], [CLASSIC], ["both"], rescored(X="O", O="X", D="O")),
    (["sides_swapped"], [CLASSIC, FIVE], ["lists", "boards"], rescored(X="O", O="X")),
    (["results_shifted"], [CLASSIC, FOUR], ["lists", "boards"],
     lambda dice, size: shifted(tournament(dice, size, 60), 1)),
    (["results_shifted"], [CLASSIC], ["steps"], lambda dice, size: shifted(tournament(dice, size, 60), -1)),
    (["last_move_missing"], [CLASSIC], ANY + ["no results"], lambda dice, size: cut_short(tournament(dice, size, 40))),
    (["last_move_missing"], [FIVE], ["lists", "boards"],
     lambda dice, size: cut_short(tournament(dice, size, 40), "XO")),
    (["not_cleared"], [CLASSIC, FOUR], ["lists", "json"], lambda dice, size: moves_kept(tournament(dice, size, 30), 3)),
    (["not_cleared"], [CLASSIC], ["lists"], lambda dice, size: moves_kept(tournament(dice, size, 120), 120)),
    (["not_cleared"], [CLASSIC, FIVE], ["both", "steps"], lambda dice, size: board_kept(tournament(dice, size, 40), 4)),
    (["one_player grace"], [CLASSIC, FOUR], ["lists", "a row a move"],
     lambda dice, size: clumsy(dice, tournament(dice, size, 120), "grace")),
]


def size_flags(size):
    return "" if size == CLASSIC else f"--size {size.rows}x{size.cols} --k {size.k}"


class Causes(ToolTest):
    def named(self, log, flags=""):
        self.write("log.txt", log)
        return sorted(f"{row['cause']} {row['detail'] or ''}".strip() for row in self.json("causes log.txt " + flags))

    def test_each_faulty_program_gets_its_cause_and_no_other(self):
        dice = random.Random(int(os.environ.get("TTT_SEED", 1)))
        for causes, sizes, layouts, program in PROGRAMS:
            for size in sizes:
                games = program(dice, size)
                for layout in layouts:
                    code = dice.choice(list(CODES))
                    with self.subTest(causes=causes, size=size, layout=layout, code=code):
                        self.assertEqual(self.named(write(games, layout, size, code), size_flags(size)), causes)

    def test_the_bugs_of_an_environment(self):
        for size in CLASSIC, FOUR:
            games = tournament(random.Random(2), size, 80)
            for causes, bug in [(["draw_not_done"], {"done": lambda game: game.result != "D"}),
                                (["board_not_copied"], {"shown": (1, 1)}), (["board_not_copied"], {"shown": (0, 0)}),
                                ([], {"done": lambda game: False}), ([], {})]:
                with self.subTest(size=size, causes=causes, bug=bug):
                    self.assertEqual(self.named(write(games, "steps", size, **bug), size_flags(size)), causes)

    def test_slips_do_not_turn_an_environment_s_boards_into_replies(self):
        for seed in range(8):
            dice = random.Random(seed)
            games = [slipped(dice, game, CLASSIC) if dice.random() < 0.3 else game
                     for game in tournament(dice, count=300)]
            self.assertIn("--map before=state --map after=next_state", self.fresh_load(write(games, "steps")).stdout)

    def test_a_cause_takes_the_place_of_the_doubt(self):
        dice = random.Random(9)
        swapped = rescored(X="O", O="X")(dice, CLASSIC)
        for code in CODES:
            with self.subTest(code):
                said = self.fresh_load(write(swapped, "lists", code=code))
                self.assertIn("note: the program names the loser", said.stderr)
                self.assertNotIn("doubt", said.stdout + said.stderr + self.ttt("check t.db", status=1).stdout)
        also_slips = [slipped(dice, game, CLASSIC) for game in tournament(dice, count=200)]
        for games in also_slips, scored(also_slips, lambda game: "O" if game.result == "D" else game.result):
            self.assertIn("[doubtful_reading]", self.fresh_load(write(games, "lists")).stderr)

    def test_boards_that_follow_one_another_were_not_left_uncleared(self):
        games = [("X........", "X...O....", "X...OO...", "X.X.OO...", "X.X.OOX.."),
                 ("....X....", "...XX....", "O..XX....", "O..XX...X", "O..XX..XX")]
        self.write("log.txt", "board\n" + "".join(board + "\n" for game in games * 8 for board in game))
        self.assertIn("No cause was found", self.ttt("causes log.txt --map board=board").stdout)

    def test_what_only_looks_like_a_cause_gets_none(self):
        dice = random.Random(3)
        sound, other_numbers = tournament(dice, count=400), [1, 6, 5, 8, 4, 0, 3, 2, 7]
        for name, games, size in [
                ("no line is seen", tournament(dice, missed=lines_of(CLASSIC)), CLASSIC),
                ("it plays to a longer line", tournament(dice, FOUR), Size(4, 4, 3)),
                ("it plays to a shorter line", tournament(dice, Size(4, 4, 3), 400), FOUR),
                ("it numbers the squares otherwise", [game._replace(moves=[
                    (mark, other_numbers[square]) for mark, square in game.moves]) for game in sound], CLASSIC),
                ("the first move is not logged", [game._replace(moves=game.moves[1:]) for game in sound], CLASSIC),
                ("the results are in another code", scored(sound, lambda game: {
                    "X": "D", "O": "X", "D": "O"}[game.result]), CLASSIC),
                ("the loser always moves once more", [game._replace(moves=game.moves + [
                    (OTHER[game.moves[-1][0]], 4)]) for game in sound], CLASSIC),
                ("one game is given up again and again", [sound[0]._replace(
                    moves=list(zip("XOXOXOX", [0, 1, 2, 4, 7, 3, 5])), result="X")] * 20, CLASSIC),
                ("chance explains five moves by one of two", clumsy(
                    dice, tournament(dice, count=14, names=NAMES[:2]), NAMES[0]), CLASSIC)]:
            with self.subTest(name):
                self.assertEqual(self.named(write(games, "lists", size), "--base 0 " + size_flags(size)), [])
                self.ttt("check log.txt --strict --base 0 " + size_flags(size), status=1)
        for log in CLEAN, FAULTY:
            self.assertEqual(self.ttt("causes", log).stdout, "No cause was found. ttt check lists any faults.\n")

    def test_a_cause_needs_five_games_and_nine_in_ten(self):
        games = tournament(random.Random(4), count=400)
        draws, wins = ([game for game in games if (game.result == "D") == is_draw] for is_draw in (True, False))
        for wrong, right, expected in (4, 0, []), (5, 0, [(5, 5)]), (8, 1, []), (9, 1, [(9, 10)]), (26, 3, []):
            drawn = scored(draws[:wrong], lambda _: "O") + draws[wrong:wrong + right]
            self.write("log.csv", write(wins + drawn, "lists"))
            self.assertEqual([(row["games"], row["of"]) for row in self.json("causes log.csv")], expected)

    def test_scattered_slips_get_no_cause(self):
        count = 1000 if os.environ.get("TTT_LONG") else 50
        named = []
        for seed in range(count):
            dice = random.Random(seed)
            size, rate = dice.choice([CLASSIC, CLASSIC, CLASSIC, WIDE, FOUR]), dice.choice([0.05, 0.1, 0.2, 0.4])
            games = tournament(dice, size, dice.choice([20, 50, 100, 300]), names=NAMES[:dice.randint(2, 6)])
            games = [slipped(dice, game, size) if dice.random() < rate else game for game in games]
            log = write(games, dice.choice(ANY + ["no results"]), size, dice.choice(list(CODES)))
            named += [(seed, causes) for causes in [self.named(log, size_flags(size))] if causes]
        self.assertLessEqual(len(named), count // 1000, named)

    def test_the_counts_are_those_of_the_games(self):
        games = tournament(random.Random(5), missed=[(1, 4, 7)])
        self.fresh_load(write(games, "from 1"))

        def first_lines(game):
            for plies in range(10):
                lines = [line for line in lines_of(CLASSIC) for side in "XO"
                         if all((side, square) in game.moves[:plies] for square in line)]
                if lines:
                    return lines
        lines = [number for number, game in enumerate(games, 2) if first_lines(game) == [(1, 4, 7)]]
        self.assertEqual(self.json("causes t.db"), [{
            "source": "log.csv", "cause": "missed_line", "detail": "1 4 7", "games": len(lines), "of": len(lines),
            "line": lines[0],
            "message": "the program does not see the line 1 4 7 (2 5 8 in the log). Play went on after "
            f"it, or the game was called a draw, in {len(lines)} of the {len(lines)} games that have it."}])

    def test_source_and_where_choose_the_games(self):
        dice = random.Random(6)
        sound, faulty = (write(tournament(dice, missed=missed), "lists").splitlines() for missed in ([], [(0, 1, 2)]))
        self.write("a.csv", "".join([f"{sound[0]},version\n", *(row + ",1\n" for row in sound[1:]),
                                     *(row + ",2\n" for row in faulty[1:])]))
        self.write("b.csv", write(rescored(D="X")(dice, CLASSIC), "lists"))
        self.ttt("load t.db a.csv b.csv")
        for flags, expected in [("", ["b.csv draw_as_win"]), ("--source a.csv", []), ("--where version=1", []),
                                ("--where version=2", ["a.csv missed_line"]),
                                ("--where source=b.csv", ["b.csv draw_as_win"])]:
            self.assertEqual([f"{row['source']} {row['cause']}" for row in self.json("causes t.db " + flags)], expected)

    def test_the_commands_that_it_offers_work(self):
        self.write("my log.csv", write(rescored(X="O", O="X")(random.Random(7), FOUR), "lists", FOUR, "numbers"))
        said = self.ttt("causes 'my log.csv' " + size_flags(FOUR)).stdout
        self.assertIn("[wrong_result]", self.ttt("", *shlex.split(re.search("See ttt (.*)", said)[1])).stdout)
        for flags in re.search("with: (.*)", said)[1], re.search("--first any", said)[0]:
            self.assertIn("no errors", self.ttt(f"check 'my log.csv' {size_flags(FOUR)} {flags}").stdout)

    def test_check_and_the_report_fold_what_a_cause_explains(self):
        self.fresh_load(SAMPLE.read_text() + "201,4 4,\n")
        cause, = self.json("causes t.db")
        said = self.ttt("check t.db", status=1).stdout
        self.assertTrue(said.startswith(f"log.csv: {cause['message']}\n"), said)
        self.assertIn(f"This explains {cause['games']} findings", said)
        self.assertEqual(re.findall(r"\[(\w+)\]", said), ["occupied_square"])
        self.assertRegex(said, rf"\n{cause['games'] + 1} errors\n")
        for flags in "--all", "--code move_after_end,wrong_result,occupied_square", "--format csv":
            self.assertEqual(len(re.findall(r"(?m)^log.csv[:,]\d", self.ttt("check t.db " + flags, status=1).stdout)),
                             cause["games"] + 1)
        for flags, cards in ("", 1), ("--all", cause["games"] + 1):
            self.ttt("report t.db -o r.html " + flags)
            sections = dict(re.findall(r'(?s)<section id="(\w+)"(.*?)</section>', (self.folder / "r.html").read_text()))
            self.assertEqual(list(sections)[:3], ["verdict", "causes", "findings"])
            self.assertIn(cause["message"], sections["causes"])
            self.assertEqual(sections["findings"].count("<article"), cards)

    def test_an_earlier_release_s_database_gets_the_same_causes(self):
        """Each dump's first source is given today's games and findings; format 1 has no table for the moves."""
        for dump in "format_1.sql", "format_2.sql", "format_3.sql":
            for expected, _, _, program in PROGRAMS[0], PROGRAMS[6], PROGRAMS[16], PROGRAMS[20], PROGRAMS[-1]:
                with self.subTest(dump=dump, causes=expected):
                    self.fresh_load(write(program(random.Random(8), CLASSIC), "lists"))
                    (self.folder / "old.db").unlink(missing_ok=True)
                    self.shell("old.db", input=(ROOT / "tests/pipeline/store" / dump).read_text(), check=True)
                    self.shell("old.db", input="ATTACH 't.db' AS new;" + self.copy_script(), check=True)
                    self.assertEqual(self.json("causes old.db"), self.json("causes t.db"))
                    self.assertEqual(len(self.json("causes old.db")), 1)

    def copy_script(self):
        script = ""
        for table in "source", "kind", "name", "game", "finding", "packed_moves":
            names = self.sql(f"SELECT name FROM pragma_table_info('ttt_{table}')", "old.db")
            columns = ", ".join(name for name, in names)
            if columns:
                script += f"DELETE FROM ttt_{table}; INSERT INTO ttt_{table} SELECT {columns} FROM new.ttt_{table};"
        return script

    def test_a_terminal_gets_wrapped_prose_that_ends_on_the_verdict(self):
        name = "a_log_with_a_name_that_is_long_enough_to_fill_half_a_line.csv"
        self.write(name, SAMPLE.read_text() + "201,4 4,\n")
        self.ttt("load t.db", name)
        shown = self.on_terminal("check t.db", NO_COLOR="1").splitlines()
        piped = self.ttt("check t.db", status=1).stdout.splitlines()
        whole = [line for line in piped if "See ttt show" in line or line.endswith("]")]
        self.assertEqual([line for line in shown if len(line) > 80], whole)
        self.assertEqual([line.startswith(name + ": ") for line in shown].count(True), 1)
        self.assertEqual((shown[-1], len(whole)), (piped[-1], 2))
        self.assertRegex(shown[-1], r"^\d+ errors$")
        self.assertTrue(piped[0].endswith("games that have it."))
        remarks = self.on_terminal("ratings " + str(CLEAN) + " --prior 1").split("\r\n\r\n")[-1].splitlines()
        self.assertIn(max(map(len, remarks)), range(60, 81))

    @needs_shared
    def test_the_shared_cases(self):
        for case in read_tsv(SHARED / "cases/bugs.tsv") + read_tsv(SHARED / "cases/steps.tsv"):
            with self.subTest(case["file"]):
                named = self.named((SHARED / "cases" / case["file"]).read_bytes())
                self.assertEqual(named, [] if case["cause"] in ("none", "-") else [case["cause"]])
