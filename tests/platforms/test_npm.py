"""The npm tarball, installed outside the checkout, in Node's own SQLite module and in better-sqlite3."""
import json
import os
import shutil
import tempfile
import unittest
from pathlib import Path

from tests.support.shipping import COUNT_WINNERS, CountsWinners, make, output_of, unpack_source
from tests.support.tool import ROOT

# Kept between runs, since it compiles an SQLite of its own.
BETTER_SQLITE = ROOT / "build/better-sqlite3/node_modules/better-sqlite3"
COUNT = "tttext.load(db); console.log(...Object.values(db.prepare(process.argv[1]).get(process.argv[2])))"


class Installed(CountsWinners):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        source = unpack_source(cls.folder)
        make("npm", "CFLAGS=-O0", "LTO=", source=source)
        output_of("npm", "install", "--offline", "--prefix", cls.folder, *source.glob("build/tttext-*.tgz"))
        shutil.rmtree(source)

    def node(self, *arguments):
        return output_of("node", "--no-warnings", *arguments, cwd=self.folder).strip()


class NodeSqlite(Installed, unittest.TestCase):
    def module(self, program, *arguments):
        return self.node("--input-type=module", "-e", "import * as tttext from 'tttext'; "
                         "import { DatabaseSync } from 'node:sqlite'; " + program, *arguments)

    def count(self, boards):
        return self.module("const db = new DatabaseSync(':memory:', { allowExtension: true }); " + COUNT,
                           COUNT_WINNERS, json.dumps(boards))

    def test_the_path_is_the_library(self):
        self.assertRegex(self.module("console.log(tttext.loadable_path())"), r"/node_modules/tttext/lib/.*/tttext\.so$")

    def test_a_database_that_forbids_extensions_is_told_how_to_allow_them(self):
        self.assertIn("allowExtension: true", self.module(
            "try { tttext.load(new DatabaseSync(':memory:')) } catch (error) { console.log(error.message) }"))

    def test_a_system_with_no_library_is_named(self):
        self.assertIn("no library for linux-vax", self.module(
            "Object.defineProperty(process, 'arch', { value: 'vax' }); "
            "try { tttext.loadable_path() } catch (error) { console.log(error.message) }"))


class BetterSqlite(Installed, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        if not BETTER_SQLITE.exists():
            headers = Path(shutil.which("node")).resolve().parents[1]
            output_of("npm", "install", "--prefix", BETTER_SQLITE.parents[1], "better-sqlite3@12",
                      env={**os.environ, "npm_config_build_from_source": "true", "npm_config_nodedir": str(headers),
                           "CFLAGS": "-O0", "CXXFLAGS": "-O0"})

    def count(self, boards):
        return self.node("-e", f"const tttext = require('tttext'), db = require('{BETTER_SQLITE}')(':memory:'); "
                         + COUNT, COUNT_WINNERS, json.dumps(boards))
