"""Compression, encodings, pipes and file names."""
import bz2
import lzma
import os
import re
import signal
import subprocess
import time

from tests.pipeline.read.games import SEEN, as_csv, as_lines, play, truth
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


class Encodings(ToolTest):
    def test_wide_text_is_refused_with_the_encoding_that_reads_it(self):
        for games in play(6), [{**game, "x": "ann", "o": "bob"} for game in play(6)]:
            for text in as_csv(games), as_lines(games):
                for encoding in "utf-16", "utf-16-le", "utf-16-be", "utf-32":
                    with self.subTest(encoding=encoding, text=text):
                        said = self.fresh_load(text.encode(encoding), status=2).stderr
                        self.fresh_load(text.encode(encoding), re.search(r"--encoding [\w-]+", said)[0])
                        self.assertEqual(self.games(SEEN), truth(games))

    def test_utf_16_is_not_taken_for_an_encoding_that_has_every_byte(self):
        said = self.fresh_load(as_csv(play(6)).encode("utf-16"), "--encoding latin1", status=2).stderr
        self.assertIn("--encoding utf-16", said)

    def test_utf_16_that_was_added_to_utf_8_is_refused_with_its_line(self):
        log = f"moves\n{X_WINS}\n".encode() * 100 + f"{X_WINS}\r\n".encode("utf-16-le")
        self.assertIn("log.csv:201: it changes to UTF-16", self.fresh_load(log, status=2).stderr)

    def test_no_code_page_is_guessed(self):
        for name, encoding, rows, end in [("José", "windows-1252", 0, "\n"), ("Łukasz", "windows-1250", 3, "\r"),
                                          ("Иван", "windows-1251", 60000, "\r\n")]:
            log = ("x,o,result\n" + "ann,bob,X\n" * rows + f"{name},bob,O\n").replace("\n", end).encode(encoding)
            self.assertRegex(self.fresh_load(log, status=2).stderr, f"log.csv:{rows + 2}: .*--encoding .*{encoding}")
            self.fresh_load(log, "--encoding " + encoding)
            self.assertEqual(self.games("player_x")[-1], (name,))

    def test_a_stray_byte_in_utf_8_calls_for_no_other_encoding(self):
        said = self.fresh_load("x,o,result\nZoë,bob,X\n".encode() + b"Jos\xe9,bob,O\n", status=2).stderr
        self.assertIn("log.csv:3: this line has bytes that are not UTF-8", said)
        self.assertNotIn("1252", said)

    def test_characters_across_the_reader_s_buffer(self):
        for encoding in "utf-8", "utf-16", "gb18030":
            self.fresh_load(("x,o,result\n" + "李雷,\U0001f600b,X\n" * 20000).encode(encoding), "--encoding " + encoding)
            self.assertEqual(self.sql("SELECT player_x, player_o, count(*) FROM games GROUP BY 1, 2"),
                             [("李雷", "\U0001f600b", 20000)])

    def test_an_encoding_that_holds_its_last_letter_back_is_flushed(self):
        self.fresh_load(f"moves,x,o\n{X_WINS},ann,bob", "--encoding CP1258")
        self.assertEqual(self.games("player_o"), [("bob",)])

    def test_a_folder_s_log_in_another_encoding_is_refused_and_its_notes_are_passed_over(self):
        self.write("logs/a.csv", as_csv(play(3)))
        self.write("logs/notes.txt", "Déjà vu\n".encode("cp1252"))
        self.ttt("load t.db logs")
        self.write("logs/b.txt", as_csv(play(3, seed=2)).encode("utf-16"))
        self.assertRegex(self.refusal("load t.db logs"), "b.txt.*--encoding utf-16")

    def test_binary_files_are_called_that(self):
        for content, words in (b"\x89PNG\r\n\x1a\n,1\n", "a picture"), (bytes(range(256)) * 4, "a binary file"):
            said = self.fresh_load(content, status=2).stderr
            self.assertIn(words, said)
            self.assertNotIn("--", said)
