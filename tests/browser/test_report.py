"""Opens the report in headless Chromium, and checks what the browser makes of it."""
import json
import os
import re
import subprocess
from html import unescape

from tests.pipeline.ask.test_output import HOSTILE, hostile_log
from tests.support.tool import FAULTY, ROOT, ToolTest

# The report has no script of its own, so a page around it does the measuring.
PROBE = """<!DOCTYPE html><iframe src="report.html" width="{width}" height="900" onload="
const page = this.contentDocument, all = (css) => [...page.querySelectorAll(css)];
document.querySelector('pre').textContent = JSON.stringify({{
  overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
  sections: all('section').map((e) => e.id),
  verdict: all('#verdict h2')[0]?.innerText,
  standings: all('#standings tbody tr').map((r) => [r.cells[1].innerText, r.cells[2].innerText]),
  bars: all('#ratings .span').map((e) => e.getBoundingClientRect().width),
  shades: new Set(all('.met div').map((e) => getComputedStyle(e).backgroundColor)).size,
  marks: all('#findings .board use').map((e) => e.getBoundingClientRect().width),
  kinds: all('#findings .code').length,
  boards: all('#mistakes .board').map((e) => e.getBoundingClientRect().width),
  keys: all('section:not(.openings) tbody .name, tbody .key, .plot circle, #curves svg')
    .map((e) => e.getBoundingClientRect())
    .map((box) => box.width > 0 && box.left >= 0 && box.right <= page.documentElement.clientWidth),
  labels: all('#curves text').map((e) => [e.getBoundingClientRect(), e.closest('svg').getBoundingClientRect()])
    .map(([text, figure]) => text.height >= 10 && text.left >= figure.left && text.right <= figure.right),
  foreign: all('script, link, img, iframe, [src]').length,
}})"></iframe><pre></pre>"""


class Report(ToolTest):
    def seen_at(self, width, flags=""):
        self.ttt("report t.db -o report.html " + flags)
        probe = self.write("probe.html", PROBE.format(width=width))
        shown = subprocess.run(
            ["chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
             "--disable-background-networking", "--disable-component-update", "--disable-sync",
             "--allow-file-access-from-files", f"--user-data-dir={self.folder}/profile",
             *["--no-sandbox"] * (os.getuid() == 0), "--dump-dom", probe.as_uri()],
            capture_output=True, encoding="utf-8", timeout=90, check=True).stdout
        return json.loads(unescape(re.search(r"<pre>(.*)</pre>", shown)[1]))

    def test_its_content_on_a_phone_and_a_desktop(self):
        self.fresh_load(FAULTY, status=1)
        for width in 390, 1280:
            seen = self.seen_at(width)
            self.assertEqual(seen["sections"], ["verdict", "findings", "standings", "ratings", "crosstable",
                                                "accuracy", "mistakes", "openings", "warnings", "logs"])
            self.assertEqual(seen["verdict"], "11 errors to settle in 62 games")
            self.assertEqual([(name, float(points)) for name, points in seen["standings"]],
                             self.sql("SELECT player, points FROM standings"))
            self.assertEqual([width > 10 for width in seen["bars"]], [True] * 6)
            self.assertGreater(seen["shades"], 3)
            self.assertGreater(min(seen["marks"]), 5)
            self.assertEqual([width > 60 for width in seen["boards"]], [True] * 8)
            self.assertEqual((seen["kinds"], seen["overflow"], seen["foreign"]), (11, 0, 0))

    def test_names_and_main_figures_need_no_scrolling_on_a_phone(self):
        self.generate("g.csv", 3000, "--players", 25, "--fault-every", 50)
        self.fresh_load((self.folder / "g.csv").read_text().replace("bot00", "a_name_of_forty_letters_with_no_break_0"))
        for flags in "", "--by round --where round<3", "--player bot012":
            seen = self.seen_at(390, flags)
            self.assertEqual((set(seen["keys"]), seen["overflow"]), ({True}, 0), flags)
        self.assertEqual(seen["sections"],
                         ["results", "opponents", "sides", "accuracy", "mistakes", "findings", "warnings"])

    def test_every_label_of_the_curves_is_whole_and_large_enough(self):
        self.fresh_load(ROOT / "datasets/training.csv")
        for width in 390, 1280:
            seen = self.seen_at(width, "--by step:1000")
            self.assertEqual((set(seen["labels"]), seen["overflow"], seen["foreign"]), ({True}, 0, 0))

    def test_hostile_names_are_shown_as_text(self):
        self.fresh_load(hostile_log())
        seen = self.seen_at(390)
        self.assertCountEqual([name for name, _ in seen["standings"]],
                              [name.replace("\x1b", "") for name in HOSTILE])
        self.assertEqual((seen["overflow"], seen["foreign"]), (0, 0))
