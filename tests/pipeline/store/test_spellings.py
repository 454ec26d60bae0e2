"""Names that differ only in letter case or spacing, and names that are one slip apart."""
import itertools
import random
import re
import shlex
from collections import Counter

from tests.support.tool import O_WINS, ToolTest, X_WINS


def log(*pairs):
    """X wins each game. Its number keeps one log from being the start of another."""
    return "x,o,result,n\n" + "".join(f'"{x}","{o}",X,{random.random()}\n' for x, o in pairs)


def against_all(name, games):
    return [(name, f"p{number}") for number in range(games)]


class NamesTest(ToolTest):
    def aliases(self, database="t.db"):
        return dict(self.sql("SELECT * FROM aliases", database))

    def wins(self, database="t.db"):
        return dict(self.sql("SELECT player, wins FROM standings WHERE wins", database))


class Spellings(NamesTest):
    def test_which_names_are_one(self):
        one = [("Ann Lee", "ann  lee"), ("Ann Lee", "ANN LEE"), ("Ann Lee", "AnnLee"), ("Émile", "ÉMILE"),
               ("Иван", "иван"), ("Strauß", "STRAUSS"), ("Νίκος", "ΝΊΚΟΣ"), ("Işık", "IŞIK"), ("李 雷", "李\u3000雷"),
               ("bot 1", "Bot1")]
        two = [("René", "Rene"), ("v1 2", "v12"), ("net²", "net2"), ("a-b", "a b")]
        self.fresh_load(log(*[(name, "zed") for usual, other in one + two for name in (usual, usual, other)]))
        self.assertEqual(self.aliases(), {other: usual for usual, other in one})
        self.assertEqual(self.wins()["Ann Lee"], 9)
        self.assertEqual(self.value("SELECT count(*) FROM games WHERE player_x = 'ANN LEE'"), 1)

    def test_the_load_and_a_command_on_logs_say_so(self):
        said = self.fresh_load(log(("Ann Lee", "bob"), ("Ann Lee", "cy"), ("ANN LEE", "bob"))).stderr
        self.assertRegex(said, "'ANN LEE' counts as 'Ann Lee'.* ttt alias t.db 'ANN LEE' --undo\n")
        for command in "standings", "check":
            self.assertIn("'ANN LEE' counts as 'Ann Lee'", self.ttt(command + " log.csv").stderr)
        self.assertEqual(self.json("standings log.csv")[0]["wins"], 3)
        self.write("more.csv", log(("Ann Lee", "dee")))
        self.assertNotIn("counts as", self.ttt("load t.db more.csv").stderr)

    def test_names_that_met_are_two_in_any_order_of_loading(self):
        logs = {"a": log(("ann", "cy"), ("Bob", "cy")), "b": log(("Ann", "cy"), ("bob", "cy"), ("bob", "dee")),
                "c": log(("ann", "Ann"), ("ANN", "dee"))}
        for name, content in logs.items():
            self.ttt(f"load {name}.db", self.write(name + ".csv", content))
        for number, order in enumerate(itertools.permutations(logs)):
            for name in order:
                self.ttt(f"load t{number}.db {name}.csv" if number % 2 else f"merge t{number}.db {name}.db")
            self.assertEqual(self.wins(f"t{number}.db"), {"ann": 2, "Ann": 1, "ANN": 1, "bob": 3}, order)
        self.ttt("rule t1.db c.csv:2 void --why late")
        self.assertEqual(self.aliases("t1.db"), {"Bob": "bob"})
        self.ttt("unload t1.db c.csv")
        self.assertEqual(self.aliases("t1.db"), {"Bob": "bob", "ann": "Ann"})

    def test_undo_parts_them_for_good(self):
        games = [("ann", "cy"), ("ann", "dee"), ("Ann", "cy")]
        for before, name in ("", "Ann"), ("", "ann"), ("alias t.db Ann ann", "Ann"):
            with self.subTest(before=before, name=name):
                self.fresh_load(log(*games))
                self.ttt("load joined.db log.csv --replace")
                if before:
                    self.ttt(before)
                self.assertIn("a player apart", self.ttt(f"alias t.db {name} --undo").stdout)
                self.ttt("merge joined.db t.db")
                self.write("log.csv", log(*games, ("Ann", "dee")))
                self.ttt("load t.db log.csv --replace")
                self.assertEqual((self.wins(), self.wins("joined.db")), ({"ann": 2, "Ann": 2}, {"ann": 2, "Ann": 1}))
                (self.folder / "joined.db").unlink()
        self.ttt("alias t.db ann Ann")
        self.assertEqual(self.wins(), {"Ann": 4})

    def test_a_users_aliases_and_rulings_reach_every_spelling(self):
        self.fresh_load(log(("bob", "cy"), ("bob", "dee"), ("Bob", "cy"), ("cy", "dee")))
        self.ttt("alias t.db Bob Robert")
        self.assertEqual(self.wins(), {"Robert": 3, "cy": 1})
        self.assertIn("Bob now counts as bob, since", self.ttt("alias t.db Bob --undo").stdout)
        self.ttt("rule t.db --player Bob void --why left")
        self.assertEqual(self.wins(), {"cy": 1})
        self.ttt("rule t.db --player bob --undo")
        self.ttt("rule t.db 3 bob --why w")
        self.assertEqual(self.wins(), {"bob": 3, "cy": 1})

    def test_a_sheets_alias_reaches_another_spelling(self):
        self.fresh_load(log(("bob", "cy")))
        said = self.ttt("alias t.db --from -", input="alias,player\nBOB,Robert\nzed,Z\n").stdout
        self.assertEqual((re.findall("player named '(.*)'", said), self.wins()), (["zed"], {"Robert": 1}))

    def test_accounts_agree_across_spellings(self):
        for name in "Ann", "ann":
            self.ttt("load t.db - --shared-ids", input=f"game,x,o,result\n1,{name},bob,X\n")
        self.assertEqual((self.wins(), self.findings()), ({"Ann": 1}, []))


def slips_of(name):
    letters = "abcd"
    for at in range(len(name) + 1):
        start, rest = name[:at], name[at:]
        yield from (start + letter + rest[cut:] for letter in letters for cut in (0, 1))
        yield from (start + rest[1:], start + rest[1:2] + rest[:1] + rest[2:])


class Slips(NamesTest):
    def slips(self, database="t.db"):
        messages = self.sql("SELECT message FROM findings WHERE code = 'similar_names'", database)
        return dict(re.match("'(.*?)' has .* for '(.*?)', who", message).groups() for message, in messages)

    def test_what_is_a_slip(self):
        slips = {"alcie": "alice", "Robrt": "Robert", "carrol": "carol", "dxve": "dave", "Ann Le": "Ann Lee",
                 "Дмитрй": "Дмитрий", "gpt4o": "gpt-4o", "gredy2": "Greedy2"}
        others = {"bot2": "bot1", "bot12": "bot21", "llama-70b": "llama-7b", "qwen-15b": "qwen-1.5b", "net": "net2",
                  "gem-4o": "gem-4", "t5-xl": "t5-xxl", "vit-b": "vit-l", "teamB": "teamA", "Kim C": "Kim B",
                  "王大明": "王小明", "al": "ed", "marcia": "martin"}
        pairs = {**slips, **others}.items()
        self.fresh_load(log(*[game for rare, common in pairs for game in against_all(common, 9) + [(rare, "p0")]]))
        self.assertEqual(self.slips(), slips)

    def test_it_must_be_rare_and_never_have_met_the_other(self):
        self.fresh_load(log(*against_all("dana", 9) * 2, *against_all("dan", 7), *against_all("joan", 9),
                            ("john", "joan"), ("joam", "p0"), ("Joan", "p1")))
        self.assertEqual(self.slips(), {"joam": "joan"})

    def test_the_command_mends_it_and_undo_silences_it(self):
        for rare, common in ("o'neil jr", "o'neill jr"), ("-gredy", "-greedy"):
            with self.subTest(rare):
                said = self.fresh_load(log(*against_all(common, 4) * 3, (rare, "p0"))).stderr
                self.assertEqual(self.findings("line, code, severity"), [(14, "similar_names", "warning")])
                self.assertIn(said.splitlines()[-1], self.ttt("check t.db --strict", status=1).stdout)
                self.ttt("rule t.db 13 X --why w")
                self.ttt("check t.db --strict", status=1)
                self.ttt("", *shlex.split(re.search(r"run ttt (.*) \[", said)[1]))
                self.assertEqual((self.findings(), self.wins()), ([], {common: 13}))
                for findings in 1, 0:
                    self.ttt("alias t.db --undo --", rare)
                    self.assertEqual(len(self.findings()), findings)

    def test_the_order_of_loading_does_not_matter(self):
        for name, games in ("a", [("alcie", "p0")]), ("b", against_all("alice", 4) * 3), ("c", [("alcie", "p1")]):
            self.ttt(f"load {name}.db", self.write(name + ".csv", log(*games)))
        self.ttt("merge t.db c.db b.db a.db")
        for name in "abc":
            self.ttt(f"load u.db {name}.csv")
        for database in "t.db", "u.db":
            self.assertEqual(self.findings("source, line, code", database), [("a.csv", 2, "similar_names")])
        self.ttt("unload t.db b.csv")
        self.assertEqual(self.findings(), [])

    def test_random_names_against_trying_every_slip(self):
        dice = random.Random(1)
        names = sorted({"".join(dice.choices("abcd", k=dice.randint(3, 6))) for _ in range(400)})
        games = [dice.choices(names, [1 + 30 * (i % 5 == 0) for i in range(len(names))], k=2) for _ in range(1500)]
        self.fresh_load(log(*games))
        counts, met = Counter(sum(games, [])), {frozenset(game) for game in games}
        wanted = {}
        for name, count in counts.items():
            common = [other for other in set(slips_of(name)) if counts[other] >= 3 * count]
            best = min(common, key=lambda other: (-counts[other], other), default=None)
            if best and 2 * count * len(counts) <= 2 * len(games) and frozenset((name, best)) not in met:
                wanted[name] = best
        self.assertGreater(len(wanted), 30)
        self.assertEqual(self.slips(), wanted)


class InResultsAndStarters(ToolTest):
    LOG = (f"x,o,first,moves,winner\nalice,bob,alice,{X_WINS},alcie\nbob,alice,bob,{O_WINS},alcie\n"
           f"bob,alice,Bobby,{X_WINS},bob\n") + f"alice,bob,alice,{X_WINS},alice\n" * 9

    def test_the_advice_is_an_alias_which_applies_at_once_and_can_be_undone(self):
        self.fresh_load(self.LOG, status=1)
        before = self.contents()[:2]
        message = self.value("SELECT message FROM findings WHERE code = 'unknown_result'")
        self.assertNotIn("--result", message)
        self.ttt(message.split("run ttt ")[1].replace("DB", "t.db"))
        self.ttt("alias t.db Bobby bob")
        self.assertEqual((self.games("claimed")[:3], self.findings()), ([("X",), ("O",), ("X",)], []))
        self.assertIn("nothing to do", self.ttt("load t.db log.csv").stdout)
        for name in "alcie", "Bobby":
            self.ttt("alias t.db --undo " + name)
        self.assertEqual(self.contents()[:2], before)

    def test_a_log_that_is_not_at_hand_follows_when_it_comes_again(self):
        self.ttt("load t.db - --name live", input=self.LOG, status=1)
        self.assertIn("Load it again", self.ttt("alias t.db alcie alice").stderr)
        self.ttt("load t.db - --name live", input=self.LOG, status=1)
        self.assertEqual(self.games("claimed")[:2], [("X",), ("O",)])
