"""Means, rates of misses, unnamed sides, and boards larger than 3x3."""
import os
import random
import re
import unittest
from collections import Counter, defaultdict
from functools import cache

from tests.pipeline.ask.plain_play import OTHER, as_csv, free, play, put, result_of, squares
from tests.support.tool import DRAWN, X_WINS, ToolTest

ROWS, COLS = 3, 4
LINES = [[(row + i * down) * COLS + col + i * right for i in range(3)]
         for row in range(ROWS) for col in range(COLS) for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
         if row + 2 * down < ROWS and 0 <= col + 2 * right < COLS]
IMAGES = [[row * COLS + col for row in rows for col in cols]
          for rows in (range(ROWS), range(ROWS)[::-1]) for cols in (range(COLS), range(COLS)[::-1])]


def has_line(board, square):
    return any(square in line and all(board[i] == board[square] for i in line) for line in LINES)


@cache
def worth_on_3x4(board, square, mark):
    after, best = put(board, square, mark), -1
    if has_line(after, square) or "." not in after:
        return int(has_line(after, square))
    for reply in range(ROWS * COLS):
        if after[reply] == "." and best < 1:
            best = max(best, worth_on_3x4(after, reply, OTHER[mark]))
    return -best


def best_on_3x4(board, mark):
    return max(worth_on_3x4(board, square, mark) for square in range(ROWS * COLS) if board[square] == ".")


class Means(ToolTest):
    def test_each_try_counts_for_its_own_mover_and_slice(self):
        dice, rows, values = random.Random(7), [], defaultdict(list)
        for game in range(60):
            names = dict(zip("XO", dice.choices("pq", k=2)))
            for _, mark, square in play(dice, {"X": 0.5, "O": 0.5})[0]:
                for valid in ["no"] * (dice.random() < 0.2) + ["yes"]:
                    effort, cost = dice.choice("lh"), dice.choice([1, 20, 0.004, -3, "", "n/a", "NaN"])
                    rows.append([game, names[mark], mark, square, valid, effort, cost, len(rows)])
                    values[effort, names[mark]].append((cost, len(rows) - 1))
        self.fresh_load(as_csv("game,player,mark,move,valid,effort,cost,ms", rows), "--accepted valid=yes")
        line = "accuracy t.db --by effort --mean cost --mean ms"
        for row in self.json(line):
            costs = [cost for cost, _ in values[row["effort"], row["player"]] if not isinstance(cost, str)]
            times = [ms for _, ms in values[row["effort"], row["player"]]]
            self.assertEqual(list(row)[-2:], ["mean_cost", "mean_ms"])
            self.assertAlmostEqual(row["mean_cost"], sum(costs) / len(costs))
            self.assertAlmostEqual(row["mean_ms"], sum(times) / len(times))
        left_out = sum(isinstance(row[6], str) for row in rows)
        self.assertEqual(re.findall(r"(\w+) leaves out (\d+) of (\d+)", self.ttt(line).stdout),
                         [("mean_cost", str(left_out), str(len(rows)))])
        self.assertIn("no column 'price'", self.refusal("accuracy t.db --mean price"))

    def test_a_move_with_no_value_does_not_take_the_opponents(self):
        moves = ("llm", 4, ', "cost": 0.0001'), ("bot", 0, ""), ("llm", 8, ', "cost": 0.0004')
        self.fresh_load("".join('{"game": 1, "player": "%s", "move": %d%s}\n' % move for move in moves),
                        "--map move=move")
        self.assertCountEqual(self.ttt("accuracy t.db --mean cost --columns player,mean_cost").stdout.split()[2:5],
                              ["llm", "0.0002500", "bot"])

    def test_each_account_of_a_game_gives_its_own_players_numbers(self):
        for name, first, second in ("a.csv", 10, ""), ("b.csv", "", 30):
            self.write(name, f"game,player,move,ms\n1,a,4,{first}\n1,b,0,{second}\n")
        self.ttt("load t.db a.csv b.csv --shared-ids --map move=move --map player=player --map game=game")
        self.assertEqual({row["player"]: row["mean_ms"] for row in self.json("accuracy t.db --mean ms")},
                         {"a": 10, "b": 30})

    def test_a_game_that_is_logged_twice_counts_once(self):
        self.fresh_load(f"game,x,o,moves,ms\n1,a,b,{X_WINS},1\n2,a,b,{X_WINS},4\n2,a,b,{X_WINS},4\n")
        self.assertEqual([row["mean_ms"] for row in self.json("accuracy t.db --mean ms")], [2.5, 2.5])

    def test_a_column_of_whole_games_has_its_mean_over_games_however_long(self):
        self.fresh_load(f"x,o,moves,seconds\na,b,{X_WINS},1\na,b,{DRAWN},7\na,a,{DRAWN},10\nb,a,{X_WINS},\n")
        self.assertEqual({row["player"]: row["mean_seconds"] for row in self.json("accuracy t.db --mean seconds")},
                         {"a": 6, "b": 4})
        self.assertRegex(self.ttt("accuracy t.db --mean seconds").stdout, "1 of 4 games.*\n.*one value for a whole")


class Counts(ToolTest):
    def test_misses_are_over_the_chances_and_unnamed_sides_are_apart(self):
        dice, counts, games = random.Random(8), Counter(), []
        for _ in range(200):
            first = dice.choice("XO")
            games.append([first, squares(moves := play(dice, {"X": 0.3, "O": 0.7}, first)[0])])
            for board, mark, square in moves:
                wins, blocks = ([i for i in free(board) if result_of(put(board, i, side)) == side]
                                for side in (mark, OTHER[mark]))
                counts[mark, "win" if wins else "block" if blocks else "", square in (wins or blocks)] += 1
        self.fresh_load(as_csv("first,moves", games))
        rows = self.json("accuracy t.db")
        self.assertEqual([row["player"] for row in rows], ["(unnamed O)", "(unnamed X)"])
        for row, mark in zip(rows, "OX"):
            for kind in "win", "block":
                chances = counts[mark, kind, True] + counts[mark, kind, False]
                self.assertEqual(row[kind + "_chances"], chances)
                self.assertAlmostEqual(row[f"missed_{kind}_rate"], counts[mark, kind, False] / chances)
        self.assertEqual(sum(row["count"] for row in self.json("mistakes t.db")), sum(row["blunders"] for row in rows))

    def test_a_game_of_self_play_is_one_game_and_bounds_nothing(self):
        self.fresh_load(f"x,o,moves\na,a,{X_WINS}\n")
        self.assertEqual([(row["blunder_low"], row["blunder_high"]) for row in self.json("accuracy t.db")], [(0, 1)])

    def test_no_move_is_credited_where_nothing_shows_who_started(self):
        self.fresh_load(f"x,o,moves,result,ms\na,b,{X_WINS},O,1\n", "--first any")
        known = [self.json(line) for line in ("accuracy t.db --mean ms", "mistakes t.db")]
        self.assertEqual({row["player"]: row["moves"] for row in known[0]}, {"a": 2, "b": 3})
        self.fresh_load(f"x,o,moves,result,ms\na,b,{X_WINS},O,1\na,b,{DRAWN},D,9\n", "--first any")
        self.assertEqual(self.games("first"), [("O",), (None,)])
        self.assertEqual([self.json(line) for line in ("accuracy t.db --mean ms", "mistakes t.db")], known)
        for command in "accuracy t.db", "mistakes t.db", "report t.db -o -":
            self.assertIn("the moves of 1 game, as nothing shows who started", self.ttt(command).stdout)
        self.assertRegex(self.ttt("show t.db 2").stdout, r"(?s)1\. A on 0 +2\. B on 1 .*A is whoever did")

    def test_a_start_by_o_is_an_illegal_move_only_where_it_is_not_allowed(self):
        log = "x,o,moves\n" + "a,b,X0 O3 X1 O4 X2\n" * 50 + "a,c,O0 X3 O1 X4 O2\na,d,O0 X3 O3\n"
        for flags, counts in ("--first X", [(0, 1), (0, 1)]), ("", [(3, 0), (1, 1)]):
            self.fresh_load(log, flags)
            rows = {row["player"]: (row["moves"], row["illegal_moves"]) for row in self.json("accuracy t.db")}
            self.assertEqual([rows["c"], rows["d"]], counts)
        self.assertIn("3. O on 3", self.ttt("show t.db 52").stdout)

    def test_a_move_after_the_end_is_illegal_and_the_game_still_counts(self):
        self.fresh_load(f"x,o,moves,result\na,b,{X_WINS} 5,X\n")
        self.assertEqual({row["player"]: (row["moves"], row["illegal_moves"]) for row in self.json("accuracy t.db")},
                         {"a": (3, 0), "b": (2, 1)})
        self.assertNotIn("left out", self.ttt("standings t.db").stdout)
        self.assertIn("an illegal game. The log gives a win for X. It counts as a win for X",
                      self.ttt("show t.db 1").stdout)

    def test_unnamed_sides_are_charged_as_named_ones_are(self):
        whole = ["4 4", "4 0 4", "4 12", "X4 X0", "O4 X0", X_WINS + " 5", "4 0 ??"] + [X_WINS] * 30
        tries = ["1,4,yes", "1,4,no", "1,4,no", "1,0,yes", "2,4,yes", "2,1,yes", "2,1,yes"]
        for header, rows, flags in [("moves", whole, "--map moves=moves --first X"),
                                    ("game,move,valid", tries, "--map move=move --accepted valid=yes")]:
            tables = []
            for names in "a,b", ",":
                self.fresh_load(f"x,o,{header}\n" + "".join(f"{names},{row}\n" for row in rows),
                                flags + " --map x=x --map o=o --base 0", status=None)
                tables.append([{**row, "player": None} for row in self.json("accuracy t.db --by mark")])
            self.assertEqual(*tables)
            self.assertTrue(all(row["illegal_rate"] for row in tables[0]))


class LargerBoards(ToolTest):
    def test_blunders_and_mistakes_on_3x4(self):
        dice, games, by_mark, by_position = random.Random(9), [], Counter(), defaultdict(Counter)
        for _ in range(150):
            board, mark, moves = "." * ROWS * COLS, "X", []
            for square in dice.sample(range(ROWS * COLS), ROWS * COLS):
                if worth_on_3x4(board, square, mark) < best_on_3x4(board, mark):
                    image, place = min(("".join(board[i] for i in order), order.index(square)) for order in IMAGES)
                    by_mark[mark] += 1
                    by_position[image][place] += 1
                board, mark = put(board, square, mark), OTHER[mark]
                moves.append(square)
                if has_line(board, square):
                    break
            games.append(["X", "O", " ".join(map(str, moves))])
        self.fresh_load(as_csv("x,o,moves", games), "--size 3x4 --k 3 --base 0 --map x=x --map o=o")
        self.assertEqual({row["player"]: row["blunders"] for row in self.json("accuracy t.db")}, by_mark)
        rows = [{**row, "board": row["board"].replace("/", "").split(":")[0]} for row in self.json("mistakes t.db")]
        self.assertEqual([(-row["count"], row["board"], row["action"]) for row in rows], sorted(
            (-sum(counts.values()), board, max(sorted(counts), key=counts.get))
            for board, counts in by_position.items()))
        for row in rows:
            mark = "XO"[row["board"].count(".") % 2]
            self.assertEqual(worth_on_3x4(row["board"], row["best"], mark), best_on_3x4(row["board"], mark))

    @unittest.skipUnless(os.environ.get("TTT_LONG"), "it is slow")
    def test_more_different_blunders_than_are_held_in_memory(self):
        dice = random.Random(10)
        games = [[" ".join(map(str, dice.sample(range(25), 9)))] for _ in range(40000)]
        self.fresh_load(as_csv("moves", games), "--size 5x5 --k 3 --base 0 --map moves=moves")
        once = self.json("mistakes t.db")
        self.assertGreater(len(once), 50000)
        self.assertEqual(sum(row["count"] for row in once), sum(row["blunders"] for row in self.json("accuracy t.db")))
        self.fresh_load(as_csv("moves", games * 2), "--size 5x5 --k 3 --base 0 --map moves=moves")
        self.assertTrue(self.json("mistakes t.db") == [{**row, "count": 2 * row["count"]} for row in once])

    def load_three_boards(self):
        for name, flags in ("a", ""), ("b", "--size 4x4 --k 3"), ("c", "--size 6x6 --k 4"):
            self.write(name + ".csv", f"x,o,moves,result\n{name},z,0 1,X\nz,{name},0 1,X\n")
            self.ttt(f"load t.db {name}.csv --base 0 {flags}")

    def test_a_table_says_when_it_mixes_boards(self):
        self.load_three_boards()
        for command in "standings", "ratings", "compare", "accuracy", "report -o -":
            self.assertIn("2 games on 3x3:3, 2 games on 4x4:3, 2 games on 6x6:4", self.ttt(command + " t.db").stdout)
            self.assertNotIn("mix board", self.ttt(command + " t.db --where shape=4x4:3").stdout)
        self.assertNotIn("mix board", self.ttt("accuracy t.db --by shape").stdout)
        self.assertEqual([(row["shape"], row["moves"], row["solved_moves"], row["blunders"] is None)
                          for row in self.json("accuracy t.db --by shape") if row["player"] == "z"],
                         [("3x3:3", 2, 2, False), ("4x4:3", 2, 2, False), ("6x6:4", 2, 0, True)])
        self.assertIn("up to 25 squares", self.ttt("accuracy t.db").stdout)
        self.write("d.csv", f"x,o,moves,shape\nd,z,{X_WINS},round\n")
        self.ttt("load t.db d.csv")
        self.assertEqual({row["shape"] for row in self.json("standings t.db --by shape")}, {"round", None})

    def test_they_are_drawn(self):
        """X wins 4x4 with k = 3 from any start, and throws that away by leaving O's pair open."""
        self.fresh_load("moves\n0 5 15 6 12\n", "--size 4x4 --k 3 --base 0")
        self.assertRegex(self.ttt("show t.db 1").stdout, r"\?X\?")
        self.assertRegex(self.on_terminal("mistakes t.db", NO_COLOR="1"), r"1 blunder, k = 3.*\n(.*\.  \..*\n){4}")
        self.assertRegex(self.ttt("report t.db -o -").stdout, r'(?s)id="mistakes".*viewBox="0 0 4 4".*k = 3')
