"""A test case that runs the built programs in a folder of its own."""
import csv
import json
import os
import pty
import re
import shlex
import sqlite3
import subprocess
import tempfile
import unittest
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
LOGS = ROOT / "tests/logs"
CLEAN = ROOT / "datasets/round_robin.csv"
FAULTY = ROOT / "datasets/faulty.csv"
TTT = str(ROOT / os.environ.get("TTT", "ttt"))
SANITIZED = os.environ.get("TTT_SANITIZED")
# The sqlite3 shell cannot load a sanitized library.
EXTENSION = str(ROOT / ("tttext.so" if SANITIZED else os.environ.get("TTT_EXTENSION", "tttext.so")))
GENERATE = str(ROOT / os.environ.get("TTT_GENERATE", "build/generate"))

GAME = "game, player_x, player_o, first, moves, board, rules, verdict, claimed, result, basis"
X_WINS, O_WINS, DRAWN = "0 3 1 4 2", "3 0 4 1 6 2", "0 1 2 4 3 5 7 6 8"

needs_shared = unittest.skipUnless(SHARED.is_dir(), "there is no ../shared with outside test data")
plain_build_only = unittest.skipIf(SANITIZED, "it needs an ordinary build")


def read_tsv(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def offered(text):
    """The flags of each suggestion in what ttt printed."""
    return re.findall(r"(?m)\b[Tt]ry (?:adding|instead): (.*)", text)


class ToolTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def generate(self, name, *arguments):
        with open(self.folder / name, "wb") as file:
            subprocess.run([GENERATE, *map(str, arguments)], stdout=file, check=True)
        return self.folder / name

    def ttt(self, line, *more, status=0, **options):
        """Runs ttt with the words of `line`, then `more`. A status of None allows 0, 1 or 2."""
        options.setdefault("input", "")
        done = subprocess.run([TTT, *shlex.split(line), *map(str, more)], cwd=self.folder,
                              capture_output=True, encoding="utf-8", timeout=100, **options)
        self.assertIn(done.returncode, (0, 1, 2) if status is None else (status,),
                      f"ttt {line} {more}\n{done.stdout[:2000]}{done.stderr[:4000]}")
        self.assertNotIn("Sanitizer", done.stderr)
        self.assertNotIn("runtime error", done.stderr)
        return done

    def start(self, line, **options):
        process = subprocess.Popen([TTT, *shlex.split(line)], cwd=self.folder, text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def on_terminal(self, line, feed=None, **environment):
        """What ttt shows when its output is a terminal."""
        ours, theirs = pty.openpty()
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
        with subprocess.Popen([TTT, *shlex.split(line)], cwd=self.folder, env=environment,
                              stdin=subprocess.PIPE, stdout=theirs, stderr=theirs) as process:
            os.close(theirs)
            if feed:
                feed(process.stdin)
            process.stdin.close()
            shown = b""
            with open(ours, "rb", buffering=0) as terminal:
                try:
                    while chunk := terminal.read(1 << 16):
                        shown += chunk
                except OSError:
                    pass
        return shown.decode()

    def refusal(self, line, *more, **options):
        return self.ttt(line, *more, status=2, **options).stderr

    def json(self, line, status=0):
        return json.loads(self.ttt(line + " --format json", status=status).stdout)

    def sql(self, query, database="t.db"):
        with closing(sqlite3.connect(self.folder / database, timeout=60)) as connection, connection:
            return connection.execute(query).fetchall()

    def value(self, query, database="t.db"):
        return self.sql(query, database)[0][0]

    def shell(self, *arguments, **options):
        return subprocess.run(["sqlite3", *arguments], cwd=self.folder, capture_output=True,
                              text=True, **options)

    def fresh_load(self, content, flags="", status=0):
        """Loads text, bytes or a file into a new t.db."""
        (self.folder / "t.db").unlink(missing_ok=True)
        self.write("log.csv", content.read_bytes() if isinstance(content, Path) else content)
        return self.ttt("load t.db log.csv " + flags, status=status)

    def games(self, columns=GAME, database="t.db"):
        return self.sql(f"SELECT {columns} FROM games ORDER BY source, line", database)

    def findings(self, columns="line, code", database="t.db"):
        return self.sql(f"SELECT {columns} FROM findings ORDER BY source, line, code", database)

    def contents(self, database="t.db"):
        """All that a user can see, but for keys and times."""
        return (self.games(f"source, line, {GAME}, extra", database),
                self.findings("source, line, ply, player, code, severity, message, raw", database),
                self.sql("SELECT * FROM standings", database),
                self.sql("SELECT * FROM pairings", database),
                self.sql("SELECT source, bytes, hash, games, options FROM sources ORDER BY 1",
                         database))
