"""Kinds of log that invite a misreading, each written here from games whose truth is known."""
import json
import random
from collections import Counter

from tests.pipeline.read.games import play
from tests.support.tool import ToolTest, offered

GAMES = [{**game, "x": game["x"][:3], "o": game["o"][:3]} for game in play(40, seed=13)]
SQUARES = [f"{row} {col}" for row in ("upper", "middle", "lower") for col in ("left", "middle", "right")]


def board(moves, signs=".XO", gap=""):
    return gap.join(signs[moves.index(square) % 2 + 1 if square in moves else 0] for square in range(9))


def listed(game, spell=str, gap=" "):
    return gap.join(map(spell, game["moves"]))


def said(game, x, o, draw):
    return {"X": x, "O": o, "D": draw}[game["winner"]]


def table(header, row, games=GAMES):
    return "\n".join([header] * bool(header) + [row(game) for game in games]) + "\n"


def steps(row, games=GAMES):
    """A row for each move, from the game, the ply counted from 0, and the square."""
    return [row(game, ply, square) for game in games for ply, square in enumerate(game["moves"])]


def lines(header, rows):
    return table(header, str, rows)


def shuffled(rows):
    return random.Random(5).sample(rows, len(rows))


def truth(columns, games=GAMES):
    return Counter(tuple({"verdict": game["winner"], "claimed": game["winner"], "moves": listed(game),
                          "player_x": game["x"], "player_o": game["o"]}[name] for name in columns.split(", "))
                   for game in games)


def own_row(game):
    mark = "XO"[game["id"] % 2]
    me, other = (game["x"], game["o"]) if mark == "X" else (game["o"], game["x"])
    result = "tie" if game["winner"] == "D" else "won" if game["winner"] == mark else "lost"
    return f"{me},{other},{mark},{result}"


def numbered(game):
    return " ".join(f"{ply // 2 + 1}. " * (ply % 2 == 0) + "abc"[square % 3] + str(square // 3 + 1)
                    for ply, square in enumerate(game["moves"]))


def attempts(game, ply, square):
    row = f"{game['id']},{'XO'[ply % 2]},"
    return f"{row}{game['moves'][0]},False\n" * (ply == 3) + f"{row}{square},True"


def moves_and_boards(game):
    pairs = [f"{square},{board(game['moves'][:ply + 1])}" for ply, square in enumerate(game["moves"])]
    return ",".join(pairs + [","] * (9 - len(pairs)))


PLAY, JUDGED, RESULTS = "moves, verdict", "verdict, claimed", "player_x, player_o, claimed"

# Each is read with no flags. The columns of `games` that it must get right, and the log.
KINDS = {
    "result in the board's signs": (JUDGED, table("grid;victor", lambda g: (
        f"{board(g['moves'], ['0', '1', '-1'], ',')};{said(g, 1, -1, 0)}"))),
    "a letter for the blank": (JUDGED, table("field,result", lambda g: f"{board(g['moves'], 'NXO')},{g['winner']}")),
    "blanks that show their numbers": ("verdict", table("board", lambda g: "".join(
        str(i + 1) if sign == "." else sign for i, sign in enumerate(board(g["moves"]))))),
    "a column for the draw": (RESULTS, table("x,o,winner,tied", lambda g: (
        f"{g['x']},{g['o']},{said(g, 'X,0', 'O,0', ',1')}"))),
    "three columns for the result": (RESULTS, table("x,o,x_won,o_won,draw", lambda g: (
        f"{g['x']},{g['o']},{said(g, '1,0,0', '0,1,0', '0,0,1')}"))),
    "headings that end in a mark": ("claimed", table("Time (X),Time (O),Depth (X),Depth (O),result", lambda g: (
        f"0.5,0.25,3,4,{g['winner']}"))),
    "1, 2 and 0": (RESULTS, table("player1,player2,winner", lambda g: f"{g['x']},{g['o']},{said(g, 1, 2, 0)}")),
    "the winner's seat": (RESULTS, table("player1,player2,winner", lambda g: (
        f"{g['x']},{g['o']},{said(g, 'Player 1', 'Player 2', 'draw')}"))),
    "the keeper's own log": (RESULTS, table("player,opponent,side,outcome", own_row)),
    "a result in a sentence": (JUDGED, table("moves,message", lambda g: (
        f"{listed(g)},Game {g['id']}: {said(g, 'Player X wins!', 'Player O wins!', 'It is a tie!')}"))),
    "sides in Spanish": (JUDGED, table("jugadas,ganador", lambda g: (
        f"{listed(g)},{said(g, 'Jugador 1 (X)', 'Jugador 2 (O)', 'nadie')}"))),
    "a header in Chinese": (JUDGED, table("棋盘,胜者", lambda g: f"{board(g['moves'])},{said(g, 'X', 'O', '平局')}")),
    "a result told for a person": (JUDGED, table("human_symbol,moves,winner", lambda g: (
        f"O,{listed(g)},{said(g, 'AI', 'Human', 'Draw')}"))),
    "a header that is too short": ("claimed", table("no,result", lambda g: f"{g['id']},{g['winner']},hard")),
    "the first board beside the last": (JUDGED, table("start,end,winner", lambda g: (
        f"{board([])},{board(g['moves'])},{g['winner']}"))),
    "a board after each move's column": (PLAY, table(",".join(f"m{i},b{i}" for i in range(1, 10)), moves_and_boards)),
    "a result after the last move": (PLAY + ", claimed", table("", lambda g: f"{listed(g, gap=',')},{g['winner']}")),
    "a reply over several lines": (PLAY, table("moves,reply", lambda g: f'{listed(g)},"Hm.\n0 1 2,no\nDone."')),
    "squares in words": (PLAY, table("moves", lambda g: listed(g, SQUARES.__getitem__, " -> "))),
    "numbered moves": (PLAY, table("record", numbered)),
    "named axes": (PLAY, table("moves", lambda g: listed(g, lambda s: f"c{s % 3}r{s // 3}"))),
    "two digits a move": (PLAY, table("moves", lambda g: listed(g, lambda s: f"{s // 3}{s % 3}", "-"))),
    "squares by their element": (PLAY, lines("game,move", steps(lambda g, ply, s: f"{g['id']},cell-{s}"))),
    "a row, a column and a mark": (PLAY, table("moves", lambda g: '"{}"'.format(";".join(
        f"{s // 3},{s % 3},{'XO'[ply % 2]}" for ply, s in enumerate(g["moves"]))))),
    **{f"lists padded with {pad}": (PLAY, table("moves", lambda g: '"[{}]"'.format(", ".join(
        [*map(str, g["moves"]), *[pad] * 4][:9])))) for pad in ("-1", "nan", "None")},
    "a header of unknown words": (PLAY + ", claimed", table(
        "Tip,Tap,1st,2nd,3rd,4th,5th,6th,7th,8th,9th,Champion", lambda g: (
            f"{g['x']},{g['o']},{listed(g, gap=',')}{',' * (10 - len(g['moves']))}{g['winner']}"))),
    "a board under the name game": (JUDGED, table("id,game,winner", lambda g: (
        f"{g['id']},{board(g['moves'])},{g['winner']}"))),
    "lists under the name seq": (PLAY, table("id,seq", lambda g: f"{g['id']},{listed(g)}")),
    "who loses": ("claimed", table("first_player_result", lambda g: said(g, "X wins", "X loses", "Draw"))),
    "kinds of player beside names": (RESULTS, table("player_x,x_name,player_o,o_name,winner", lambda g: (
        f"human,{g['x']},{['human', 'computer'][g['id'] % 2]},{g['o']},{g['winner']}"))),
    "comments between the rows": (RESULTS, table("x,o,result", lambda g: (
        ["", "# seed 7, depth 2, fast\n", "#again\n"][g["id"] % 8 % 7 % 3] + f"{g['x']},{g['o']},{g['winner']}"))),
    "black and white": (PLAY, lines("partie,couleur,ligne,colonne", steps(
        lambda g, ply, s: f"{g['id']},{['Black', 'White'][ply % 2]},{s // 3},{s % 3}"))),
    "moves with no header": (PLAY, lines("", steps(lambda g, ply, s: f"{'xo'[ply % 2]},{s // 3 + 1},{s % 3 + 1}"))),
    "fields split by spaces": (
        PLAY, lines("game mark move", steps(lambda g, ply, s: f"{g['id']} {'XO'[ply % 2]} {s}"))),
    "bare digits and a result, split by a space": (JUDGED, table("", lambda g: f"{listed(g, gap='')} {g['winner']}")),
    "a table drawn in text": (JUDGED, table("+--+--+\n| moves | result |", lambda g: (
        f"+--+--+\n| {listed(g)} | {g['winner']} |"))),
    "a label in the signs of finished boards": (JUDGED, table("board,label", lambda g: (
        f"{board(g['moves'], ['0', '1', '-1'], ' ')},{said(g, 1, -1, 0)}"))),
    "the last board on every move's row": (PLAY, lines("game,move,board", steps(
        lambda g, ply, s: f"{g['id']},{s},{board(g['moves'])}"))),
    "the last board beside move objects": (PLAY, table("", lambda g: json.dumps(
        {"board": board(g["moves"]), "moves": [{"row": s // 3, "col": s % 3} for s in g["moves"]]}))),
    "refused attempts": (PLAY, lines("game,mark,square,legal", steps(attempts))),
    "rows in no order": (PLAY, lines("match,turn,square", shuffled(steps(lambda g, ply, s: f"{g['id']},{ply},{s}")))),
    "results after all the moves": (JUDGED, lines("game,ply,move,winner", steps(
        lambda g, ply, s: f"{g['id']},{ply},{s},") + [f"{g['id']},,,{g['winner']}" for g in GAMES])),
    "an id in two columns": (PLAY, lines("round,game,ply,move", shuffled(steps(
        lambda g, ply, s: f"{g['id'] // 8},{g['id'] % 8},{ply},{s}")))),
    "games in turns under ids that look like names": (JUDGED, lines("", [row for _, row in sorted(steps(
        lambda g, ply, s: ((g["id"] // 4, ply), f"game{g['id']},{s},{board(g['moves'][:ply + 1])},{g['winner']}")))])),
    "a second header in another order": (RESULTS, table("x,o,result", lambda g: (
        f"{g['x']},{g['o']},{g['winner']}"), GAMES[:20]) + table("result,o,x", lambda g: (
            f"{g['winner']},{g['o']},{g['x']}"), GAMES[20:])),
}


class Kinds(ToolTest):
    def test_each_is_read_unaided_and_its_printed_flags_repeat_that(self):
        for kind, (columns, log) in KINDS.items():
            with self.subTest(kind):
                flags = self.fresh_load(log).stdout.splitlines()[1]
                self.assertEqual(Counter(self.games(columns)), truth(columns))
                self.assertNotIn(("doubtful_reading",), self.findings("code"))
                detected = self.contents()
                self.fresh_load(log, flags)
                self.assertEqual(self.contents(), detected)

    def test_positions_are_no_games_even_in_the_order_of_a_tree(self):
        def below(moves):
            free = [square for square in range(9) if square not in moves]
            deeper = [below(moves + [square]) for square in free if len(moves) < 3]
            return sum(deeper, [f"{board(moves)},{free[0]}"])
        rows = below([])
        self.fresh_load(lines("state,best_move", rows))
        self.assertEqual((self.games("moves, verdict"), self.findings()), ([(None, "unfinished")] * len(rows), []))

    def test_a_first_game_that_was_cut_short_is_no_title(self):
        for square in str, lambda s: "abc"[s % 3] + str(s // 3 + 1):
            rows = [f"{listed(game, square, ',')},{game['winner']} wins" for game in GAMES]
            self.fresh_load(lines("", [f"{square(4)},{square(0)},X wins"] + rows))
            self.assertEqual(self.games("moves"), [("4 0",)] + [(listed(game),) for game in GAMES])

    def test_a_few_games_with_a_column_a_move_are_no_boards(self):
        def pairs(game):
            return ",".join(([f'"({s // 3}, {s % 3})"' for s in game["moves"]] + ["-"] * 4)[:9])

        def digits(game):
            return listed(game, lambda s: f"{s // 3 + 1}{s % 3 + 1}", ",") + "," + game["winner"]
        for log in table(",".join(f"zq{i}" for i in range(9)), pairs, GAMES[:4]), table("", digits, GAMES[:4]):
            self.fresh_load(log)
            self.assertEqual(Counter(self.games(PLAY)), truth(PLAY, GAMES[:4]))

    def test_records_with_a_key_for_each_move_are_games_however_faulty(self):
        def record(game):
            squares = game["moves"][:3] + game["moves"][:1] + game["moves"][4:]
            return json.dumps({f"move{ply + 1}": SQUARES[square] for ply, square in enumerate(squares)})
        self.fresh_load(table("", record))
        self.assertEqual(self.games("verdict"), [("illegal",)] * len(GAMES))

    def test_a_few_result_words_with_no_name_are_not_passed_over(self):
        games = [game for game in GAMES if game["winner"] == "X"][:5] + [g for g in GAMES if g["winner"] == "O"][:1]
        self.fresh_load(table("", lambda g: f"{listed(g)},Player {g['winner']},0.25", games))
        self.assertIn(("doubtful_reading",), self.findings("code"))

    def test_notes_do_not_excuse_impossible_boards(self):
        boards = [".......O.", "X...XXX.X", "..X.X.X.X", ".XX.XX.XX", "XXXX...X.", ".XX.XX..."]
        notes = ["ok", "ok", "", "slow", "", ""]
        squares = ["top-left", "top-middle", "top-left", "top-left", "center", "top-left"]
        self.fresh_load(lines("board,position,note", map(",".join, zip(boards, squares, notes))))
        self.assertEqual(self.games("verdict"), [("unfinished",)] + [("illegal",)] * 5)

    def test_the_mark_column_says_which_sign_is_x(self):
        self.fresh_load(lines("turno,tabuleiro", steps(lambda g, ply, s: (
            f"{'XO'[ply % 2]},{board(g['moves'][:ply + 1], '021')}"))))
        self.assertEqual(Counter(self.games(PLAY)), truth(PLAY))

    def test_a_next_state_may_hold_the_reply(self):
        self.fresh_load("episode,state,action,next_state\n1,.........,4,O...X....\n1,O...X....,8,O.O.X...X\n")
        self.assertEqual((self.games("moves"), self.findings()), ([("4 0 8 2",)], []))

    def test_a_name_comes_before_any_word_that_it_resembles(self):
        self.fresh_load("x,o,winner\nO,Tie,O\nTie,O,Tie\nann,Tie,Tie\nann,bob,Tie\n")
        self.assertEqual(self.games("claimed"), [("X",), ("X",), ("O",), ("D",)])

    def test_names_that_look_like_numbers_stay_apart(self):
        self.fresh_load("x,o,result\n007,7,X\n4.0,4,O\n+1,1e1,D\n")
        self.assertEqual(self.games("player_x, player_o"), [("007", "7"), ("4", "4"), ("+1", "1e1")])

    def test_a_hash_sign_may_start_a_name_an_id_or_a_board(self):
        for log in "x,o,result\n#bot,ann,X\n", "game,result\n#12,X\n", "board,result\n# X O X X O # X #,X\n":
            self.fresh_load(log, "--marks 'X/O/#'")
            self.assertEqual(self.games("claimed"), [("X",)], log)

    def test_no_game_is_dropped_for_looking_like_the_header(self):
        self.fresh_load("home,away,moves\nann,bob,03142\naway,home,304162\nAway,ann,03142\n")
        self.assertEqual(self.games("line"), [(2,), (3,), (4,)])

    def test_a_forfeit_before_any_move_has_no_winner_if_either_might_start(self):
        log = "x,o,moves,result\nann,bob,0 3 1 4 2,X\nann,bob,,forfeit\n"
        for flags, winner in ("", "O"), ("--first any", None):
            self.fresh_load(log, "--result forfeit=forfeit " + flags, status=None)
            self.assertEqual(self.games("result")[1], (winner,))

    def test_columns_with_no_i(self):
        moves = "G{0} A1 H{0} A2 J{0} A3 K{0} A4 L{0}".format
        self.fresh_load(lines("moves", [moves(row) for row in range(1, 9)]), "--size 15x15 --k 5")
        self.assertEqual(self.games("verdict"), [("X",)] * 8)


class Faults(ToolTest):
    def test_a_column_is_not_dropped_for_showing_a_fault_in_every_game(self):
        decided = [game for game in GAMES if game["winner"] != "D"]
        for code, log in {
            "out_of_turn": lines("game,mark,move", steps(
                lambda g, ply, s: f"{g['id']},{'XO'[ply % 2 or ply == 2]},{s}", decided)),
            "wrong_result": table("moves,winner", lambda g: f"{listed(g)},{said(g, 'O', 'X', 'D')}", decided),
        }.items():
            self.fresh_load(log)
            self.assertEqual(self.findings("code").count((code,)), len(decided))

    def test_a_game_that_may_have_been_given_up_with_no_sign_is_doubted(self):
        rows = steps(lambda g, ply, s: f"{'XO'[ply % 2]},{s}", GAMES)
        self.assertNotIn("doubt", self.fresh_load(lines("mark,move", rows)).stderr)
        self.assertIn("no column says where a game starts", self.fresh_load(lines("mark,move", ["X,4", *rows])).stderr)

    def test_a_column_is_typed_by_its_form_however_illegal_its_games(self):
        for name in "played", "seq":
            self.fresh_load(table(f"id,{name},winner", lambda g: (
                f"{g['id']},{'b2 a1 b2' if g['id'] > 4 else 'a1 b1 a2'},O")))
            self.assertEqual(Counter(self.games("verdict")), {("illegal",): 36, ("unfinished",): 4})

    def test_a_lone_minus_one_is_a_bad_move_and_no_padding(self):
        self.fresh_load('moves\n"[4, 0, 8, -1]"\n')
        self.assertEqual(self.findings(), [(2, "off_board")])

    def test_a_row_for_each_player_is_doubted(self):
        self.fresh_load(table("player,opponent,side,result", lambda g: (
            f"{g['x']},{g['o']},X,{g['winner']}\n{g['o']},{g['x']},O,{g['winner']}")))
        self.assertIn("two rows", self.value("SELECT message FROM findings"))

    def test_two_columns_of_moves_are_refused_and_each_command_gives_its_tally(self):
        others = play(len(GAMES), seed=14)
        log = table("actions,moves", lambda g: f"{listed(g)},{listed(others[g['id'] - 1])}")
        offers = offered(self.fresh_load(log, status=2).stderr)
        tallies = []
        for flags in offers:
            self.fresh_load(log, flags)
            tallies.append(Counter(self.games(PLAY)))
        self.assertCountEqual(tallies, [truth(PLAY), truth(PLAY, others)])


class Doubt(ToolTest):
    def doubts(self):
        return self.sql("SELECT line, message FROM findings WHERE code = 'doubtful_reading'")

    def test_it_comes_first(self):
        loaded = self.fresh_load(table("moves", lambda g: listed(g) + " 4" * (g["id"] % 2)))
        self.ttt("report t.db -o t.html")
        page = (self.folder / "t.html").read_text("utf-8")
        for text in loaded.stderr, self.ttt("check t.db", status=1).stdout, self.on_terminal("standings t.db"):
            self.assertIn("20 of its 40 games", text.splitlines()[0])
        self.assertLess(page.index("may have been misread"), page.index("the game was over"))

    def test_a_few_true_faults_raise_none(self):
        self.fresh_load(table("moves", lambda g: listed(g) + " 4" * (g["id"] % 10 == 0)))
        self.assertEqual((len(self.findings()), self.doubts()), (4, []))

    def test_a_column_that_looks_like_the_moves_and_is_not_read(self):
        self.fresh_load(table("moves,result", lambda g: f"{listed(g, 'qweasdzxc'.__getitem__)},{g['winner']}"))
        self.assertIn("the column moves looks like the moves, but is not read", self.doubts()[0][1])

    def test_a_title_that_looks_like_a_game(self):
        self.fresh_load("0 3 1 4 2\n" + table("moves,x,o,result", lambda g: (
            f"{listed(g)},{g['x']},{g['o']},{g['winner']}")))
        (line, message), = self.doubts()
        self.assertEqual(line, 1)
        self.assertIn("was taken for a title", message)

    def test_a_log_of_one_board_raises_none(self):
        self.fresh_load("id,board\n1,XXXOO....\n")
        self.assertEqual((self.games("verdict"), self.findings()), ([("X",)], []))

    def test_marks_are_suggested_only_if_none_were_given(self):
        for flags in "", " --marks X/O/.":
            self.fresh_load("mark,move\nX,0\nQ,4\n", "--map mark=mark --map move=move --base 0" + flags, status=1)
            self.assertEqual("--marks" in self.value("SELECT message FROM findings WHERE line = 3"), not flags)

    def test_games_that_never_end(self):
        self.fresh_load(table("", lambda g: " ".join(map(str, g["moves"][:4]))), "--base 0")
        self.assertIn("hardly any of its games ends", self.doubts()[0][1])

    def test_a_base_that_changes_after_the_sample_is_named_by_its_line(self):
        games = play(3000)
        self.fresh_load(table("moves", lambda g: listed(g, lambda s: str(s + (g["id"] > 2000))), games))
        (line, message), = self.doubts()
        self.assertIn(line, range(2002, 2012))
        self.assertIn("number their squares", message)

    def test_a_column_that_starts_after_the_sample_is_read_from_a_pipe_too(self):
        games = play(1500)
        log = table("result,moves", lambda g: f"{g['winner']},{listed(g) * (g['id'] > 1300)}", games)
        self.ttt("load t.db -", input=log)
        self.assertEqual(Counter(self.games(PLAY)[1300:]), truth(PLAY, games[1300:]))
