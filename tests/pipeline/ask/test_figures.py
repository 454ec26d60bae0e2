"""--format svg and latex, --columns, and the report's curves and pages."""
import re
from xml.etree import ElementTree

from tests.pipeline.ask.plain_play import as_csv
from tests.pipeline.ask.test_output import HOSTILE, hostile_log
from tests.support.tool import CLEAN, FAULTY, ROOT, X_WINS, ToolTest

SVG = "{http://www.w3.org/2000/svg}"
TRAINING = ROOT / "datasets/training.csv"


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def texts(figure):
    return [text.text for text in figure.iter(SVG + "text")]


def shapes(figure, kind):
    return [element for element in figure if element.get("class") == kind]


def scale(figure, anchor, coordinate, baseline=0):
    """Reads an axis as a person would, from its first and last labels. Returns a function from place to value."""
    ticks = [(float(text.get(coordinate)) - baseline, numbers(text.text)[0] / (100 if "%" in text.text else 1))
             for text in figure.iter(SVG + "text")
             if text.get("text-anchor") == anchor and re.fullmatch(r"-?[\d.]+%?", text.text)]
    (start, low), (end, high) = ticks[0], ticks[-1]
    return lambda place: low + (place - start) * (high - low) / (end - start)


class Figures(ToolTest):
    def figure(self, line):
        return ElementTree.fromstring(self.ttt(line + " --format svg").stdout)

    def assert_near(self, drawn, printed):
        self.assertEqual(len(drawn), len(printed))
        for one, other in zip(drawn, printed):
            self.assertAlmostEqual(one, other, delta=(max(printed) - min(printed)) / 200)

    def test_dots_and_bars_stand_at_the_tables_values(self):
        self.fresh_load(FAULTY, status=1)
        for command, columns in [("standings t.db", "score score_low score_high"), ("ratings t.db", "rating low high"),
                                 ("accuracy t.db --by mark", "blunder_rate blunder_low blunder_high"),
                                 ("accuracy t.db --columns illegal_rate", "illegal_rate illegal_low illegal_high")]:
            with self.subTest(command):
                figure, rows = self.figure(command), self.json(command.split(" --columns")[0])
                value_at, names = scale(figure, "middle", "x"), [row["player"] for row in rows]
                drawn = [value_at(place) for dot, bar in zip(shapes(figure, "marker"), shapes(figure, "interval"))
                         for place in (numbers(dot.get("d"))[0], *numbers(bar.get("d"))[0:3:2])]
                self.assert_near(drawn, [row[column] for row in rows for column in columns.split()])
                self.assertEqual([text for text in texts(figure) if text in names], names)

    def test_curves_and_bands_pass_through_the_tables_values(self):
        self.fresh_load(TRAINING)
        figure, rows = self.figure("standings t.db --by step:1000"), self.json("standings t.db --by step:1000")
        step_at, score_at = scale(figure, "middle", "x"), scale(figure, "end", "y", baseline=4.5)
        self.assertEqual(texts(figure)[1:3], ["agent", "baseline"])
        for player, curve, band in zip(texts(figure)[1:3], shapes(figure, "curve"), shapes(figure, "band")):
            own, line, outline = [row for row in rows if row["player"] == player], *(
                numbers(shape.get("points")) for shape in (curve, band))
            self.assert_near(list(map(step_at, line[::2])), [int(row["step"]) for row in own])
            self.assert_near(list(map(score_at, line[1::2] + outline[1::2])), [
                row[column] for column, order in (("score", 1), ("score_high", 1), ("score_low", -1))
                for row in own[::order]])
        self.assertEqual(len({curve.get("stroke-dasharray") for curve in shapes(figure, "curve")}), 2)

    def test_every_player_gets_a_curve_for_each_other_slice(self):
        self.fresh_load(CLEAN)
        figure = self.figure("accuracy t.db --by mark --by round")
        self.assertEqual((len(shapes(figure, "curve")), texts(figure).count("round")), (12, 3))
        self.assertIn("sloppy, mark=O", texts(figure))

    def test_curves_run_over_bins_or_else_the_first_column_of_numbers(self):
        self.fresh_load("x,o,result,seed,step,heat\n" + "".join(
            f"a,b,D,{seed},{step},{heat}\n" for seed in (1, 2) for step in (1, 20) for heat in (1, 2, "hot")))
        for flags, axis in [("--by seed --by step", ["seed"]), ("--by seed --by step:10", ["step, in bins of 10"]),
                            ("--by heat", []), ("--by heat --by step", ["step"]),
                            ("--by heat:1", ["heat, in bins of 1"])]:
            figure = self.figure("standings t.db " + flags)
            self.assertEqual(list({text for text in texts(figure) if re.match("(seed|step|heat)(,|$)", text)}), axis)

    def test_what_has_no_place_in_a_figure_is_named(self):
        self.fresh_load("x,o,result,step\na,b,D,1\na,b,D,2\na,b,D,\nc,d,D,1\ne,f,X,2\n", "--map result=result")
        self.assertIn("No interval: strength is mixed up with moving first.", texts(self.figure("ratings t.db")))
        self.assertIn("Left out: games with no number for this axis.", texts(self.figure("standings t.db --by step")))
        self.assertLessEqual({"no estimate", "c (pool 2)", "Ratings compare only within a pool."},
                             set(texts(self.figure("ratings t.db"))))
        self.assertEqual(len(shapes(self.figure("ratings t.db --by step --anchor c"), "band")), 4)
        self.assertEqual({len(numbers(curve.get("points"))) for curve in shapes(
            self.figure("ratings t.db --by step --anchor c"), "curve")}, {2})
        self.assertIn(self.ttt("ratings t.db --by step --anchor c --format svg").stdout,
                      self.ttt("report t.db -o - --by step --anchor c").stdout)
        self.assertIn("There is no estimate to draw.", texts(self.figure("accuracy t.db --by step")))
        for command in "games t.db", "standings t.db --cross", "compare t.db", "accuracy t.db --columns moves":
            self.assertIn("--format svg draws", self.refusal(command + " --format svg"))

    def test_names_stay_text(self):
        self.fresh_load(hostile_log() + f"\uffff,b,{X_WINS},X\n")
        self.assertLessEqual({name.replace("\x1b", "") for name in HOSTILE}, set(texts(self.figure("standings t.db"))))


class Tables(ToolTest):
    def test_latex(self):
        self.fresh_load("x,o,result\n" + "a_1,[b],X\n" * 3 + "a_1,[b],O\n")
        self.assertEqual(self.ttt("ratings t.db --format latex --columns player,rating").stdout.splitlines(), [
            r"\begin{tabular}{lr}", r"\hline", r"player &  rating \\", r"\hline", r"a\_1   &    95.4 \\",
            r"{[}b]  & $-$95.4 \\", r"\hline", r"\end{tabular}"])

    def test_latex_keeps_text_as_text(self):
        cells = {"#$%&{}": r"\#\$\%\&\{\}", r"\input x": r"\textbackslash{}input x", "*a--b": "{*}a-{}-b",
                 "^^5c~": r"\textasciicircum{}\textasciicircum{}5c\textasciitilde{}",
                 "<|>": r"\textless{}\textbar{}\textgreater{}", "two\n\nlines": "two  lines"}
        self.fresh_load(as_csv("x,o,result,note", [["a", "b", "X", text] for text in cells]))
        lines = self.ttt("standings t.db --by note --format latex").stdout.splitlines()
        self.assertEqual({line.split(" & ")[0].strip() for line in lines[4:-2]}, set(cells.values()))

    def test_columns(self):
        self.fresh_load(CLEAN)
        chosen = self.json("standings t.db --by round --columns score,round,rank")
        self.assertEqual([list(row.items()) for row in chosen],
                         [[(name, row[name]) for name in ("round", "score", "rank")]
                          for row in self.json("standings t.db --by round")])
        self.assertRegex(self.refusal("ratings t.db --columns player,elo"), "no column 'elo'; it has player, rating")


class Pages(ToolTest):
    def test_a_numeric_by_has_curves_and_each_section_once(self):
        self.fresh_load(TRAINING)
        page = self.ttt("report t.db -o - --by step:1000 --anchor baseline").stdout
        self.assertEqual(re.findall(r'<section id="(\w+)', page), [
            "verdict", "findings", "curves", "standings", "ratings", "accuracy", "mistakes", "openings", "logs"])
        for command in "standings", "ratings --anchor baseline", "accuracy", "accuracy --columns illegal_rate":
            self.assertIn(self.ttt(f"{command} t.db --by step:1000 --format svg").stdout, page)
        self.assertNotIn(">baseline</text>", self.ttt("report t.db -o - --by step:1000 --player agent").stdout)
        self.assertIn("Left out: the last 100 of 1,100 values", self.ttt("report t.db -o - --by step").stdout)

    def test_the_logs_are_listed_with_what_was_checked(self):
        self.write("a.csv", f"game,x,o,moves,result\n1,a,b,{X_WINS},X\n2,a,b,{X_WINS},O\n")
        self.write("b.csv", "game,x,o,result\n1,a,b,O\n")
        self.write("c.csv", "game,x,o,result\n1,c,d,X\n")
        self.ttt("load t.db a.csv b.csv --shared-ids --event <one>")
        self.ttt("load t.db c.csv --shared-ids --event two")
        row = r'>(\w.csv)<small>in ([^<]+)</small><small>(checked|no moves).*>(\d)<.*>(\d)<.*>(\d)<'
        logs = re.findall(row, self.ttt("report t.db -o -").stdout)
        self.assertEqual(logs, [("a.csv", "&lt;one&gt;", "checked", "2", "1", "1"),
                                ("b.csv", "&lt;one&gt;", "no moves", "1", "0", "1"),
                                ("c.csv", "two", "no moves", "1", "0", "0")])
        page = self.ttt("report t.db -o - --where event=two").stdout
        self.assertIn("Nothing was checked in 1 game", page)
        self.assertEqual(re.findall(r"(\w.csv)<small>", page), ["c.csv"])

    def test_clean_logs_do_not_crowd_out_a_faulty_one(self):
        for number in range(202):
            self.write(f"logs/{number:03}.csv", f"game,moves,result\n{number},{X_WINS},{'XO'[number == 201]}\n")
        self.assertRegex(self.ttt("report logs -o - --map result=result").stdout,
                         r"199.csv<small>.*\n.*201.csv<small>.*\n(.*\n){2}.*Left out: 1 of 202 logs")

    def test_each_players_page_is_the_one_that_player_gives(self):
        self.fresh_load(FAULTY.read_text() + f"70,2,random,random,{X_WINS},,X\n71,2,BYE,random,,,O\n", status=1)
        for flags in "", "--where round=2 --by source":
            self.ttt("report t.db --each-player -o pages " + flags)
            index = (self.folder / "pages/index.html").read_text()
            links = re.findall(r'<a href="(\w+\.html)">(\w+)</a>', index)
            self.assertCountEqual([name for _, name in links], [row["player"] for row in self.json("standings t.db")])
            self.assertIn('id="standings"', index)
            for file, name in links:
                self.assertEqual((self.folder / "pages" / file).read_text(),
                                 self.ttt(f"report t.db -o - --player {name} {flags}").stdout)

    def test_names_are_made_safe_as_file_names(self):
        files = {"a/../up": "a____up", "-rf": "_rf", "Ann": "Ann", "ann": "ann-2", "ann-2": "ann-2-2", "a/b": "a_b",
                 "a:b": "a_b-2", "Index": "Index-2", "com1": "com1-2", "李 é": "李_é", "n" * 300: "n" * 100}
        self.fresh_load(as_csv("x,o,result", [[name, "Ann", "X"] for name in files]))
        self.ttt("report t.db --each-player -o pages")
        self.assertCountEqual([path.stem for path in (self.folder / "pages").iterdir()], [*files.values(), "index"])
        for name, file in files.items():
            self.assertIn(f"<h1>{name}</h1>", (self.folder / f"pages/{file}.html").read_text())
