"""Each shape of log, saved in each ordinary way, and what detection makes of doubtful ones."""
import csv
import gzip
import io
import random
import re
import subprocess

from tests.support.tool import CLEAN, DRAWN, GAME, LOGS, O_WINS, X_WINS, SANITIZED, ToolTest, offered

THREE = [(X_WINS, "X"), (O_WINS, "O"), (DRAWN, "D")]
SHAPES = {
    "final_boards": ("", [(None, "X"), (None, "O"), (None, "D")]),
    "cells": ("", [(None, "X"), (None, "O"), (None, "D")]),
    "move_lists": ("", THREE),
    "move_columns": ("", THREE),
    "sides": ("", [*THREE[:2], ("0 1 2 4 3 5 7 6 8", "D")]),
    "row_a_move": ("", THREE[:2]),
    "snapshots": ("", THREE[:2]),
    "attempts": ("--accepted status=ok", [("4 0", "unfinished")]),
    "positions": ("", [(None, "unfinished")] * 3),
    "results": ("", [(None, None)] * 3),
    "four_by_four": ("--size 4x4 --k 4", [("0 4 1 5 2 6 3", "X"),
                                          ("15 0 14 5 13 10 3 12 7 4 6 8", "O")]),
}


def text_of(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return out.getvalue()


def ordinary_ways(rows):
    text, head, body = text_of(rows), rows[0], rows[1:]
    plain = text.encode()
    yield from {
        "semicolons": text_of(rows, delimiter=";"),
        "tabs": text_of(rows, delimiter="\t"),
        "bars": text_of(rows, delimiter="|"),
        "sep=": "sep=;\r\n" + text_of(rows, delimiter=";"),
        "all quoted": text_of(rows, quoting=csv.QUOTE_ALL),
        "CRLF": text_of(rows, lineterminator="\r\n"),
        "CR": text_of(rows, lineterminator="\r"),
        "no last line end": text[:-1],
        "byte-order mark": "\ufeff" + text_of(rows, quoting=csv.QUOTE_ALL),
        "gzip": gzip.compress(plain[:30]) + gzip.compress(plain[30:]),
        "zstd": subprocess.check_output(["zstd", "-c"], input=plain),
        "titles": "Spring cup, 2025\n# exported by hand\n\n" + text,
        "padded title": text_of([["Results"] + [""] * (len(head) - 1)] + rows),
        "empty rows": text_of([r for row in rows for r in (row, [], [""] * len(row))]),
        "empty columns": text_of([["", *row[:1], "", *row[1:], ""] for row in rows]),
        "joined logs": text_of(rows[:2]) + "\ufeff" + text_of([head] + body[1:]),
        "upper-case header": text_of([[name.upper().replace("_", " ") for name in head]] + body),
        "padding": text_of([[f" {field} " for field in row] for row in rows]),
        "decimals": text_of([head] + [[f + ".0" * f.isdigit() for f in row] for row in body]),
        "index column": text_of([["", *head]] + [[i, *row] for i, row in enumerate(body)]),
        "columns reversed": text_of([row[::-1] for row in rows]),
        "decomposed accents": text.replace("é", "e\u0301").replace("ë", "e\u0308"),
    }.items()


class Shapes(ToolTest):
    def test_each_shape_in_each_ordinary_way(self):
        step = 4 if SANITIZED else 1  # which is slow, so there each shape takes a share of the ways
        for place, (name, (flags, expected)) in enumerate(SHAPES.items()):
            self.fresh_load(LOGS / f"{name}.csv", flags)
            self.assertEqual(self.games("moves, verdict"), expected, name)
            clean = self.games(), self.findings("code")
            rows = list(csv.reader(io.StringIO((LOGS / f"{name}.csv").read_text("utf-8"))))
            for way, content in list(ordinary_ways(rows))[place % step::step]:
                with self.subTest(shape=name, way=way):
                    self.fresh_load(content, flags)
                    self.assertEqual((self.games(), self.findings("code")), clean)

    def test_names_arrive_intact(self):
        self.fresh_load(LOGS / "final_boards.csv")
        self.assertEqual(self.games("player_x"), [("José",), ("李雷",), ("Zoë",)])
        self.fresh_load("x,o,result\n\u00a0a\u00a0b ,c\0,X\n")
        self.assertEqual(self.games("player_x, player_o"), [("a b", "c")])

    def test_line_numbers_after_titles_breaks_and_crlf(self):
        self.fresh_load('Cup\r\n\r\nnote,board\r\n"a\r\nb",X........\r\n\r\nc,XXX......\r\n')
        self.assertEqual(self.games("line, extra"),
                         [(4, '{"note":"a\\u000d\\u000ab"}'), (7, '{"note":"c"}')])
        self.assertEqual(self.findings(), [(7, "impossible_board")])

    def test_line_numbers_and_extras_through_a_long_log(self):
        dice = random.Random(8)
        for ending in "\n", "\r\n", "\r":
            lines, expected, notes = ["game,moves,note,tag"], [], ["", ""]
            for game in range(60000):
                if dice.random() < 0.2:
                    notes[dice.randrange(2)] = dice.choice(["", "a", "b", "ab", "a\\b", "é"])
                lines += [""] * (dice.random() < 0.01) + [",".join([str(game), X_WINS, *notes])]
                expected.append((len(lines), str(game), *notes))
            self.fresh_load(ending.join(lines))
            self.assertTrue(self.games("line, game, extra ->> 'note', extra ->> 'tag'") == expected, repr(ending))

    def test_one_stray_quote_costs_one_row(self):
        lines = CLEAN.read_text().splitlines(True)
        for place in 1, 150, 300:
            self.fresh_load("".join(lines[:place] + ['"' + lines[place]] + lines[place + 1:]),
                            status=1)
            self.assertEqual((len(self.games()), self.findings()),
                             (299, [(place + 1, "unreadable_row")]))

    def test_ragged_rows_are_read_only_if_their_roles_are_clean(self):
        self.fresh_load(f"x,o,moves,result\na,b,{X_WINS}\na,b,{X_WINS},X,late\n"
                        f"Smith,J,b,{X_WINS},X\n", status=1)
        self.assertEqual(self.games("line, extra"), [(2, None), (3, '{"@5":"late"}')])
        self.assertEqual(self.findings(), [(2, "ragged_rows"), (4, "unreadable_row")])

    def test_totals_units_and_fences_are_no_games(self):
        for name in "move_lists", "row_a_move", "cells":
            head, *body = (LOGS / f"{name}.csv").read_text("utf-8").splitlines()
            self.fresh_load(LOGS / f"{name}.csv")
            clean = self.games(GAME.replace("game, ", ""))
            self.fresh_load("\n".join(["```", head, *body, "Total" + ",7" * head.count(","), "```"]),
                            status=1)
            self.assertEqual(self.games(GAME.replace("game, ", "")), clean)
        self.fresh_load("game,board,time\n-,,s\n1,X........,3\n", status=1)
        self.assertEqual(self.findings(), [(2, "unreadable_row")])

    def test_every_record_is_accounted_for_however_the_log_is_damaged(self):
        dice = random.Random(6)
        for round_ in range(120):
            stepwise = round_ % 2
            lines = self.generate("g.csv", 25, "--seed", round_, *["--row-a-move"] * stepwise) \
                .read_bytes().splitlines()
            flags = "--header --skip 0 --delimiter , --encoding utf-8 --size 3x3 --base 0 " + (
                "--map move=move --accepted none" if stepwise else "--map moves=moves")
            for _ in range(dice.randrange(1, 9)):
                at = dice.randrange(1, len(lines))
                cut = dice.randrange(len(lines[at]) + 1)
                junk = dice.choice([b",", b"\0", b"\x7f", b"\n", b"\r", b"zz", b"", b"\n,,\n"])
                lines[at] = dice.choice([lines[at][:cut] + junk + lines[at][cut + dice.randrange(4):],
                                         lines[at][:cut], lines[0], lines[at - 1]])
            lines[dice.randrange(1, len(lines))] += b',"'
            content = b"\n".join(lines) + b"\n"
            done = self.fresh_load(content, flags, status=None)
            self.assertLess(done.returncode, 2, done.stderr)
            records = content.splitlines()
            idle = {n for n, line in enumerate(records, 1)
                    if not line.strip(b", \0") or line.replace(b"\0", b"") == lines[0]}
            (in_games, unreadable, skipped), = self.sql(
                "SELECT rows_in_games, rows_unreadable, rows_skipped FROM sources")
            lost = {n for n, in self.sql("SELECT line FROM findings "
                                         "WHERE code = 'unreadable_row' AND game_key IS NULL")}
            self.assertEqual((in_games + unreadable + skipped, skipped, unreadable),
                             (len(records), len(idle), len(lost)), content)
            if not stepwise:
                self.assertEqual(sorted([n for n, in self.games("line")] + [*lost, *idle]),
                                 list(range(1, len(records) + 1)))


class RowAMove(ToolTest):
    def test_where_a_new_game_starts(self):
        both = [(X_WINS,), (O_WINS,)]
        plies = [(i, move) for game in (X_WINS, O_WINS) for i, move in enumerate(game.split())]
        for header, row in [("move", "{1}"), ("step,move", "{0},{1}"), ("game,step,move", "g,{0},{1}")]:
            self.fresh_load("\n".join([header] + [row.format(*ply) for ply in plies]))
            self.assertEqual(self.games("moves"), both, header)

    def test_two_moves_a_row(self):
        self.fresh_load("game,x_row,x_col,o_row,o_col\n1,0,0,1,0\n1,0,1,1,1\n1,0,2,,\n")
        self.assertEqual(self.games("moves, verdict"), [(X_WINS, "X")])

    def test_a_board_before_the_move_and_coordinates(self):
        self.fresh_load("game,state,x,y\n1,.........,1,0\n1,.X.......,0,2\n1,.X....O..,2,0\n")
        self.assertEqual(self.games("moves, verdict"), [("1 6 2", "unfinished")])

    def test_faults_are_found_on_their_own_rows(self):
        self.fresh_load("game,player,move,after\n1,a,4,....X....\n1,b,0,.O..X....\n"
                        "2,a,4,\n2,b,0,\n2,b,1,\n3,a,4,\n3,b,?!,\n", "--base 0", status=1)
        self.assertEqual(self.findings("line, code, player"), [
            (3, "board_mismatch", None), (6, "out_of_turn", "b"), (8, "unreadable_row", "b")])
        self.assertEqual(self.games("verdict"), [("illegal",)] * 3)

    def test_move_numbers_give_the_order_unless_one_repeats(self):
        rows = [f"1,{ply},{move}" for ply, move in enumerate(X_WINS.split())]
        for order in rows[::-1], [rows[i] for i in (2, 0, 4, 1, 3)]:
            self.fresh_load("\n".join(["game,ply,move"] + order))
            self.assertEqual(self.games("moves, verdict"), [(X_WINS, "X")])
        self.fresh_load("game,ply,move\n1,1,0\n1,3,3\n1,2,1\n1,3,4\n", "--map ply=ply", status=1)
        self.assertEqual(self.findings(), [(4, "unreadable_row")])


class Detection(ToolTest):
    def flags_offered(self, content, flags=""):
        return offered(self.fresh_load(content, flags, status=2).stderr)

    def test_rival_readings_are_refused_with_the_flags_for_each(self):
        log = "moves\n1 4 2 5 3\n2 1 4 3 6\n"
        verdicts = []
        for flags in self.flags_offered(log):
            self.fresh_load(log, flags)
            verdicts.append(self.games("verdict"))
        self.assertCountEqual(verdicts, [[("X",), ("unfinished",)], [("unfinished",), ("X",)]])

    def test_another_size_is_offered_and_never_assumed(self):
        self.fresh_load(LOGS / "four_by_four.csv", self.flags_offered(LOGS / "four_by_four.csv")[0])
        self.assertEqual(self.games("verdict, rules"), [("X", "size=4x4 k=4"), ("O", "size=4x4 k=4")])

    def test_refusals_name_the_cause_and_the_fix(self):
        for content, flags, words in [
            ("", "", "it is empty"),
            ("name,age\nann,3\n", "", "no column holds"),
            ('{"game": 1}\n', "", "--query"),
            (b"PK\x03\x04rest", "", "save the sheet as CSV"),
            ("board\nX.../..../..../....\n", "", "--k"),
            ("board\nABCDEFGHI\n", "", "--marks"),
            ("board\nX........\n", "--map moves=plies", "no column is named 'plies'"),
            ("board,move\nX........,0\n", "--map board=board --map move=move", "drop one"),
            ("board\nX........\n", "--encoding klingon", "iconv -l"),
        ]:
            self.assertRegex(self.fresh_load(content, flags, status=2).stderr,
                             "(?s)log.csv: .*" + re.escape(words))
            self.assertFalse((self.folder / "t.db").exists())

    def test_content_must_bear_a_name_out(self):
        self.fresh_load("board,moves,time,x,o,result\n1,7,0:05,ann,bob,X\n2,9,0:10,cy,dee,D\n")
        self.assertEqual(self.games("verdict, extra")[0],
                         (None, '{"board":"1","moves":"7","time":"0:05"}'))

    def test_logs_that_invite_a_misreading(self):
        nine = ",".join(f"m{i}" for i in range(1, 10))
        for log, status, expected in [
            (f"Ann,Bob,,X\nAnn,Bob,{X_WINS},X\n", 0, [(None, "X"), ("X", "X")]),
            ("Ann,Bob,X\nBob,Cy,O\nAnn,Cy,Draw\n", 0, [(None, "X"), (None, "O"), (None, "D")]),
            (f"x,o,x_wins,o_wins,moves\nAnn,Bob,1,0,{X_WINS}\n", 0, [("X", "X")]),
            (f"{nine}\n0,3,1,4,2,-1,-1,-1,-1\n", 0, [("X", "X")]),
            (f"{nine}\n1,4,2,5,9,6,0,0,0\n", 0, [("O", "O")]),
            ("Player 1,Player 2,Winner\nAnn,Bob,Player 2\n", 0, [(None, "O")]),
            ("game,player,move,winner\n1,a,0,\n1,b,3,\n1,a,1,\n1,b,banana,a\n", 1, [("illegal", "X")]),
            ("x,o,moves,winner\na,b,0 3 1 I give up,X\n", 1, [("illegal", "X")]),
            ("game,ply,move\n1,1,0\n1,2,3\n1,4,4\n1,5,2\n", 1, [("illegal", None)]),
        ]:
            self.fresh_load(log, status=status)
            self.assertEqual(self.games("verdict, result"), expected, log)
        self.assertIn("more than one reading", self.fresh_load("moves\n1 4 2 5 3 6\n", status=2).stderr)

    def test_notices(self):
        self.assertIn("no games", self.fresh_load("game,board,result\n").stderr)
        self.assertEqual(self.sql("SELECT games FROM sources"), [(0,)])
        self.assertIn("Spreadsheets strip", self.fresh_load("moves\n314052\n40\n3041625\n", "--base 0").stderr)
        self.assertEqual(self.games("moves")[1], ("4 0",))

    def test_a_dry_run_shows_games_and_stores_nothing(self):
        shown = self.ttt("load t.db --dry-run", CLEAN).stdout
        self.assertRegex(shown, r"(?s)--map moves=moves.*perfect +careful")
        self.assertEqual(list(self.folder.iterdir()), [])
