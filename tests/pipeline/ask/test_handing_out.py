"""A report harms no file of its user's, and gives nothing away."""
import os
import re
import resource
import stat
import signal
import subprocess

from tests.support.tool import CLEAN, TTT, X_WINS, ToolTest, plain_build_only

RELEASED_PAGE = ("<!DOCTYPE html>\n<html>" + "<p>old</p>" * 20 +
                 "<footer>\n<p>Refereed by ttt 1.0.0.</p>\n</footer>\n</main>\n</body>\n</html>\n")
OWN_PAGE = "<!DOCTYPE html>\n<html>" + "<p>my class</p>" * 20 + "</html>\n"


class Files(ToolTest):
    def names(self, folder="site"):
        return sorted(path.name for path in (self.folder / folder).iterdir())

    def test_only_a_page_that_ttt_wrote_is_overwritten(self):
        self.fresh_load(CLEAN)
        for name, flags in ("index", "--each-player -o site"), ("steady", "--each-player -o site"), (
                "index", "-o site/index.html"):
            page = self.write(f"site/{name}.html", OWN_PAGE)
            self.assertIn("left untouched", self.refusal("report t.db " + flags))
            self.assertEqual((self.names(), page.read_text()), ([page.name], OWN_PAGE))
            page.unlink()
        page = self.write("site/index.html", RELEASED_PAGE)
        for _ in range(2):
            self.ttt("report t.db --each-player -o site")
        self.assertIn("Standings", page.read_text())
        for flags, says in ("-o log.csv", "cannot make"), ("-o -", "name a folder"), ("-o p --player a", "not both"):
            self.assertIn(says, self.refusal("report t.db --each-player " + flags))

    def test_the_mode_and_a_link_are_kept(self):
        self.fresh_load(CLEAN)
        page = self.write("site/private.html", RELEASED_PAGE)
        page.chmod(0o640)
        (self.folder / "link.html").symlink_to(page)
        self.ttt("report t.db -o link.html")
        self.assertEqual((stat.S_IMODE(page.stat().st_mode), "Standings" in page.read_text()), (0o640, True))
        self.assertTrue((self.folder / "link.html").is_symlink())

    def test_the_pages_of_players_who_are_gone_are_removed_and_no_others(self):
        self.fresh_load("x,o,result\nann,bob,X\ncy,dee,X\neve,ann,X\n")
        self.ttt("report t.db --each-player -o site")
        self.ttt("report t.db --player cy -o site/kept.html")
        self.write("site/dee.html", OWN_PAGE)
        self.fresh_load("x,o,result\nann,bob,X\n")
        self.assertIn("Removed 2 pages", self.ttt("report t.db --each-player -o site").stdout)
        self.assertEqual(self.names(), ["ann.html", "bob.html", "dee.html", "index.html", "kept.html"])

    def test_a_full_disk_leaves_the_old_page_whole(self):
        self.fresh_load(CLEAN)
        page = self.write("site/r.html", RELEASED_PAGE)
        self.assertIn("cannot write it", self.refusal("report t.db -o site/r.html", preexec_fn=lambda: (
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))))
        self.assertEqual((self.names(), page.read_text()), (["r.html"], RELEASED_PAGE))

    @plain_build_only
    def test_a_signal_leaves_no_draft(self):
        """A library that is loaded first sends the signal from inside the write, or just before the rename."""
        self.fresh_load(CLEAN)
        for call, sent in ("write", "SIGKILL"), ("write", "SIGINT"), ("rename", "SIGINT"):
            with self.subTest(call=call, sent=sent):
                self.write("trap.c", f"""#define _GNU_SOURCE
                    #include <dlfcn.h>
                    int raise(int);
                    long {call}(long a, long b, long c) {{
                        raise({9 if sent == "SIGKILL" else 2});
                        return ((long (*)(long, long, long))dlsym(RTLD_NEXT, "{call}"))(a, b, c);
                    }}""")
                subprocess.run([os.environ.get("CC", "cc"), "-w", "-shared", "-fPIC", "-o", "trap.so", "trap.c"],
                               cwd=self.folder, check=True)
                page = self.write("site/r.html", RELEASED_PAGE)
                # A shell's background job starts with SIGINT ignored, and so would the tool.
                done = subprocess.run([TTT, "report", "t.db", "-o", "site/r.html"], cwd=self.folder,
                                      env={**os.environ, "LD_PRELOAD": "./trap.so"},
                                      preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
                self.assertLess(done.returncode, 0)
                self.assertEqual((self.names(), page.read_text()[-8:]), (["r.html"], "</html>\n"))


class Privacy(ToolTest):
    def test_no_folder_is_named(self):
        bot = f"{self.folder}/Ann Lee/bots/minimax"
        logs = [self.write(f"Ann Lee/logs/{week}/cup.csv",
                           f"game,x,o,moves,result\n1,{bot},b,{X_WINS},O\n2,b,c,4,{end}\n")
                for week, end in (("week1", "X"), ("week2", "O"))]
        (self.folder / "deep/er").mkdir(parents=True)
        self.ttt("load deep/er/t.db", *logs)
        self.ttt("rule deep/er/t.db", self.value("SELECT min(source) FROM games", "deep/er/t.db") + ":3", "void",
                 "--why", "see /home/ann/mail.txt")
        for operands in logs, ["deep/er/t.db"], [f"{self.folder}/Ann Lee/logs/"]:
            for flags in "", "--by source", "--by x", f"--where 'x={bot}'":
                page = self.ttt("report -o - " + flags, *operands).stdout
                self.assertEqual(re.findall(rf"Lee/|/home|\.\./|{self.folder.name}", page), [], (operands, flags))
                for name in "week1/cup.csv", "week2/cup.csv", "minimax":
                    self.assertIn(name, page)
        self.ttt("report --each-player -o site", *logs)
        self.assertTrue((self.folder / "site/minimax.html").exists())

    def test_nor_in_a_command_that_a_finding_suggests(self):
        self.write("log.csv", "x,o,result\n" + "alice,bob,X\n" * 30 + "alcie,bob,X\n")
        database = self.write("Ann Lee/t.db", "")
        self.ttt("load", database, "log.csv")
        self.assertIn("Ann Lee/t.db", self.ttt("check", database).stdout.splitlines()[0])
        self.assertIn("ttt alias &#39;t.db&#39; alcie", self.ttt("report -o -", database).stdout)

    def test_no_column_is_shown_that_was_not_asked_for(self):
        self.fresh_load("x,o,moves,result,email\n" + f"a,b,{X_WINS},O,ann@example.org\n" * 3 +
                        "a,b,what?,X,ann@example.org\na,b,bob@example.org,X,\n", status=1)
        self.sql("""INSERT INTO ttt_finding (source_id, line, code, severity, message)
                    SELECT id, 1, 'doubtful_reading', 'warning', 'email holds ann@example.org' FROM ttt_source""")
        for flags in "", "--all", "--player a":
            page = self.ttt("report t.db -o - " + flags).stdout
            self.assertEqual(re.findall("email|example", page), [])
        self.assertIn("log.csv:6", self.ttt("report t.db -o -").stdout)
        self.assertIn("email=ann@example.org", self.ttt("report t.db -o - --by email").stdout)
