"""X starts unless the log shows otherwise, and --first changes that."""
from collections import Counter

from tests.pipeline.detect.test_kinds import GAMES, board, lines, listed, said, steps, table
from tests.pipeline.read.games import play
from tests.support.tool import X_WINS, ToolTest


def starter(game, every):
    return "O" if game["id"] % every == 0 else "X"


def winner(game, every):
    """The games were played with X first, so where O starts, the sides change places."""
    return game["winner"] if starter(game, every) == "X" else said(game, "O", "X", "D")


def logs(games, every):
    def other(game):
        return "XO".replace(starter(game, every), "")
    return {
        "marks": lines("game,mark,move", steps(lambda g, ply, s: (
            f"{g['id']},{(starter(g, every) + other(g))[ply % 2]},{s}"), games)),
        "boards": table("moves,board", lambda g: (
            f"{listed(g)},{board(g['moves'], '.' + starter(g, every) + other(g))}"), games),
        "boards alone": table("board", lambda g: board(g["moves"], "." + starter(g, every) + other(g)), games),
        "a column": table("starter,moves", lambda g: f"{starter(g, every)},{listed(g)}", games),
        "yes or no for O": table("o_started,moves", lambda g: f"{starter(g, every) == 'O'},{listed(g)}", games),
        "1 or 0 for X": table("X went first?,moves", lambda g: f"{int(starter(g, every) == 'X')},{listed(g)}", games),
    }


class WhoStarts(ToolTest):
    def test_a_game_that_o_started_counts_and_is_a_slip_only_if_that_is_rare(self):
        for every, slips in (2, 0), (20, 0), (21, 1):
            for name, log in logs(GAMES, every).items():
                with self.subTest(name, every=every):
                    self.fresh_load(log)
                    self.assertEqual(self.games("first, verdict, result"),
                                     [(starter(g, every), *[winner(g, every)] * 2) for g in GAMES])
                    self.assertEqual(self.findings("code"), [("o_started",)] * slips)

    def test_the_whole_log_says_how_rare_it_is_and_not_its_first_rows(self):
        games = play(3000)
        for starts, slips in (lambda g: g["id"] <= 100, 100), (lambda g: g["id"] > 2500, 0):
            self.fresh_load(table("moves", lambda g: "O" * starts(g) + listed(g), games))
            self.assertEqual(Counter(self.findings("code")), Counter({("o_started",): slips}))

    def test_a_flag_makes_the_other_sides_start_illegal(self):
        log = "moves,board\n,O........\n,XO.......\n4 0,X...O....\nO4,\n4,\n"
        self.fresh_load(log, "--first X")
        self.assertEqual(self.findings(), [(2, "o_started"), (4, "o_started"), (5, "o_started")])
        self.assertEqual([verdict == "illegal" for verdict, in self.games("verdict")], [1, 0, 1, 1, 0])
        self.fresh_load(log)
        self.assertEqual(self.games("first, rules"),
                         [("O", "first=O"), ("X", None), *[("O", "first=O")] * 2, ("X", None)])
        self.fresh_load("board\nX........\n", "--first O")
        self.assertEqual(self.findings(), [(2, "x_started")])

    def test_a_column_may_name_the_player_who_started(self):
        self.fresh_load(f"x,o,first,moves\nann,Émile,éMILE,{X_WINS}\nann lee,bob,ANN  LEE,{X_WINS}\n",
                        "--map first=first")
        self.assertEqual(self.games("first, verdict"), [("O", "O"), ("X", "X")])

    def test_the_longer_list_started(self):
        self.fresh_load("x_moves,o_moves\n3 4,0 1 2\n0 1 2,3 4 8\n0 1,3 4\n")
        self.assertEqual(self.games("first, verdict"), [("O", "O"), ("O", "X"), ("X", "unfinished")])

    def test_if_any_may_start_the_result_tells_who_did(self):
        self.fresh_load(table("x,o,moves,winner", lambda g: f"{g['x']},{g['o']},{listed(g)},{winner(g, 2)}"),
                        "--first any")
        self.assertEqual(self.games("first, verdict, result"), [
            (None if g["winner"] == "D" else starter(g, 2), *[winner(g, 2)] * 2) for g in GAMES])
        self.assertEqual(self.findings(), [])

    def test_a_draw_is_still_checked_then(self):
        self.fresh_load(f"moves,result\n{X_WINS},draw\n", "--first any")
        self.assertEqual(self.value("SELECT message FROM findings"),
                         "game 1: the log says it was a draw, but the first player completed a line on move 5")

    def test_where_nothing_tells_nobody_is_credited_or_blamed(self):
        self.fresh_load(f"x,o,moves\nann,bob,{X_WINS}\nann,bob,4 0 4\n", "--first any")
        self.assertEqual(self.games("first, result"), [(None, None)] * 2)
        self.assertEqual(self.findings("code, player"), [("no_result", None), ("occupied_square", None)])
        self.assertEqual(self.sql("SELECT DISTINCT player FROM logged_moves"), [(None,)])

    def test_refused_attempts_are_not_taken_for_a_game_that_o_started(self):
        rows = ["X,4,fine", "O,4,taken", "O,0,fine", "X,pass,unclear", "X,0,taken"]
        self.fresh_load("game,mark,move,status\n" + "".join(f"1,{row}\n" for row in rows))
        self.assertEqual(self.games("first, board"), [("X", "O...X....")])
