"""The Python package as a git URL installs it."""
import unittest

from tests.support.shipping import InstalledPackage, example_in, output_of, unpack_source
from tests.support.tool import CLEAN


class GitUrl(InstalledPackage, unittest.TestCase):
    @classmethod
    def install(cls):
        source = unpack_source(cls.folder / "repository")
        for command in "init", "add .", "-c user.name=ttt -c user.email=ttt@example.org commit -m Source":
            output_of("git", *command.split(), cwd=source)
        cls.pip = example_in("docs/installing.md", "sh", "git+").replace("/path/to/the/repository", str(source))
        make_venv = [line for line in example_in("docs/installing.md", "sh", "venv").splitlines(True) if "-env" in line]
        cls.on_stock_debian("".join(make_venv) + cls.pip)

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

    def test_only_the_tables_need_pandas(self):
        self.assertEqual(self.python("tttext.audit(sys.argv[1]); print('pandas' in sys.modules)", CLEAN), "False")
        self.assertIn("pip install pandas", self.python(
            "sys.modules['pandas'] = None\n"
            "try: tttext.audit(sys.argv[1]).games()\nexcept ImportError as error: print(error)", CLEAN))

    def test_a_library_that_the_build_lacks_gives_the_command_that_installs_it(self):
        lacking = self.folder / "lacking"
        lacking.mkdir()
        (lacking / "csv.h").write_text("#error not installed\n")
        (lacking / "dpkg-query").write_text('#!/bin/sh\ncase "$*" in *libcsv-dev) ;; *) echo ok installed ;; esac\n')
        (lacking / "dpkg-query").chmod(0o755)
        with self.assertRaisesRegex(AssertionError, "apt-get install libcsv-dev\n"):
            self.on_stock_debian(self.pip, PATH=f"{lacking}:{self.venv}/bin:/usr/bin", CPPFLAGS=f"-I{lacking}",
                                 PIP_FORCE_REINSTALL="1")
