"""Runs the examples in the docs, and checks that the docs keep up with the code."""
import os
import re
import subprocess

from tests.support.tool import CLEAN, ROOT, ToolTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), ROOT / "datasets/README.md"]
TOOL_PAGES = "tool", "logs", "inputs", "results", "directing", "database", "page", "python", "reference"
BREAK = "=== next example ==="


def examples_of(text):
    """Each command in a console block, with the output that is shown for it."""
    for block in re.findall(r"(?ms)^```console\n(.*?)^```", text):
        # Each query gets a shell of its own, which first repeats the block's dot commands so far.
        setup = "" if "sqlite> .load" in block else ".load ./tttext\n"
        for prompt, command, shown in re.findall(r"(?m)^(\$|sqlite>) (.*)\n((?:(?!\$ |sqlite> ).*\n)*)", block):
            yield command if prompt == "$" else f"sqlite3 <<'END'\n{setup}{command}\nEND", shown
            if prompt != "$" and command.startswith("."):
                setup += command + "\n"


def run_examples(commands, folder):
    """Runs them in one shell, in a folder that looks like the built project."""
    for name in "ttt", "tttext.so", "build", "ext":
        (folder / name).symlink_to(ROOT / name)
    subprocess.run(["cp", "-r", *[ROOT / name for name in ("datasets", "docs", "sql", "tests")], folder], check=True)
    script = "".join(f"{command}\necho '{BREAK}'\n" for command in commands)
    environment = {**os.environ, "HOME": str(folder), "PATH": f"{folder}:{os.environ['PATH']}"}
    return subprocess.run(["sh", "-c", script], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          encoding="utf-8", env=environment).stdout.split(BREAK + "\n")[:-1]


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors_of(page):
    """Each heading as a link names it: in lower case, with dashes for spaces and no other punctuation."""
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"(?m)^#+ (.*)", prose_of(page))}


def documented_columns(page, view):
    """The names in code spans of the view's own section, or else of its row in a table."""
    place = re.search(rf"(?ms)^#+ `?{view}`?\n(.*?)(?=^#+ |\Z)", page) or re.search(rf"(?m)^\| `{view}` (.*)", page)
    spans = re.findall(r"`([\w,\s]+)`", re.sub(r"(?ms)^```.*?^```", "", place[1])) if place else []
    return set(re.findall(r"\w+", " ".join(spans)))


class Docs(ToolTest):
    def test_each_example_gives_what_is_shown(self):
        for number, page in enumerate(PAGES):
            examples = list(examples_of(page.read_text("utf-8")))
            folder = self.folder / str(number)
            folder.mkdir()
            for (command, shown), got in zip(examples, run_examples([c for c, _ in examples], folder), strict=True):
                with self.subTest(page=page.name, command=command):
                    elided = shown.endswith("\n...\n")
                    self.assertEqual(got[:len(shown) - 4] + "...\n" if elided else got, shown)

    def test_the_docs_name_every_command_and_flag_and_no_other(self):
        docs = "".join(page.read_text("utf-8") for page in PAGES if page.stem in TOOL_PAGES)
        commands = re.findall(r"(?m)^  ([a-z]+)  ", self.ttt("--help").stdout)
        self.assertEqual(re.findall(r"(?m)^\| `ttt (\w+)", docs), commands)
        flags = set()
        for command in commands:
            flags |= set(re.findall(r"(?m)^  (?:-., )?(--[a-z-]+)", self.ttt(command + " --help").stdout))
        self.assertEqual(set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", docs)), flags)

    def test_the_example_in_each_help_runs(self):
        lines = CLEAN.read_text().splitlines(True)
        self.write("round1.csv", "".join(lines[:31]))
        self.write("round2.csv.gz", "".join(lines[:1] + lines[31:]).replace("greedy", "Greedy"))
        self.ttt("load league.db round1.csv")
        for command in re.findall(r"(?m)^  ([a-z]+)  ", self.ttt("--help").stdout):
            example = self.ttt(command + " --help").stdout.splitlines()[-1].split(maxsplit=1)[1]
            self.assertTrue(self.ttt(example).stdout, example)

    def test_the_database_page_has_every_view_column_and_finding(self):
        page = (ROOT / "docs/database.md").read_text("utf-8")
        self.fresh_load(CLEAN)
        for view, in self.sql("SELECT name FROM sqlite_schema WHERE type = 'view' AND name NOT GLOB 'ttt_*'"):
            with self.subTest(view=view):
                columns = {name for name, in self.sql(f"SELECT name FROM pragma_table_info('{view}')")}
                self.assertEqual(columns - documented_columns(page, view), set())
        for code in self.refusal("check t.db --code ?").split("are:")[1].split():
            self.assertIn(f"`{code}`", page)

    def test_each_link_leads_to_a_file_and_to_its_heading(self):
        for page in PAGES:
            for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose_of(page))):
                with self.subTest(page=page.name, link=f"{name}#{anchor}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_the_readme_lists_every_page(self):
        listed = re.findall(r"(?m)^\| \[.*?\]\((docs/.*?)\)", PAGES[0].read_text("utf-8"))
        self.assertCountEqual([ROOT / name for name in listed], (ROOT / "docs").glob("*.md"))

    def test_data_flows_one_way(self):
        stages = "base read map audit detect store print ask flow commands".split()
        order = ["ext/rules", "ext/audit", "ext", *[f"pipeline/{stage}" for stage in stages], "pipeline"]

        def place(path):
            return next(i for i, folder in enumerate(order) if str(path).startswith(folder + "/"))
        for path in [*ROOT.glob("ext/**/*.[ch]"), *ROOT.glob("pipeline/**/*.[ch]")]:
            for name in re.findall(r'(?m)^\s*#\s*include\s*["<](.*)[">]', path.read_text("utf-8")):
                # As the compiler looks: beside the file, then from the root. The rest are not the project's.
                header = next((found.resolve() for found in (path.parent / name, ROOT / name) if found.exists()), path)
                self.assertLessEqual(place(header.relative_to(ROOT)), place(path.relative_to(ROOT)), (path, name))
