"""CSV files of one folder share a reading if they share a header, wherever it stands."""
from tests.support.tool import X_WINS, ToolTest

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
