"""Archives, folders and databases: each part is loaded, or is named, or the whole is refused with its true cause."""
import bz2
import gzip
import io
import lzma
import os
import shutil
import sqlite3
import subprocess
import tarfile
import unittest
import warnings
import zipfile

from tests.pipeline.read.games import SEEN, as_csv, as_tar, as_zip, play, truth
from tests.support.tool import SHARED, TTT, ToolTest, needs_shared, plain_build_only

GAMES = play(12)
FIRST, SECOND = as_csv(GAMES[:5]), as_csv(GAMES[5:])


def tar_of(*members):
    """Each member is (name, type, its text or the name that it links to)."""
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, kind, text in members:
            member = tarfile.TarInfo(name)
            member.type = kind
            if kind == tarfile.REGTYPE:
                member.size = len(text.encode())
            else:
                member.linkname = text
            archive.addfile(member, io.BytesIO(text.encode()))
    return out.getvalue()


class Containers(ToolTest):
    def assert_all_loaded(self):
        self.assertCountEqual(self.games(SEEN), truth(GAMES))

    def doubts(self):
        return [message for code, message in self.findings("code, message") if code == "doubtful_reading"]

    def as_a_user(self, *arguments):
        """Runs ttt with no right to pass over a file's permissions."""
        if os.geteuid() == 0 and not shutil.which("setpriv"):
            raise unittest.SkipTest("root needs setpriv to give up its rights")
        drop = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
        return subprocess.run([*drop, TTT, *arguments], cwd=self.folder, capture_output=True, text=True)

    def make_database(self, name, games, *statements):
        connection = sqlite3.connect(self.folder / name, isolation_level=None)
        self.addCleanup(connection.close)
        connection.create_function("shout", 1, str.upper, deterministic=True)
        for statement in *statements, "CREATE TABLE games (id, x, o, moves, winner)":
            connection.execute(statement)
        self.add_games(connection, games)
        return connection

    def add_games(self, connection, games):
        connection.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?)", [row[:5] for row in truth(games)])


class Archives(Containers):
    def test_joined_tars_are_all_read(self):
        for compression in "", "gz", "bz2", "xz":
            with self.subTest(compression):
                self.fresh_load(as_tar({"a.csv": FIRST}, compression) + as_tar({"b.csv": SECOND}, compression))
                self.assert_all_loaded()

    def test_a_second_tar_that_is_cut_is_refused(self):
        second = as_tar({"b.csv": SECOND})
        for size in 100, 512, 600, 1024:
            self.assertIn("cut off", self.fresh_load(as_tar({"a.csv": FIRST}) + second[:size], status=2).stderr)

    def test_joined_zips_are_refused(self):
        said = self.fresh_load(as_zip({"a.csv": FIRST}) + as_zip({"b.csv": SECOND}), status=2).stderr
        self.assertIn("zip files are joined", said)

    def test_two_members_of_one_name(self):
        def zip_of(*texts):
            out = io.BytesIO()
            with zipfile.ZipFile(out, "w") as archive, warnings.catch_warnings(action="ignore"):
                for text in texts:
                    archive.writestr("week.1/games.csv", text)
            return out.getvalue()
        self.fresh_load(zip_of(FIRST, SECOND))
        self.assert_all_loaded()
        self.assertEqual(self.sql("SELECT source FROM sources ORDER BY 1"),
                         [("log.csv/week.1/games (2).csv",), ("log.csv/week.1/games.csv",)])
        self.assertRegex("".join(self.doubts()), "different members called week.1/games.csv")
        self.fresh_load(zip_of(FIRST, as_csv(GAMES)))
        self.assert_all_loaded()
        self.assertEqual(self.doubts(), [])

    def test_a_linked_member_is_read_as_it_would_be_in_a_folder(self):
        self.fresh_load(tar_of(("d/early.csv", tarfile.SYMTYPE, "../d/./late.csv"),
                               ("d/late.csv", tarfile.SYMTYPE, "../one.csv"),
                               ("./one.csv", tarfile.REGTYPE, as_csv(GAMES[:1])),
                               ("two.csv", tarfile.LNKTYPE, "./one.csv"), ("latest", tarfile.SYMTYPE, "d")))
        self.assertEqual(self.games(SEEN), truth(GAMES[:1]) * 4)
        for kind, target in (tarfile.LNKTYPE, ".cache/b"), (tarfile.SYMTYPE, "../a.csv"), (tarfile.SYMTYPE, "b.csv"):
            said = self.fresh_load(tar_of(("a.csv", tarfile.REGTYPE, FIRST), (".cache/b", tarfile.REGTYPE, SECOND),
                                          ("b.csv", kind, target)), status=2).stderr
            self.assertIn("b.csv is a link", said)

    def test_old_and_labelled_tars(self):
        self.write("a.csv", as_csv(GAMES))
        for flag in "--format=v7", "--label=season":
            with self.subTest(flag):
                self.fresh_load(subprocess.check_output(["tar", flag, "-c", "a.csv"], cwd=self.folder))
                self.assert_all_loaded()

    def test_a_cut_just_inside_a_second_stream_is_refused(self):
        rest = SECOND.split("\n", 1)[1].encode()
        for compress in bz2.compress, lzma.compress, gzip.compress:
            self.fresh_load(compress(FIRST.encode()) + compress(rest))
            self.assert_all_loaded()
            for size in 1, 4, 9, 13:
                with self.subTest(f"{compress.__module__} {size}"):
                    said = self.fresh_load(compress(FIRST.encode()) + compress(rest)[:size], status=2).stderr
                    self.assertRegex(said, "cut off|corrupt")

    def test_the_true_cause_is_named(self):
        packed = bytearray(as_zip({"a.csv": FIRST}))
        packed[8] = packed[packed.index(b"PK\1\2") + 10] = 9
        for content, cause in (bytes(packed), "Deflate64"), (b"7z\xbc\xaf\x27\x1c\0\4,1\n,2\n", "7z archive"):
            said = self.fresh_load(content, status=2).stderr
            self.assertIn(cause, said)
            self.assertNotIn("corrupt", said)


class Folders(Containers):
    def test_what_is_not_read_is_named_and_doubted_once(self):
        files = {"a.csv": FIRST, "b.csv": SECOND, "c.xlsx": "PK", "d/e.parquet": "PAR1", "f.py": ""}
        for name, content in files.items():
            self.write("logs/" + name, content)
        said = self.ttt("load t.db logs").stderr
        self.assert_all_loaded()
        for words in "c.xlsx: .*Save each sheet", "d/e.parquet: .*Export it", "f.py: .*by its own name":
            self.assertRegex(said, words)
        self.assertEqual(len(self.doubts()), 1)

    def test_a_workbook_beside_its_csv_raises_no_doubt(self):
        for name in "a b.csv", "a.csv", "a.xlsx", "w/b.csv", "w.tar.gz", "z.py":
            self.write("logs/" + name, FIRST if name == "a.csv" else SECOND)
        self.assertIn("a.xlsx", self.ttt("load t.db logs").stderr)
        self.assertEqual(self.doubts(), [])

    def test_a_folder_of_workbooks_says_what_to_do(self):
        self.write("logs/a.xlsx", "PK")
        self.assertRegex(self.refusal("load t.db logs"), "no log in it.*a.xlsx.*CSV")

    def test_a_folder_that_cannot_be_listed_is_named_and_the_rest_load(self):
        self.write("logs/a.csv", FIRST)
        self.write("logs/z.csv", SECOND)
        self.write("logs/locked.d/b.csv", FIRST).parent.chmod(0)
        done = self.as_a_user("load", "t.db", "logs")
        self.assertEqual(done.returncode, 2)
        self.assertRegex(done.stderr, "logs/locked.d: .*Permission denied")
        self.assert_all_loaded()


class Databases(Containers):
    def test_one_that_lacks_its_last_bytes_is_refused(self):
        self.make_database("app.db", GAMES).close()
        self.assertIn("cut off", self.fresh_load((self.folder / "app.db").read_bytes()[:-3], status=2).stderr)

    def test_a_live_one_behind_a_link_is_reloaded(self):
        app = self.make_database("app.db", GAMES[:5], "PRAGMA journal_mode = WAL")
        (self.folder / "link.db").symlink_to("app.db")
        self.ttt("load t.db link.db")
        self.add_games(app, GAMES[5:])
        self.ttt("load t.db link.db")
        self.assert_all_loaded()

    def test_an_unrelated_table_that_cannot_be_read_is_passed_over(self):
        app = self.make_database("app.db", GAMES, "CREATE TABLE files AS SELECT zeroblob(2e6) AS data",
                                 "CREATE TABLE films AS SELECT zeroblob(17e6) AS data",
                                 "CREATE TABLE users (name, loud AS (shout(name)))", "INSERT INTO users VALUES ('a')")
        self.assertEqual(self.ttt("load t.db app.db").stderr.count("left out the table"), 3)
        self.assert_all_loaded()
        app.execute("CREATE TABLE old_games AS SELECT '4 0 8' AS moves, zeroblob(2e6) AS picture")
        self.assertIn("more than one place", self.refusal("load u.db app.db"))

    def test_a_query_may_use_virtual_tables(self):
        self.make_database("app.db", GAMES, "CREATE VIRTUAL TABLE notes USING fts5 (id, text)",
                           "INSERT INTO notes VALUES ('2', 'a fine game'), ('3', 'dull')")
        self.ttt("load t.db app.db --query", "SELECT games.* FROM notes('fine') JOIN games USING (id)")
        self.assertEqual(self.games(SEEN), truth(GAMES[1:2]))
        self.fresh_load(as_csv(GAMES), "--query 'SELECT id, x, o, winner, r.action AS move "
                                       "FROM log, ttt_replay(log.moves) AS r'")
        self.assert_all_loaded()
        self.fresh_load(as_csv(GAMES), "--query \"SELECT log.* FROM log, ttt_moves('XOXXOOOX.')\"")
        self.assert_all_loaded()

    def test_a_quoted_name_that_is_taken_for_text_is_named(self):
        self.fresh_load(as_csv(GAMES), """--query 'SELECT "x", "p.o" AS o, moves FROM log WHERE winner <> "none"'""")
        self.assertEqual(set(self.games("player_o")), {("p.o",)})
        self.assertRegex("".join(self.doubts()), 'no column is named "p.o", "none", so that was taken as text')
        said = self.fresh_load(as_csv(GAMES), """--query 'SELECT * FROM log WHERE winner <> "none"'""").stderr
        self.assertIn('note: in the query, no column is named "none"', said)
        self.assertEqual(self.doubts(), [])

    def test_titles_that_are_skipped_ahead_of_a_query_are_named(self):
        said = self.fresh_load("Spring cup\n\n" + as_csv(GAMES), "--query 'SELECT * FROM log'").stderr
        self.assertIn("skipped 1 title line ahead of the query, starting with 'Spring cup'", said)


@needs_shared
class OutsideLogs(ToolTest):
    @plain_build_only
    def test_each_is_read_as_its_table_says(self):
        (self.folder / "ttt").symlink_to(TTT)
        done = subprocess.run([SHARED / "score", *SHARED.glob("*/containers.tsv")], cwd=self.folder,
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
