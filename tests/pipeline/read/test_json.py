"""JSON and JSON Lines: flattening, finding the games, and what a fault costs."""
import gzip
import json

from tests.pipeline.read.games import SEEN, as_lines, nested, play, truth
from tests.support.tool import X_WINS, ToolTest, offered

GAMES = play(12)
NESTED = [nested(game) for game in GAMES]
TABLE = [{"name": name, "points": 3} for name in ("ann", "bob", "cy")]


class Json(ToolTest):
    def test_the_games_are_found_wherever_they_lie(self):
        for name, document, records in [
            ("a list", GAMES, None),
            ("a list with move objects", NESTED, None),
            ("beside a table", {"standings": TABLE, "winner": "ann", "matches": NESTED}, "matches"),
            ("under a word for moves", {"history": GAMES}, "history"),
            ("two keys down", {"data": {"partidas": NESTED}}, "data.partidas"),
            ("in rounds", [{"round": 1, "games": GAMES[:5]}, {"round": 2, "games": GAMES[5:]}], "games"),
            ("under their ids", {"games": {f"g{game['id']}": game for game in NESTED}}, "'games.*'"),
        ]:
            with self.subTest(name):
                said = self.fresh_load(json.dumps(document, indent=1)).stdout
                self.assertEqual(self.games(SEEN), truth(GAMES))
                self.assertIn(f"--records {records} " if records else "with\n  --map", said)

    def test_two_lists_of_games_are_refused_with_a_command_for_each(self):
        log = json.dumps({"cup_a": GAMES[:4], "cup_b": GAMES[4:]})
        self.assertEqual(offered(self.fresh_load(log, status=2).stderr),
                         ["--records '*'", "--records cup_a", "--records cup_b"])
        for records, games in ("cup_b", GAMES[4:]), ("cup*", GAMES):
            self.fresh_load(log, "--records " + records)
            self.assertCountEqual(self.games(SEEN), truth(games))
        self.assertIn("nothing lies there", self.fresh_load(log, "--records cup_c", status=2).stderr)

    def test_as_people_save_it(self):
        for style, text in ("lines", as_lines(NESTED)), ("document", json.dumps(NESTED, indent=2, ensure_ascii=False)):
            for name, content in [("CRLF", text.replace("\n", "\r\n")), ("a BOM", "\ufeff" + text),
                                  ("gzip", gzip.compress(text.encode())),
                                  ("no last line end", text.rstrip()), ("blank lines", "\n" + text + "\n \n")]:
                with self.subTest(f"{style}, {name}"):
                    self.fresh_load(content)
                    self.assertEqual(self.games(SEEN), truth(GAMES))

    def test_the_move_list_is_told_from_other_lists(self):
        others = {"chat": [{"role": "user", "text": "a\nb"}] * 3, "winning_line": [{"row": 0, "col": 0}] * 3}
        self.fresh_load(as_lines({**others, **game, "invalidMoves": game["moves"][:1]} for game in NESTED))
        self.assertEqual(self.games(SEEN), truth(GAMES))
        self.assertEqual(json.loads(json.loads(self.games("extra")[0][0])["chat"]), others["chat"])

    def test_a_game_is_told_from_its_moves_by_shape_where_no_key_is_known(self):
        games = [{"q": g["x"], "r": g["o"], "s": [{"t": move, "state": "." * 9} for move in g["moves"]]} for g in GAMES]
        for document, count in (games[0], 1), (games, 12), ({"u": 1, "v": 2, "w": games}, 12):
            self.fresh_load(json.dumps(document, indent=1), "--as-given --map x=q --map o=r --map move=s.t")
            self.assertEqual(self.games("player_x, player_o, moves"), [game[1:4] for game in truth(GAMES[:count])])

    def test_two_players_in_a_list(self):
        self.fresh_load(as_lines({**game, "players": [{"name": name, "mark": mark} for mark, name in
                                                      reversed(game["players"].items())]} for game in NESTED))
        self.assertEqual(self.games(SEEN), truth(GAMES))

    def test_games_with_no_ids_stay_apart(self):
        lists = [nested(game)["moves"][:length] for game, length in zip(GAMES, [3, 2, 4, 9, 9, 9])]
        expected = [(" ".join(str(move["row"] * 3 + move["col"]) for move in moves),) for moves in lists]
        for log in as_lines({"moves": moves} for moves in lists), json.dumps(lists), json.dumps({"games": lists}):
            self.fresh_load(log)
            self.assertCountEqual(self.games("moves"), expected)

    def test_a_record_is_one_game_even_if_its_move_numbers_start_again(self):
        self.fresh_load(as_lines({"moves": [{"ply": ply, "square": s} for ply, s in zip(plies, [0, 3, 1, 4, 2])]}
                                 for plies in [[1, 2, 3, 4, 5]] * 3 + [[1, 2, 3, 1, 2]]), status=1)
        self.assertEqual(self.games("verdict"), [("X",)] * 3 + [("illegal",)])

    def test_lines_of_several_kinds_and_a_key_that_comes_late(self):
        games = play(200)
        events = [event for g in games for event in [
            {"type": "start", "game": g["id"], "x": g["x"], "o": g["o"]},
            *({"type": "move", "game": g["id"], "move": move} for move in g["moves"]),
            {"type": "end", "game": g["id"], "winner": g["winner"]}]]
        events[-1]["note"] = "late"
        self.fresh_load(as_lines(events))
        self.assertEqual(self.games(SEEN), truth(games))
        self.assertIn('"note":"late"', self.games("extra")[-1][0])

    def test_findings_name_the_line_where_the_record_starts(self):
        text = json.dumps([*NESTED[:-1], {**NESTED[-1], "winner": "XO"[NESTED[-1]["winner"] == "X"]}], indent=1)
        self.fresh_load(text)
        last = max(number for number, line in enumerate(text.splitlines(), 1) if line == " {")
        self.assertEqual(self.findings(), [(last, "wrong_result")])

    def test_a_broken_line_costs_that_line(self):
        lines = as_lines(NESTED).splitlines()
        for at, broken, words in [(0, lines[0][9:], "not a JSON object"), (4, lines[4][:50], "cut off"),
                                  (4, lines[4].replace(",", "", 1), "not valid"), (11, lines[11][:-1], "cut off"),
                                  (4, lines[4] * 2, "not valid")]:
            with self.subTest(broken):
                said = self.fresh_load("\n".join([*lines[:at], broken, *lines[at + 1:]]), status=1).stderr
                self.assertRegex(said, f"log.csv:{at + 1}: .*{words}")
                self.assertEqual(self.games(SEEN), truth(GAMES[:at] + GAMES[at + 1:]))

    def test_a_broken_document_is_refused_with_its_line(self):
        lines = json.dumps(play(400), indent=1).splitlines()
        between = len(lines) - 1 - lines[::-1].index(" {")
        for at, broken in (3, '  "x": ann,'), (between + 2, '  "x" "ann",'), (between, " ]{"), (between, " ,{"):
            said = self.fresh_load("\n".join([*lines[:at], broken, *lines[at + 1:]]), status=2).stderr
            self.assertIn(f"log.csv:{at + 1}: its JSON is broken", said)
        for remark in "// a comment", "```json":
            said = self.fresh_load("\n".join([remark, *lines]), status=2).stderr
            self.assertIn("log.csv:1: its JSON is broken", said)
        for cut in between, between + 2:
            self.assertRegex(self.fresh_load("\n".join(lines[:cut]), status=2).stderr, f"log.csv:{cut}: .*cut off")
            self.assertTrue(not (self.folder / "t.db").exists() or not self.games())

    def test_nan_and_infinity_are_empty(self):
        games = [{**game, "loss": float(word), "note": "NaN"} for game, word in zip(GAMES, ["nan", "inf", "-inf"] * 4)]
        for log in as_lines(games), json.dumps({"mean": float("nan"), "games": games}):
            self.fresh_load(log)
            self.assertCountEqual(self.games(SEEN), truth(GAMES))
            self.assertEqual({json.loads(extra).get("loss", "") + json.loads(extra)["note"]
                              for extra, in self.games("extra")}, {"NaN"})

    def test_half_a_surrogate_pair_is_not_stored(self):
        self.fresh_load(as_lines([{"x": "a\udc00", "o": "b", "moves": X_WINS, "note": "\udc00"}] * 2))
        self.assertEqual(self.games("player_x")[0], ("a\ufffd",))

    def test_a_document_that_has_gained_games_replaces_itself(self):
        self.fresh_load(json.dumps(GAMES[:8], indent=1))
        self.write("log.csv", json.dumps(GAMES, indent=1))
        self.assertIn("replaced the 8 games", self.ttt("load t.db log.csv").stdout)
        self.write("log.csv", json.dumps(GAMES[1:], indent=1))
        self.assertIn("1 gone", self.refusal("load t.db log.csv"))
        self.assertEqual(self.games(SEEN), truth(GAMES))
