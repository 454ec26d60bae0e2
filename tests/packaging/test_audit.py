"""tttext.audit, from the source of the package, with the built tool and extension."""
import datetime
import gc
import html
import importlib.util
import io
import json
import multiprocessing
import os
import pickle
import re
import sqlite3
import sys
import unittest
import warnings
from pathlib import Path
from unittest import mock

import numpy
import pandas

from tests.support.tool import CLEAN, DRAWN, EXTENSION, O_WINS, ROOT, TTT, X_WINS, ToolTest

with mock.patch.object(sys, "path", [str(ROOT / "packaging/python"), *sys.path]):
    import tttext

CUP = pandas.DataFrame({"game": ["001", "002", "003", "004"], "prompt": ["1.0", "1.0", "plain", "plain"],
                        "player_x": ["007", "bob", "007", "bob"], "player_o": ["bob", "007", "bob", "007"],
                        "moves": [X_WINS, O_WINS, DRAWN, "4 4"], "result": ["X", "O", "D", None]})


def rows(table, *columns):
    return [tuple(row) for row in table[list(columns)].itertuples(index=False)]


def kinds(table, *columns):
    return "".join(table[column].dtype.kind for column in columns)


def extras(cup):
    return [json.loads(extra) for extra in cup.sql("SELECT extra FROM games").extra]


def keywords_in(text):
    return eval(f"dict({text})")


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
        self.assertEqual(kinds(standings, "player", "wins", "points"), "Oif")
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
                self.assertEqual((rows(table, "game", "verdict"), table.step[0]), ([("11", "X"), ("12", "O")], "7.0"))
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
        self.assertRaisesRegex(tttext.AuditError, "no flag frist=;", tttext.audit, CUP, frist="any")

    def test_floats_dates_and_times_arrive_as_to_csv_writes_them(self):
        moment = pandas.Timestamp("2026-03-14 15:09:26.535897", tz="Europe/Warsaw")
        frame = CUP[["moves"]].assign(
            t=numpy.array([0.7, 0.1, 1, None], "float32"), loss=[0.1 + 0.2, 1e-20, 1e22, 123456789.123456789],
            half=pandas.array([0.7, None, 0.2, 0.3], "Float32"), at=[moment, moment, None, moment],
            day=pandas.to_datetime(["2026-03-14"] * 4), took=pandas.to_timedelta([1.5, 2, 3, None], unit="s"),
            level=pandas.Categorical(numpy.array([0.5, 0.25] * 2, "float32")),
            mixed=[numpy.float32(0.7), datetime.time(1, 2, 3, 4), moment, datetime.date(2026, 3, 14)])
        cup = tttext.audit(frame)
        self.assertEqual(extras(cup), extras(tttext.audit(self.write("log.csv", frame.to_csv(index=False)))))
        self.assertEqual(extras(cup)[0]["at"], "2026-03-14 15:09:26.535897+01:00")
        self.assertEqual(list(cup.games(where="t>=0.7").game), ["1", "3"])
        nested = tttext.audit([{"moves": X_WINS, "bot": {"t": numpy.float32(0.7)}}])
        self.assertEqual(extras(nested), [{"bot.t": "0.7"}])

    def test_dicts_and_open_files_go_in(self):
        text = CUP.replace("bob", "Zoë").to_csv(index=False)
        path = self.write("cup.csv", text.encode("cp1252"))
        with open(path, "rb") as raw, open(path, encoding="cp1252") as decoded:
            for source, log in (("list", CUP.replace("bob", "Zoë").to_dict("records")), ("file", io.StringIO(text)),
                                ("cup.csv", raw), ("cup.csv", decoded), ("cup.csv", self.folder.glob("*.csv"))):
                with self.subTest(type(log)):
                    games = tttext.audit(log, encoding="windows-1252").sql("SELECT * FROM games")
                    self.assertEqual(rows(games, "source", "game", "player_x")[1], (source, "002", "Zoë"))

    @unittest.skipUnless(importlib.util.find_spec("polars"), "there is no polars; make test-wheel fetches it")
    def test_a_polars_frame_goes_in(self):
        import polars
        frame = polars.DataFrame({"moves": [[0, 3, 1, 4, 2], [4, 4]], "t": numpy.array([0.7, 0.1], "float32")})
        cup = tttext.audit(frame)
        self.assertEqual(rows(cup.findings(), "line", "code"), [(2, "occupied_square")])
        self.assertEqual(extras(cup)[0], {"t": "0.7"})
        self.assertRaisesRegex(TypeError, "not LazyFrame", tttext.audit, frame.lazy())

    def test_anything_else_is_refused_by_its_type(self):
        for kind, log in {"dict": {"moves": [X_WINS]}, "bytes": b"a.csv", "NoneType": None, "Series": CUP.moves,
                          "list of list": [[0, 3]], "list of dict and str": [{}, "a.csv"]}.items():
            self.assertRaisesRegex(TypeError, f"not {kind}$", tttext.audit, log)
        self.assertRaisesRegex(ValueError, "no logs", tttext.audit, [])
        self.assertRaisesRegex(ValueError, "2 columns named 'moves'", tttext.audit, CUP[["moves", "moves"]])

    def test_moves_come_with_their_rows_and_logged_numbers_are_numbers(self):
        cup = tttext.audit(self.write("log.csv", "game,player,move,ok,ms,cost,request_id,room,source\n"
                                      "1,10,4,yes,900,0.5,1,01,a\n1,20,4,no,,1e-3,2,02,b\n1,20,0,yes,350,2,3,03,c\n"),
                           accepted="ok=yes", map={"player": "player"})
        moves = cup.moves()
        self.assertEqual(rows(moves, "game", "line", "ply", "mark", "player", "action", "accepted", "cost"), [
            ("1", 2, 1, "X", "10", 4, True, 0.5), ("1", 3, 2, "O", "20", 4, False, 0.001),
            ("1", 4, 2, "O", "20", 0, True, 2)])
        self.assertEqual((moves.ms.sum(), kinds(moves, "ms", "request_id", "room")), (1250, "iOO"))
        self.assertEqual(rows(moves, "source", "logged_source")[0], ("log.csv", "a"))
        steps = tttext.audit(CUP.assign(step=[5, 5, 1500, 1500], t=0.5))
        self.assertEqual(list(steps.moves().step[:2]), [5, 5])
        self.assertEqual(set(rows(steps.standings(by=["step:1000", "t"]), "step", "t")), {(0, 0.5), (1000, 0.5)})
        numbered = tttext.audit(CUP.assign(game=[1, 2, 3, 4]))
        self.assertEqual([set(numbered.standings(by=by).game) for by in ("game", "game:2")], [{*"1234"}, {0, 2, 4}])

    def test_a_format_gives_text_or_a_figure(self):
        cup = tttext.audit(CLEAN, db="t.db")
        for form in "latex", "markdown", "svg":
            self.assertEqual(cup.standings(format=form), self.ttt("standings t.db --format", form).stdout)
        self.assertIn("<svg", cup.ratings(format="svg")._repr_svg_())
        self.assertIsNone(cup.ratings(format="latex")._repr_svg_())

    def test_a_gate_says_whether_it_passed(self):
        cup = tttext.audit(CLEAN)
        self.assertIs(cup.compare("perfect", "random", require="better").attrs["passed"], True)
        self.assertIs(cup.compare("random", "perfect", require="better", format="latex").attrs["passed"], False)

    def test_a_refusal_gives_keywords_that_mend_it(self):
        for content, wanted in (("x,o,moves\nZoë,bob,4 0\n".encode("cp1252"), {"encoding": "windows-1252"}),
                                ("x,o,moves\nZoë,bob,4 0\n".encode("utf-16"), {"encoding": "utf-16"}),
                                ("x,o,moves\nZoë,bob,1 4 2 5 3 6\n", {"base": 1})):
            with self.subTest(wanted), self.assertRaises(tttext.AuditError) as caught:
                tttext.audit(self.write("log.csv", content))
            message = str(caught.exception)
            self.assertNotRegex(message, "ttt load|--[a-z]|tttext-")
            self.assertEqual(keywords_in(message.rpartition("Try adding: ")[2]), wanted)
            self.assertEqual(list(tttext.audit("log.csv", **wanted).games().player_x), ["Zoë"])
        self.write("good.csv", CUP.to_csv(index=False))
        self.assertRaisesRegex(tttext.AuditError, "^log.csv: more than one", tttext.audit, ["good.csv", "log.csv"])
        self.assertRaisesRegex(tttext.AuditError, "columns are note, room.* map={'moves': 'room'}", tttext.audit,
                               [{"note": "hello", "room": "hall"}])
        self.assertRaisesRegex(tttext.AuditError, r"'nobody'; standings\(\)", tttext.audit(CUP).compare, "nobody")

    def test_a_message_is_put_in_pythons_words(self):
        for said, wanted in {
            "try --prior 1 or --no-first-move.": "try prior=1 or first_move=False.",
            "give --size and --k, or --shared-ids": "give size= and k=, or shared_ids=True",
            "as in: --map x=a --map 'o=it'\\''s' --first any": """as in: map={'x': 'a', 'o': "it's"}, first="any\"""",
            "give --result a=b=X (--encoding utf-16)": """give result={'a=b': 'X'} (encoding="utf-16")""",
            "see ttt check /tmp/a.db --code no_result, or ttt show /tmp/a.db 3":
                'see findings(code="no_result"), or ttt show DB 3',
            'ttt rule /tmp/a.db 3 X --why TEXT\nor --set "a': 'ttt rule DB 3 X --why TEXT\nor set= "a',
            "see ttt load --help; a--b": "see ttt load --help; a--b",
        }.items():
            self.assertEqual(tttext._keywords.reworded(said, "load", "/tmp/a.db"), wanted)
        self.assertEqual(tttext._keywords.keywords_of(["--map", "o=b", "--as-given"], {"map": {"x": "a"}}),
                         "map={'x': 'a', 'o': 'b'}, as_given=True")

    def test_doubts_and_unread_rows_are_warnings_at_the_callers_line(self):
        with self.assertWarnsRegex(tttext.AuditWarning, "result={") as caught:
            cup = tttext.audit(pandas.DataFrame({"moves": [X_WINS, O_WINS] * 9, "result": ["home", "away"] * 9}))
        self.assertEqual(caught.filename, __file__)
        self.assertRegex(repr(cup), "^(?!.*no errors).*in doubt")
        with self.assertWarnsRegex(tttext.AuditWarning, "some rows could not be read"):
            tttext.audit(self.write("log.csv", "x,o,moves\n" + f"ann,bob,{X_WINS}\n" * 30 + 'ann,"bob"x,4\n'))
        self.write("logs/good.csv", CUP.to_csv(index=False))
        self.write("logs/other.xlsx", "")
        self.assertWarnsRegex(tttext.AuditWarning, "other.xlsx", tttext.audit, "logs")

    def test_no_findings_are_no_verdict_where_nothing_was_checked(self):
        cup = tttext.audit(CUP[:3].drop(columns="moves"))
        self.assertRegex(repr(cup), "^(?!.*no errors).*nothing was checked")
        with self.assertWarnsRegex(tttext.AuditWarning, "nothing was checked"):
            self.assertTrue(cup.findings().empty)

    def test_audits_come_back_from_other_processes(self):
        logs = [self.write(f"{games}.csv", CUP[:games].to_csv(index=False)) for games in (2, 3)]
        mine = tttext.audit(CUP)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            cups = pool.map(tttext.audit, logs)
        self.assertEqual([(len(cup.games()), cup.loaded["tally"]["games"]) for cup in cups], [(2, 2), (3, 3)])
        self.assertEqual(len(mine.games()), 4)
        folder = cups.pop().db.parent
        gc.collect()
        self.assertFalse(folder.exists())
        self.assertEqual(pickle.loads(pickle.dumps(tttext.audit(CUP, db="t.db"))).db, self.folder / "t.db")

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
