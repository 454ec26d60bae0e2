"""Fails loads on purpose, and checks what is left."""
import gzip
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

from tests.support.tool import CLEAN, TTT, ToolTest, plain_build_only

BIG = 9000


class Failures(ToolTest):
    def setUp(self):
        super().setUp()
        self.big = self.wordy_log("big.csv", BIG)
        self.fresh_load(CLEAN)
        self.ttt("rule t.db 7 void --why late")
        self.before = self.state()
        self.saved = (self.folder / "t.db").read_bytes()
        self.loaded_into = set()

    def wordy_log(self, name, games):
        """Long notes make it outgrow SQLite's cache with few games, which load sooner than many."""
        header, *rows = self.generate(name, games).read_bytes().splitlines()
        noted = (b"%s,note %d%s\n" % (row, number, b" and so on" * 25) for number, row in enumerate(rows))
        return self.write(name, header + b",note\n" + b"".join(noted)).read_bytes()

    def state(self):
        return (self.sql("SELECT source, count(*), sum(line), sum(basis = 'ruling') FROM games GROUP BY 1"),
                self.sql("SELECT count(*), sum(games) FROM sources"),
                self.sql("SELECT * FROM standings"), self.sql("SELECT game, result FROM rulings"))

    def assert_nothing_lost(self):
        self.assertEqual(self.sql("PRAGMA integrity_check"), [("ok",)])
        self.assertEqual(self.state(), self.before)
        left = tuple(path.read_bytes() for path in sorted(self.folder.glob("t.db*")))
        if left not in self.loaded_into:  # most failures leave the very same bytes
            self.loaded_into.add(left)
            self.ttt("load t.db big.csv")
        self.write("t.db", self.saved)

    def traced(self, command, *options):
        return subprocess.run(["strace", "-o", "calls", *options, TTT, *command.split()],
                              cwd=self.folder, capture_output=True, text=True)

    def write_points(self, command):
        """Runs the command, and returns points spread over its writes and syncs."""
        self.traced(command, "-e", "trace=pwrite64,fdatasync,unlink")
        calls = (self.folder / "calls").read_text()
        self.write("t.db", self.saved)
        writes = calls.count("pwrite64(")
        self.assertGreater(writes, 100)
        return ([("pwrite64", n) for n in {1, 2, writes, *range(5, writes, writes // 9)}]
                + [("fdatasync", n + 1) for n in range(calls.count("fdatasync("))])

    @plain_build_only
    def test_kill_9_at_many_points_of_a_load_and_of_a_replace(self):
        self.write("log.csv", self.big.replace(b"bot", b"rob"))
        for command in "load t.db big.csv", "load t.db log.csv --replace":
            for call, n in self.write_points(command) + [("unlink", 1)]:
                with self.subTest(command=command, call=call, n=n):
                    done = self.traced(command, "-e", f"inject={call}:signal=KILL:when={n}")
                    self.assertNotEqual(done.returncode, 0)
                    self.ttt("check t.db")
                    self.assert_nothing_lost()

    @plain_build_only
    def test_a_disk_that_fills_at_many_points(self):
        for call, n in self.write_points("load t.db big.csv"):
            if call == "pwrite64":
                done = self.traced("load t.db big.csv", "-e", f"inject={call}:error=ENOSPC:when={n}+")
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertRegex(done.stderr, "big.csv: .*t.db.* space")
                self.assert_nothing_lost()

    @plain_build_only
    def test_a_large_database_is_written_behind_and_still_synced(self):
        self.wordy_log("large.csv", 35000)
        done = self.traced("load t.db large.csv", "-e", "trace=sync_file_range,fdatasync",
                           "-e", "inject=sync_file_range:error=EIO:when=1")
        self.assertEqual(done.returncode, 0)
        self.assertRegex((self.folder / "calls").read_text(), r"(?s)sync_file_range\((\d+),.*fdatasync\(\1\)")
        self.assertEqual(self.value("SELECT count(*) FROM games WHERE source = 'large.csv'"), 35000)
        self.assertEqual(self.traced("check large.csv", "-e", "trace=sync_file_range").returncode, 0)
        self.assertNotIn("sync_file_range", (self.folder / "calls").read_text())

    def test_a_size_limit_that_undoes_earlier_files_says_so(self):
        self.generate("small.csv", 10, "--seed", 2)
        done = self.ttt("load t.db small.csv big.csv", status=2, preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_FSIZE, (len(self.saved) + 200000,) * 2))
        self.assertRegex(done.stderr, "(?s)space.*small.csv on, so load them again")
        self.assertEqual(done.stdout, "")
        self.assertEqual([path.read_bytes() for path in self.folder.glob("t.db*")], [self.saved])  # with no journal
        self.assert_nothing_lost()

    def half_fed(self):
        process = self.start("load t.db -", stdin=subprocess.PIPE)
        process.stdin.write(self.big.decode())
        process.stdin.flush()
        return process

    def test_sigint_and_sigterm_roll_back(self):
        for number in signal.SIGINT, signal.SIGTERM:
            process = self.half_fed()
            process.send_signal(number)
            self.assertEqual(process.wait(60), -number)
            self.assertIn("interrupted", process.stderr.read())
            self.assertFalse((self.folder / "t.db-journal").exists())
            self.assert_nothing_lost()

    def test_a_read_only_folder(self):
        program = shutil.copy(TTT, self.folder)
        (self.folder / "t.db").chmod(0o666)
        self.folder.chmod(0o555)
        user = {"user": 65534} if os.getuid() == 0 else {}
        for database in "t.db", "new.db":
            self.assertRegex(self.refusal(f"load {database} big.csv", executable=program, **user),
                             database + ".*you may write")
        self.ttt("standings t.db", executable=program, **user)
        self.folder.chmod(0o755)
        self.assert_nothing_lost()

    def test_cut_off_and_corrupt_archives(self):
        for packed in gzip.compress(self.big, 1), subprocess.check_output(["zstd", "-c"], input=self.big):
            middle = len(packed) // 2
            for damaged in packed[:9], packed[:middle], packed[:-1], (
                    packed[:middle] + b"damage" + packed[middle + 6:]):
                self.write("bad.z", damaged)
                self.assertRegex(self.refusal("load t.db bad.z"), "bad.z: .*(cut off|corrupt)")
                self.assertEqual(self.state(), self.before)
        self.assert_nothing_lost()

    def test_a_closed_pipe_ends_quietly(self):
        self.generate("faults.csv", 5000, "--fault-every", 50)
        reading, writing = os.pipe()
        os.close(reading)
        with open(writing, "wb") as closed:
            for command, status in ("load t.db faults.csv", 0), ("check t.db", -signal.SIGPIPE):
                done = subprocess.run([TTT, *command.split()], cwd=self.folder, stdout=closed, stderr=subprocess.PIPE)
                self.assertEqual((done.returncode, done.stderr), (status, b""))
        self.assertEqual(self.value("SELECT count(*) FROM games"), 5300)

    def test_two_loads_and_a_reader_take_turns(self):
        self.generate("other.csv", 5000, "--seed", 2)
        first = self.half_fed()
        second, reader = self.start("load t.db other.csv"), self.start("standings t.db")
        with closing(sqlite3.connect(self.folder / "t.db", timeout=0)) as other:
            self.assertRaisesRegex(sqlite3.OperationalError, "locked", other.execute, "BEGIN IMMEDIATE")
        first.stdin.close()
        self.assertEqual([process.wait(100) for process in (first, second)], [0, 0])
        self.assertRegex(reader.communicate()[0], r"\n(299|9,299|14,299) games counted")
        self.assertEqual(self.value("SELECT count(*) FROM games"), 300 + BIG + 5000)
        self.assertEqual(self.value("PRAGMA integrity_check"), "ok")

    def test_loads_that_race_to_make_the_database(self):
        racers = [self.start("load new.db big.csv") for _ in range(3)]
        self.assertEqual([process.wait(100) for process in racers], [0, 0, 0])
        self.assertEqual(self.value("SELECT count(*) FROM games", "new.db"), BIG)
