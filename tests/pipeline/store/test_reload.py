"""Loading again, unloading, and databases that must be left alone."""
import gzip
import json
import os
import subprocess
import tempfile
import unittest

from tests.support.tool import CLEAN, DRAWN, FAULTY, O_WINS, ROOT, TTT, X_WINS, ToolTest, plain_build_only

LINES = CLEAN.read_text().splitlines(True)


class Reloading(ToolTest):
    def sources(self):
        return self.sql("SELECT source, games FROM sources ORDER BY 1")

    def test_an_unchanged_file_or_a_copy_does_nothing(self):
        self.fresh_load(CLEAN)
        before = (self.folder / "t.db").read_bytes()
        self.write("sub/copy.gz", gzip.compress(CLEAN.read_bytes()))
        self.assertIn("unchanged", self.ttt("load t.db sub/../log.csv").stdout)
        self.assertIn("same content as log.csv", self.ttt("load t.db sub/copy.gz").stdout)
        self.assertEqual((self.folder / "t.db").read_bytes(), before)

    def test_a_file_still_being_written_is_replaced_as_it_grows(self):
        whole = "".join(LINES[:4]).replace("careful", "Zoë").encode()
        self.write("whole/log.csv", whole)
        self.ttt("load whole/t.db whole/log.csv")
        for cut in [*range(len(LINES[0]), len(whole), 5), whole.index("ë".encode()) + 1]:
            self.fresh_load(whole[:cut], status=None)
            self.write("log.csv", whole)
            self.ttt("load t.db log.csv")
            self.assertEqual(self.contents(), self.contents("whole/t.db"), whole[:cut])

    def test_other_flags_replace_it_and_are_remembered(self):
        self.fresh_load("a,b,board\nann,bob,O........\n")
        self.assertIn("replaced", self.ttt("load t.db log.csv --first any --map x=b --map o=a").stdout)
        self.write("log.csv", "a,b,board\nann,bob,O........\ncy,dee,OX.......\n")
        self.ttt("load t.db log.csv --map board=board")
        self.assertEqual(self.games("player_x, verdict"), [("bob", "unfinished"), ("dee", "unfinished")])

    def test_a_grown_log_reads_as_a_fresh_load_with_the_flags_that_were_given(self):
        rows = [f"{i},a,b,{moves},{code}\n"
                for i, (moves, code) in enumerate([(O_WINS, 2), (X_WINS, 1), (DRAWN, 0)] * 8)]
        for flags in "", "--first any --map x=q --map o=p":
            self.fresh_load("game,p,q,moves,winner\n" + rows[0], flags)
            self.write("log.csv", "game,p,q,moves,winner\n" + "".join(rows))
            self.ttt("load t.db log.csv")
            (self.folder / "u.db").unlink(missing_ok=True)
            self.ttt("load u.db log.csv " + flags)
            self.assertEqual(self.contents(), self.contents("u.db"))
            self.assertEqual(self.games("claimed"), [("O",), ("X",), ("D",)] * 8)

    def test_an_unreadable_row_that_was_ruled_on_does_not_fail_the_next_load(self):
        log = f"id,moves\n1,{X_WINS}\n2,zz\n3,{O_WINS}\n4,{DRAWN}\n"
        self.fresh_load(log, status=1)
        self.ttt("rule t.db log.csv:3 void --why junk")
        self.write("log.csv", log + f"5,{X_WINS}\n")
        self.assertEqual(self.ttt("load t.db log.csv").stderr, "")

    def test_a_json_document_has_only_grown_even_if_that_explains_its_results(self):
        games = [{"moves": moves, "winner": code} for moves, code in [(X_WINS, 7), (O_WINS, 8), (DRAWN, 9)] * 8]
        for count, flags in (1, ""), (24, "--result 7=X --result 8=O --result 9=D"):
            self.write("log.json", json.dumps(games[:count]))
            self.ttt("load t.db log.json " + flags)
        self.assertEqual([claimed for claimed, in self.sql("SELECT claimed FROM games ORDER BY id")], list("XOD" * 8))
        games[0]["winner"] = 9
        self.write("log.json", json.dumps(games))
        self.assertIn("1 changed", self.refusal("load t.db log.json"))

    def test_a_flag_that_only_confirms_the_reading_is_remembered_too(self):
        self.fresh_load("moves\n4 1\n")
        base = "1" if "--base 1" in self.value("SELECT options FROM sources") else "0"
        self.ttt("load t.db log.csv --base " + base)
        self.assertIn("unchanged", self.ttt("load t.db log.csv --base " + base).stdout)
        self.write("log.csv", "moves\n4 1\n" + ("0 3 1 4 2\n" if base == "1" else "9 4 8 5 7\n") * 5)
        self.ttt("load t.db log.csv", status=None)
        self.assertIn("--base " + base, self.value("SELECT options FROM sources"))

    def test_append_keeps_each_query_pattern_or_place_of_one_file(self):
        def document(games):
            return json.dumps({"one": [{"moves": X_WINS}] * games, "two": [{"moves": O_WINS}] * games})
        cases = [("log.csv", lambda games: f"{X_WINS},{O_WINS}\n" * games,
                  "--query \"SELECT c1 AS moves FROM log WHERE c1 <> 'it''s'\"",
                  "--query 'SELECT c2 AS moves FROM log'"),
                 ("log.json", document, "--records one", "--records two"),
                 ("log.txt", lambda games: f"first {X_WINS}\nsecond {O_WINS}\n" * games,
                  "--pattern 'first {moves}'", "--pattern 'second {moves}'")]
        for name, content, one, other in cases:
            with self.subTest(name=name):
                database = name + ".db"
                self.write(name, content(2))
                for flags in one, other + " --append", one + " --append", other, "":
                    self.ttt(f"load {database} {name} {flags}")
                self.assertEqual(self.games("source, verdict", database), [(name, "X")] * 2 + [(name + "#2", "O")] * 2)
                self.write(name, content(3))
                self.ttt(f"load {database} {name}")
                self.assertEqual(self.games("source, verdict", database), [(name, "X")] * 3 + [(name + "#2", "O")] * 3)
                self.ttt(f"merge all-{database} {database}")
                self.assertEqual(self.contents("all-" + database), self.contents(database))

    def test_another_query_without_append_replaces_the_first(self):
        self.fresh_load(f"{X_WINS},{O_WINS}\n", "--query 'SELECT c1 AS moves FROM log'")
        self.assertIn("replaced the 1 game", self.ttt("load t.db log.csv --query 'SELECT c2 AS moves FROM log'").stdout)
        self.assertEqual(self.games("verdict"), [("O",)])

    def test_a_load_that_makes_a_ruling_stale_says_so(self):
        self.fresh_load("".join(LINES[:10]))
        self.ttt("rule t.db log.csv:4 void --why late")
        self.write("log.csv", "".join(LINES[:12]))
        self.assertNotIn("stale", self.ttt("load t.db log.csv").stdout)
        self.write("log.csv", "".join(LINES[:3] + LINES[4:10]))
        self.assertRegex(self.ttt("load t.db log.csv --replace").stdout,
                         "(?s)log.csv: 1 ruling is now stale.*1 error\n")

    def test_a_changed_file_is_refused_then_replaced_or_appended(self):
        self.fresh_load("".join(LINES[:10]))
        self.write("log.csv", "".join(LINES[:3] + [LINES[3].replace("perfect", "other")] + LINES[6:13]))
        self.assertRegex(self.refusal("load t.db log.csv"),
                         "3 games added, 2 gone and 1 changed.*--replace.*--append")
        self.assertEqual(self.sources(), [("log.csv", 9)])
        for _ in range(2):
            self.ttt("load t.db log.csv --append")
            self.assertEqual(self.sources(), [("log.csv", 9), ("log.csv#2", 10)])
        self.ttt("unload t.db log.csv#2")
        self.ttt("load t.db log.csv --replace")
        self.assertEqual(self.sources(), [("log.csv", 10)])

    @unittest.skipUnless(os.access("/dev/shm", os.W_OK), "there is no /dev/shm")
    def test_a_file_under_dev_is_no_pipe(self):
        with tempfile.NamedTemporaryFile("w", dir="/dev/shm") as log:
            for lines in LINES[:5], LINES[5:9]:
                print(*lines, sep="", end="", file=log, flush=True)
                self.ttt("load t.db", log.name)
        self.assertEqual(self.sql("SELECT games FROM sources"), [(8,)])

    def test_standard_input_is_named_by_its_hash(self):
        for flags in "", "", "--first any":
            self.ttt("load t.db - " + flags, input=CLEAN.read_text())
        (name, digest, options), = self.sql("SELECT source, hash, options FROM sources")
        self.assertEqual((name, "--first any" in options), ("stdin-" + digest[:12], True))

    def test_a_refused_file_does_not_stop_the_others(self):
        self.write("a.csv", "".join(LINES[:5]))
        self.write("cut.gz", gzip.compress(self.generate("g.csv", 30000).read_bytes())[:-999])
        self.assertRegex(self.refusal("load t.db a.csv missing.csv cut.gz g.csv"),
                         "(?s)missing.csv: .*cut.gz: ")
        self.assertEqual(self.sources(), [("a.csv", 4), ("g.csv", 30000)])
        self.assertEqual(self.value("SELECT count(*) FROM games"), 30004)

    def test_a_file_of_a_folder_that_fails_late_or_is_a_copy_leaves_no_row(self):
        cut = gzip.compress(self.generate("g.csv", 30000, "--row-a-move", "--fault-every", 50).read_bytes())[:-999]
        for name in "a.csv", "c.csv":
            self.write("d/" + name, CLEAN.read_bytes())
        self.write("d/b.csv.gz", cut)
        self.assertIn("b.csv.gz: ", self.refusal("load t.db d --shared-ids"))
        self.ttt("load u.db d/a.csv --shared-ids")
        for table, in self.sql("SELECT name FROM sqlite_schema WHERE type = 'table'"):
            count = f"SELECT count(*) FROM {table}"
            self.assertEqual(self.value(count), self.value(count, "u.db"), table)

    @plain_build_only
    def test_2000_files_without_a_sync_for_each(self):
        names = [self.write(f"{i}.csv", f"game,x,o,moves\n{i},a,b,{X_WINS}\n").name for i in range(2000)]
        subprocess.run(["strace", "-f", "--seccomp-bpf", "-o", "calls", "-e", "trace=fsync,fdatasync",
                        TTT, "load", "t.db", *names], cwd=self.folder, check=True, capture_output=True)
        self.assertIn((self.folder / "calls").read_text().count("sync("), range(2, 20))
        self.assertEqual(self.sql("SELECT games FROM pairings"), [(2000,)])


class Databases(ToolTest):
    def test_others_are_refused_by_name_and_left_untouched(self):
        self.fresh_load(CLEAN)
        self.sql("CREATE TABLE notes (x)", "other.db")
        self.sql("CREATE TABLE games (board)", "mine.db")
        for name, change in ("newer.db", "UPDATE ttt_format SET version = 5"), (
                "stamped.db", "PRAGMA user_version = 5"):
            self.write(name, (self.folder / "t.db").read_bytes())
            self.sql(change, name)
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        for name, words in [("other.db", "not a ttt database"), ("mine.db", "games table of its own"),
                            ("newer.db", "format 5"), ("stamped.db", "format 5"),
                            ("log.csv", "the database comes first")]:
            for command in "load {} log.csv", "unload {} log.csv", "merge {} t.db":
                self.assertRegex(self.refusal(command.format(name)), f"{name}: .*{words}")
        for name in "newer.db", "stamped.db":
            self.assertRegex(self.refusal("standings " + name), f"{name}: .*format 5")
        for name in "other.db", "mine.db":  # a command that only reads tries them as logs
            self.assertRegex(self.refusal("standings " + name), f"{name}: .*no rows")
        self.assertIn("database comes first", self.refusal("load log.csv t.db"))
        self.assertIn("the database itself", self.refusal("load t.db t.db"))
        for target in "t.db", "log.csv", "other.db":
            self.assertIn("left untouched", self.refusal("report t.db -o " + target))
        for command in "check", "standings", "ratings", "accuracy":
            self.ttt(command + " t.db")
            self.assertIn("missing.db", self.refusal(command + " missing.db"))
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)

    def test_dump_and_restore_without_the_extension(self):
        self.fresh_load(FAULTY, status=1)
        self.ttt("rule t.db 36 D --why agreed")
        self.sql("CREATE TABLE mine AS SELECT 1 AS kept")
        self.assertEqual(self.shell("u.db", input=self.shell("t.db", ".dump").stdout).stderr, "")
        for database in "t.db", "u.db":
            self.ttt(f"load {database}", CLEAN)
            self.ttt(f"rule {database} log.csv:2 void --why late")
        self.assertEqual(self.contents("u.db"), self.contents())
        self.assertEqual(self.sql("SELECT * FROM mine, pragma_user_version", "u.db"), [(1, 4)])
        for view in "games findings sources pairings standings rulings aliases".split():
            self.assertEqual(self.shell("u.db", "PRAGMA trusted_schema = 0", f"SELECT * FROM {view}").stderr, "")

    def test_a_database_of_format_1_opens_whole(self):
        self.shell("t.db", input=(ROOT / "tests/pipeline/store/format_1.sql").read_text())
        self.assertEqual([(row["player"], row["points"]) for row in self.json("standings t.db")],
                         [("ann", 1.5), ("bob", 1.5)])
        self.assertEqual([row["code"] for row in self.json("check t.db", status=1)],
                         ["wrong_result", "occupied_square", "unreadable_row"])
        self.ttt("load t.db", CLEAN)
        self.ttt("rule t.db old.csv:3 --undo")
        self.assertEqual(
            self.sql("SELECT game, player_x, moves, result, extra FROM games WHERE source = 'old.csv'"),
            [("1", "ann", X_WINS, "X", '{"round":"1"}'), ("b2", "Ann", X_WINS, "X", '{"round":"1"}'),
             ("3", "bob", "4 4", "X", '{"round":"2"}')])
