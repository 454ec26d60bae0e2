"""make install, make uninstall and make dist."""
from tests.support.shipping import make, output_of, unpack_source
from tests.support.tool import CLEAN, ROOT, ToolTest


class Installing(ToolTest):
    def test_what_is_installed_works_and_can_be_removed(self):
        prefix = self.folder / "opt"
        load = make("install", f"PREFIX={prefix}").split("type: ")[1].strip()
        output_of(prefix / "bin/ttt", "load", "t.db", CLEAN, cwd=self.folder)
        self.assertEqual(self.shell("t.db", load, f".read {prefix}/share/ttt/recipes/blunders_by_player.sql")
                         .stdout.split("|")[0], "perfect")
        output_of("cc", ROOT / "docs/examples/judge.c", f"-I{prefix}/include", f"-L{prefix}/lib", "-ltttext",
                  "-lsqlite3", "-pthread", "-o", self.folder / "judge")
        self.assertEqual(output_of(self.folder / "judge"), "X\n")
        self.assertIn(".B \\-\\-no\\-first\\-move\n", (prefix / "share/man/man1/ttt.1").read_text())
        self.assertIn("Yann Collet", (prefix / "share/doc/ttt/NOTICE").read_text())
        for words, expected in [("st", "standings"), ("check --str", "--strict"), ("check --format j", "json")]:
            *_, previous, word = ["ttt", *words.split()]
            script = (f". {prefix}/share/bash-completion/completions/ttt; COMP_WORDS=(ttt {words}); "
                      f"COMP_CWORD={len(words.split())}; _ttt {prefix}/bin/ttt {word} {previous}; "
                      "echo ${COMPREPLY[*]}")
            self.assertEqual(output_of("bash", "-c", script).strip(), expected)
        make("uninstall", f"PREFIX={prefix}")
        self.assertEqual([path for path in prefix.rglob("*") if path.is_file()], [])

    def test_under_usr_the_extension_goes_where_the_loader_looks(self):
        self.assertIn(".load tttext\n", make("install", "prefix=/usr", f"DESTDIR={self.folder}"))
        extension, = self.folder.rglob("tttext.so")
        self.assertIn(f"/{extension.parent.relative_to(self.folder)} (system search path)",
                      output_of("ld.so", "--help"))

    def test_the_tarball_builds_the_extension_alone(self):
        source = unpack_source(self.folder)
        make("tttext.so", "CFLAGS=-O0", "LTO=", "LDLIBS=-Wl,--no-as-needed -lm", source=source)
        self.assertIn("libm.so", output_of("readelf", "-d", source / "tttext.so"))
        self.assertEqual(self.shell(":memory:", f".load {source}/tttext", "SELECT ttt_next(ttt_new(), 4)").stdout,
                         "....X....\n")
