"""tttext.audit, from the source of the package, with the built tool and extension."""
import gc
import html
import os
import re
import sqlite3
import sys
import warnings
from pathlib import Path
from unittest import mock

import numpy
import pandas

from tests.support.tool import DRAWN, EXTENSION, O_WINS, ROOT, TTT, X_WINS, ToolTest

with mock.patch.object(sys, "path", [str(ROOT / "packaging/python"), *sys.path]):
    import tttext

CUP = pandas.DataFrame({"game": ["001", "002", "003", "004"], "prompt": ["1.0", "1.0", "plain", "plain"],
                        "player_x": ["007", "bob", "007", "bob"], "player_o": ["bob", "007", "bob", "007"],
                        "moves": [X_WINS, O_WINS, DRAWN, "4 4"], "result": ["X", "O", "D", None]})


def rows(table, *columns):
    return [tuple(row) for row in table[list(columns)].itertuples(index=False)]


class Auditing(ToolTest):
    def setUp(self):
        super().setUp()
        self.enterContext(mock.patch("tttext._tool.BUNDLED", Path(TTT)))
        self.enterContext(mock.patch("tttext._extension.loadable_path", return_value=EXTENSION))
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("error", tttext.AuditWarning)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)

    def test_tables_have_proper_types_and_text_stays_text(self):
        warnings.simplefilter("ignore", tttext.AuditWarning)  # that four games show little
        cup = tttext.audit(CUP)
        standings = cup.standings()
        self.assertEqual(rows(standings, "player", "wins", "points"), [("007", 2, 2.5), ("bob", 0, 0.5)])
        self.assertEqual([standings[name].dtype.kind for name in ("player", "wins", "points")], ["O", "i", "f"])
        self.assertEqual(list(cup.games().game), ["001", "002", "003", "004"])
        self.assertEqual(set(cup.standings(by="prompt").prompt), {"1.0", "plain"})
        self.assertEqual(rows(cup.findings(), "source", "line", "code"), [("DataFrame", 4, "occupied_square")])
        self.assertEqual(rows(cup.compare("007", "bob"), "wins", "draws", "losses"), [(2, 1, 0)])
        self.assertEqual(set(cup.ratings(prior=1).player), {"007", "bob"})
        self.assertEqual(cup.accuracy().set_index("player").illegal_moves.to_dict(), {"007": 1, "bob": 0})
        self.assertIn("........X", list(cup.mistakes().board))  # an edge is no answer to a corner
        self.assertIn("unsettled", " ".join(standings.attrs["notes"]))

    def test_an_empty_table_keeps_its_columns(self):
        cup = tttext.audit(CUP)
        self.assertEqual(list(cup.findings(code="wrong_result").columns), list(cup.findings().columns))
        self.assertEqual(list(cup.sql("SELECT game, line FROM games WHERE 0").columns), ["game", "line"])

    def test_sql_has_the_functions_and_changes_nothing(self):
        cup = tttext.audit(CUP)
        table = cup.sql("SELECT ttt_winner(board) AS won, nullif(line, 2) AS line FROM games WHERE game < ?", ["003"])
        self.assertEqual((list(table.won), str(table.line.dtype)), (["X", "O"], "Int64"))
        self.assertRaisesRegex(sqlite3.OperationalError, "readonly", cup.sql, "CREATE TABLE mine(a)")

    def test_lists_arrays_gaps_and_a_named_index_go_in(self):
        frames = {
            "lists": {"moves": [[0, 3, 1, 4, 2], numpy.array([3, 0, 4, 1, 6, 2])]},
            "pairs": {"moves": [[(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)],
                                numpy.array([[1, 0], [0, 0], [1, 1], [0, 1], [2, 0], [0, 2]])]},
            "boards": {"board": [numpy.array([[1, 1, 1], [-1, -1, 0], [0, 0, 0]]),
                                 numpy.array([[-1, -1, -1], [1, 1, 0], [1, 0, 0]])]},
            "gaps": {f"move{ply + 1}": pair for ply, pair in enumerate(zip([0, 3, 1, 4, 2, None], [3, 0, 4, 1, 6, 2]))},
        }
        for kind, columns in frames.items():
            with self.subTest(kind):
                frame = pandas.DataFrame({**columns, "step": [7, None]}, index=pandas.Index([11, 12], name="game"))
                table = tttext.audit(frame).sql("SELECT game, verdict, extra ->> 'step' AS step FROM games")
                self.assertEqual((rows(table, "game", "verdict"), table.step[0]), ([("11", "X"), ("12", "O")], "7"))
                frame = frame.rename_axis(None)
                tttext.audit(frame)
                self.assertEqual(frame.step.dtype, float)  # the caller's frame is as it was

    def test_keywords_are_flags(self):
        self.write("-log.csv", "ann,bob,O4 X0,ok\n")
        cup = tttext.audit("-log.csv", header=False, first="any", as_given=True, shared_ids=False, size=None,
                           map={"x": "@2", "o": "@1", "moves": "@3", "result": None})
        games = cup.sql("SELECT * FROM games")
        self.assertEqual(rows(games, "source", "player_x", "first"), [("-log.csv", "bob", "O")])
        self.assertEqual(list(tttext.audit(CUP).games(where=["prompt=plain", "prompt=none"]).game), ["003", "004"])
        self.assertRaisesRegex(tttext.AuditError, "no flag --frist", tttext.audit, CUP, frist="any")

    def test_a_gate_says_whether_it_passed(self):
        cup = tttext.audit(pandas.DataFrame({"x": "ann", "o": "bob", "moves": [X_WINS] * 20}))
        with self.assertWarnsRegex(tttext.AuditWarning, "--distinct"):
            self.assertIs(cup.compare("ann", "bob", require="better").attrs["passed"], True)
            self.assertIs(cup.compare("bob", "ann", require="better").attrs["passed"], False)

    def test_a_refusal_is_an_exception_with_the_tools_message(self):
        self.write("good.csv", CUP.to_csv(index=False))
        self.write("bad.csv", "a,b\nhello,there\n")
        with self.assertRaises(tttext.AuditError) as caught:
            tttext.audit(["good.csv", "bad.csv"], db="t.db")
        self.assertEqual(f"{caught.exception}\n", self.refusal("load", self.folder / "t.db", "good.csv", "bad.csv"))
        self.assertRaisesRegex(tttext.AuditError, "nobody", tttext.audit(CUP).compare, "nobody")

    def test_doubts_and_unread_rows_are_warnings_at_the_callers_line(self):
        with self.assertWarnsRegex(tttext.AuditWarning, "--first") as caught:
            tttext.audit(pandas.DataFrame({"moves": ["O0 X3 O1 X4 O2"] * 30}))
        self.assertEqual(caught.filename, __file__)
        with self.assertWarnsRegex(tttext.AuditWarning, "some rows could not be read"):
            tttext.audit(self.write("log.csv", "x,o,moves\n" + f"ann,bob,{X_WINS}\n" * 30 + 'ann,"bob"x,4\n'))
        self.write("logs/good.csv", CUP.to_csv(index=False))
        self.write("logs/other.xlsx", "")
        self.assertWarnsRegex(tttext.AuditWarning, "other.xlsx", tttext.audit, "logs")
        moves = [(game, "ab"[ply % 2], "pq"[(ply + game) % 2], square)
                 for game in range(8) for ply, square in enumerate(X_WINS.split())]
        cup = tttext.audit(pandas.DataFrame(moves, columns=["game", "player", "prompt", "move"]))
        self.assertWarnsRegex(tttext.AuditWarning, "--map", cup.ratings, by="prompt")

    def test_only_a_database_that_is_asked_for_is_kept(self):
        logs = [self.write(f"{week}/log.csv", CUP.assign(week=week).to_csv(index=False)) for week in "ab"]
        cup = tttext.audit(logs)
        self.assertEqual(len(cup.games()), 8)
        folder = cup.db.parent
        del cup
        gc.collect()
        self.assertEqual((folder.exists(), logs[0].exists()), (False, True))
        tttext.audit(logs[0], db="t.db")
        self.assertEqual(list(tttext.Audit("t.db").games().game), list(CUP.game))

    def test_the_report_is_saved_and_shown(self):
        cup = tttext.audit(CUP.replace("bob", '"><script>'))
        cup.report(self.folder / "cup.html", title="Cup")
        self.assertIn("<h1>Cup</h1>", (self.folder / "cup.html").read_text("utf-8"))
        page = re.fullmatch(r'<iframe [^<>]* srcdoc="([^"<>]*)"></iframe>', cup._repr_html_())[1]
        self.assertIn("<h2>Standings</h2>", html.unescape(page))
        self.assertIn("4 games", repr(cup))
