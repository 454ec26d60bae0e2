"""Each game counts once, however a log comes again: grown, cut short, renamed, or with other flags."""
import gzip
import json
import shutil

from tests.pipeline.read.games import play
from tests.support.tool import DRAWN, O_WINS, X_WINS, ToolTest

GAMES = [{key: game[key] for key in ("x", "o", "moves", "winner")} for game in play(40)]


def log(count, header="x,o,moves,winner", games=GAMES):
    """It has no ids."""
    return header + "\n" + "".join(
        f"{game['x'][:3]},{game['o'][:3]},{' '.join(map(str, game['moves']))},{game['winner']}\n"
        for game in games[:count])


class GrowthTest(ToolTest):
    def sources(self, database="t.db"):
        return self.sql("SELECT source, games FROM sources ORDER BY 1", database)


class UnderAnotherName(GrowthTest):
    def test_a_grown_log_takes_the_place_of_the_old_with_its_rulings(self):
        self.write("log.csv", log(20))
        self.write("log.csv.gz", gzip.compress(log(30).encode()))
        self.write("excel.csv", "\ufeff" + log(30).replace(",", ";").replace("\n", "\r\n"))
        self.write("whole/log.csv", log(30))
        self.ttt("load whole/t.db whole/log.csv")
        self.ttt("rule whole/t.db 3 void --why late")
        self.ttt("load first.db log.csv --event cup")
        self.ttt("rule first.db 3 void --why late")
        self.ttt("load shard.db log.csv.gz")
        for way, command in [("gzipped", "load t.db log.csv.gz"), ("piped", "load t.db -"),
                             ("saved again", "load t.db excel.csv"), ("merged", "merge t.db shard.db")]:
            with self.subTest(way):
                shutil.copy(self.folder / "first.db", self.folder / "t.db")
                done = self.ttt(command, input=log(30))
                self.assertRegex(done.stderr + done.stdout, "begins with the whole of log.csv.*--append")
                self.ttt(command, input=log(30))
                self.assertEqual(self.games(), self.games(database="whole/t.db"))
                self.assertEqual((self.findings(), self.sql("SELECT event FROM sources")), ([], [("cup",)]))

    def test_it_keeps_its_flags_after_the_database_moved(self):
        self.fresh_load(log(20, "p,q,moves,winner"), "--map x=q --map o=p --set week=1")
        moved = self.write("away/t.db", (self.folder / "t.db").read_bytes())
        self.write("log.csv", log(30, "p,q,moves,winner"))
        self.ttt("load", moved, "log.csv")
        self.assertEqual(self.games("player_x, extra ->> 'week'", moved), [(g["o"][:3], "1") for g in GAMES[:30]])

    def test_a_copy_whose_original_is_gone_takes_new_flags(self):
        self.fresh_load(log(20, "p,q,moves,winner"))
        (self.folder / "log.csv").rename(self.folder / "new.csv")
        self.assertIn("same content", self.ttt("load t.db new.csv").stdout)
        self.ttt("load t.db new.csv --map x=q --map o=p")
        self.assertEqual(self.games("source, player_x"), [("new.csv", game["o"][:3]) for game in GAMES[:20]])

    def test_every_order_and_form_gives_the_longest(self):
        rows = [f"{number},{move}\n" for number, game in enumerate(GAMES) for move in game["moves"]]
        forms = {"csv": log, "json": lambda count: json.dumps(GAMES[:count]),
                 "txt": lambda count: "game,move\n" + "".join(rows[:5 * count + 2])}  # which ends within a game
        for ending, content in forms.items():
            short, long = (self.write(f"{ending}/{count}.{ending}", content(count)) for count in (20, 30))
            for file in short, long:
                self.ttt(f"load {file}.db {file}")
            wanted = self.games(database=f"{long}.db")
            for number, command in enumerate([f"load {{}} {short} {long}", f"load {{}} {long} {short}",
                                              f"load {{}} {ending}", f"merge {{}} {short}.db {long}.db",
                                              f"merge {{}} {long}.db {short}.db"]):
                with self.subTest(command):
                    database = f"{ending}{number}.db"
                    for _ in range(2):
                        self.ttt(command.format(database), status=None)
                        self.assertEqual(self.games(database=database), wanted)

    def test_one_command_counts_each_game_once_in_what_it_prints(self):
        for count in 20, 30:
            self.write(f"{count}.csv", log(count))
        self.assertRegex(self.ttt("load t.db 20.csv 30.csv").stdout,
                         "(?s)20.csv: its games are counted below.*30.csv: 30 games.*In all: 30 games")
        self.assertEqual(self.json("load u.db 20.csv 30.csv")["tally"]["games"], 30)
        self.assertEqual(sum(row["games"] for row in self.json("standings 30.csv 20.csv")), 60)
        late = self.ttt("load t.db 20.csv")
        self.assertRegex(late.stdout + late.stderr, "(?s)nothing to do.*30.csv begins with all its games.*--append")

    def test_the_total_says_which_games_are_accounts_of_one(self):
        for name, ids in ("a", "12"), ("b", "23"):
            self.write(name + ".csv", "game,x,o,result\n" + "".join(f"{id},ann,bob,X\n" for id in ids))
        self.assertIn("In all: 4 games from 2 logs; nothing was checked; 1 game is in another log too",
                      self.ttt("load t.db a.csv b.csv --shared-ids").stdout)

    def test_a_large_log_is_known_by_its_bytes(self):
        lines = self.generate("all.csv", 4000).read_text().splitlines(True)
        self.fresh_load("".join(lines[:3001]), "--map x=player_o --map o=player_x")
        self.assertIn("same content", self.ttt("load t.db -", input="".join(lines[:3001])).stdout)
        self.ttt("load t.db all.csv")
        self.assertEqual(self.sql("SELECT games, instr(options, 'x=player_o') > 0 FROM sources"), [(4000, 1)])

    def test_among_logs_that_open_alike_the_right_one_is_found(self):
        games = play(120, seed=2)
        for shared in 5, 70:  # which is past what an opening holds
            logs = {name: games[:shared] + games[80 + 10 * number:][:10] for number, name in enumerate("abc")}
            for name, its_games in logs.items():
                self.write(f"{shared}/{name}.json", json.dumps(its_games[:-1]))
            self.ttt(f"load {shared}.db {shared}", self.write("long.json", json.dumps(logs["b"])),
                     self.write("short.json", json.dumps(logs["c"][:-3])))
            self.assertEqual([(name[-6:], count - shared) for name, count in self.sources(f"{shared}.db")],
                             [("a.json", 9), ("c.json", 9), ("g.json", 10)])

    def test_append_and_events_keep_both(self):
        for count in 20, 30:
            self.write(f"{count}.csv", log(count))
            self.ttt(f"load {count}.db {count}.csv")
        for number, commands in enumerate([("load {} 20.csv", "load {} 30.csv --append", "load {} 20.csv 30.csv"),
                                           ("load {} 20.csv 30.csv", "load {} 20.csv --append"),
                                           ("load {} 20.csv --event a", "load {} 30.csv --event b"),
                                           ("load {} 30.csv --event a", "load {} 20.csv --event b"),
                                           ("merge {} 20.db 30.db --append", "merge {} 20.db 30.db")]):
            for command in commands:
                self.ttt(command.format(f"t{number}.db"))
            self.ttt(f"merge u{number}.db t{number}.db")
            self.assertEqual(self.sources(f"u{number}.db"), [("20.csv", 20), ("30.csv", 30)], commands)

    def test_the_same_games_are_one_log_only_in_the_same_layout(self):
        self.fresh_load(log(20))
        self.write("excel.csv", log(20).replace("\n", "\r\n"))
        self.write("other.csv", log(20, "player_x,player_o,actions,winner"))
        self.write("other.json", json.dumps(GAMES[:20]))
        self.ttt("load t.db excel.csv other.csv other.json")
        self.assertEqual(self.sources(), [("log.csv", 20), ("other.csv", 20), ("other.json", 20)])

    def test_what_is_too_little_to_tell_by(self):
        results = ["ann,bob," + result + "\n" for result in "XOXXDOXOOXXD"]
        cases = {"one game": (log(1), log(30), 31), "two games": (log(2), log(30), 32),
                 "three games": (log(3), log(30), 30),
                 "the same game over and over": (log(20, games=GAMES[:1] * 20), log(30, games=GAMES[:1] * 30), 50),
                 "nine results": ("".join(results[:9]), "".join(results), 21),
                 "ten results": ("".join(results[:10]), "".join(results), 12),
                 "all but the whole": (log(20, games=GAMES[:19] + GAMES[39:]), log(30), 50),
                 "one game differs": (log(20, games=GAMES[:9] + GAMES[39:] + GAMES[10:]), log(30), 50)}
        for name, (short, long, games) in cases.items():
            for file, content in ("a.csv", short), ("b.csv", long):
                self.write(file, content if content.startswith("x,") else "x,o,result\n" + content)
            for order in "a.csv b.csv", "b.csv a.csv":
                with self.subTest(name, order=order):
                    self.assertEqual(sum(row["games"] for row in self.json("standings " + order)), 2 * games)


class EqualFiles(GrowthTest):
    def test_they_are_two_logs_under_different_constants(self):
        own = "my_mark,opponent,result\n" + "X,cy,win\nO,dee,draw\nO,cy,loss\n" * 4
        for name in "ann", "bob":
            self.write(name + ".csv", own)
            for _ in range(2):
                self.ttt(f"load t.db {name}.csv --set keeper={name}")
                self.ttt(f"load piped.db - --set keeper={name}", input=own)
            self.ttt(f"load {name}.db {name}.csv --set keeper={name}")
        self.ttt("merge merged.db ann.db bob.db t.db")
        for database in "t.db", "piped.db", "merged.db":
            self.assertEqual(self.sql("SELECT player, games FROM standings ORDER BY 1", database),
                             [("ann", 12), ("bob", 12), ("cy", 16), ("dee", 8)], database)

    def test_a_pipe_that_comes_again_with_a_constant_is_the_same_log(self):
        for flags in "", "--set week=1":
            self.ttt("load t.db - " + flags, input=log(5))
        self.assertEqual(self.games("extra"), [('{"week":"1"}',)] * 5)

    def test_six_single_games_are_six_however_they_are_named(self):
        files = [f"logs/{number}.json" for number in range(6)]
        for number, file in enumerate(files):
            self.write(file, json.dumps(GAMES[number % 2]))
            self.ttt(f"load one-by-one.db {file}")
            self.ttt(f"load shard{number}.db {file}")
        for _ in range(2):
            self.ttt("load folder.db logs")
            self.ttt("load glob.db", *files)
            self.ttt("merge merged.db", *(f"shard{number}.db" for number in range(6)))
        self.ttt("load glob.db logs")
        for database in "folder.db", "glob.db", "one-by-one.db", "merged.db":
            self.assertEqual(self.sources(database), [(file, 1) for file in files], database)
        self.assertIn("\n6 games", self.ttt("check", *files).stdout)

    def test_a_new_single_game_in_another_folder_of_the_command(self):
        for folder in "b", "a":
            self.write(folder + "/1.json", json.dumps(GAMES[0]))
            self.ttt("load t.db", *sorted(self.folder.glob("*/1.json")))
        self.assertEqual(self.sources(), [("a/1.json", 1), ("b/1.json", 1)])


class Flags(GrowthTest):
    LOG = f"p,q,moves,end,note\nann,bob,{X_WINS},a,n\ncy,dee,{O_WINS},b,n\nann,dee,{DRAWN},c,n\n"
    FLAGS = "--map x=q --map o=p --map result=end --result a=X --result b=X --set week=1"

    def seen(self):
        return self.games("player_x, claimed, extra ->> 'week'")

    def test_new_ones_are_added_and_overrule_one_by_one(self):
        self.fresh_load(self.LOG, self.FLAGS)
        self.ttt("load t.db log.csv --result c=D")
        self.assertEqual(self.seen(), [("bob", "X", "1"), ("dee", "X", "1"), ("dee", "D", "1")])
        self.ttt("load t.db log.csv --result B=O --set week=2 --map x=note")
        self.assertEqual(self.seen(), [("n", "X", "2"), ("n", "O", "2"), ("n", "D", "2")])
        self.assertIn("unchanged", self.ttt("load t.db log.csv --map x=note --result c=D").stdout)

    def test_a_ruling_stays_with_its_line_unless_the_players_are_others(self):
        self.fresh_load(self.LOG, "--map x= --map o= --map result=")
        self.ttt("rule t.db 2 D --why agreed")
        self.ttt("load t.db log.csv --map x=p --map o=q")
        self.assertEqual((self.games("player_x, result"), self.findings()),
                         ([("ann", "X"), ("cy", "D"), ("ann", "D")], []))
        self.ttt("load t.db log.csv --map x=q --map o=p")
        self.assertEqual(self.findings(), [(3, "stale_ruling")])

    def test_new_patterns_take_the_place_of_all_the_old(self):
        self.fresh_load(f"one {X_WINS}\nby ann\ntwo {O_WINS}\n", "--pattern 'one {moves}' --pattern 'by {x}'")
        self.ttt("load t.db log.csv --pattern 'two {moves}'")
        self.assertEqual(self.games("player_x, moves"), [(None, O_WINS)])

    def test_replace_starts_from_none(self):
        self.fresh_load(self.LOG, self.FLAGS)
        self.write("log.csv", f"x,o,moves\nann,bob,{X_WINS}\n")
        self.assertRegex(self.refusal("load t.db log.csv"), "apply too: --map x=q .* add --replace")
        self.ttt("load t.db log.csv --replace")
        self.assertEqual(self.seen(), [("ann", None, None)])
        self.ttt("load t.db log.csv --set week=3")
        self.write("log.csv", f"x,o,moves\ncy,bob,{X_WINS}\n")
        self.assertIn("With --replace, give its flags again: --set week=3", self.refusal("load t.db log.csv"))

    def test_a_folder_keeps_them_and_a_new_file_takes_only_those_that_all_have(self):
        for name, player in ("a", "ann"), ("b", "bob"), ("c", "cy"):
            self.write(f"logs/{name}.csv", f"p,q,moves\n{player},dee,{X_WINS}\n")
            self.ttt("load t.db logs " + {"a": "--map x=q --map o=p", "b": "--set room=1", "c": "--base 0"}[name])
            if name == "b":
                self.ttt("load t.db logs/a.csv --set week=1")
        self.assertEqual(self.games("player_o, extra ->> 'room', extra ->> 'week'"),
                         [("ann", "1", "1"), ("bob", "1", None), ("cy", "1", None)])
