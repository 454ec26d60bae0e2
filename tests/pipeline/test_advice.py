"""What a log that is not read says of itself: its columns, and flags that have been tried."""
import csv
import json
import re
import runpy
import shlex
import subprocess

from tests.pipeline.detect.test_kinds import listed, table
from tests.pipeline.read.games import play
from tests.support.tool import O_WINS, SHARED, TTT, X_WINS, ToolTest, needs_shared, offered, plain_build_only

GAMES = play(40)
IN_FINNISH = {"X": "koti", "O": "vieras", "D": "tasapeli"}
WITH_OTHER_WORDS = table("moves,result", lambda g: f"{listed(g)},{IN_FINNISH[g['winner']]}", GAMES)
LARGER = "moves\n" + "0 4 1 5 2 6 3\n12 0 13 5 9 10 14 15\n4 0 5 1 6 2 11 3\n" * 3


class Columns(ToolTest):
    def rows(self, said):
        return [re.split(r"  +", line.strip()) for line in said.splitlines() if re.match(r"  [^-]", line)]

    def test_a_refusal_shows_each_with_its_values_and_its_role(self):
        said = self.fresh_load('id,zeug,ort\n1,"a,b",Bonn\n2,c,Ulm\n3,d,Bonn\n4,e,Ulm\n', status=2).stderr
        self.assertEqual(self.rows(said), [["column", "holds", "read as"], ["id", "1, 2, 3, ...", "game"],
                                           ["zeug", '"a,b", c, d, ...', "-"], ["ort", "Bonn, Ulm", "-"]])
        self.assertIn("Say what a column is, as in: --map moves=", said)

    def test_so_do_a_doubt_a_wrong_name_and_a_log_with_nothing_to_check(self):
        for log, flags, status, row in [(WITH_OTHER_WORDS, "", 0, "result"), ("x,o,winner\na,b,a\n", "", 0, "winner"),
                                        (f"zuege\n{X_WINS}\n", "--map moves=moves", 2, "zuege")]:
            self.assertIn(row, [cells[0] for cells in self.rows(self.fresh_load(log, flags, status).stderr)])
        self.assertEqual(self.fresh_load(f"moves\n{X_WINS}\n").stderr, "")

    def test_values_are_text_and_short(self):
        said = self.fresh_load("name,age\n\x1b[2Jann,3\n" + "Иван" * 500 + ",4\n", status=2).stderr
        self.assertNotIn("\x1b", said)
        self.assertLess(max(map(len, said.splitlines())), 80)


class Offers(ToolTest):
    def test_one_has_only_what_changes_and_says_what_it_gives(self):
        said = self.fresh_load(WITH_OTHER_WORDS, "--base 0").stderr
        flags, = offered(said)
        self.assertCountEqual(re.findall(r"--\w+ \S+", flags), [f"--result {v}={k}" for k, v in IN_FINNISH.items()])
        self.assertIn(f"That gives 40 games: {sum(g['winner'] == 'X' for g in GAMES)} won by X", said)
        self.assertEqual(offered(self.value("SELECT message FROM findings WHERE code = 'doubtful_reading'")), [flags])
        self.ttt("load t.db log.csv " + flags)
        self.assertEqual((self.games("claimed"), self.findings()), ([(g["winner"],) for g in GAMES], []))

    def test_one_that_leaves_rows_unreadable_is_not_made(self):
        log = table("winner,game_sequence",
                    lambda g: f"{g['winner']},{listed(g, lambda move: f'<Bot at {move + 90}> takes {move}')}", GAMES)
        said = self.fresh_load(log, status=None).stderr
        self.assertIn("doubtful_reading", said)
        self.assertEqual(offered(said), [])

    def test_one_that_would_change_another_log_is_for_this_log_alone(self):
        self.write("logs/large.csv", LARGER)
        self.assertEqual(offered(self.refusal("load t.db logs")), ["--size 4x4 --k 4"])
        self.write("logs/usual.csv", f"game,moves\n1,{X_WINS}\n2,{O_WINS}\n")
        for operands in "logs", "logs/large.csv logs/usual.csv", "logs/usual.csv logs/large.csv":
            done = self.ttt(f"load t.db {operands} --format json", status=2)
            self.assertIn("Try this log alone, adding: --size 4x4 --k 4", done.stderr)
            self.assertEqual([log["suggestions"] for log in json.loads(done.stdout)["logs"]], [[], []])

    def test_one_that_changes_no_other_log_is_for_the_whole_command(self):
        self.write("a.csv", WITH_OTHER_WORDS)
        self.write("b.csv", f"game,moves,winner\n1,{X_WINS},X\n")
        doubt, = self.json("load t.db a.csv b.csv --dry-run")["logs"][0]["doubts"]
        self.assertEqual(self.json("load t.db a.csv b.csv " + shlex.join(doubt["suggestions"][0]))["tally"]["findings"],
                         {})

    def test_names_are_not_offered_as_words_for_a_side(self):
        games = [{**g, "name": "" if g["winner"] == "D" else "abcd"[g["id"] % 4] * 3} for g in play(200)]
        said = self.fresh_load(table("moves,winner", lambda g: f"{listed(g)},{g['name']}", games)).stderr
        advice = self.ttt("check t.db").stdout
        self.assertEqual((offered(said), "=X" in advice, "--map x" in advice), ([], False, True))

    def test_a_word_beside_unfinished_games_is_offered_as_no_result(self):
        self.fresh_load(f"moves,result\n{X_WINS},X\n{O_WINS},O\n4 0,to be continued\n")
        self.assertIn("--result 'to be continued=none'", self.ttt("check t.db").stdout)

    def test_a_pipe_gets_them_too(self):
        self.assertEqual(offered(self.refusal("load t.db -", input=LARGER)), ["--size 4x4 --k 4"])


class LastWords(ToolTest):
    def test_a_refused_log_ends_with_its_refusal(self):
        self.write("logs/late.csv", b"x,moves\n" + f"ann,{X_WINS}\n".encode() * 9000 + b"Zo\xeb,4\n")
        for command in "check logs", "check logs/late.csv", "load t.db logs", "standings logs":
            done = self.ttt(command, status=2)
            self.assertNotRegex(done.stdout + done.stderr, r"(?m)\b0 games|no errors")
            self.assertIn("--encoding", done.stderr)

    def test_a_doubted_log_does_not_say_no_errors(self):
        said = self.fresh_load(WITH_OTHER_WORDS).stdout + self.ttt("check t.db").stdout
        self.assertNotIn("no errors", said)
        self.assertIn("the reading is in doubt", said)

    def test_comments_are_counted(self):
        said = self.fresh_load(f"x,o,moves\na,b,{X_WINS}\n# seed 7\na,b,{O_WINS}\n# seed 8\nb,a,{X_WINS}\n").stderr
        self.assertIn("skipped 2 comments, the first on line 3", said)

    def test_a_terminal_gets_wrapped_prose_the_name_once_and_the_verdict_last(self):
        names = ["Ann Marie Lee-Smith", "ANN MARIE LEE-SMITH", "Ann Marie Lee-Smith"]
        self.write("class.csv", "x,o,moves,room,table,date,teacher's note,time taken\n"
                   + "".join(f"{name},bob,{X_WINS},a,b,c,ok,e\n" for name in names))
        lines = self.on_terminal("load t.db class.csv").splitlines()
        self.assertEqual(("".join(lines).count("class.csv"), lines[-1]), (1, "no errors"))
        self.assertIn("ttt alias t.db 'ANN MARIE LEE-SMITH' --undo", [line.strip() for line in lines])
        self.assertLessEqual(max(map(len, lines)), 80)


@needs_shared
@plain_build_only
class SharedLogs(ToolTest):
    def test_the_first_suggestion_gives_the_right_reading(self):
        (self.folder / "ttt").symlink_to(TTT)
        score = runpy.run_path(str(SHARED / "score"))
        cases = {log: case for path in self.tables() for log, case in score["read_table"](path)
                 if case["must"] in ("ask", "refuse")}
        followed = []
        for log, case in cases.items():
            said = self.ttt(f"load t.db --dry-run --format json {case['given']}", log, status=None).stderr
            followed += [{**case, "file": log, "must": "read", "given": f"{case['given']} {flags}"}
                         for flags in offered(said)[:1]]
        with open(self.folder / "followed.tsv", "w", newline="") as file:
            rows = csv.DictWriter(file, sorted(set().union(*followed)), "-", "ignore", delimiter="\t", quotechar="\1")
            rows.writeheader()
            rows.writerows(followed)
        self.assertGreater(len(followed), 5)
        self.assert_scores("followed.tsv")

    def test_every_table_scores(self):
        (self.folder / "ttt").symlink_to(TTT)
        self.assert_scores(*self.tables())

    def tables(self):
        return [path for path in sorted(SHARED.glob("*/*.tsv")) if path.read_text().startswith("file\tmust\t")]

    def assert_scores(self, *tables):
        done = subprocess.run([SHARED / "score", *tables], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
