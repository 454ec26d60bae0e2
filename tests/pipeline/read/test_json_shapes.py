"""JSON that is no plain list of objects: games and moves under ids, tables by columns, and bare lists."""
import hashlib
import json

from tests.pipeline.read.games import SEEN, as_lines, nested, play, truth
from tests.support.tool import X_WINS, ToolTest, offered

GAMES = play(12)
KEYS = list(GAMES[0])


def uid(*parts):
    return hashlib.md5(repr(parts).encode()).hexdigest()


def under(key, items):
    return {key(number): item for number, item in enumerate(items)}


def steps(game):
    return nested(game)["moves"]


def without_id(game):
    return {key: value for key, value in game.items() if key != "id"}


class Shapes(ToolTest):
    def load(self, document, flags=""):
        return self.fresh_load(document if isinstance(document, str) else json.dumps(document), flags)

    def assert_read(self, columns=SEEN):
        wanted = [dict(zip(SEEN.split(", "), row)) for row in truth(GAMES)]
        self.assertCountEqual(self.games(columns), [tuple(row[name] for name in columns.split(", ")) for row in wanted])
        self.assertEqual(self.findings(), [])

    def test_tables(self):
        by_column = {key: [game[key] for game in GAMES] for key in KEYS}
        rows = [list(game.values()) for game in GAMES]
        for name, document in {
            "a dict of lists": by_column,
            "with a constant": {"cup": "spring", **by_column},
            "orient columns": {key: under(str, values) for key, values in by_column.items()},
            "indexed by names": {key: under(lambda n: "q" * (n + 1), values) for key, values in by_column.items()},
            "with move objects": {**by_column, "moves": [steps(game) for game in GAMES]},
            "orient split": {"columns": KEYS, "index": list(range(12)), "data": rows},
            "the data first": {"data": rows, "meta": {"version": 1}, "columns": KEYS},
            "under a key": {"version": 2, "table": by_column},
            "orient index": under(str, GAMES),
            "rows under a header": [KEYS, *rows],
            "rows as lines": as_lines([KEYS, *rows]),
            "rows as Python prints them": "".join(f"{row!r},\n" for row in [KEYS, *rows]),
            "dicts as Python prints them": "".join(f"{ {**game, 'note': (None, True)}!r}\n" for game in GAMES),
        }.items():
            with self.subTest(name):
                self.load(document)
                self.assert_read()
        self.load({"version": 2, "table": by_column}, "--records table")
        self.assert_read()

    def test_a_long_table_with_a_row_a_move(self):
        games = play(900)
        rows = [{"game": game["id"], **step, "note": "n" * 30} for game in games for step in steps(game)]
        self.load({key: under(str, [row[key] for row in rows]) for key in rows[0]})
        self.assertCountEqual(self.games("game, moves"), [(row[0], row[3]) for row in truth(games)])

    def test_a_table_whose_rows_do_not_line_up_is_refused(self):
        log = json.dumps({"columns": KEYS, "index": ["a"], "data": [list(game.values()) for game in GAMES]})
        self.assertIn('"index" does not have the same rows as "data"', self.fresh_load(log, status=2).stderr)
        columns = {key: under(str, [game[key] for game in GAMES]) for key in KEYS}
        columns["x"]["12"] = columns["x"].pop("3")
        self.assertIn('"x" does not have the same rows', self.fresh_load(json.dumps(columns), status=2).stderr)

    def test_rows_under_a_broken_first_line(self):
        self.fresh_load("# spring\n" + as_lines([KEYS, *(list(game.values()) for game in GAMES)]), status=None)
        self.assertEqual(self.games(SEEN), truth(GAMES))

    def test_one_game_with_lists_of_one_length_is_no_table(self):
        for game in ({"moves": [0, 3, 1, 4, 2], "seconds": [1.5] * 5},
                     {"players": ["ann", "bob"], "scores": [1, 0], "moves": X_WINS},
                     {"winner": "X", "moves": [[0, 0], [1, 0], [0, 1], [1, 1], [0, 2]], "marks": list("XOXOX")}):
            self.load(game)
            self.assertEqual(self.games("moves"), [(X_WINS,)])

    def test_games_under_keys(self):
        for name, document in {
            "ids": under(uid, GAMES),
            "names": under(lambda n: "ann_vs_" + "b" * (n + 1), GAMES),
            "beside metadata": {"metadata": {"seed": 1}, "title": "The spring cup", **under("game{}".format, GAMES)},
            "beside a table of scores": {"by": {"player": ["a", "b", "c"], "score": [1, 2, 3]}, "games": GAMES},
            "with results of their own under names": [
                {"gpt4": {"result": "ok"}, "llama3": {"result": "ok"}, **game} for game in GAMES],
            "two levels, some with one game": {"days": {"2026-01-01": under(uid, GAMES[:1]),
                                                        "2026-01-02": under(uid, GAMES[1:])}},
            "lists under numbered keys": {"round1": GAMES[:5], "round2": GAMES[5:]},
            "under users": {"users": {uid(1): {"games": GAMES[:5]}, uid(2): {"games": GAMES[5:]}}},
            "moves under ids": [{**game, "moves": under(uid, steps(game))} for game in GAMES],
            "plain moves under ids": [{**game, "moves": under(uid, game["moves"])} for game in GAMES],
            "moves under numbers, unsorted": [
                {**game, "moves": dict(reversed(under("m{}".format, steps(game)).items()))} for game in GAMES],
            "moves in a string": [{**game, "moves": json.dumps(steps(game))} for game in GAMES],
            "moves in a string, by Python": [{**game, "moves": repr(steps(game))} for game in GAMES],
            "moves in a string, with other keys": [
                {**game, "moves": json.dumps([{"fila": step["row"], "columna": step["col"]} for step in steps(game)])}
                for game in GAMES],
        }.items():
            with self.subTest(name):
                self.load(document)
                self.assert_read()

    def test_the_key_is_kept(self):
        self.load({str(game["id"]): without_id(game) for game in GAMES}, "--map game=_key")
        self.assert_read()

    def test_a_table_s_own_index_is_kept(self):
        self.load({key: {str(game["id"]): game[key] for game in GAMES} for key in KEYS[1:]}, "--map game=_key")
        self.assert_read()

    def test_each_list_of_moves_under_a_key_is_one_game(self):
        twice = [{"mark": "XO"[ply % 2], "move": move} for ply, move in enumerate([0, 3, 1, 4, 2])] * 2
        self.load({"g1": twice, "g2": twice[:5]}, "--map game= --map move=move")
        self.assertCountEqual(self.games("verdict"), [("illegal",), ("X",)])

    def test_a_second_place_in_a_later_round_is_found(self):
        log = json.dumps({"rounds": [{"games": GAMES[:5]}, {"games": GAMES[5:9]}, {"matches": GAMES[9:]}]})
        self.assertIn("--records rounds.matches", self.fresh_load(log, status=2).stderr)

    def test_the_files_of_a_folder_each_keep_their_shape(self):
        self.write("logs/a.json", json.dumps(GAMES[:3]))
        self.write("logs/b.json", json.dumps({"games": GAMES[3:6]}))
        self.write("logs/c.json", json.dumps({key: [game[key] for game in GAMES[6:9]] for key in KEYS}))
        self.write("logs/d.json", json.dumps(under(uid, GAMES[9:])))
        self.ttt("load t.db logs")
        self.assert_read()

    def test_a_game_that_is_only_its_moves(self):
        lists = [game["moves"] for game in GAMES]
        pairs = [[divmod(move, 3) for move in moves] for moves in lists]
        for name, document in {
            "lists": json.dumps(lists, indent=1), "on one line": lists, "lines": as_lines(lists),
            "lines of pairs": as_lines(pairs), "lines of objects": as_lines(map(steps, GAMES)),
            "under a word for one game's moves": {"name": "cup", "history": lists},
            "under games": {"games": lists}, "under ids": under("g{}".format, lists),
            "pairs under ids": under(uid, pairs), "text under ids": under(uid, [row[3] for row in truth(GAMES)]),
            "objects under ids": under("g{}".format, map(steps, GAMES)),
            "objects under names": under(lambda n: "q" * (n + 1), map(steps, GAMES)),
            "beside a count": {"count": 12, **under("g{}".format, map(steps, GAMES))},
            "names, with no known key": under(lambda n: "q" * (n + 1), [{"h": moves} for moves in lists]),
            "a dict of lists": {"n": list(range(12)), "actions": lists},
            "ids under ids": under(uid, [under(uid, steps(game)) for game in GAMES]),
        }.items():
            with self.subTest(name):
                self.load(document)
                self.assert_read("moves, verdict")

    def test_marks_and_seats_are_no_ids(self):
        for x, o in ("X", "O"), ("player1", "player2"), ("agent_0", "agent_1"):
            game = {x: {"name": "ann", "moves": [0, 1, 2]}, o: {"name": "bob", "moves": [3, 4]}}
            self.load(game, f"--map x={x}.name --map o={o}.name --map x_moves={x}.moves --map o_moves={o}.moves")
            self.assertEqual(self.games("player_x, player_o, moves"), [("ann", "bob", X_WINS)])

    def test_a_list_of_two_gives_a_column_for_each(self):
        log = as_lines({"who": [game["x"], game["o"]], "rewards": [1, -1], "moves": game["moves"]} for game in GAMES)
        self.load(log, "--as-given --map x=who.1 --map o=who.2 --map moves=moves")
        self.assert_read("player_x, player_o, moves")
        self.assertLessEqual({("rewards.1", "1"), ("rewards.2", "-1"), ("rewards", "[1, -1]")},
                             set(json.loads(self.games("extra")[0][0]).items()))

    def test_a_lone_surrogate_swallows_nothing(self):
        names = {"a\ud83d\u00e9": "a\ufffd\u00e9", "a\ud83db": "a\ufffdb", "a\udc00": "a\ufffd",
                 "\ud83d\U0001f600": "\ufffd\U0001f600", "\\ud83d": "\\ud83d"}
        self.load(as_lines({"x": name, "o": "b", "moves": X_WINS} for name in list(names) * 500))
        self.assertEqual(self.games("player_x"), [(name,) for name in names.values()] * 500)

    def test_what_lies_outside_the_records_is_counted_and_doubted_if_it_is_play(self):
        table = [{"name": "ann", "points": 3}]
        said = self.load({"winner": "ann", "table": table, "rounds": [{"winner": "ann", "games": GAMES}]}).stderr
        self.assertIn("left out 4 values outside --records rounds.games, starting with winner", said)
        self.assert_read()
        for final in GAMES[0], [{"x": "ann", "o": "bob", "winner": "X"}]:
            for flags in "--records games", "--records games --query 'SELECT * FROM log'":
                self.load(json.dumps({"games": GAMES, "final": final}, indent=1), flags)
                (line, code, message), = self.findings("line, code, message")
                self.assertEqual(code, "doubtful_reading")
                self.assertGreater(line, 100)
                self.assertRegex(message, "final seems to hold games.*--records (final|'\\*')")

    def test_a_game_of_which_nothing_was_saved_is_an_unreadable_row(self):
        for nothing in None, {}:
            games = [nothing, *GAMES[:5], nothing, *GAMES[5:], nothing]
            stepwise = [game and nested(game) for game in games]
            for log in (json.dumps(games, indent=1), json.dumps({"games": stepwise}, indent=1), as_lines(stepwise),
                        json.dumps({"games": under(uid, games)}, indent=1), json.dumps(under("g{}".format, stepwise))):
                with self.subTest(log[:60]):
                    self.fresh_load(log, status=1)
                    self.assertCountEqual(self.games(SEEN), truth(GAMES))
                    self.assertEqual(self.findings("code"), [("unreadable_row",)] * 3)

    def test_a_list_that_is_no_moves_does_not_multiply_its_game(self):
        for key in "comments", "moves":
            notes = [{"by": "cy", "likes": 10 * likes} for likes in range(3)]
            self.load(as_lines({"x": g["x"], "o": g["o"], "winner": g["winner"], key: notes} for g in GAMES))
            self.assertEqual(self.games("claimed"), [(game["winner"],) for game in GAMES])

    def test_a_list_inside_each_game_is_not_taken_for_the_games(self):
        for key, item in [("analysis", {"board": "X........", "value": 0.5}), ("tries", {"move": 4, "result": "ok"}),
                          ("legal_moves", [0, 1, 2, 3, 5]), ("messages", {"role": "user", "text": "Your move"})]:
            with self.subTest(key):
                self.load({"games": [{**game, key: [item] * 4} for game in GAMES]})
                self.assert_read()

    def test_games_that_come_late_in_a_long_list_are_found(self):
        rounds = [{"games": GAMES[:1]}] * 300
        self.assertIn("--records extra", self.fresh_load(json.dumps([*rounds, {"extra": GAMES}]), status=2).stderr)
        results = [{key: game[key] for key in ("x", "o", "winner")} for game in GAMES]
        self.load({"rounds": [*rounds, {"extra": results}]})
        self.assertRegex(self.findings("message")[0][0], "rounds.extra seems to hold games")

    def test_a_game_in_play_beside_the_history_is_doubted(self):
        self.load({"board": list("XO..X...."), "history": GAMES})
        self.assertCountEqual(self.games(SEEN), truth(GAMES))
        self.assertRegex(self.findings("message")[0][0], "outermost level seems to hold")

    def test_a_numbered_list_of_results_is_no_one_game(self):
        games = [{key: game[key] for key in ("x", "o", "winner")} for game in GAMES]
        self.load({"round1": games[:5], "round2": games[5:]}, "--records '*'")
        self.assertEqual((self.games("result"), self.findings()), ([(game["winner"],) for game in GAMES], []))

    def test_lists_with_the_same_keys_are_doubted_whatever_those_mean(self):
        games = [{"q": game["x"], "t": game["o"], "s": "?" + game["winner"]} for game in GAMES]
        self.load({"spring": games[:5], "autumn": games[5:]},
                  "--records spring --map result=s --result ?X=X --result ?O=O --result ?D=D")
        self.assertRegex(self.findings("message")[0][0], "autumn seems to hold games.*--records '\\*'")

    def test_the_boards_of_many_games_under_one_key_are_not_one_game(self):
        boards = ["".join("XO"[game["moves"].index(n) % 2] if n in game["moves"][:ply + 1] else "." for n in range(9))
                  for game in GAMES for ply in range(len(game["moves"]))]
        self.load({"version": 1, "positions": [{"board": board} for board in boards]})
        self.assert_read("verdict")

    def test_each_player_s_own_list_of_games_is_not_taken_with_the_others_unasked(self):
        log = json.dumps({name: {"games": [g for g in GAMES if name in (g["x"], g["o"])]} for name in ("ann", "Zoë")})
        self.assertEqual(offered(self.fresh_load(log, status=2).stderr)[:2],
                         ["--records '*.games'", "--records ann.games"])
