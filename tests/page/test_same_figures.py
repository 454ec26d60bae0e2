"""The page reads every kind of file as ttt does natively."""
import bz2
import gzip
import json
import lzma
import shutil
import subprocess
from functools import partial
from http.server import SimpleHTTPRequestHandler

from tests.page.browser import PAGE, PageTest
from tests.support.tool import FAULTY, LOGS, ROOT, SHARED, needs_shared


class SameFigures(PageTest):
    def assert_same(self, path):
        """Compares all that the two print, and the two databases or else the two refusals."""
        database = path.name.split(".")[0] + ("-audit.db" if path.suffix == ".db" else ".db")
        with self.subTest(path.name):
            self.drop(path)
            native = json.loads(self.ttt("load --format json", database, path.name, status=None).stdout)
            self.assertEqual(self.find("#printed").get_attribute("textContent"), "\n".join(native["notes"]))
            tally = native["tally"]
            self.assertEqual(self.find("#save-tab").is_enabled(), tally["games"] + tally["errors"] > 0)
            if tally["games"] + tally["errors"]:
                self.assertIn(tally["words"] if tally["games"] else "No games", self.text("#verdict"))
                saved = self.save("database", database)
                self.assertEqual(self.contents(saved), self.contents(database))
                saved.unlink()
            else:
                cause = native["logs"][0]["message"].split(": ", 1)[1][1:].strip()
                self.assertIn(cause, self.find("#problems").get_attribute("textContent"))
        (self.folder / database).unlink(missing_ok=True)

    def assert_copies_are_the_same(self, paths):
        for path in paths:
            self.assert_same(self.write(path.name, path.read_bytes()))

    def test_each_layout(self):
        self.assert_copies_are_the_same(sorted(LOGS.iterdir()))

    @needs_shared
    def test_the_outside_cases(self):
        self.assert_copies_are_the_same(sorted(path for path in (SHARED / "cases").iterdir() if path.suffix != ".tsv"))

    def test_compressed_files_and_other_encodings(self):
        text = FAULTY.read_text().replace("perfect", "Zoë")
        for name, pack in {"gz": gzip.compress, "xz": lzma.compress, "bz2": bz2.compress,
                           "zst": lambda raw: subprocess.check_output(["zstd"], input=raw)}.items():
            self.assert_same(self.write(f"log.csv.{name}", pack(text.encode())))
        for encoding in "utf-16", "cp1252":
            self.assert_same(self.write(f"{encoding}.csv", text.encode(encoding)))

    def test_folders_archives_and_databases(self):
        shutil.copytree(ROOT / "datasets/accounts", self.folder / "class/week 1/Zoë")
        self.write("class/.hidden/log.csv", FAULTY.read_bytes())
        self.write("class/.hidden/other.csv", "")
        self.write("class/week 2/log.csv", FAULTY.read_bytes())
        self.assert_same(self.folder / "class")
        for kind in "zip", "gztar":
            self.assert_same(self.folder / shutil.make_archive(self.folder / "class", kind, self.folder / "class"))
        self.shell("app.db", f".import --csv {FAULTY} games")
        self.assert_same(self.folder / "app.db")
        self.shell("app.db", "PRAGMA journal_mode = WAL")
        self.assert_same(self.folder / "app.db")

    def test_what_is_not_read_is_named(self):
        self.write("class/log.csv", "moves\n0 3 1 4 2\n")
        self.write("class/marks.xlsx", "")
        self.drop(self.folder / "class")
        self.assertRegex(self.text("#verdict"), r"(?s)^No errors in 1 game, but .*marks.xlsx")
        self.drop(self.folder / "class/log.csv", self.write("notes.csv", "a,b\nhello,there\n"))
        self.assertEqual(self.text("#verdict h2"), "No errors in 1 game, but 1 log could not be read")
        self.assertIn("Why notes.csv was not read", self.text("#problems"))

    def test_from_a_web_host_in_a_browser_with_no_file_handles(self):
        class Host(SimpleHTTPRequestHandler):
            def log_message(self, *_):
                pass
        address = self.serve(partial(Host, directory=PAGE.parent)) + PAGE.name
        self.browser.get(address)
        self.browser.execute_script("delete DataTransferItem.prototype.getAsFileSystemHandle")
        for game in range(120):  # more than a browser lists at a time
            self.write(f"class/week/{game}.csv", f"game,moves\n{game},0 3 1 4 2\n")
        self.drop(self.folder / "class")
        self.assertEqual(self.text("#verdict h2"), "No errors in 120 games")
        self.assertEqual(self.text("#no-rows"), "")
        self.choose("#log", "class/week/99.csv")
        self.assertIn("choose it alone", self.text("#no-rows"))
        self.assertEqual([url for url in self.requests() if url.startswith("http")], [address])

    def test_the_buttons_take_files_and_folders_too(self):
        for css, path, games in ("#files", FAULTY, "62 games"), ("#folder", ROOT / "tests/inputs/arena", "2 games"):
            self.find(css).send_keys(str(path))
            self.until(lambda: games in self.text("#verdict"))
