"""The extension as one C file. `make test-amalgamation` runs all the extension's tests on it."""
from tests.support.shipping import make, output_of
from tests.support.tool import ROOT, ToolTest


class Amalgamation(ToolTest):
    def setUp(self):
        super().setUp()
        make("amalgamation", f"BUILD={self.folder}")

    def run_here(self, line, *more):
        return output_of(*line.split(), *more, cwd=self.folder)

    def test_it_compiles_alone_as_plain_c11_and_loads(self):
        (self.folder / "tttext.h").unlink()
        self.run_here("cc -std=c11 -pedantic -Wall -Werror -shared -fPIC tttext.c -o referee.so")
        self.assertEqual(self.shell(":memory:", ".load ./referee", "SELECT ttt_verdict('03142')").stdout, "X\n")

    def test_linked_in_it_takes_one_name_from_the_program(self):
        self.run_here("cc -std=c11 -DSQLITE_CORE -c tttext.c")
        self.assertEqual(self.run_here("nm -g --defined-only tttext.o").split()[2::3], ["sqlite3_tttext_init"])
        self.run_here("cc -I. -o judge", ROOT / "docs/examples/judge.c", "tttext.o", "-lsqlite3")
        self.assertEqual(self.run_here("./judge"), "X\n")
