"""Databases of each format that was ever released, and the migration between them."""
import os
import subprocess

from tests.support.tool import CLEAN, ROOT, TTT, ToolTest, plain_build_only

# With the number of columns that each had in format 1.
VIEWS = {"games": 15, "findings": 9, "sources": 9, "pairings": 6, "standings": 14, "rulings": 7, "aliases": 2}
# The logs that format_1_merged.sql and format_2.sql were made from.
MOVES = "game,ply,player,move,temp\n1,1,ann,0,1.0\n1,2,bob,3,0.2\n1,3,ann,1,1.0\n1,4,bob,4,0.2\n1,5,ann,2,1.0\n"
SEMICOLONS = "id;X %;O\tside;result\n1;ann;bob;X\n"
# And those of format_3_defaults.sql. O starts two games; the codes name the loser; the text is not UTF-8.
OLD_DEFAULTS = {
    "starts.csv": "x,o,moves\nann,bob,X0 O3 X1 O4 X2\nbob,ann,O0 X3 O1 X4 O2\n"
                  "Ann,cy,O4 X0 O2 X1 O6\ncy,bob,X4 O0 X2 O1 X6\n",
    "codes.csv": "x,o,moves,winner\n" + "ann,bob,0 3 1 4 2,-1\nbob,cy,3 0 4 1 6 2,1\ncy,ann,0 1 2 4 3 5 7 6 8,0\n" * 6,
    "excel.csv": "p,q,result\nZoë,René,X\nRené,Zoë,D\n".encode("cp1252")}
FOUR = ("x,o,moves,result\n" + "alice,bob,0 3 1 4 2,X\nbob,alice,0 3 1 4 2,O\n" * 2
        + "Alice,bob,4 0 2 1 6,X\nalice,BOB,4 0 2 1 6,O\nalcie,bob,3 0 4 1 5,X\n")
NOTHING_NEW = "rule t.db --player dee void --why left"


class Formats(ToolTest):
    def restore(self, dump, database="t.db"):
        done = self.shell(database,
                          input="PRAGMA synchronous = 0;\n" + (ROOT / "tests/pipeline/store" / dump).read_text())
        self.assertEqual(done.stderr, "")

    def rows(self, database="t.db"):
        return {view: sorted((row[:width] for row in self.sql(f"SELECT * FROM {view}", database)), key=repr)
                for view, width in VIEWS.items()}

    def schema(self, where, database="t.db"):
        return self.sql(f"SELECT type, name, sql FROM sqlite_schema WHERE {where} ORDER BY name", database)

    def test_the_migration_changes_no_row_but_those_that_were_wrong(self):
        self.restore("format_1_merged.sql")
        before, own = self.rows(), self.schema("name LIKE 'my%'")
        self.ttt(NOTHING_NEW)
        after = self.rows()
        self.assertEqual((self.value("PRAGMA user_version"), self.schema("name LIKE 'my%'")), (4, own))
        self.assertEqual(self.sql("SELECT * FROM my_notes, my_wins"), [("kept", 7)])
        repeats = [[row[0] for row in rows["findings"] if row[5] == "repeated_game"] for rows in (before, after)]
        self.assertEqual(repeats, [["b.csv", "c.csv", "c.csv"], ["b.csv", "c.csv"]])
        for rows in before, after:
            rows["findings"] = [row for row in rows["findings"] if row[5] != "repeated_game"]
        ranks = {row[1]: row[0] for row in after["standings"]}
        self.assertEqual((ranks["dee"], "BYE" in ranks), (None, False))
        for rows in before, after:
            rows["standings"] = sorted(row[1:8] for row in rows["standings"] if row[1] != "BYE")
        self.assertEqual(after, before)

    def test_a_migrated_database_has_the_schema_of_a_new_one(self):
        columns = "SELECT s.name, c.* FROM sqlite_schema AS s, pragma_table_info(s.name) AS c ORDER BY 1, 2"
        self.ttt("load new.db", CLEAN)
        for dump in "format_1.sql", "format_2.sql", "format_3.sql", "format_4.sql":
            self.restore(dump, dump + ".db")
            self.ttt(f"load {dump}.db", CLEAN)
            self.assertEqual(self.schema("type <> 'table'", dump + ".db"), self.schema("type <> 'table'", "new.db"))
            self.assertEqual(self.sql(columns, dump + ".db"), self.sql(columns, "new.db"))

    def test_reading_and_failed_writes_leave_format_1_alone(self):
        self.restore("format_1_merged.sql")
        saved = self.write("new.db", (self.folder / "t.db").read_bytes()).read_bytes()
        self.ttt(NOTHING_NEW.replace("t.db", "new.db"))
        for command in "standings {} --cross", "ratings {}", "accuracy {} --format csv", "show {} moves.csv:2":
            self.assertEqual(self.ttt(command.format("t.db")).stdout, self.ttt(command.format("new.db")).stdout)
        self.write("moves.csv", MOVES)
        for command, status in [("check t.db", 1), ("report t.db -o r.html", 0), ("load t.db moves.csv --dry-run", 0),
                                ("rule t.db 999 X --why w", 2), ("load t.db missing.csv", 2),
                                ("merge t.db moves.csv", 2),
                                ("merge merged.db t.db", 0)]:
            self.ttt(command, status=status)
        self.assertEqual((self.folder / "t.db").read_bytes(), saved)
        self.assertEqual(self.contents("merged.db"), self.contents("new.db"))

    def test_a_migrated_source_is_read_again_once_with_its_flags(self):
        self.restore("format_1_merged.sql")
        self.ttt("merge u.db t.db")
        self.write("moves.csv", MOVES)
        self.write("odd.csv", SEMICOLONS)
        for database in "t.db", "u.db":
            before = self.games("source, player_x, player_o, result, basis", database)
            self.assertNotIn("unchanged", self.ttt(f"load {database} moves.csv odd.csv").stdout)
            self.assertEqual(self.games("source, player_x, player_o, result, basis", database), before)
            self.assertEqual(self.sql("SELECT line, extra ->> 'temp' FROM logged_moves WHERE extra NOTNULL", database),
                             [(2, "1.0"), (3, "0.2"), (4, "1.0"), (5, "0.2"), (6, "1.0")])
            self.assertEqual(self.ttt(f"load {database} moves.csv odd.csv").stdout.count("unchanged"), 2)

    def test_a_dump_has_no_control_character_and_no_view_needs_iif(self):
        self.restore("format_1_merged.sql")
        self.sql("UPDATE ttt_source SET options = '' WHERE name = 'odd.csv'")  # it has the tab that its user typed
        self.write("more.csv", MOVES + "2,1,ann,4,0\n")
        self.ttt("load t.db more.csv")
        self.assertNotRegex(self.shell("t.db", ".dump").stdout, r"[\x00-\x09\x0b-\x1f]|iif\(|char\(|json_")

    def test_a_stored_name_that_is_not_utf8_is_spelled_out(self):
        self.restore("format_1.sql")
        for change in "ttt_source SET name = {0}, path = {0}", "ttt_ruling SET source = {0}":
            self.sql("UPDATE " + change.format("CAST(x'e92e637376' AS TEXT)"))
        self.ttt("merge u.db t.db")
        for database in "t.db", "u.db":
            self.ttt(f"rule {database}", os.fsdecode(b"\xe9.csv:2"), "D", "--why", "w")
            self.assertEqual(self.games("source, basis", database)[:2], [("\\xE9.csv", "ruling")] * 2)
            self.assertEqual(self.sql("SELECT source FROM rulings", database), [("\\xE9.csv",)] * 2)

    def test_a_users_table_keeps_the_name_of_the_new_view(self):
        self.restore("format_1.sql")
        self.sql("CREATE TABLE logged_moves AS SELECT 'mine'")
        self.ttt("rule t.db 1 D --why w")
        self.assertEqual(self.sql("SELECT * FROM logged_moves"), [("mine",)])
        self.sql("ALTER TABLE logged_moves RENAME TO mine")
        self.ttt("rule t.db 1 --undo")
        self.assertEqual(self.value("SELECT count(*) FROM logged_moves"), 12)

    @plain_build_only
    def test_kill_9_at_every_write_of_the_migration(self):
        def traced(*options):
            return subprocess.run(["strace", "-o", "calls", *options, TTT, *NOTHING_NEW.split()], cwd=self.folder,
                                  capture_output=True)
        self.restore("format_1_merged.sql")
        saved, before = (self.folder / "t.db").read_bytes(), self.shell("t.db", ".dump").stdout
        traced()
        calls, after = (self.folder / "calls").read_text(), self.rows()
        points = [(call, n + 1) for call in ("pwrite64", "fdatasync", "unlink") for n in range(calls.count(call + "("))]
        self.assertGreater(len(points), 50)
        for call, n in points:
            with self.subTest(call=call, n=n):
                self.write("t.db", saved)
                self.assertNotEqual(traced("-e", f"inject={call}:signal=KILL:when={n}").returncode, 0)
                left = self.shell("t.db", "PRAGMA integrity_check", ".dump").stdout
                self.assertTrue(left == "ok\n" + before or (left.startswith("ok\n") and self.rows() == after))
                (self.folder / "t.db-journal").unlink(missing_ok=True)

    def test_a_database_of_format_2_opens_whole(self):
        self.restore("format_2.sql")
        self.assertEqual([row["code"] for row in self.json("check t.db", status=1)], ["conflicting_accounts"])
        self.assertEqual([(row["player"], row["points"]) for row in self.json("standings t.db")],
                         [("ann", 1.5), ("bob", 0.5)])
        self.ttt("rule t.db 3 bob --why w")
        self.ttt("alias t.db Ann --undo")
        self.ttt("unload t.db moves.csv")
        self.assertEqual(self.sql("SELECT player, points FROM standings ORDER BY 1"), [("Ann", 1.5), ("bob", 1.5)])
        self.restore("format_2.sql", "u.db")
        self.ttt("merge v.db u.db")
        self.assertEqual(self.sql("SELECT line, mark, player, action, extra FROM logged_moves WHERE ply < 3", "v.db"),
                         [(2, "X", "ann", 0, '{"temp":"1.0"}'), (3, "O", "bob", 3, '{"temp":"0.2"}')])

    def test_format_2_is_left_alone_by_readers_and_migrated_with_every_row(self):
        self.restore("format_2.sql")
        self.sql("CREATE TRIGGER mine INSTEAD OF DELETE ON sources BEGIN SELECT 1; END")
        saved, before, moves = (self.folder / "t.db").read_bytes(), self.rows(), self.sql("SELECT * FROM logged_moves")
        self.assertIn("moves.csv: an earlier ttt loaded it", self.ttt("check t.db", status=1).stdout)
        self.assertIn("has 2 accounts, which differ", self.ttt("show t.db 3").stdout)
        self.ttt("report t.db -o r.html")
        self.assertEqual((self.folder / "t.db").read_bytes(), saved)
        self.ttt("alias t.db Ann ann")
        self.assertEqual((self.value("PRAGMA user_version"), len(self.schema("name = 'mine'"))), (4, 1))
        self.assertEqual((self.rows(), self.sql("SELECT * FROM logged_moves")), (before, moves))
        self.assertEqual(self.sql("SELECT event FROM games UNION SELECT event FROM sources"), [(None,)])

    def test_a_source_of_format_2_reloads_by_its_saved_flags(self):
        for log, games in (MOVES, 1), (MOVES + "2,1,bob,4,0.5\n", 2):
            database = f"{games}.db"
            self.restore("format_2.sql", database)
            self.write("moves.csv", log)
            self.assertIn(f"checked the moves of {games} game", self.ttt(f"load {database} moves.csv").stdout)
            self.assertIn("unchanged", self.ttt(f"load {database} moves.csv").stdout)

    def test_a_database_of_format_3_opens_whole(self):
        self.restore("format_3.sql")
        self.assertEqual(self.games("event, game, result, basis"),
                         [("week1", "1", "X", "board"), ("week1", "1", None, "other_account"),
                          ("week2", "1", None, "conflict"), ("week2", "1", None, "other_account")])
        self.assertIn("a1.csv: checked the moves of 1 game, no boards and the results of 1; kept but not checked: note",
                      self.ttt("check t.db", status=1).stdout)
        self.ttt("rule t.db week2:1 D --why w")
        self.assertEqual(self.sql("SELECT player, points FROM standings"), [("ann", 1.5), ("bob", 0.5)])

    def test_a_source_of_format_3_is_judged_afresh_with_its_users_flags_and_its_rulings(self):
        for name, content in OLD_DEFAULTS.items():
            self.write(name, content)
        self.ttt("load new.db starts.csv --first any")
        self.ttt("load new.db codes.csv")
        self.ttt("load new.db excel.csv --map x=q --map o=p --encoding windows-1252")
        self.ttt("rule new.db starts.csv:3 bob --why agreed")
        self.ttt("rule new.db starts.csv:5 void --why late")
        self.restore("format_3_defaults.sql")
        self.ttt("merge merged.db t.db")
        for database in "t.db", "merged.db":
            self.assertEqual(self.games("moves", database)[-3], ("0",))  # it ended at O's first move
            for unchanged in 0, 3:
                said = self.ttt(f"load {database} starts.csv --first any").stdout
                said += self.ttt(f"load {database} codes.csv excel.csv").stdout
                self.assertEqual(said.count("unchanged"), unchanged)
            self.assertEqual(self.contents(database), self.contents("new.db"))

    def test_an_old_source_is_known_when_it_has_grown_under_another_name(self):
        self.restore("format_3_defaults.sql")
        self.ttt("load t.db - --name all.csv --first any", input=OLD_DEFAULTS["starts.csv"] + "cy,ann,X4\n")
        self.assertEqual(self.games("source, result, basis")[:5],
                         [("all.csv", "X", "board"), ("all.csv", "X", "ruling"), ("all.csv", "O", "board"),
                          ("all.csv", None, "ruling"), ("all.csv", None, None)])
        self.assertNotIn(("starts.csv",), self.games("source"))

    def test_a_guessed_encoding_is_not_passed_on_to_a_new_file(self):
        self.write("logs/excel.csv", OLD_DEFAULTS["excel.csv"])
        self.restore("format_3_defaults.sql", "logs/t.db")
        for name in "new.csv", "newer.csv":
            self.write("logs/" + name, f"x,o,result,file\nŁukasz,Zoë,X,{name}\n")
            self.ttt("load logs/t.db logs")
        self.assertEqual(self.games("player_x", "logs/t.db")[18:22], [("René",), ("Zoë",), ("Łukasz",), ("Łukasz",)])

    def test_meanings_that_format_2_may_have_learned_are_dropped(self):
        self.restore("format_2.sql")
        self.sql("UPDATE ttt_source SET saved_flags = saved_flags || 'result 1=O;result late=forfeit;'")
        self.write("moves.csv", MOVES)
        self.assertRegex(self.ttt("load t.db moves.csv").stderr, "give them again: --result 1=O\n")
        options = self.value("SELECT options FROM sources WHERE source = 'moves.csv'")
        self.assertEqual(("1=O" in options, "late=forfeit" in options), (False, True))

    def test_format_3_is_left_alone_by_readers_and_migrated_with_every_row(self):
        self.restore("format_3.sql")
        saved, before = (self.folder / "t.db").read_bytes(), self.rows()
        for command, status in ("check t.db", 1), ("report t.db -o r.html", 0), ("merge u.db t.db", 0):
            self.ttt(command, status=status)
        self.assertEqual((self.folder / "t.db").read_bytes(), saved)
        self.ttt("merge t.db u.db")
        self.assertEqual((self.value("PRAGMA user_version"), self.rows(), self.rows("u.db")), (4, before, before))
        self.assertEqual(self.sql("SELECT DISTINCT winners_unchecked FROM ttt_source"), [(None,)])

    def test_a_database_of_format_4_opens_whole(self):
        """It has FOUR under --first any, and then: ttt alias t.db BOB --undo."""
        self.restore("format_4.sql")
        self.assertEqual([row["code"] for row in self.json("check t.db")], ["similar_names"])
        self.assertEqual(self.value("SELECT winners_unchecked FROM ttt_source"), 7)
        self.ttt("load longer.db -", "--first", "any", input=FOUR + "cy,bob,4,\n")
        self.ttt("merge merged.db t.db longer.db")
        self.ttt("load t.db -", input=FOUR + "cy,bob,4,\n")
        for database in "t.db", "merged.db":
            self.assertEqual(self.sql("SELECT games FROM sources", database), [(8,)])
            self.assertEqual(self.sql("SELECT * FROM aliases", database), [("Alice", "alice")])
