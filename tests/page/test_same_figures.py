"""The page reads every kind of file as ttt does natively."""
import bz2
import gzip
import json
import lzma
import shutil
import subprocess
from functools import partial
from http.server import SimpleHTTPRequestHandler

from tests.page.browser import IS_FIREFOX, PAGE, PageTest, chromium_only
from tests.support.tool import FAULTY, LOGS, ROOT, SHARED, needs_shared


class SameFigures(PageTest):
    def assert_same(self, *paths, encoding=None):
        """Compares all that the two print, which logs they refuse, and their databases."""
        with self.subTest(paths[0].name):
            self.drop(*paths)
            if encoding:
                self.press(f"Try --encoding {encoding}")
            saved = self.save("database")
            words = [saved.name, *(path.name for path in paths), *(["--encoding", encoding] if encoding else [])]
            native = json.loads(self.ttt("load --format json", *words, status=None).stdout)
            self.assertEqual(self.find("#printed").get_attribute("textContent"), "\n".join(native["notes"]))
            self.assertIn(native["tally"]["words"], self.text("#verdict"))
            shown = self.js("return [...log.options].filter(({text}) => /not read/.test(text)).map(({value}) => value)")
            self.assertEqual(shown, [log["name"] for log in native["logs"] if log["message"]])
            self.assertEqual(self.contents(saved), self.contents(saved.name))
            (self.folder / saved.name).unlink()

    def assert_copies_are_the_same(self, paths):
        self.assert_same(*(self.write(path.name, path.read_bytes()) for path in sorted(paths)))

    def test_each_layout(self):
        self.assert_copies_are_the_same(LOGS.iterdir())

    @needs_shared
    def test_the_outside_cases(self):
        self.assert_copies_are_the_same(path for path in (SHARED / "cases").iterdir() if path.suffix != ".tsv")

    def test_compressed_files(self):
        text = FAULTY.read_text().replace("perfect", "Zoë")
        for name, pack in {"gz": gzip.compress, "xz": lzma.compress, "bz2": bz2.compress,
                           "zst": lambda raw: subprocess.check_output(["zstd"], input=raw)}.items():
            self.assert_same(self.write(f"log.csv.{name}", pack(text.encode())))

    def test_a_refusal_for_the_encoding_is_one_click_from_mended(self):
        text = FAULTY.read_text().replace("perfect", "Zoë €")
        for encoding in "utf-16", "utf-16le", "utf-16be", "windows-1252":
            self.assert_same(self.write(f"{encoding}.csv", text.encode(encoding)), encoding=encoding)

    def test_each_encoding_in_the_menu(self):
        names = {"utf-16": "😀", "windows-1252": "Zoë", "windows-1250": "Łukasz", "windows-1251": "Иван",
                 "windows-1253": "Νίκος", "windows-1254": "Işıl", "gbk": "李雷", "big5": "陳", "shift_jis": "さくら",
                 "euc-kr": "민준"}
        self.assertEqual([each.get_attribute("value") for each in self.all("#encoding option")], ["", *names])
        for encoding, name in names.items():
            self.drop(self.write("log.csv", f"x,o,moves\n{name},bob,4 0\n".encode(encoding)))
            self.choose("#encoding", encoding)
            self.assertIn(f"{name} (X)", self.text("#first-games"))

    def test_a_dropped_folder_has_the_commands_tally_whatever_its_files_are_named(self):
        names = ["plain", "v2:1", "why?", "a*b", "x|y", "<i>", 'say "hi"', "CON", " lead", "dots..", "50%41", "Zoë #1",
                 "deep:er/in?side"]
        for game, name in enumerate(names):
            self.write(f"class/{name}.csv", f"game,moves\n{game},0 3 1 4 {2 if game else 0}\n")
        self.assert_same(self.folder / "class")
        self.assertEqual(self.text("#verdict h2"), "1 error in 13 games")

    @chromium_only
    def test_a_folder_that_cannot_be_listed_whole_is_refused(self):
        self.write("one/log.csv", FAULTY.read_bytes())
        self.write("two/a:b.csv", FAULTY.read_bytes())
        self.drop(self.folder / "one", self.folder / "two")
        self.assertRegex(self.text("#verdict"), "^The browser would not list .* Drop one folder")
        self.write("one/week/caf\udce9.csv", FAULTY.read_bytes())
        self.drop(self.folder / "one")
        self.assertIn("A name in the folder week is not UTF-8", self.text("#verdict"))
        (self.folder / "none").mkdir()
        self.drop(self.folder / "none")
        self.assertIn("no files", self.text("#verdict"))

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

    @chromium_only
    def test_from_a_web_host_a_folder_is_listed_by_its_entries(self):
        class Host(SimpleHTTPRequestHandler):
            def log_message(self, *_):
                pass
        address = self.serve(partial(Host, directory=PAGE.parent)) + PAGE.name
        self.open(address)
        for game in range(120):  # more than a browser lists at a time
            self.write(f"class/week/{game}:.csv", f"game,moves\n{game},0 3 1 4 2\n")
        self.drop(self.folder / "class")
        self.assertEqual(self.text("#verdict h2"), "No errors in 120 games")
        self.assertEqual(self.text("#no-rows"), "")
        self.choose("#log", "class/week/99:.csv")
        self.assertIn("choose it alone", self.text("#no-rows"))
        self.assertEqual([url for url in self.browser.requests() if url.startswith("http")], [address])

    def test_the_buttons_take_files_and_folders_too(self):
        for css, path, games in ("#files", FAULTY, "62 games"), ("#folder", ROOT / "tests/inputs/arena", "2 games"):
            if IS_FIREFOX and path.is_dir():
                continue  # its driver cannot hand over a folder
            self.find(css).send_keys(str(path))
            self.until(lambda: games in self.text("#verdict"))

    def test_the_page_names_the_version_of_each_library(self):
        shown = [each.get_attribute("textContent") for each in self.all("footer details details summary")]
        changelogs = list(ROOT.glob("build/page/sources/*/debian/changelog"))
        self.assertEqual(len(changelogs), 10)
        for changelog in changelogs:
            name, version = changelog.read_text("utf-8").split()[:2]
            self.assertIn(f"{name} {version.strip('()')}", [each.split(",")[0] for each in shown])
        self.assertIn("-security main", (ROOT / "build/page/sources/apt/sources.list").read_text())
