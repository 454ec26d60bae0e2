"""A database in WAL mode is read in one state, and no file is left beside it."""
import os
import shutil
import sqlite3
import subprocess
import sys
import unittest
from contextlib import closing

from tests.support.tool import O_WINS, TTT, X_WINS, ToolTest

OWNER, READER, GAMES = 61001, 61002, 20000

# Each write turns every game round, so a read of two states has both winners.
WRITER = f"""
import sqlite3, sys, time
db = None
while True:
    db = db or sqlite3.connect("app/app.db", timeout=60, isolation_level=None)
    db.execute("PRAGMA synchronous = OFF")
    db.execute("UPDATE games SET moves = iif(winner = 'X', '{O_WINS}', '{X_WINS}'), "
               "winner = iif(winner = 'X', 'O', 'X')")
    db.execute("PRAGMA wal_checkpoint")
    print(flush=True)
    if sys.argv[1] == "closes":
        db = db.close()
        time.sleep(0.01)
"""


def as_user(user):
    return {"user": user, "group": user, "extra_groups": []} if os.geteuid() == 0 else {}


class Wal(ToolTest):
    def setUp(self):
        super().setUp()
        self.app = self.folder / "app"
        self.app.mkdir()
        with closing(sqlite3.connect(self.app / "app.db")) as db:
            db.executescript(f"""PRAGMA journal_mode = WAL; CREATE TABLE games AS WITH n (id) AS (
                SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < {GAMES})
                SELECT id, '{X_WINS}' AS moves, 'X' AS winner FROM n""")
        shutil.copy(TTT, self.folder / "ttt")
        self.folder.chmod(0o777)
        self.app.chmod(0o777)
        for path in (self.app, self.app / "app.db") if os.geteuid() == 0 else ():
            os.chown(path, OWNER, OWNER)

    def read(self, *arguments):
        (self.folder / "t.db").unlink(missing_ok=True)
        return subprocess.run(["./ttt", *arguments], cwd=self.folder, capture_output=True, text=True,
                              **as_user(READER))

    def assert_one_state(self, name="app/app.db"):
        done = self.read("load", "t.db", name)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(self.sql("SELECT count(DISTINCT verdict), count(*) FROM games"), [(1, GAMES)])

    def test_no_file_is_left_beside_a_closed_one(self):
        for mode in 0o777, 0o555:
            self.app.chmod(mode)
            self.assert_one_state()
            self.assertEqual(self.read("check", "app/app.db").returncode, 0)
            self.assertEqual(os.listdir(self.app), ["app.db"])

    def test_a_copy_with_its_wal_file_is_read_whole_and_left_as_it_was(self):
        (self.folder / "a ?#").mkdir()
        with closing(sqlite3.connect(self.app / "app.db", isolation_level=None)) as db:
            db.execute(f"UPDATE games SET moves = '{O_WINS}', winner = 'O'")
            for name in "app.db", "app.db-wal":
                shutil.copy(self.app / name, self.folder / "a ?#")
        for mode in 0o777, 0o555:
            (self.folder / "a ?#").chmod(mode)
            before = {path: path.read_bytes() for path in (self.folder / "a ?#").iterdir()}
            self.assert_one_state("a ?#/app.db")
            self.assertEqual(self.value("SELECT verdict FROM games"), "O")
            self.assertTrue({path: path.read_bytes() for path in (self.folder / "a ?#").iterdir()} == before)

    @unittest.skipUnless(os.geteuid() == 0, "only root can act as two users")
    def test_another_user_s_app_goes_on_writing(self):
        for habit, mode in ("stays", 0o755), ("closes", 0o755), ("closes", 0o777):
            self.app.chmod(mode)
            with self.subTest(habit=habit, mode=mode), subprocess.Popen(
                    [sys.executable, "-c", WRITER, habit], cwd=self.folder, stdout=subprocess.PIPE,
                    **as_user(OWNER)) as writer:
                try:
                    writer.stdout.readline()
                    for _ in range(20 if os.environ.get("TTT_LONG") else 3):
                        self.assert_one_state()
                    self.assertIsNone(writer.poll())
                finally:
                    writer.terminate()
            self.assertEqual({path.stat().st_uid for path in self.app.iterdir()}, {OWNER})
            with closing(sqlite3.connect(self.app / "app.db")) as db:
                db.execute("PRAGMA wal_checkpoint")
