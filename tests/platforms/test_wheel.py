"""The wheel that `make wheel` built, installed outside the source and run with no ttt on the PATH."""
import re
import subprocess
import unittest

from tests.support.shipping import InstalledPackage, output_of
from tests.support.tool import CLEAN, ROOT

WHEELS = list(ROOT.glob("build/tttext-*manylinux*.whl"))


@unittest.skipUnless(WHEELS, "the wheel has no tool in it, for want of auditwheel")
class Wheel(InstalledPackage, unittest.TestCase):
    @staticmethod
    def package():
        return WHEELS[0]

    def test_the_example_in_the_manual(self):
        example = re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"))[1]
        (self.folder / "games.csv").write_text(CLEAN.read_text().replace("round", "prompt"))
        self.assertEqual(self.python(example + "print(len(cup.games()))"), "300")
        self.assertIn("<h2>Standings</h2>", (self.folder / "cup.html").read_text("utf-8"))

    def test_the_tool_needs_only_the_c_library_from_the_system(self):
        found = re.findall(r"(\S+) => (\S+)", output_of("ldd", self.folder / "site/tttext/ttt"))
        outside = {name for name, path in found if not path.startswith(str(self.folder))}
        self.assertEqual(outside, {"libc.so.6", "libm.so.6"})

    def test_the_command_keeps_its_exit_status_and_ends_quietly_on_a_closed_pipe(self):
        def shell(line):
            done = subprocess.run(line, shell=True, cwd=self.folder, capture_output=True, text=True,
                                  env={"PATH": f"{self.folder}/site/bin:/usr/bin", "PYTHONPATH": self.folder / "site"})
            return done.returncode, done.stdout, done.stderr
        (self.folder / "many.csv").write_text("x,o,moves\n" + "ann,bob,0 3 1 4 2\n" * 20000 + "ann,bob,4 4\n")
        self.assertEqual(shell("gzip -k many.csv && ttt check many.csv.gz")[0], 1)
        self.assertEqual(shell("ttt load t.db many.csv >/dev/null; ttt games t.db --format csv | head -c 4"),
                         (0, "game", ""))

    def test_it_carries_the_notices(self):
        notice = (self.folder / "site/tttext/NOTICE").read_text("utf-8")
        self.assertIn("GNU LESSER GENERAL PUBLIC LICENSE", notice)
        for library in (self.folder / "site/tttext.libs").iterdir():
            self.assertIn(f"/doc/{library.name.split('-')[0]}", notice)
