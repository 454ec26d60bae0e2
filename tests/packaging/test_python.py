"""The Python package, installed with no network and used with its sources gone."""
import json
import os
import shutil
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from tests.support.shipping import COUNT_WINNERS, CountsWinners, make, output_of, unpack_source


class Installed(CountsWinners):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        source = unpack_source(cls.folder)
        with mock.patch.dict(os.environ, CFLAGS="-O0"):
            output_of(sys.executable, "-m", "pip", "install", "--no-index", "--no-cache-dir", "--no-build-isolation",
                      "--target", cls.folder / "site", cls.package_from(source))
        shutil.rmtree(source)

    def python(self, program, *arguments):
        return output_of(sys.executable, "-c", "import sqlite3, sys, tttext\n" + program, *arguments,
                         cwd=self.folder / "site").strip()

    def count(self, boards):
        return self.python("db = sqlite3.connect(':memory:')\ntttext.load(db)\n"
                           "print(*db.execute(sys.argv[1], sys.argv[2:]).fetchone())",
                           COUNT_WINNERS, json.dumps(boards))


class GitUrl(Installed, unittest.TestCase):
    @staticmethod
    def package_from(source):
        for command in "init", "add .", "-c user.name=ttt -c user.email=ttt@example.org commit -m Source":
            output_of("git", *command.split(), cwd=source)
        return f"git+{source.as_uri()}"


class Wheel(Installed, unittest.TestCase):
    @staticmethod
    def package_from(source):
        make("wheel", source=source)
        wheel, = source.glob("build/tttext-*.whl")
        return wheel

    def error_of(self, statement):
        return self.python(f"try: {statement}\nexcept sqlite3.Error as error: print(error)")

    def test_the_path_loads_in_the_shell(self):
        path = self.python("print(tttext.loadable_path())")
        self.assertEqual(output_of("sqlite3", ":memory:", f".load {path}", "SELECT ttt_verdict('03142')"), "X\n")

    def test_sql_cannot_load_extensions_afterwards(self):
        self.assertEqual(self.error_of("db = sqlite3.connect(':memory:'); tttext.load(db); "
                                       "db.execute('SELECT load_extension(?)', [tttext.loadable_path()])"),
                         "not authorized")

    def test_a_python_that_cannot_load_extensions_is_told_what_to_do(self):
        self.assertIn("--enable-loadable-sqlite-extensions", self.error_of("tttext.load(object())"))
