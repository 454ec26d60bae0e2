"""The logged_moves view."""
import csv
import io
import json
import random

from tests.support.tool import CLEAN, EXTENSION, ToolTest

MOVE = "line, ply, mark, player, action, accepted"
FLAGS = "--header --base 0 --map game=game --map player=player --map move=move --accepted ok=yes "


class LoggedMoves(ToolTest):
    def moves(self, columns=MOVE, database="t.db"):
        return self.sql(f"SELECT {columns} FROM logged_moves", database)

    def test_every_row_comes_back_with_its_own_columns(self):
        """Interleaved games, with awkward text, more columns than have keys and more attempts than fill a row."""
        dice = random.Random(3)
        others = ["round", "100%s", 'a"b', "é", *(f"c{i}" for i in range(11))]
        texts = ["", "1.0", "%", "%s %d %%", 'say "4"', "a\\", '","x":"', "ü\n√", "long " * 700 + "!", "{}"]
        rows = []
        for game in range(12):
            for ply, square in enumerate([0, 3, 1, 4, 2]):
                for accepted in [0] * dice.choice([0, 0, 1, 70 * (game == 5)]) + [1]:
                    extra = {name: "3" if name == "round" else dice.choice(texts) for name in others}
                    rows.append((game, ply + 1, "XO"[ply % 2], ["ann", "bob"][ply % 2],
                                 square if accepted else dice.choice([8, None]), accepted, extra))
        rows.sort(key=lambda row: (row[1], row[0]))
        text, expected = io.StringIO(), []
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(["game", "player", "move", "ok", *others])
        for game, ply, mark, player, action, accepted, extra in rows:
            expected.append((str(game), text.getvalue().count("\n") + 1, ply, mark, player, action, accepted, extra))
            writer.writerow([game, player, "pass" if action is None else action, ["no", "yes"][accepted],
                             *extra.values()])
        self.fresh_load(text.getvalue(), FLAGS)
        self.ttt("load u.db", CLEAN)
        self.ttt("merge u.db t.db")
        for database in "t.db", "u.db":
            found = self.sql(f"SELECT game, m.{MOVE}, m.extra FROM games JOIN logged_moves AS m ON game_key = id "
                             "WHERE source = 'log.csv' ORDER BY m.line", database)
            self.assertEqual([(*row[:-1], {name: json.loads(row[-1])[name] for name in others}) for row in found],
                             expected)
            self.assertEqual({name for name, in self.sql("SELECT name FROM ttt_varying", database)} - {"ok"},
                             set(others) - {"round"})
        self.assertEqual(self.sql("SELECT extra FROM games WHERE game = 11"), [found[-1][-1:]])
        self.ttt("unload t.db log.csv")
        self.assertEqual(self.sql("SELECT * FROM ttt_packed_moves"), [])

    def test_a_long_field_of_the_game_is_not_stored_for_each_move(self):
        dice = random.Random(4)
        replies = ["", "é", "è", "éé", "%s", '"', "\\", "\n", "a" * 300, "a" * 301]
        games, expected = [], []
        for number in range(200):
            prompt = dice.choice(["", "short", "Play wéll, 100%s. " * 200, f"Game {number}. " * 300])
            before, after = dice.choice([({"prompt": prompt}, {}), ({}, {"rules": prompt}),
                                         ({"prompt": prompt}, {"rules": "é"})])
            said = [dice.choice(replies[:number % 11] or [None]) for _ in range(5)]
            moves = [{"move": move} | ({} if reply is None else {"reply": reply})
                     for move, reply in zip([0, 3, 1, 4, 2], said)]
            games.append({"id": number, **before, "moves": moves, **after})
            expected += [{key: text.strip() for key, text in {**before, **after, "moves.reply": reply}.items()
                          if text is not None} for reply in said]
        games.insert(0, {"id": -1, "prompt": "", "moves": [{"move": 4, "reply": ""}], "rules": ""})
        log = "".join(json.dumps(game) + "\n" for game in games)
        self.fresh_load(log, "--as-given --base 0 --map game=id --map move=moves.move")
        self.ttt("load u.db", CLEAN)
        self.ttt("merge u.db t.db")
        for database in "t.db", "u.db":
            found = self.sql("SELECT extra FROM logged_moves WHERE extra NOTNULL AND line > 1", database)
            self.assertEqual([json.loads(extra) for extra, in found], expected)
        self.assertLess(self.value("SELECT sum(length(texts)) FROM ttt_packed_moves"), len(log) / 3)

    def test_games_on_one_row_agree_with_ttt_replay(self):
        self.ttt("load t.db --size 15x15 --k 5", self.generate("big.csv", 30, "--layout", "gomoku"))
        self.write("o.csv", "x,o,moves\nann,bob,O:4 X:0 O:8\n")
        self.ttt("load t.db o.csv --first any --base 0")
        self.ttt("load t.db", CLEAN)
        replayed = self.shell("t.db", f".load {EXTENSION}", """
            SELECT id, line, ply, r.mark, iif(r.mark = 'X', player_x, player_o), action, 1, NULL
            FROM games AS g, ttt_replay(g.moves, coalesce(g.rules, '')) AS r""")
        self.assertGreater(replayed.stdout.count("\n"), 2500, replayed.stderr)
        self.assertEqual(self.shell("t.db", "PRAGMA trusted_schema = 0", "SELECT * FROM logged_moves").stdout,
                         replayed.stdout)

    def test_no_table_hides_one_of_the_extensions(self):
        self.fresh_load(CLEAN)
        hidden = self.shell("t.db", f".load {EXTENSION}",
                            "SELECT count(*), count(s.name) FROM pragma_module_list AS m "
                            "LEFT JOIN sqlite_schema AS s USING (name) WHERE m.name GLOB 'ttt_*'")
        self.assertEqual(hidden.stdout, "3|0\n")

    def test_moves_past_an_illegal_one_are_kept(self):
        self.fresh_load("x,o,moves\nann,bob,4 9 0\nann,bob,X:4 X:0 O:1\n", "--base 0 --size 3x3 --map moves=moves")
        self.assertEqual(self.moves(MOVE + ", extra"), [
            (2, 1, "X", "ann", 4, 1, None), (2, 2, "O", "bob", None, 1, None), (2, 3, "X", "ann", 0, 1, None),
            (3, 1, "X", "ann", 4, 1, None), (3, 2, "X", "ann", 0, 1, None), (3, 3, "O", "bob", 1, 1, None)])

    def test_a_third_player_keeps_their_name(self):
        self.fresh_load("game,player,move,ok\n1,ann,4,yes\n1,bob,0,yes\n1,Zoë,8,yes\n", FLAGS)
        self.assertEqual(self.moves("ply, player"), [(1, "ann"), (2, "bob"), (3, "Zoë")])

    def test_boards_alone_give_their_moves(self):
        self.fresh_load("game,board,ms\n1,.........,0\n1,....X....,5\n1,O...X....,7\n",
                        "--map game=game --map after=board")
        self.assertEqual(self.moves("line, ply, mark, action, extra"),
                         [(3, 1, "X", 4, '{"ms":"5"}'), (4, 2, "O", 0, '{"ms":"7"}')])
