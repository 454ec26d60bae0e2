"""An app's database: games, moves and names in tables of their own."""
import shlex
import sqlite3
from contextlib import closing

from tests.pipeline.read.games import SEEN, play, truth
from tests.support.tool import ToolTest, offered

GAMES = play(12)
USERS = {name: number for number, name in enumerate(["ann", "Zoë", "李雷", 'bob "b"'], 1)}

# Each schema is made from these three tables, which are then dropped.
SEED = """CREATE TEMP TABLE u (id, name); CREATE TEMP TABLE g (id, x, o, winner, winner_id, moves);
          CREATE TEMP TABLE m (game, ply, mark, who, square, board);"""
PEOPLE = """CREATE TABLE users (id INTEGER PRIMARY KEY, email, name, password, score);
            INSERT INTO users SELECT id, 'secret@' || id, name, 'secret', id FROM u;"""
PLAYED = PEOPLE + """CREATE TABLE games (id INTEGER PRIMARY KEY, x_id REFERENCES users, o_id REFERENCES users, winner);
                     INSERT INTO games SELECT id, x, o, winner FROM g;"""
MOVES = """CREATE TABLE moves (id INTEGER PRIMARY KEY, game_id REFERENCES games, square);
           INSERT INTO moves (game_id, square) SELECT game, square FROM m ORDER BY ply;"""

SCHEMAS = {
    "declared keys, with the games' moves interleaved": PLAYED + MOVES,
    "Django": """
        CREATE TABLE auth_user (id integer PRIMARY KEY, password, last_login, is_superuser, username, last_name, email,
                                first_name);
        INSERT INTO auth_user SELECT id, 'secret', '2025-01-02 10:00', 0, name, 'secret', 'secret', 'secret' FROM u;
        CREATE TABLE django_migrations (id integer PRIMARY KEY, app, name, applied);
        INSERT INTO django_migrations SELECT id, 'auth', '000' || id || '_initial', '2025-01-01 09:00' FROM u;
        CREATE TABLE auth_permission (id integer PRIMARY KEY, content_type_id, codename, name);
        INSERT INTO auth_permission SELECT id, 1, 'add_game', 'Can add game' FROM u;
        CREATE TABLE gameplay_game (id integer PRIMARY KEY, start_time, result,
            first_player_id REFERENCES auth_user (id), second_player_id REFERENCES auth_user (id));
        INSERT INTO gameplay_game SELECT id, '2025-01-02 10:00', winner, x, o FROM g;
        CREATE TABLE gameplay_move (id integer PRIMARY KEY, row, col, comment, game_id REFERENCES gameplay_game (id));
        INSERT INTO gameplay_move SELECT NULL, square / 3, square % 3, '', game FROM m;""",
    "Django, with a profile for each user": PEOPLE + """
        CREATE TABLE ttt_player (id integer PRIMARY KEY, rating, user_id REFERENCES users (id));
        INSERT INTO ttt_player SELECT id + 10, 1500, id FROM u;
        CREATE TABLE ttt_game (id integer PRIMARY KEY, moves, winner, player_x_id REFERENCES ttt_player (id),
                               player_o_id REFERENCES ttt_player (id));
        INSERT INTO ttt_game SELECT id, moves, winner, x + 10, o + 10 FROM g;""",
    "Rails, with no declared keys": PEOPLE + """
        CREATE TABLE schema_migrations (version PRIMARY KEY); INSERT INTO schema_migrations VALUES ('20250101090000');
        CREATE TABLE games (id integer PRIMARY KEY, player_x_id, player_o_id, result, created_at, updated_at);
        INSERT INTO games SELECT id, x, o, winner, '2025-01-02', '2025-01-02' FROM g;
        CREATE TABLE moves (id integer PRIMARY KEY, game_id, user_id, position, created_at, updated_at);
        INSERT INTO moves SELECT NULL, game, who, square, '2025-01-02', '2025-01-02' FROM m;""",
    "Prisma": """
        CREATE TABLE "User" (id TEXT PRIMARY KEY, email, name, "passwordHash");
        INSERT INTO "User" SELECT 'clu' || id, 'secret', name, 'secret' FROM u;
        CREATE TABLE "Game" (id TEXT PRIMARY KEY, "playerXId" REFERENCES "User", "playerOId" REFERENCES "User",
                             "winnerId" REFERENCES "User" (id), "isDraw", "createdAt");
        INSERT INTO "Game" SELECT id, 'clu' || x, 'clu' || o, 'clu' || winner_id, winner = 'D', 1735812000000 FROM g;
        CREATE TABLE "Move" (id TEXT PRIMARY KEY, "gameId" REFERENCES "Game" (id), "playerId" REFERENCES "User" (id),
                             position, "moveNumber", "createdAt");
        INSERT INTO "Move" SELECT hex(randomblob(8)), game, 'clu' || who, square, ply, 1735812000000 FROM m
        ORDER BY square;""",
    "a winner that is an id, though its name does not say so": PEOPLE + """
        CREATE TABLE games (id INTEGER PRIMARY KEY, x REFERENCES users, o REFERENCES users, winner, moves);
        INSERT INTO games SELECT id, x, o, coalesce(winner_id, 'draw'), moves FROM g;""",
    "a row for each player of a game": PEOPLE + MOVES + """
        CREATE TABLE games (id INTEGER PRIMARY KEY, winner); INSERT INTO games SELECT id, winner FROM g;
        CREATE TABLE game_players (game_id REFERENCES games, user_id REFERENCES users, is_bot, symbol,
                                   PRIMARY KEY (game_id, user_id));
        INSERT INTO game_players SELECT id, o, 0, 'o' FROM g UNION ALL SELECT id, x, 1, 'x' FROM g;""",
    "seats, with the names beside them": """
        CREATE TABLE matches (id INTEGER PRIMARY KEY, moves, winner);
        INSERT INTO matches SELECT id, moves, winner FROM g;
        CREATE TABLE participants (match_id, seat, name, email);
        INSERT INTO participants SELECT g.id, u.id = o, name, 'secret' FROM g JOIN u ON u.id IN (x, o);""",
    "results in a table of their own": PEOPLE + MOVES + """
        CREATE TABLE games (id INTEGER PRIMARY KEY, x_id REFERENCES users, o_id REFERENCES users);
        INSERT INTO games SELECT id, x, o FROM g;
        CREATE TABLE results (game_id INTEGER PRIMARY KEY, winner); INSERT INTO results SELECT id, winner FROM g;""",
    "a chat beside the moves": PLAYED + MOVES + """
        CREATE TABLE chat (id INTEGER PRIMARY KEY, game_id REFERENCES games, user_id REFERENCES users, text);
        INSERT INTO chat SELECT NULL, game, who, 'good luck' FROM m WHERE ply < 3;""",
    "a chat beside games that hold their own moves": PEOPLE + """
        CREATE TABLE games (id INTEGER PRIMARY KEY, x_id, o_id, moves, winner);
        INSERT INTO games SELECT id, x, o, moves, winner FROM g;
        CREATE TABLE messages (id INTEGER PRIMARY KEY, game_id, text);
        INSERT INTO messages SELECT NULL, game, 'good luck' FROM m WHERE ply < 4;""",
    "games in tournaments": PEOPLE + MOVES + """
        CREATE TABLE tournaments (id INTEGER PRIMARY KEY, name, winner_id REFERENCES users);
        INSERT INTO tournaments VALUES (1, 'Spring', NULL), (2, 'Autumn', NULL);
        CREATE TABLE games (id INTEGER PRIMARY KEY, tournament_id REFERENCES tournaments, x_id REFERENCES users,
                            o_id REFERENCES users, winner);
        INSERT INTO games SELECT id, 1 + id / 7, x, o, winner FROM g;""",
    "a view of some of the games": PLAYED + MOVES + "CREATE VIEW won AS SELECT * FROM games WHERE winner = 'X';",
    "as pandas saves it, with no keys at all": """
        CREATE TABLE players AS SELECT * FROM u;
        CREATE TABLE games AS SELECT id, x AS player1_id, o AS player2_id, winner FROM g;
        CREATE TABLE moves AS SELECT game AS game_id, ply, mark, square, board FROM m;""",
    "odd names, and no rowid": """
        CREATE TABLE "the ""players" ("player id" PRIMARY KEY, "full name") WITHOUT ROWID;
        INSERT INTO "the ""players" SELECT * FROM u;
        CREATE TABLE "group" ("game id" PRIMARY KEY, "x id" REFERENCES "the ""players",
                              "o id" REFERENCES "the ""players", winner) WITHOUT ROWID;
        INSERT INTO "group" SELECT id, x, o, winner FROM g;
        CREATE TABLE "100%s" ("game id", "order", move, PRIMARY KEY ("game id", "order")) WITHOUT ROWID;
        INSERT INTO "100%s" SELECT game, ply, square FROM m;""",
}


def steps_of(game):
    board = ["."] * 9
    for ply, square in enumerate(game["moves"]):
        board[square] = "XO"[ply % 2]
        yield game["id"], ply + 1, board[square], USERS[game["xo"[ply % 2]]], square, "".join(board)


class Schemas(ToolTest):
    def load(self, script, status=0):
        for name in "app.db", "t.db":
            (self.folder / name).unlink(missing_ok=True)
        with closing(sqlite3.connect(self.folder / "app.db")) as db:
            db.executescript("PRAGMA synchronous = OFF;" + SEED)
            db.executemany("INSERT INTO u VALUES (?, ?)", [(number, name) for name, number in USERS.items()])
            db.executemany("INSERT INTO g VALUES (?, ?, ?, ?, ?, ?)", [
                (g["id"], USERS[g["x"]], USERS[g["o"]], g["winner"], USERS.get(g.get(g["winner"].lower())), row[3])
                for g, row in zip(GAMES, truth(GAMES))])
            db.executemany("INSERT INTO m VALUES (?, ?, ?, ?, ?, ?)", [step for g in GAMES for step in steps_of(g)])
            db.executescript(script)
        return self.ttt("load t.db app.db", status=status)

    def test_each_schema_gives_the_games_and_nothing_else_of_the_users(self):
        for name, script in SCHEMAS.items():
            with self.subTest(name):
                said = self.load(script)
                self.assertCountEqual(self.games(SEEN), truth(GAMES), said.stdout)
                self.assertEqual(self.findings("message"), [])
                self.assertNotIn(b"secret", (self.folder / "t.db").read_bytes())

    def test_the_query_that_is_printed_reads_the_same(self):
        flags = shlex.split(self.load(PLAYED + MOVES).stdout.splitlines()[1])
        self.assertEqual(flags[0], "--query")
        self.ttt("load u.db app.db", *flags)
        self.assertEqual(self.games(database="u.db"), self.games())

    def test_boards_in_place_of_moves(self):
        self.load(PLAYED + "CREATE TABLE states AS SELECT game AS game_id, board FROM m;")
        self.assertEqual(self.games("game, player_x, verdict, claimed"), [(*row[:2], *row[4:]) for row in truth(GAMES)])

    def test_of_moves_and_boards_the_moves_are_read_and_the_boards_are_doubted(self):
        self.load(PLAYED + MOVES + "CREATE TABLE boards AS SELECT game AS game_id, board FROM m;")
        self.assertCountEqual(self.games(SEEN), truth(GAMES))
        self.assertIn("the table boards seems to hold", self.findings("message")[0][0])

    def test_games_with_no_moves_and_moves_with_no_game_are_kept(self):
        self.load(PLAYED + MOVES + """DELETE FROM moves WHERE game_id IN (1, 5, 6, 12); DELETE FROM games WHERE id = 3;
                                      UPDATE games SET winner = NULL WHERE id = 5;""")
        self.assertCountEqual(self.games("game, player_x, coalesce(moves, '')"), [
            (game, None if game == "3" else x, "" if int(game) in (1, 5, 6, 12) else moves)
            for game, x, _, moves, *_ in truth(GAMES)])

    def test_namesakes_stay_apart_and_a_deleted_user_keeps_the_id(self):
        self.load(PLAYED + MOVES + "UPDATE users SET name = 'ann' WHERE id = 2; DELETE FROM users WHERE id = 4;")
        self.assertEqual(set(self.games("player_x") + self.games("player_o")),
                         {("ann #1",), ("ann #2",), ("李雷 #3",), ("4",)})

    def test_a_view_is_suggested_where_no_table_reads(self):
        said = self.load("""CREATE TABLE blobs AS SELECT 'moves:' || moves AS data FROM g;
                            CREATE VIEW games AS SELECT substr(data, 7) AS moves FROM blobs;""", status=2).stderr
        self.ttt("load t.db app.db " + offered(said)[0])
        self.assertEqual(self.games("moves"), [row[3:4] for row in truth(GAMES)])

    def test_a_game_that_is_added_is_loaded(self):
        self.load(PLAYED + MOVES)
        self.sql("INSERT INTO games VALUES (13, 1, 2, NULL)", "app.db")
        self.sql("INSERT INTO moves VALUES (NULL, 13, 4)", "app.db")
        self.ttt("load t.db app.db")
        self.assertCountEqual(self.games(SEEN), [*truth(GAMES), ("13", "ann", "Zoë", "4", "unfinished", None)])

    def test_ids_that_were_saved_as_text_still_link(self):
        self.load(PLAYED + MOVES + "UPDATE moves SET game_id = '' || game_id; UPDATE games SET x_id = '' || x_id;")
        self.assertCountEqual(self.games(SEEN), truth(GAMES))
        self.assertEqual(self.findings(), [])

    def test_no_join_reads_a_whole_table_for_each_game(self):
        keyless = SCHEMAS["as pandas saves it, with no keys at all"]
        for script in (PLAYED + MOVES, SCHEMAS["a row for each player of a game"], keyless,
                       keyless + "DELETE FROM games WHERE id = 3;"):
            self.load(script)
            query = shlex.split(self.value("SELECT options FROM sources"))[1]
            steps = [step for *_, step in self.sql("EXPLAIN QUERY PLAN " + query, "app.db")]
            self.assertFalse([step for step in steps if step.startswith("SCAN") and "JOIN" in step], query)
