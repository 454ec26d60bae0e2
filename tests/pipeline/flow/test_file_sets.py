"""Folders and archives, --name, and names that are not UTF-8."""
import json
import os
import shutil
import sqlite3
import subprocess
import zipfile
from contextlib import closing

from tests.pipeline.read.games import SEEN, a_file_a_game, as_csv, as_lines, as_tar, as_zip, nested, play, truth
from tests.support.tool import TTT, X_WINS, ToolTest

GAMES = play(24)
FILES = a_file_a_game(GAMES)
ONE_GAME = json.dumps({"x": "ann", "o": "bob", "moves": [0, 3, 1, 4, 2]})


class FileSetTest(ToolTest):
    def write_folder(self, name, files):
        for path, content in files.items():
            self.write(f"{name}/{path}", content)

    def sources(self):
        return [name for name, in self.sql("SELECT source FROM games GROUP BY 1 ORDER BY min(id)")]


class Forms(FileSetTest):
    def test_the_same_games_in_every_form(self):
        self.write_folder("folder", FILES)
        with closing(sqlite3.connect(self.folder / "app.db")) as app, app:
            app.execute("CREATE TABLE games (id, x, o, moves, winner)")
            app.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?)", [game[:5] for game in truth(GAMES)])
        forms = {"a.csv": as_csv(GAMES), "a.json": json.dumps(GAMES), "a.jsonl": as_lines(map(nested, GAMES)),
                 "a.zip": as_zip(FILES), **{f"a.tar.{kind}": as_tar(FILES, kind) for kind in ("gz", "xz", "bz2")}}
        self.write_folder(".", forms)
        for number, name in enumerate([*forms, "folder", "app.db"]):
            with self.subTest(name):
                self.ttt(f"load {number}.db {name}")
                self.assertCountEqual(self.games(SEEN, f"{number}.db"), truth(GAMES))
                self.assertEqual(self.json(f"standings {number}.db"), self.json("standings 0.db"))


class Folders(FileSetTest):
    def test_what_is_taken_and_what_is_skipped(self):
        skipped = {".hidden.json": ONE_GAME, "_SUCCESS": "", "_tmp/part.json": ONE_GAME, "README.md": "# Cup",
                   "notes.txt": "We met on Friday.\n", "config.json": '{"seed": 42, "name": "cup"}',
                   "people.csv": "name,age\nann,31\nbob,45\n"}
        files = {**skipped, **FILES, "part-00000": f"moves\n{X_WINS}\n", "é.txt": f"x,o,moves\na,b,{X_WINS}\n"}
        self.write_folder("logs", files)
        self.write_folder(".", {"logs.zip": as_zip(files), "logs.tgz": as_tar(files, "gz")})
        for name in "logs", "logs.zip", "logs.tgz":
            done = self.ttt(f"load t.db {name}")
            self.assertEqual(self.sources(), [f"{name}/{path}" for path in sorted(files.keys() - skipped.keys())])
            self.assertRegex(done.stdout, "(?s)json and 23 more files: .*skipped 7 files.*26 games: ")
            self.assertEqual((done.stdout.count("read with"), done.stdout.count("games:")), (3, 1))
            self.assertIn(f"no games were found in {name}/config.json, {name}/notes.txt", done.stderr)
            (self.folder / "t.db").unlink()

    def test_a_file_that_cannot_be_parsed_is_refused_by_name(self):
        self.write_folder("logs", {**FILES, "a.json": '{"moves": [0, 3', "b.csv": b"\0\1\2", "c.json": ""})
        self.assertRegex(self.refusal("load t.db logs"), "(?s)logs/a.json:1: .*logs/b.csv: .*logs/c.json: ")
        self.assertCountEqual(self.games(SEEN), truth(GAMES))

    def test_a_folder_with_no_log_is_refused(self):
        self.write("logs/README.md", "# Cup")
        self.assertIn("no log in it", self.refusal("load t.db logs"))
        self.write("logs/round1.zip", as_zip(FILES))
        self.assertIn("Load it by its own name", self.refusal("load t.db logs"))

    def test_files_settle_the_base_together_even_when_one_comes_later(self):
        vague = {"id": 99, "x": "ann", "o": "Zoë", "moves": [0, 1, 4, 3], "winner": None}
        self.write_folder("logs", {**a_file_a_game(GAMES, base=1), "0.json": json.dumps(nested(vague, 1))})
        self.assertEqual(self.ttt("load t.db logs").stdout.count("read with"), 1)
        self.write("logs/1.json", json.dumps({**nested({**vague, "id": 100}, 1), "note": "late"}))
        self.assertRegex(self.ttt("load t.db logs/").stdout, "(?s)25 files unchanged.*1 game: ")
        self.assertEqual(self.games("moves")[:2], [("0 1 4 3",)] * 2)

    def test_csv_files_settle_together_too(self):
        self.write_folder("logs", {"a.csv": "moves\n1 4 2 5 3\n", "b.csv": "moves\n1 2 5 3 9\n9 1 8 2 7\n"})
        self.ttt("load t.db logs")
        self.assertEqual(self.games("moves")[0], (X_WINS,))

    def test_a_new_file_is_read_with_the_flags_of_those_beside_it(self):
        self.write_folder("logs", {"a.txt": "o03142\n", "b.txt": "x03142\n"})
        self.ttt("load t.db logs --no-header --first any --query",
                 "SELECT substr(c1, 1, 1) AS first, substr(c1, 2) AS moves FROM log")
        self.write("logs/c.txt", "o304162\n")
        self.ttt("load t.db logs")
        self.assertEqual(self.games("verdict"), [("O",), ("X",), ("X",)])

    def test_equal_one_game_files_are_two_games_but_a_copy_of_the_folder_is_none(self):
        self.write_folder("logs", {"b.json": ONE_GAME, "c.json": ONE_GAME,
                                   "m.csv": as_csv(GAMES), "n.csv": as_csv(GAMES)})
        shutil.copytree(self.folder / "logs", self.folder / "copy")
        self.write("one.json", ONE_GAME)
        self.ttt("load t.db logs copy one.json logs")
        self.assertEqual(self.sources(), ["logs/b.json", "logs/c.json", "logs/m.csv"])
        (self.folder / "logs/c.json").rename(self.folder / "logs/renamed.json")
        self.assertIn("nothing to do", self.ttt("load t.db logs").stdout)
        self.write("logs/a.json", ONE_GAME)
        self.ttt("load t.db logs")
        self.assertEqual(len(self.games()), 27)

    def test_the_database_may_lie_in_the_folder_and_links_do_not_loop(self):
        self.write_folder(".", FILES)
        (self.folder / "round0/up").symlink_to("..")
        for _ in range(2):
            self.ttt("load t.db .")
            self.assertEqual(self.sources(), sorted(FILES))

    def test_a_dry_run_and_check_store_nothing(self):
        self.write_folder("logs", FILES)
        self.assertIn("李雷", self.ttt("load t.db logs --dry-run").stdout)
        self.assertIn("24 games", self.ttt("check logs").stdout)
        self.assertEqual(os.listdir(self.folder), ["logs"])


class Archives(FileSetTest):
    def test_a_damaged_one_stores_nothing(self):
        def flip(content, at):
            return content[:at] + bytes([content[at] ^ 1]) + content[at + 1:]
        self.write("log.csv", f"moves\n{X_WINS}\n")
        tar, packed, stored = as_tar(FILES), as_tar(FILES, "gz"), as_zip(FILES, zipfile.ZIP_STORED)
        for name, content in [("cut tar", tar[:5000]), ("cut between members", tar[:tar.index(b"round2/011")]),
                              ("cut gzip", packed[:-20]), ("gzip CRC", flip(packed, len(packed) - 6)),
                              ("cut zip", stored[:-40]), ("zip CRC", flip(stored, stored.rindex(b"ann"))),
                              ("a broken member", as_zip({**FILES, "z.json": "{"}))]:
            with self.subTest(name):
                self.write("a", content)
                (self.folder / "t.db").unlink(missing_ok=True)
                self.assertRegex(self.refusal("load t.db a log.csv"), "cut off|corrupt")  # the sound log commits
                self.assertEqual(self.sources(), ["log.csv"])

    def test_nothing_is_unpacked(self):
        self.write("in/a.tar", as_tar({"../up.json": ONE_GAME, f"{self.folder}/top.json": ONE_GAME}))
        self.ttt("load in/t.db in/a.tar")
        self.assertEqual(len(self.games(database="in/t.db")), 2)
        self.assertEqual(sorted(path.name for path in self.folder.rglob("*")), ["a.tar", "in", "t.db"])

    def test_one_may_be_piped_in(self):
        for content in as_zip(FILES), as_tar(FILES, "gz"):
            subprocess.run([TTT, "load", "t.db", "-", "--name", "cup"], input=content, cwd=self.folder,
                           check=True, capture_output=True)
            self.assertEqual(self.sources(), ["cup/" + name for name in sorted(FILES)])

    def test_a_workbook_is_refused(self):
        book = as_zip({"[Content_Types].xml": "<Types/>", "xl/workbook.xml": "<workbook/>"})
        self.assertIn("workbook, not CSV; open it and save the sheet as CSV", self.fresh_load(book, status=2).stderr)


class Names(FileSetTest):
    def test_a_growing_log_piped_in_under_a_name_replaces_its_games(self):
        for count in 10, 24, 24:
            self.ttt("load t.db - --name live.csv", input=as_csv(GAMES[:count]))
            self.assertEqual(self.sql("SELECT source, games FROM sources"), [("live.csv", count)])
        self.assertIn("--replace", self.refusal("load t.db - --name live.csv", input=as_csv(GAMES[1:])))
        self.assertIn("piped in", self.refusal("load t.db log.csv --name other"))

    def test_a_name_that_is_not_utf8_is_never_stored_or_printed_raw(self):
        doubtful = "moves,result\n" + "0 0 1 1 8,X\n0 3 1 4 2,X\n" * 20
        self.write_folder(".", {"caf\udce9.csv": doubtful, "d\udce8/\udce9.json": ONE_GAME,
                                "d\udce8/\udce8.json": ONE_GAME, "a.tar": as_tar({"\udce9.csv": as_csv(GAMES)})})
        for _ in range(2):
            self.ttt("load t.db caf\udce9.csv d\udce8 a.tar")
        self.assertEqual(self.sources(), [r"caf\xE9.csv", r"d\xE8/\xE8.json", r"d\xE8/\xE9.json", r"a.tar/\xE9.csv"])
        with closing(sqlite3.connect(self.folder / "t.db")) as db:
            self.assertIn(r"caf\xE9.csv", "".join(db.iterdump()))
        self.assertIn(r"gone\xE9", self.refusal("load t.db gone\udce9"))
