"""Past each limit comes a refusal that names it, in little memory and little work."""
import json
import os
import resource
import subprocess
import tarfile
import zlib

from tests.pipeline.read.games import as_zip, nested, play
from tests.support.tool import TTT, X_WINS, ToolTest, plain_build_only


def cap(memory_mib, cpu_seconds):
    def apply():
        resource.setrlimit(resource.RLIMIT_AS, (memory_mib << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds,) * 2)
    return apply


def bomb(row):
    packer = zlib.compressobj(9, wbits=31)
    member = packer.compress(row * ((8 << 20) // len(row))) + packer.flush()
    return zlib.compress(b"board,note\nX........,a\n", wbits=31) + member * 250


@plain_build_only
class Limits(ToolTest):
    def assert_refused(self, words, status=2, cpu_seconds=2):
        done = self.ttt("load t.db log.csv", status=status, preexec_fn=cap(256, cpu_seconds))
        self.assertRegex(done.stderr, "log.csv.*" + words)
        (self.folder / "t.db").unlink(missing_ok=True)

    def test_a_line_of_a_gigabyte(self):
        for rows in 0, 100000:
            with open(self.write("log.csv", "board\n" + "X........\n" * rows), "ab") as file:
                file.truncate(1 << 30)
            self.assert_refused(f":{rows + 2}: .*1 MiB")

    def test_a_quoted_field_past_the_limit(self):
        self.write("log.csv", 'board,note\nX........,"' + "words\n" * 400000 + '"\n')
        self.assert_refused(":2: .*1 MiB")

    def test_compression_bombs(self):
        for row, words in [(b"\0", "1 MiB"), (b"\n", "blank lines"), (b"X........,a\n", "400 times")]:
            self.write("log.csv", bomb(row))
            self.assert_refused(words)

    def test_brackets_nested_a_million_deep(self):
        for column in "board", "moves":
            self.write("log.csv", f"{column}\n" + "[" * 1000000 + "\n")
            self.assert_refused("not read")
        self.write("log.csv", "board\nX........\n" + "[" * 1000000 + "\n")
        self.assert_refused(":3: .*nest more than 4 deep", status=1)

    def test_json_limits(self):
        game = '{"moves": "0 3 1 4 2", "more": %s}'
        for value, words in [("[" * 500000, "64 deep"), ('"' + "a" * (2 << 20) + '"', "1 MiB"),
                             (json.dumps({f"k{i}": 0 for i in range(5000)}), "4,096 different keys")]:
            for log in f"{game % 1}\n{game % 2}\n{game % value}\n", f"[\n{game % 1},\n{game % value}]":
                self.write("log.csv", log)
                self.assert_refused(":3: .*" + words)
        self.write("log.csv", json.dumps({"note": "a" * 500000, "moves": [{"move": 1}] * 30000}))
        self.assert_refused("256 MiB")

    def test_archive_limits(self):
        self.write("log.csv", as_zip({"a.bin": bytes(64 << 20)}))
        self.assert_refused("400 times")
        self.write("log.csv", zlib.compress(tarfile.TarInfo("a.csv").tobuf() * 1000, 1, wbits=31) * 5000)
        self.assert_refused("200,000 members")

    def test_json_is_streamed_as_a_list_under_ids_or_by_columns(self):
        count = 130000 if os.environ.get("TTT_LONG") else 9000  # a gigabyte, or 70 MB
        moves = [json.dumps([{"reply": "n" * 1100, **move} for move in nested(game)["moves"]]) for game in play(100)]
        for start, item, end in [('{"games": [', '{{"moves": {1}}}', "]}"), ("{", '"g{0}": {{"moves": {1}}}', "}"),
                                 ('{"winner": [' + ",".join(["null"] * count) + '], "moves": [', "{1}", "]}")]:
            with open(self.folder / "g.json", "w") as file:
                file.writelines(("," if i else start) + item.format(i, moves[i % 100]) for i in range(count))
                file.write(end)
            self.assertGreater((self.folder / "g.json").stat().st_size, 64 << 20)
            self.assertLess(self.peak_kib("g.json"), 64 << 10)
            self.assertEqual(self.value("SELECT count(verdict) FROM games", "g.json.db"), count)
            (self.folder / "g.json.db").unlink()

    def test_a_pattern_takes_time_in_step_with_the_line(self):
        self.write("log.csv", ("a" * 1000000 + "\n") * 5)
        pattern = "{x}" + "a{}" * 900 + "a" * 1000 + "b{o}"
        self.assertIn("no line matches", self.refusal("load t.db log.csv --pattern", pattern, preexec_fn=cap(256, 2)))

    def peak_kib(self, log):
        return int(subprocess.run(["/usr/bin/time", "-f", "%M", TTT, "load", f"{log}.db", log],
                                  cwd=self.folder, capture_output=True, check=True).stderr.split()[-1])

    def test_columns(self):
        self.write("log.csv", "board" + ",c" * 100000 + "\n")
        self.assert_refused("4,096")
        self.fresh_load("board" + "".join(f",note {i}" for i in range(4095)) + "\nX........" + ",text" * 4095)
        self.assertEqual(self.games("verdict"), [("unfinished",)])

    def interleaved(self, games):
        return "game,move\n" + "".join(f"{g},{move}\n" for move in X_WINS.split() for g in range(games))

    def test_games_interleaved_at_once(self):
        self.fresh_load(self.interleaved(65536))
        self.assertEqual(self.sql("SELECT verdict, count(*) FROM games GROUP BY 1"), [("X", 65536)])
        (self.folder / "t.db").unlink()
        self.write("log.csv", self.interleaved(65537))
        self.assert_refused("65,536.*sort the log by game", cpu_seconds=10)  # it takes all the rows to tell

    def test_unfinished_games_in_a_sorted_log_are_not_interleaved(self):
        self.fresh_load("game,move\n" + "".join(f"{g},4\n{g},0\n" for g in range(80000)))
        self.assertEqual(self.sql("SELECT moves, count(*) FROM games GROUP BY 1"), [("4 0", 80000)])

    def test_results_that_come_after_all_the_moves_of_many_games(self):
        moves = "".join(f"{g},{ply},{move},\n" for g in range(15000) for ply, move in enumerate(X_WINS.split()))
        self.fresh_load("game,ply,move,result\n" + moves + "".join(f"{g},,,X\n" for g in range(15000)))
        self.assertEqual(self.sql("SELECT verdict, claimed, count(*) FROM games GROUP BY 1, 2"), [("X", "X", 15000)])

    def test_memory_is_flat_for_a_row_a_move(self):
        peaks = [self.peak_kib(self.generate(f"{games}.csv", games, "--row-a-move").name) for games in (80000, 240000)]
        self.assertLess(peaks[1], min(peaks[0] + 4096, 64 << 10))
