"""What the tests of the packages share."""
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tests.support.tool import ROOT, SHARED, needs_shared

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


class InstalledPackage(CountsWinners):
    """Tests of the Python package that the class's package() names, installed outside the source."""

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        output_of(sys.executable, "-m", "pip", "install", "--no-index", "--no-cache-dir", "--no-build-isolation",
                  "--target", cls.folder / "site", cls.package(), env={**os.environ, "CFLAGS": "-O0"})
        shutil.rmtree(cls.folder / "source", ignore_errors=True)

    def python(self, program, *arguments, path="/nowhere"):
        return output_of(sys.executable, "-c", "import sqlite3, sys, tttext\n" + program, *arguments, cwd=self.folder,
                         env={"PATH": path, "PYTHONPATH": self.folder / "site"}).strip()

    def count(self, boards):
        return self.python("db = sqlite3.connect(':memory:')\ntttext.load(db)\n"
                           "print(*db.execute(sys.argv[1], sys.argv[2:]).fetchone())",
                           COUNT_WINNERS, json.dumps(boards))
