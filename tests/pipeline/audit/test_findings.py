"""Verdicts, results and findings."""
import os
import re
import subprocess

from tests.support.tool import CLEAN, DRAWN, FAULTY, GENERATE, LOGS, ROOT, X_WINS, ToolTest

OUTCOME = "verdict, claimed, result, basis"


class Datasets(ToolTest):
    def test_check_finds_each_planted_fault_on_its_line(self):
        planted = re.findall(r"(?m)^\| (\d+) \| `(\w+)`", (ROOT / "datasets/README.md").read_text())
        listed = self.ttt("check", FAULTY, status=1).stdout
        self.assertEqual(re.findall(r"(?m)^.*faulty.csv:(\d+): \w+: .* \[(\w+)\]$", listed), planted)
        self.assertEqual((len(planted), list(self.folder.iterdir())), (16, []))

    def test_check_finds_nothing_in_the_clean_log(self):
        self.assertEqual(self.json(f"check --strict {CLEAN}"), [])

    def test_the_generator_still_makes_these_logs(self):
        for kind, path in ("round-robin", CLEAN), ("faulty", FAULTY):
            self.assertEqual(subprocess.check_output([GENERATE, kind]), path.read_bytes())

    def test_a_bad_row_is_named_and_kept_and_the_rest_load(self):
        self.assertIn("log.csv:5: error: ", self.fresh_load(FAULTY, status=1).stderr)
        lines = FAULTY.read_text().splitlines()
        self.assertEqual(self.value("SELECT count(*) FROM games"), len(lines) - 2)
        for line, code, raw in self.findings("line, code, raw"):
            about_ids = code in ("duplicate_game", "replayed_game", "reused_id")
            self.assertEqual(raw, None if about_ids else lines[line - 1])


class Results(ToolTest):
    def test_the_first_line_that_fits_decides_the_result(self):
        cases = [
            (X_WINS, "O", ("X", "O", "X", "board")),
            ("4 4", "X", ("illegal", "X", "X", "forfeit")),
            ("4 9", "X", ("illegal", "X", "X", "forfeit")),
            ("4 pass", "X", ("illegal", "X", "X", "forfeit")),
            ("4 4", "O", ("illegal", "O", None, None)),
            ("4 4 0", "X", ("illegal", "X", None, None)),
            ("4 0", "timeout", ("unfinished", None, "O", "forfeit")),
            ("4 0 0", "timeout", ("illegal", None, "O", "forfeit")),
            ("4 0", "D", ("unfinished", "D", "D", "claim")),
            ("", "O", (None, "O", "O", "claim")),
            ("4 0", "", ("unfinished", None, None, None)),
        ]
        self.fresh_load("moves,result\n" + "".join(f"{m},{r}\n" for m, r, _ in cases),
                        "--base 0 --size 3x3 --result timeout=forfeit", status=1)
        self.assertEqual(self.games(OUTCOME), [expected for _, _, expected in cases])

    def test_a_forfeit_with_no_moves_needs_a_known_starter(self):
        for first, expected in ("X", ("O", "forfeit")), ("O", ("X", "forfeit")), ("any", (None, None)):
            self.fresh_load(f"x,o,moves,result\nann,bob,,forfeit\nann,bob,{DRAWN},D\n",
                            f"--first {first} --result forfeit=forfeit")
            self.assertEqual(self.games("result, basis")[0], expected, first)

    def test_moves_stop_at_the_first_bad_one(self):
        self.fresh_load("x,o,moves\nann,bob,4 0 4 1\nann,bob,4 0 9 1\n", "--base 0")
        self.assertEqual(self.games("moves, board"), [("4 0 4", "O...X...."), ("4 0", "O...X....")])
        self.assertEqual(self.findings("ply, player"), [(3, "ann"), (3, "ann")])

    def test_spellings_of_a_result(self):
        known = {"x": "X", "O WINS": "O", "Tie": "D", "1-0": "X", "0-1": "O", "1/2-1/2": "D",
                 "ann": "X", "Bob wins!": "O", "bob O wins!": "O", "winner: ann": "X", "½-½": "D",
                 "Player X": "X", "o_won": "O", "Ｘ": "X", "None": None, "X loses": "O", "bob lost": "X",
                 "second": "O", "B O B": "O"}
        unknown = ["1", "bob X wins!", "loses", "carl"]
        self.fresh_load("x,o,result\n" + "".join(f"ann,bob,{w}\n" for w in [*known, *unknown, "1"]))
        self.assertEqual([c for c, in self.games("claimed")], [*known.values()] + [None] * 5)
        self.assertEqual(self.value("SELECT count(*) FROM findings WHERE code = 'unknown_result'"), 4)
        self.assertEqual(self.games("extra")[-1], ('{"result":"1"}',))

    def test_a_player_named_d_is_not_a_draw(self):
        self.fresh_load("x,o,winner\nA,B,A\nC,D,D\nA,C,D\n")
        self.assertEqual(self.games("claimed"), [("X",), ("O",), ("D",)])

    def test_a_move_after_the_end_is_an_error_but_the_true_winner_keeps_the_point(self):
        self.fresh_load(f"x,o,moves,result\nann,bob,{X_WINS} 8,X\nann,bob,{X_WINS} 8,O\nann,bob,{X_WINS} 8,\n",
                        "--result =none")
        self.assertEqual(self.games("verdict, result"), [("illegal", "X"), ("illegal", None), ("illegal", None)])
        self.assertEqual(self.findings("code"), [("move_after_end",)] * 3)

    def test_a_wrong_result_names_both_players(self):
        self.fresh_load(f"x,o,moves,result\nann,bob,{X_WINS},O\nann,bob,{X_WINS},D\n")
        for message, in self.findings("message"):
            self.assertRegex(message, r"ann \(X\).*bob \(O\)|bob \(O\).*ann \(X\)")

    def test_rejected_attempts_are_not_played(self):
        self.assertIn("--accepted status=ok", self.fresh_load(LOGS / "attempts.csv").stdout)
        self.assertEqual(self.games("moves, " + OUTCOME), [("4 0", "unfinished", "O", "O", "forfeit")])
        self.assertEqual(self.findings("line, code, player"),
                         [(n, "rejected_attempt", p) for n, p in [(3, "Zoë"), (5, "José"), (6, "José")]])

    def test_repeated_ids_are_found_among_many_random_ones(self):
        lines = self.generate("big.csv", 150000, "--random-ids").read_text().splitlines()
        first = lines[1].split(",")
        lines += [lines[70000], ",".join(first[:4] + [DRAWN, "", "D"]),
                  ",".join(first[:2] + ["a", "b"] + first[4:])]
        self.fresh_load("\n".join(lines))
        self.assertEqual(self.findings(), [(150002, "duplicate_game"), (150003, "replayed_game"),
                                           (150004, "reused_id")])
        self.assertEqual(self.value("SELECT sum(games) FROM pairings"), 150002)

    def test_no_repeat_slips_through_among_thousands(self):
        header, *rows = self.generate("big.csv", 20000, "--random-ids").read_text().splitlines()
        self.fresh_load("\n".join([header, *rows, *rows[::4]]))
        self.assertEqual(self.findings(), [(line, "duplicate_game") for line in range(20002, 25002)])

    def test_repeated_ids_are_found_after_many_rising_ones(self):
        lines = self.generate("big.csv", 150000).read_text().splitlines()
        first = lines[1].split(",")
        self.fresh_load("\n".join([*lines, lines[-1], lines[70000], ",".join(first[:4] + [DRAWN, "", "D"])]))
        self.assertEqual(self.findings(), [(150002, "duplicate_game"), (150003, "duplicate_game"),
                                           (150004, "replayed_game")])

    def test_a_repeat_names_its_first_line_however_the_ids_count(self):
        for ids in "5,6,7,8", "5,6,9,10", "5,6,,7", ",5,6,7", "7,6,5,4", "5,6,a,7", "0,1,2,3":
            rows = [f"{game},ab,c,{X_WINS}\n" for game in ids.split(",")]
            for earlier, game in enumerate(ids.split(",")):
                for again, code in [(rows[earlier], "duplicate_game"), (f"{game},ab,c,{DRAWN}\n", "replayed_game"),
                                    (f"{game},a,bc,{DRAWN}\n", "reused_id")] if game else []:
                    self.fresh_load("game,x,o,moves\n" + "".join(rows) + again)
                    self.assertEqual(self.findings(f"line, code, instr(message, 'line {earlier + 2} ') > 0"),
                                     [(6, code, 1)], (ids, again))

    def test_a_modest_log_needs_no_temporary_file(self):
        for flags in [], ["--random-ids"]:
            self.generate("modest.csv", 20000, *flags)
            self.ttt("load t.db modest.csv --replace", env={**os.environ, "TMPDIR": str(self.folder / "gone")})
            self.assertEqual(self.value("SELECT count(*) FROM games"), 20000)

    def test_two_sources_that_share_games(self):
        lines = CLEAN.read_text().splitlines(True)
        self.write("a.csv", "".join(lines[:20]))
        self.write("b.csv", "".join(lines[:1] + lines[15:40]))
        self.ttt("load t.db b.csv")
        self.ttt("load t.db a.csv")
        (source, line, message), = self.findings("source, line, message")
        self.assertEqual((source, line), ("b.csv", 2))
        self.assertRegex(message, "also in a.csv.* 5 games")
        self.ttt("unload t.db a.csv")
        self.assertEqual(self.findings(), [])

    def test_ids_stay_as_written(self):
        self.fresh_load("game,board\n" + "".join(f"{i},X........\n" for i in ["007", "7", "1e3", ""]))
        self.assertEqual(self.games("game"), [("007",), ("7",), ("1e3",), ("4",)])
        self.assertEqual(self.sql("SELECT line FROM games WHERE game = 7"), [(3,)])
