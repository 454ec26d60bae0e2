"""Ratings, and comparing players."""
import math
import random

from tests.pipeline.ask.test_standings import results
from tests.support.tool import CLEAN, DRAWN, SHARED, X_WINS, ToolTest, needs_shared, read_tsv

ELO, Z = 400 / math.log(10), 1.959964


def match(a, b, as_x, as_o):
    """The results of a's games as X, then as O."""
    return [(a, b, result) for result in as_x] + [(b, a, result) for result in as_o]


class Ratings(ToolTest):
    @needs_shared
    def test_both_published_baseball_fits(self):
        self.fresh_load(results(*[
            (row["home"], row["away"], mark) for row in read_tsv(SHARED / "vectors/baseball_games.tsv")
            for mark in "X" * int(row["home_wins"]) + "O" * int(row["away_wins"])]))
        fits = {}
        for model, flag in ("with_home", ""), ("no_home", " --no-first-move"):
            for row in self.json("ratings t.db --anchor Baltimore" + flag):
                fits[model, row["player"]] = row["rating"], row["low"]
            row, = self.json("compare t.db Cleveland Baltimore" + flag)
            self.assertEqual((row["difference"], row["low"]), fits[model, "Cleveland"])
            self.assertEqual((row["games"], row["wins"], row["draws"], row["losses"]), (13, 6, 0, 7))
            z = {"with_home": 0.7047 / 0.3350, "no_home": 0.6839 / 0.3319}[model]
            self.assertAlmostEqual(row["p"], math.erfc(z / math.sqrt(2)), delta=1e-4)
        term = self.ttt("ratings t.db --format csv").stderr.split()
        fits["with_home", "home_advantage"] = float(term[2]), float(term[5])
        for row in read_tsv(SHARED / "vectors/baseball_fit.tsv"):
            rating, low = (x * math.log(10) / 400 for x in fits[row["model"], row["term"]])
            self.assertAlmostEqual(rating, float(row["estimate"]), delta=1e-4)
            self.assertAlmostEqual((rating - low) / 1.959964, float(row["std_error"]), delta=1e-4)

    def test_two_players_by_hand(self):
        self.fresh_load(results(*[("a", "b", r) for r in "XXXO"]))
        best = self.json("ratings t.db --no-first-move")[0]
        self.assertAlmostEqual(best["rating"], 200 * math.log10(3), places=2)
        self.assertAlmostEqual(best["high"] - best["rating"],
                               1.959964 * 200 / math.log(10) / math.sqrt(4 * 3 / 16), places=2)
        self.assertEqual(self.json("ratings t.db")[0],
                         {**best, "low": None, "high": None, "note": "includes what moving first is worth"})

    def test_a_slice_without_the_anchor_has_no_ratings_on_another_scale(self):
        self.fresh_load("x,o,result,part\na,b,D,1\nb,a,D,1\nb,c,D,2\nc,b,D,2\n")
        self.assertEqual([row["rating"] for row in self.json("ratings t.db --by part --anchor a")], [0, 0, None, None])

    def test_a_perfect_score_and_groups_that_never_met(self):
        self.fresh_load(results(("a", "b", "X"), ("b", "c", "D"), ("c", "b", "X"), ("d", "e", "D")))
        rows = {row["player"]: row for row in self.json("ratings t.db")}
        self.assertIsNone(rows["a"]["rating"])
        self.assertIn("won every game", rows["a"]["note"])
        self.assertIn("within its pool", rows["b"]["note"])
        self.assertEqual(len({rows[p]["pool"] for p in "abd"}), 3)
        self.assertEqual(rows["b"]["pool"], rows["c"]["pool"])
        self.assertIn("no finite rating", self.refusal("ratings t.db --anchor a"))

    def test_two_bots_that_repeat_one_game(self):
        self.fresh_load("x,o,moves\n" + f"a,b,{X_WINS}\nb,a,{DRAWN}\n" * 10)
        self.assertIn("once: 10 of the 10 games of a (X) against b, 10 of the 10 games of b (X) against a are "
                      "the same game repeated", self.ttt("ratings t.db").stdout)
        self.fresh_load("x,o,moves\n" + "".join(f"a,{name},{DRAWN}\n" * 3 for name in "bcdefgh"))
        self.assertIn("against f, and most games of 2 more pairings, are", self.ttt("ratings t.db").stdout)
        self.fresh_load(CLEAN)
        self.assertNotIn("repeated", self.ttt("ratings t.db").stdout)

    def test_twenty_draws_leave_some_doubt(self):
        self.fresh_load(results(*match("a", "b", "D" * 10, "D" * 10)))
        row, = self.json("compare t.db a b")
        self.assertAlmostEqual(row["high"], Z * ELO * math.sqrt(0.5 / (0.5 + 10 / 4) / (20 / 4)), places=2)

    def test_a_prior_rates_a_strict_ladder(self):
        self.fresh_load(results(*[game for a, b in ("ab", "bc", "ac") for game in match(a, b, "XX", "OO")]))
        rows = self.json("ratings t.db")
        self.assertEqual([(row["player"], row["rating"], "--prior" in row["note"]) for row in rows],
                         [(name, None, True) for name in "abc"])
        a, b, c = (row["rating"] / ELO for row in self.json("ratings t.db --prior 3"))
        self.assertAlmostEqual(sum(games / (1 + math.exp(other - a)) for games, other in ((4, b), (4, c), (3, 0))),
                               8 + 3 / 2, places=3)
        self.assertEqual((b, c), (0, -a))
        self.assertRegex(self.ttt("ratings t.db --prior 3").stdout, "(?s)comes from the prior.*3 drawn games")
        self.assertIn("--prior must be", self.refusal("ratings t.db --prior -1"))

    def test_the_anchor_rating_moves_the_scale(self):
        self.fresh_load(CLEAN)
        for flags in "", "--anchor greedy", "--prior 2":
            plain, moved = (self.json(f"ratings t.db {flags} {more}") for more in ("", "--anchor-rating 1500"))
            for before, after in zip(plain, moved):
                for column in "rating", "low", "high":
                    self.assertAlmostEqual(after[column] - before[column], 1500, places=2)
            level = [row["rating"] for row in moved if row["player"] in flags or "anchor" not in flags]
            self.assertAlmostEqual(sum(level) / len(level), 1500, places=2)

    def test_a_bye_is_in_no_fit(self):
        games = match("a", "b", "XXD", "XOD")
        self.fresh_load(results(*games))
        without = self.json("ratings t.db"), self.json("compare t.db")
        self.fresh_load(results(*games, ("b", "Bye", "X"), ("BYE", "b", "D")))
        self.assertEqual((self.json("ratings t.db"), self.json("compare t.db")), without)
        self.assertIn("no player", self.refusal("compare t.db a BYE"))


class Compare(ToolTest):
    def answer(self, line):
        return self.ttt("compare t.db " + line).stdout.splitlines()[-1]

    def test_all_pairs_agree_with_anchored_ratings(self):
        dice = random.Random(8)
        self.fresh_load(results(*[(*dice.sample([f"p{i}" for i in range(37)], 2), dice.choice("XXODD"))
                                  for _ in range(900)]))
        for flags in "", " --prior 2":
            rows = self.json("compare t.db" + flags)
            self.assertEqual(len({frozenset((row["player"], row["opponent"])) for row in rows}), 37 * 36 // 2)
            self.assertEqual(sum(row["games"] for row in rows), 900)
            anchor = rows[-1]["opponent"]
            ratings = {row["player"]: row for row in self.json(f"ratings t.db --anchor {anchor}" + flags)}
            for row in rows:
                if row["opponent"] == anchor:
                    self.assertAlmostEqual(row["low"], ratings[row["player"]]["low"], places=2)
        self.assertIn("differ by chance", self.answer(""))
        self.assertEqual({row["player"] for row in self.json("compare t.db p3")}, {"p3"})

    def test_the_answer_in_words(self):
        for as_x, as_o, words in [("XXXXXXXXD", "OOOOOOOXD", "^a is stronger than b, by"),
                                  ("XOD", "XOD", "^These games do not show which is stronger: b may be anywhere"),
                                  ("XXX", "OOO", "^a won 6 of 6 against b.*--prior 1")]:
            self.fresh_load(results(*match("a", "b", as_x, as_o)))
            self.assertRegex(self.answer("b a"), words)
        *row, p = self.json("compare t.db b a")[0].values()
        self.assertEqual((row, round(p, 9)), (["b", "a", 6, 0, 0, 6, None, None, None], 1 / 32))
        self.assertIn("--between", self.refusal("compare t.db a a"))

    def test_it_says_why_a_difference_is_not_what_their_own_games_suggest(self):
        others = match("a", "c", "XXXXXD", "OOOOOX") + match("b", "c", "OOOOOX", "XXXXXD")
        for name, games, remarks in [
                ("never met", others, ["never met"]),
                ("b won their games", others + match("a", "b", "O", "D"), ["goes against their own"]),
                ("a won their games", others + match("a", "b", "X", "D"), []),
                ("a mostly started", match("a", "b", "XXXXDO", "XD"), ["started 6 of 8 and 2 of 8"])]:
            with self.subTest(name):
                self.fresh_load(results(*games))
                *lines, _ = self.ttt("compare t.db a b --format csv").stderr.splitlines()
                self.assertEqual(len(lines), len(remarks), lines)
                for line, words in zip(lines, remarks):
                    self.assertIn(words, line)

    def test_between_is_the_same_as_two_names(self):
        dice = random.Random(9)
        games = [(*dice.sample("abc", 2), dice.choice("XOD"), dice.choice(["one", "two", "three"])) for _ in range(150)]
        self.fresh_load("x,o,result,prompt\n" + "".join(",".join(game) + "\n" for game in games))
        between = self.ttt("compare t.db a --between prompt=one,two --format csv")
        self.assertIn("prompt=four", self.refusal("compare t.db a --between prompt=one,four"))
        self.assertIn("source, prompt", self.refusal("compare t.db a --between promt=one,two"))
        self.fresh_load(results(*[(*(f"a (prompt={prompt})" if name == "a" else name for name in names), result)
                                  for *names, result, prompt in games]))
        self.assertEqual(between.stdout, self.ttt("compare t.db 'a (prompt=one)' 'a (prompt=two)' --format csv").stdout)

    def test_a_setting_that_always_starts_gets_no_p(self):
        self.fresh_load("x,o,result,prompt\n" + "".join(f"a,b,{r},one\nb,a,{r},two\n" for r in "XXXDO" * 4))
        shown = self.ttt("compare t.db a --between prompt=one,two").stdout
        self.assertIn("a (prompt=one) started 20 of 20 games and a (prompt=two) 0 of 20", shown)
        self.refusal("compare t.db a --between prompt=one,two --require not-worse")
