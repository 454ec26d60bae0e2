"""Nothing passes for being unread: stray cells, unread columns, late changes and larger boards."""
import json
import random
from collections import Counter

from tests.pipeline.detect.test_kinds import GAMES, JUDGED, PLAY, board, lines, listed, said, steps, table, truth
from tests.pipeline.read.games import play
from tests.support.tool import ToolTest, offered

LONG = play(1500, seed=21)


def larger_game(dice, rows, cols, k):
    """The moves and the verdict of a random game, by a referee that looks at every line."""
    owner = {}
    for square in dice.sample(range(rows * cols), rows * cols):
        mark = owner[divmod(square, cols)] = "XO"[len(owner) % 2]
        if any(all(owner.get((row + i * down, col + i * right)) == mark for i in range(k))
               for row, col in owner for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))):
            break
    else:
        mark = "D"
    return {"moves": [row * cols + col for row, col in owner], "winner": mark, "rows": rows, "cols": cols, "k": k}


def larger_games(*shapes, count=24):
    dice = random.Random(4)
    return [{"id": i + 1, **larger_game(dice, *shapes[i % len(shapes)])} for i in range(count)]


def drawn(game):
    marks = {square: "XO"[ply % 2] for ply, square in enumerate(game["moves"])}
    return "".join(marks.get(square, ".") for square in range(game["rows"] * game["cols"]))


LARGER_LAYOUTS = {
    "a list": lambda games: table("moves,result", lambda g: f"{listed(g)},{g['winner']}", games),
    "a list with no header": lambda games: table("", lambda g: f"{listed(g)},{g['winner']}", games),
    "letters": lambda games: table("moves", lambda g: listed(
        g, lambda s: "abcdefgh"[s % g["cols"]] + str(s // g["cols"] + 1)), games),
    "a list for each side": lambda games: table("x_moves,o_moves", lambda g: ",".join(
        " ".join(map(str, g["moves"][side::2])) for side in (0, 1)), games),
    "a column a move": lambda games: table(",".join(f"move{i}" for i in range(25)), lambda g: (
        listed(g, gap=",") + "," * (25 - len(g["moves"]))), games),
    "a row a move": lambda games: lines("game,square", steps(lambda g, ply, s: f"{g['id']},{s + 1}", games)),
    "move objects": lambda games: table("", lambda g: json.dumps(
        {"winner": g["winner"], "moves": [{"row": s // g["cols"], "col": s % g["cols"]} for s in g["moves"]]}), games),
}


class Leftovers(ToolTest):
    def doubt(self):
        (line, message), = self.sql("SELECT line, message FROM findings WHERE code = 'doubtful_reading'")
        return line, message

    def test_a_stray_word_costs_its_row_and_not_its_column(self):
        def cell(game):
            return "forfeit" if game["id"] % 2 else board(game["moves"][:-1] if game["id"] == 8 else game["moves"])
        self.fresh_load(table("moves,board", lambda g: f"{listed(g)},{cell(g)}"), status=1)
        self.assertEqual([found for found in self.findings() if found[1] == "board_mismatch"], [(9, "board_mismatch")])
        self.assertEqual(len(self.games()), len(GAMES) // 2)

    def test_a_name_beats_fewer_faults(self):
        self.fresh_load(table("engine_line,moves", lambda g: f"{listed(g)},{listed(g)} {g['moves'][0]}"))
        self.assertEqual(set(self.games("verdict")), {("illegal",)})

    def test_the_last_board_beside_each_move_is_checked(self):
        self.fresh_load(lines("game,move,final_board", steps(lambda g, ply, s: (
            f"{g['id']},{s},{board(GAMES[0]['moves'] if g['id'] == 2 else g['moves'])}"))))
        self.assertEqual(self.findings("code"), [("board_mismatch",)])

    def test_an_unread_column_is_doubted_until_a_flag_says_that_it_has_no_role(self):
        for role, log in {
            "result": table("moves,reward", lambda g: f"{listed(g)},{g['id'] % 3 + 5}"),
            "board": table("moves,board", lambda g: f"{listed(g)},{board(g['moves'])[:8]}"),
            "moves": table(",".join(f"move {i}" for i in range(9)) + ",result", lambda g: (
                listed(g, "qweasdzxc".__getitem__, ",") + "," * (10 - len(g["moves"])) + g["winner"])),
        }.items():
            with self.subTest(role):
                self.fresh_load(log)
                self.assertIn(f"If it is not, give --map {role}=", self.doubt()[1])
                self.assertEqual(self.ttt("check t.db --strict", status=None).returncode, 1)
                self.fresh_load(log, f"--map {role}=")
                self.assertEqual(self.findings(), [])

    def test_a_suggested_move_a_value_and_an_opening_raise_no_doubt(self):
        for log in (table("board,move,score", lambda g: f"{board(g['moves'][:3])},{g['moves'][3]},{g['id'] % 3 - 1}"),
                    table("game,position,winner", lambda g: f"{g['id']},{g['moves'][0]},{g['winner']}")):
            self.fresh_load(log)
            self.assertEqual((self.games("moves"), self.findings()), ([(None,)] * len(GAMES), []))

    def test_a_game_that_is_taken_for_a_title_is_named(self):
        log = f"{listed(GAMES[0])},X\n" + table("moves,result", lambda g: f"{listed(g)},{g['winner']}")
        self.fresh_load(log, status=None)
        self.assertTrue(len(self.games()) == len(GAMES) + 1 or self.doubt()[0] == 1)

    def test_no_header_skips_only_plain_titles_and_says_so(self):
        rows = table("", lambda g: f"{g['x']},{g['o']},{g['winner']}")
        self.assertIn("skipped as titles", self.fresh_load("Spring cup\n" + rows, "--no-header").stderr)
        self.assertEqual(len(self.games()), len(GAMES))
        self.fresh_load("who,against,what\n" + rows, "--no-header")
        self.assertEqual(len(self.games()), len(GAMES) + 1)

    def test_a_column_that_changes_after_the_sample_is_followed(self):
        def late(game):
            return game["id"] > 1250

        def starter(game):
            return "O" if late(game) and game["id"] % 2 else "X"

        def attempts(game, ply, square):
            is_refused = ply == 2 and game["id"] % 50 == 0 and game["id"] > 150
            return f"{game['id']},{game['moves'][0]},taken\n" * is_refused + f"{game['id']},{square},fine"

        self.fresh_load(table("moves,result", lambda g: f"{listed(g) if late(g) else 'TBD'},{g['winner']}", LONG),
                        status=1)
        self.assertEqual(Counter(self.games(PLAY)[-250:]), truth(PLAY, LONG[1250:]))
        self.fresh_load(table("", lambda g: json.dumps({"plays" if late(g) else "moves": g["moves"]}), LONG))
        self.assertEqual(Counter(self.games(PLAY)), truth(PLAY, LONG))
        self.fresh_load(lines("game,move,status", steps(attempts, LONG[:400])))
        self.assertEqual(Counter(self.games(PLAY)), truth(PLAY, LONG[:400]))
        self.fresh_load(table("starter,moves,result", lambda g: (
            f"{starter(g)},{listed(g)},{said(g, starter(g), 'XO'[starter(g) == 'X'], 'D')}"), LONG))
        self.assertEqual((self.games("first"), self.findings()), ([(starter(game),) for game in LONG], []))
        ordered = sorted(LONG + LONG, key=lambda game: game["winner"] != "X")
        self.fresh_load(table("moves,reward", lambda g: f"{listed(g)},{said(g, 5, -5, 0)}", ordered))
        self.assertEqual(Counter(self.games(JUDGED)), truth(JUDGED, ordered))

    def test_one_late_change_beside_an_error_is_doubted(self):
        rows = steps(lambda g, ply, s: f"{g['id']},{s},a", LONG[:300])
        place = next(i for i, row in enumerate(rows) if row.startswith("250,")) + 1
        rows.insert(place, rows[place - 1][:-1] + "b")
        self.fresh_load(lines("game,move,tila", rows))
        self.assertEqual(self.doubt()[0], place + 2)

    def test_a_file_of_a_folder_that_has_another_layout_gets_its_own_reading(self):
        for number in range(12):
            self.write(f"logs/{number:02}.csv", table("result,moves", lambda g: (
                f"{g['winner']},{listed(g, lambda s: str(s + (number == 11)))}"), LONG[number * 100:][:100]))
        self.ttt("load t.db logs")
        self.assertEqual(Counter(self.games(PLAY)), truth(PLAY, LONG[:1200]))

    def test_so_does_one_that_has_the_only_refused_move(self):
        for number in range(12):
            rows = steps(lambda g, ply, s: f"{g['id']},{s},ok", LONG[number * 100:][:100])
            if number == 11:
                rows.insert(1, rows[0].replace("ok", "rejected"))
            self.write(f"logs/{number:02}.csv", lines("game,move,status", rows))
        self.ttt("load t.db logs")
        self.assertEqual(Counter(self.games(PLAY)), truth(PLAY, LONG[:1200]))


class LargerBoards(ToolTest):
    def test_one_that_is_not_stated_is_refused_with_the_flags_that_fit_in_every_layout(self):
        for shape in (4, 4, 3), (5, 5, 4), (4, 5, 4):
            games = larger_games(shape)
            for name, write in LARGER_LAYOUTS.items():
                with self.subTest(name, shape=shape):
                    refusal = self.fresh_load(write(games), status=2).stderr
                    flags = offered(refusal)[0]
                    self.assertIn("--size {}x{} --k {}".format(*shape), flags)
                    self.fresh_load(write(games), flags)
                    self.assertEqual(Counter(self.games(PLAY)), truth(PLAY, [{"x": 0, "o": 0, **g} for g in games]))

    def test_each_game_may_state_its_own(self):
        games = larger_games((3, 3, 3), (4, 4, 3), (5, 5, 4), (4, 5, 4))
        expected = [(game["winner"], f"{game['rows']}x{game['cols']}") for game in games]
        for log in (table("size,k,moves", lambda g: f"{g['rows']}x{g['cols']},{g['k']},{listed(g)}", games),
                    table("size,win_length,board", lambda g: f"{g['rows']}x{g['cols']},{g['k']},{drawn(g)}", games),
                    lines("game,board_size,k,move", steps(lambda g, ply, s: (
                        f"{g['id']},{g['rows']}x{g['cols']},{g['k']},{s}" if not ply else f"{g['id']},,,{s}"), games))):
            self.fresh_load(log)
            self.assertEqual([row[0] for row in self.games("verdict")], [verdict for verdict, _ in expected])
        self.fresh_load(table("size,k,moves", lambda g: f"{g['rows']}x{g['cols']},{g['k']},{listed(g)}", games))
        self.assertEqual(self.games("verdict, extra ->> 'size'"), expected)

    def test_a_size_with_no_k_asks_for_k_alone(self):
        log = table("size,moves", lambda g: f"{g['rows']},{listed(g)}", larger_games((3, 3, 3), (5, 5, 4)))
        refusal = self.fresh_load(log, status=2).stderr
        self.assertEqual(offered(refusal), ["--k 4"])
        self.assertNotIn("--size", refusal)
        self.fresh_load(log, "--k 4")
        self.assertEqual((set(self.games("rules")), self.findings()), ({(None,), ("size=5x5 k=4",)}, []))

    def test_a_models_size_and_top_k_are_no_board(self):
        self.fresh_load(table("size,k,moves", lambda g: f"{[7, 13][g['id'] % 2]},5,{listed(g)}"))
        self.assertEqual((Counter(self.games(PLAY)), set(self.games("rules"))), (truth(PLAY), {(None,)}))

    def test_a_row_that_states_another_board_than_its_game_is_unreadable(self):
        self.fresh_load("game,size,move\n1,3,0\n1,5,24\n1,3,1\n", "--map size=size --k 3 --base 0", status=1)
        self.assertEqual(self.findings(), [(3, "unreadable_row")])


class JoinedNames(ToolTest):
    def test_columns_join_into_a_name_and_the_winner_may_be_its_first_part(self):
        self.fresh_load("a,b,pa,pb,winner\ngpt,llama,cot,,llama\n", "--map x=a+pa --map o=b+pb")
        self.assertEqual(self.games("player_x, player_o, claimed, extra ->> 'pa'"), [("gpt/cot", "llama", "O", "cot")])

    def test_with_a_row_a_move_each_side_has_its_own_rows_part(self):
        log = lines("game,x,o,model,prompt,move", steps(lambda g, ply, s: (
            f"{g['id']},{g['x']},{g['o']},{g['xo'[ply % 2]]},{['cot', 'plain'][ply % 2]},{s}")))
        for flags in "--map x=x+prompt --map o=o+prompt --map player=", "--map player=model+prompt --map x= --map o=":
            self.fresh_load(log, flags)
            self.assertEqual(self.games("player_x, player_o"), [(g["x"] + "/cot", g["o"] + "/plain") for g in GAMES])

    def test_a_keeper_that_is_given_leaves_the_opponent_to_be_found(self):
        self.fresh_load("opponent,my_mark,result\nbob,O,win\ncy,X,X\n", "--set me=dev --map keeper=me")
        self.assertEqual(self.games("player_x, player_o"), [("bob", "dev"), ("dev", "cy")])
