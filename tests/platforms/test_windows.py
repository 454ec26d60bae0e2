"""The DLL, in conda-forge's sqlite3 shell for Windows, under wine."""
import json
import os
import re
import subprocess

from tests.support.shipping import COUNT_WINNERS, CountsWinners
from tests.support.tool import ROOT, ToolTest

SHELL = ROOT / "build/conda/windows/Library/bin/sqlite3.exe"
# The overrides keep wine from offering to download Mono and Gecko.
WINE = {"WINEPREFIX": str(ROOT / "build/wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}


class UnderWine(CountsWinners, ToolTest):
    def answer(self, query):
        done = subprocess.run(["wine", SHELL, "-batch", "-bail"], input=f".load ./tttext\n{query}\n", text=True,
                              cwd=ROOT / "build/lib/win32-x64", env={**os.environ, **WINE}, capture_output=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def count(self, boards):
        return self.answer(COUNT_WINNERS.replace("?", f"'{json.dumps(boards)}'") + ";").strip()

    def test_the_examples_in_the_reference(self):
        examples = re.findall(r"(?m)^sqlite> (.*)\n((?:(?!```|sqlite> ).*\n)*)",
                              (ROOT / "docs/functions.md").read_text("utf-8"))
        self.assertGreater(len(examples), 15)
        self.assertEqual(self.answer("\n".join(query for query, _ in examples)),
                         "".join(shown for _, shown in examples))
