"""The Python package as a git URL installs it: with no network, without the tool, and with its sources gone."""
import os
import unittest

from tests.support.shipping import InstalledPackage, output_of, unpack_source
from tests.support.tool import CLEAN, TTT

AUDIT = "try: print(len(tttext.audit(sys.argv[1]).games()))\nexcept tttext.AuditError as error: print(error)"


class GitUrl(InstalledPackage, unittest.TestCase):
    @classmethod
    def package(cls):
        source = unpack_source(cls.folder / "source")
        for command in "init", "add .", "-c user.name=ttt -c user.email=ttt@example.org commit -m Source":
            output_of("git", *command.split(), cwd=source)
        return f"git+{source.as_uri()}"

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

    def test_audit_uses_the_ttt_on_the_path_or_says_what_to_install(self):
        self.assertEqual(self.python(AUDIT, CLEAN, path=os.path.dirname(TTT)), "300")
        self.assertIn("make install", self.python(AUDIT, CLEAN))
        self.assertFalse((self.folder / "site/bin/ttt").exists())

    def test_only_audit_needs_pandas(self):
        self.assertEqual(self.python("print('pandas' in sys.modules)"), "False")
        self.assertIn("pip install pandas", self.python("sys.modules['pandas'] = None\n"
                                                        "try: tttext.audit('x')\nexcept ImportError as e: print(e)"))
