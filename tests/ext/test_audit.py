"""ttt_audit finds in a game just what the tool finds, on seeded games with every kind of fault."""
import csv
import io
import json
import random

from tests.pipeline.read.games import play
from tests.support.tool import EXTENSION, ToolTest

RESULTS = ["X", "O", "D", "draw", "O wins!", "X loses", "1-0", "1", "2", "-1", "0", "1.0", "first", "", "n/a", "huh"]
FLAGS = ("--as-given --header --map moves=moves --map board=board --map result=result "
         "--result 1=X --result 2=O --result -1=O --result 0=D --first ")


def spoiled(dice, game):
    moves = list(map(str, game["moves"]))
    marks = dice.choice(["XO"] * 5 + ["OX"])
    cells = [marks[moves.index(str(square)) % 2] if str(square) in moves else "." for square in range(9)]
    if dice.random() < 0.3:
        moves = [marks[ply % 2] + move for ply, move in enumerate(moves)]
    if dice.random() < 0.3:
        moves.insert(dice.randrange(len(moves) + 1), dice.choice(["4", "9", "oops", "X8"]))
    if dice.random() < 0.2:
        cells[dice.randrange(9)] = dice.choice("XO.?")
    return [dice.choice([" ".join(moves)] * 4 + [" ".join(moves[:dice.randrange(9)]), "", "None"]),
            dice.choice(["".join(cells)] * 3 + ["", "", "-"]), dice.choice([game["winner"]] * 8 + RESULTS)]


class SameReferee(ToolTest):
    def test_the_findings_are_equal(self):
        dice, log = random.Random(8), io.StringIO()
        games = [spoiled(dice, game) for game in play(3000)]
        csv.writer(log).writerows([["moves", "board", "result"]] + [game for game in games if any(game)])
        for first in "X", "O", "any":
            self.fresh_load(log.getvalue(), FLAGS + first, status=1)
            in_sql = json.loads(self.shell("-json", ":memory:", f".load {EXTENSION}", ".import --csv log.csv g", (
                "SELECT g.rowid + 1 AS line, a.* FROM g, "
                f"ttt_audit(moves, board, result, 'first={first}') AS a ORDER BY 1, 2")).stdout)
            # The tool gives one finding for all the games with one unknown result, and puts each game's id in front.
            unknown = [row["line"] for row in in_sql if row["code"] == "unknown_result"]
            by_tool = self.sql("""SELECT line, code, severity, ply,
                iif(game_key, substr(message, instr(message, ': ') + 2),
                message) FROM findings WHERE code NOT IN ('doubtful_reading', 'unknown_result') ORDER BY 1, 2""")
            self.assertEqual([(row["line"], row["code"], row["severity"], row["ply"], row["message"])
                              for row in in_sql if row["code"] != "unknown_result"], by_tool)
            self.assertEqual([line for line, in self.sql(
                "SELECT line FROM games WHERE extra ->> 'result' = 'huh' ORDER BY 1")], unknown)
            self.assertGreaterEqual(len({row[1] for row in by_tool}), 9)
