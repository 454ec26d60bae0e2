"""The files of one folder share a reading if they share a header, wherever it stands, or their keys."""
import json
import subprocess

from tests.support.tool import TTT, X_WINS, ToolTest, plain_build_only

HEADER = "player_x,player_o,moves\n"


class Headers(ToolTest):
    def load_folder(self, files):
        for number, content in enumerate(files):
            self.write(f"logs/{number}.csv", content)
        self.ttt("load t.db logs")
        self.assertEqual(self.findings(), [])
        return self.games("line, player_x, player_o, moves")

    def test_only_files_with_the_same_header_share_a_base(self):
        """Alone, 1 4 2 5 3 may count from 0 or from 1. Beside a game with a 9 it counts from 1."""
        games = self.load_folder([HEADER + "ann,bob,1 4 5 6 9\n", HEADER + "cat,dan,1 4 2 5 3\n",
                                  f"player_o,player_x,moves\neve,fay,{X_WINS}\n", HEADER + "gus,hal,1 4 2 5 3\n"])
        self.assertEqual(games, [(2, "ann", "bob", "0 3 4 5 8"), (2, "cat", "dan", X_WINS),
                                 (2, "fay", "eve", X_WINS), (2, "gus", "hal", X_WINS)])

    def test_one_title_above_different_headers(self):
        games = self.load_folder([f"Spring cup\n{header}ann,bob,{X_WINS}\n"
                                  for header in (HEADER, "player_o,player_x,moves\n", HEADER)])
        self.assertEqual(games, [(3, "ann", "bob", X_WINS), (3, "bob", "ann", X_WINS), (3, "ann", "bob", X_WINS)])

    def test_equal_first_rows_are_games_where_there_is_no_header(self):
        games = self.load_folder([f"ann,bob,{X_WINS}\n{name},dan,{X_WINS}\n" for name in ("cat", "eve", "fay")])
        self.assertEqual([line for line, *_ in games], [1, 2] * 3)

    def test_a_file_with_another_header_has_its_own_reading(self):
        self.load_folder([f"{HEADER}ann,bob,{X_WINS}\n", f"{HEADER}cat,dan,{X_WINS}\n",
                          f"player_x,player_o,moves,winner\neve,fay,{X_WINS},X\n"])
        self.assertEqual(self.games("claimed"), [(None,), (None,), ("X",)])


class ManyFiles(ToolTest):
    """Past the first rows, files are taken to be like those until one is not."""
    ALIKE = 2050

    def write_alike(self, ending, moves):
        for number in range(self.ALIKE):
            game = {"id": number, "x": "ann", "o": "bob", "moves": moves}
            self.write(f"logs/{number:04}.{ending}", json.dumps(game) if ending == "json" else
                       f"id,x,o,moves\n{number},ann,bob,{' '.join(map(str, moves))}\n")

    def last_games(self):
        self.ttt("load t.db logs")
        self.assertEqual(self.findings(), [])
        return self.games("player_x, moves")[self.ALIKE:]

    @plain_build_only
    def test_a_late_file_is_opened_once(self):
        self.write_alike("json", [{"square": move} for move in (0, 3, 1, 4, 2)])
        for _ in range(2):
            subprocess.run(["strace", "-f", "--seccomp-bpf", "-o", "calls", "-e", "trace=openat",
                            TTT, "load", "t.db", "logs"], cwd=self.folder, check=True, capture_output=True)
            self.assertEqual((self.folder / "calls").read_text().count("2049.json"), 1)
        self.assertEqual(self.sql("SELECT games FROM pairings"), [(self.ALIKE,)])

    def test_late_files_of_other_kinds_have_their_own_readings(self):
        self.write_alike("json", [0, 3, 1, 4, 2])
        table = {"id": [3001, 3002, 3003], "x": ["a", "b", "c"], "o": ["d", "e", "f"], "moves": [[0, 3, 1, 4, 2]] * 3}
        self.write("logs/a.json", json.dumps(table))
        for name, moves in ("b", [1, 4, 2, 5, 3]), ("c", [1, 4, 5, 6, 9]):
            self.write(f"logs/{name}.json", json.dumps({"player_x": name, "player_o": "z", "actions": moves}))
        self.assertEqual(self.last_games(), [("a", X_WINS), ("b", X_WINS), ("c", X_WINS), ("b", X_WINS),
                                             ("c", "0 3 4 5 8")])

    def test_a_late_header_in_another_order(self):
        self.write_alike("csv", [0, 3, 1, 4, 2])
        self.write("logs/a.csv", f"id,o,x,moves\n3001,cy,dee,{X_WINS}\n")
        self.assertEqual(self.last_games(), [("dee", X_WINS)])
