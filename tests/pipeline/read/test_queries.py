"""--query, and SQLite databases as logs."""
import shlex
import signal
import sqlite3
import time
from contextlib import closing

from tests.pipeline.read.games import SEEN, as_csv, as_lines, nested, play, truth
from tests.support.tool import CLEAN, O_WINS, X_WINS, ToolTest, offered

GAMES = play(12)


def query(sql):
    return "--query " + shlex.quote(sql)


class Queries(ToolTest):
    def test_a_query_is_the_reading_and_a_reload_uses_it(self):
        self.fresh_load("\nx03142\no03142\n", "--no-header --first any " + query(
            "SELECT _line, upper(substr(c1, 1, 1)) AS first, substr(c1, 2) AS moves FROM log"))
        self.write("log.csv", "\nx03142\no03142\nx304162\n")
        self.ttt("load t.db log.csv")
        self.assertEqual(self.games("line, verdict"), [(2, "X"), (3, "O"), (4, "O")])
        before = self.contents()
        self.fresh_load(self.folder / "log.csv", self.value("SELECT options FROM sources"))
        self.assertEqual(self.contents(), before)

    def test_the_table_has_the_names_the_file_and_the_fields_all_as_text(self):
        header = 'game,"the ""list""",,game,round\n'
        log = f"Cup\n{header}007,{X_WINS},a,b,2,more\n{header}8,{O_WINS},c,d,3\n"
        self.fresh_load(log, "--skip 1 --header " + query(
            'SELECT game, "the ""list""" AS moves,'
            ' c3 || c4 || c6 || _file || _line || ttt_verdict("the ""list""") AS note,'
            " json_extract(_fields, '$[5]') AS last FROM log WHERE round = 2"))
        self.assertEqual(self.games("game, verdict, extra"), [("007", "X", '{"note":"abmorelog.csv3X","last":"more"}')])

    def test_json_is_queried_as_its_rows_and_a_broken_line_is_still_reported(self):
        self.fresh_load(as_lines(map(nested, GAMES)) + '{"id": 13', query(
            'SELECT _part, _line, "moves.row" * 3 + "moves.col" AS move FROM log'), status=1)
        self.assertEqual(self.games("moves"), [game[3:4] for game in truth(GAMES)])
        self.assertEqual(self.findings(), [(13, "unreadable_row")])

    def test_json_each_makes_a_row_of_each_field(self):
        self.fresh_load("0,3,1,4,2\n3,0,4,1,6,2\n", "--no-header " + query(
            "SELECT _line, _line AS game, value AS move FROM log, json_each(_fields)"))
        self.assertEqual(self.games("moves"), [(X_WINS,), (O_WINS,)])

    def test_only_one_select_is_run(self):
        self.write("log.csv", as_csv(GAMES))
        self.sql("CREATE TABLE log AS SELECT '0 3 1 4 2' AS moves", "app.db")
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        for sql in ["ATTACH 'made.db' AS made", "VACUUM INTO 'made.db'", "PRAGMA page_size",
                    "PRAGMA user_version", "DELETE FROM log",
                    "SELECT * FROM pragma_database_list", "SELECT * FROM log; SELECT 1", "EXPLAIN SELECT * FROM log",
                    "SELECT * FROM log; VACUUM INTO 'made.db'", "DELETE FROM log RETURNING moves", "-- nothing"]:
            for log in "log.csv", "app.db":
                self.assertIn("one SELECT", self.refusal(f"load t.db {log} {query(sql)}"), sql)
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)

    def test_a_mistake_is_shown_with_the_columns(self):
        self.assertIn("no such column: plies. The table log has the columns id, x, o, moves, winner, _file",
                      self.fresh_load(as_csv(GAMES), query("SELECT plies FROM log"), status=2).stderr)

    def test_no_query_is_suggested_that_changes_nothing(self):
        self.sql("CREATE TABLE notes AS SELECT 'ann' AS name, 31 AS age", "app.db")
        for said in self.fresh_load("name,age\nann,31\nbob,45\n", status=2).stderr, self.refusal("load t.db app.db"):
            self.assertNotIn("SELECT *", said)

    def test_a_query_that_gives_no_rows_says_so(self):
        said = self.fresh_load(as_csv(GAMES), query("SELECT * FROM log LIMIT 0")).stderr
        self.assertIn("the query gave no rows", said)

    def test_an_endless_query_stops_on_sigint_with_nothing_stored(self):
        self.ttt("load t.db", CLEAN)
        before = self.contents()
        self.write("log.csv", as_csv(GAMES))
        endless = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT moves FROM n CROSS JOIN log"
        for ending in "", " WHERE i < 0", " WHERE i < 3000":
            process = self.start("load t.db log.csv " + query(endless + ending))
            time.sleep(0.5)
            process.send_signal(signal.SIGINT)
            self.assertIn("interrupted", process.communicate(timeout=20)[1])
            self.assertEqual(self.contents(), before)


class Databases(ToolTest):
    def make(self, script, games=GAMES):
        app = sqlite3.connect(self.folder / "app.db", isolation_level=None)
        self.addCleanup(app.close)
        app.executescript(script + "CREATE TABLE played (id INTEGER PRIMARY KEY, x, o, moves, winner);")
        self.add(app, games)
        return app

    def add(self, app, games):
        app.executemany("INSERT INTO played VALUES (?, ?, ?, ?, ?)", [game[:5] for game in truth(games)])

    def test_its_one_table_of_games_is_found_and_it_is_left_untouched(self):
        self.make("CREATE TABLE users AS SELECT 'ann' AS name, 31 AS age; CREATE TABLE unused (moves);")
        before = (self.folder / "app.db").read_bytes()
        self.assertIn("--query 'SELECT * FROM played'", self.ttt("load t.db app.db").stdout)
        self.assertEqual(self.games(SEEN), truth(GAMES))
        self.assertIn("12 games", self.ttt("check app.db").stdout)
        self.assertEqual((self.folder / "app.db").read_bytes(), before)

    def test_several_are_listed_with_a_query_each_and_may_be_joined(self):
        self.make(f"""CREATE TABLE "old games" AS SELECT 1 AS id, '{X_WINS}' AS moves;""")
        commands = offered(self.refusal("load t.db app.db"))
        for command, games in zip(commands, [1, 12], strict=True):
            self.ttt("load t.db app.db " + command)
            self.assertEqual(len(self.games()), games)
        self.ttt("load t.db app.db " + query('SELECT x, o, old.moves FROM played JOIN "old games" AS old USING (id)'))
        self.assertEqual(self.games("player_x, moves"), [(GAMES[0]["x"], X_WINS)])

    def test_results_are_doubted_where_another_table_refers_to_them(self):
        with closing(sqlite3.connect(self.folder / "app.db")) as app:
            app.executescript("""CREATE TABLE games (id INTEGER PRIMARY KEY, winner); INSERT INTO games VALUES (1, 'X');
                                 CREATE TABLE t (g REFERENCES games, packed); INSERT INTO t VALUES (1, 'zz')""")
        self.ttt("load t.db app.db")
        self.assertIn("the table t seems to hold", self.findings("message")[0][0])

    def test_games_added_to_a_live_database_are_loaded(self):
        app = self.make("PRAGMA journal_mode = WAL;", GAMES[:6])
        self.ttt("load t.db app.db")
        self.assertIn("unchanged", self.ttt("load t.db app.db").stdout)
        self.add(app, GAMES[6:])
        self.ttt("load t.db app.db")
        self.assertEqual(self.games(SEEN), truth(GAMES))

    def test_one_of_our_own_is_pointed_to_merge(self):
        self.ttt("load ours.db", CLEAN)
        self.assertIn("ttt merge", self.refusal("load t.db ours.db"))
