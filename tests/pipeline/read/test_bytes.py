"""Compression, encodings, pipes and file names."""
import bz2
import lzma
import os
import signal
import subprocess
import time

from tests.support.tool import CLEAN, X_WINS, ToolTest


class Bytes(ToolTest):
    def test_xz_and_bzip2_are_read_whole_or_refused(self):
        self.fresh_load(CLEAN)
        clean = self.contents()
        for name, packed in ("xz", lzma.compress(CLEAN.read_bytes())), ("bzip2", bz2.compress(CLEAN.read_bytes(), 1)):
            self.fresh_load(packed)
            self.assertEqual(self.contents(), clean)
            for broken in packed[:-9], packed[:900] + bytes([packed[900] ^ 1]) + packed[901:]:
                self.assertIn(f"its {name} data is corrupt", self.fresh_load(broken, status=2).stderr)

    def test_a_long_zstd_window_is_named(self):
        packed = subprocess.run(["zstd", "--long=31"], input=CLEAN.read_bytes(), capture_output=True).stdout
        self.assertIn("--long=31", self.fresh_load(packed, status=2).stderr)

    def test_an_encoding_that_holds_its_last_letter_back_is_flushed(self):
        self.fresh_load(f"moves,x,o\n{X_WINS},ann,bob", "--encoding CP1258")
        self.assertEqual(self.games("player_o"), [("bob",)])

    def test_a_pipe_is_read_again_with_another_delimiter(self):
        log = "X|X|X|O|O|.|.|.|.,X\nO|O|O|X|X|.|X|.|.,O\n" * 120000
        self.ttt("load t.db - --map board=@1", input=log)
        self.assertEqual(self.sql("SELECT verdict, count(*) FROM games GROUP BY 1"), [("O", 120000), ("X", 120000)])

    def test_a_pipe_that_is_read_once_needs_no_temporary_file(self):
        self.ttt("load t.db -", input="moves,note\n" + f"{X_WINS},{'n' * 999}\n" * 5000,
                 env={**os.environ, "TMPDIR": "/nowhere"})
        self.assertEqual(self.value("SELECT count(*) FROM games"), 5000)

    def test_sigterm_ends_the_wait_on_a_named_pipe(self):
        os.mkfifo(self.folder / "pipe")
        process = self.start("load t.db pipe")
        time.sleep(0.5)
        process.send_signal(signal.SIGTERM)
        self.assertIn("interrupted", process.communicate(timeout=10)[1])

    def test_a_named_pipe_waits_for_its_writer(self):
        os.mkfifo(self.folder / "pipe")
        process = self.start("load t.db pipe")
        time.sleep(0.3)
        self.write("pipe", CLEAN.read_bytes())
        self.assertIn("300 games", process.communicate(timeout=20)[0])
