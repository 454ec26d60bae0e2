"""What the tests of the packages share."""
import json
import os
import re
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from tests.support.tool import CLEAN, ROOT, SHARED, needs_shared

COUNT_WINNERS = ("SELECT group_concat(tally, ' ') FROM (SELECT ttt_winner(value) || '=' || count(*) AS tally "
                 "FROM json_each(?) GROUP BY ttt_winner(value) ORDER BY count(*) DESC)")


def output_of(*command, **options):
    done = subprocess.run(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)
    if done.returncode:
        raise AssertionError(f"{command} exited with {done.returncode}:\n{done.stdout}")
    return done.stdout


def make(*arguments, source=ROOT):
    return output_of("make", "-s", "-C", source, *arguments, env={**os.environ, "MAKEFLAGS": ""})


def unpack_source(folder):
    """A copy of the source, as `make dist` ships it."""
    make("dist", f"BUILD={folder}")
    with tarfile.open(next(folder.glob("ttt-*.tar.gz"))) as tarball:
        tarball.extractall(folder / "unpacked")
    source, = (folder / "unpacked").iterdir()
    return source


class CountsWinners:
    """Tests for a class whose count(boards) runs COUNT_WINNERS on a JSON list through some package."""

    def test_boards_of_our_own(self):
        boards = ["XXXOO...."] * 3 + ["X.O/X.O/.XO"] * 2 + ["x,o,x,x,o,o,o,x,x"]
        self.assertEqual(self.count(boards), "X=3 O=2 D=1")

    @needs_shared
    def test_the_uci_endgame_boards(self):
        lines = (SHARED / "logs/uci-data/tic-tac-toe.data").read_text().split()
        self.assertEqual(self.count([line.rpartition(",")[0] for line in lines]), "X=626 O=316 D=16")


def example_in(page, language, holding=""):
    """The first block of code in a page of the manual that is in this language, and holds this text."""
    blocks = re.findall(rf"(?s)```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"))
    return next(block for block in blocks if holding in block)


class InstalledPackage(CountsWinners):
    """Tests of the Python package, which the class's install() puts in the manual's venv. The source is then gone."""

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.venv = cls.folder / "ttt-env"
        cls.install()
        shutil.rmtree(cls.folder / "source", ignore_errors=True)
        cls.package, = cls.venv.glob("lib/*/site-packages/tttext")

    @classmethod
    def on_stock_debian(cls, script, folder=None, **more):
        """Runs it with only Debian's programs, and no network for pip."""
        environment = {"PATH": "/usr/bin:/bin", "HOME": str(cls.folder), "CFLAGS": "-O0", "LTO": "",
                       "PIP_NO_INDEX": "1", **more}
        return output_of("sh", "-ec", script, cwd=folder or cls.folder, env=environment)

    def python(self, program, *arguments):
        return output_of(self.venv / "bin/python", "-c", "import sqlite3, sys, tttext\n" + program, *arguments,
                         cwd=self.folder, env={"PATH": "/nowhere"}).strip()

    def count(self, boards):
        return self.python("db = sqlite3.connect(':memory:')\ntttext.load(db)\n"
                           "print(*db.execute(sys.argv[1], sys.argv[2:]).fetchone())",
                           COUNT_WINNERS, json.dumps(boards))

    def test_the_example_in_the_manual(self):
        (self.folder / "games.csv").write_text(CLEAN.read_text().replace("round", "prompt"))
        self.assertEqual(self.python(example_in("docs/python.md", "python") + "print(len(cup.games()))"), "300")
        self.assertIn("<h2>Standings</h2>", (self.folder / "cup.html").read_text("utf-8"))

    def test_the_command_keeps_its_exit_status_and_ends_quietly_on_a_closed_pipe(self):
        def shell(line):
            done = subprocess.run(line, shell=True, cwd=self.folder, capture_output=True, text=True,
                                  env={"PATH": f"{self.venv}/bin:/usr/bin"})
            return done.returncode, done.stdout, done.stderr
        (self.folder / "many.csv").write_text("x,o,moves\n" + "ann,bob,0 3 1 4 2\n" * 20000 + "ann,bob,4 4\n")
        self.assertEqual(shell("gzip -k many.csv && ttt check many.csv.gz")[0], 1)
        self.assertEqual(shell("ttt load t.db many.csv >/dev/null; ttt games t.db --format csv | head -c 4"),
                         (0, "game", ""))

    def test_it_carries_the_notice_of_the_code_in_the_tool(self):
        self.assertIn("Yann Collet", (self.package / "NOTICE").read_text("utf-8"))
