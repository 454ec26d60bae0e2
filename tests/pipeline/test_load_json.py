"""What load --format json gives a front end."""
import json
import shlex
import subprocess

from tests.support.tool import DRAWN, FAULTY, O_WINS, X_WINS, ToolTest

GAMES = ["line", "game", "player_x", "player_o", "first", "moves", "board", "rules", "verdict", "claimed"]
KEYS = set("name status source message suggestions notes columns rows reading rivals doubts checked tally".split())


class LoadJson(ToolTest):
    def test_it_agrees_with_the_database_and_a_dry_run_agrees_with_it(self):
        self.write("log.csv", FAULTY.read_bytes())
        tried = self.json("load t.db log.csv --dry-run")
        self.assertFalse((self.folder / "t.db").exists())
        loaded = self.json("load t.db log.csv", status=1)
        log, = loaded["logs"]
        self.assertEqual(({**tried, "dry_run": False}, set(log)), (loaded, KEYS))
        self.assertEqual([tuple(game[key] for key in GAMES) for game in log["reading"]["games"]],
                         self.games(", ".join(GAMES))[:5])
        self.assertEqual(log["tally"]["findings"], dict(self.sql("SELECT code, count(*) FROM findings GROUP BY 1")))
        self.assertEqual((log["tally"]["games"], log["tally"]["illegal"]),
                         self.sql("SELECT count(*), sum(verdict = 'illegal') FROM games")[0])
        self.assertEqual(log["reading"]["flags"], self.value("SELECT options FROM sources"))
        self.assertEqual(self.json("load t.db log.csv")["logs"][0]["status"], "unchanged")

    def test_columns_rows_and_results_with_awkward_text(self):
        rows = [["1", 'a"\\', "b", X_WINS, "won", "</b>"], ["2", "b", "c", O_WINS, "c", ""],
                ["3", "c", "b", DRAWN, "huh", "é"]]
        self.write("log.csv", "id;x;o;it's play;result;1+1\n" + "".join(
            ";".join('"' + cell.replace('"', '""') + '"' for cell in row) + "\n" for row in rows))
        flags = "--result won=X --result huh=unknown --map moves=@4 --set run=7"
        log, = self.json("load t.db log.csv " + flags)["logs"]
        reading = log["reading"]
        self.assertEqual([tuple(column.values()) for column in log["columns"]],
                         [("id", "id", "game"), ("x", "x", "x"), ("o", "o", "o"), ("it's play", "it's play", "moves"),
                          ("result", "result", "result"), ("1+1", "@6", None), ("run", "run", None)])
        self.assertEqual(log["rows"], [row + ["7"] for row in rows])
        self.assertEqual(reading["roles"], {"game": [0], "x": [1], "o": [2], "moves": [3], "result": [4]})
        self.assertEqual({result["value"]: result["meaning"] for result in reading["results"]},
                         {"won": "X", "c": "name", "huh": "unknown"})
        self.assertEqual(reading["arguments"], shlex.split(reading["flags"]))
        self.ttt("load u.db log.csv", *reading["arguments"])
        self.assertEqual(self.contents("u.db"), self.contents())

    def test_columns_that_are_counted_from_the_end(self):
        self.write("log.csv", "ann,0,3,1,4,2,X\nbob,3,0,4,1,6,2,O\n")
        log, = self.json("load t.db log.csv --no-header --map moves=@2..@-2 --map result=@-1")["logs"]
        self.assertEqual([column["role"] for column in log["columns"]][1:], ["moves"] * 6 + ["result"])
        self.assertEqual([row[-1] for row in log["rows"]], ["X", "O"])

    def test_a_refusal_has_its_rivals_each_with_its_first_game(self):
        self.write("log.csv", "moves,actions\n" + f"{X_WINS},{O_WINS}\n" * 5)
        done = self.ttt("load t.db log.csv --format json", status=2)
        log, = json.loads(done.stdout)["logs"]
        self.assertEqual((set(log), log["status"]), (KEYS, "refused"))
        self.assertEqual("ttt: " + log["message"], done.stderr.splitlines()[0])
        self.assertEqual(sorted(rival["games"][0]["moves"] for rival in log["rivals"]), [X_WINS, O_WINS])
        self.assertEqual(len(log["suggestions"]), 2)
        for number, flags in enumerate([rival["arguments"] for rival in log["rivals"]] + log["suggestions"]):
            self.ttt(f"load {number}.db log.csv", *flags)

    def test_what_cannot_be_read_or_is_undone_is_named(self):
        self.write("d/a.csv", f"moves\n{X_WINS}\n")
        self.write("d/b.csv", "moves,actions\n" + f"{X_WINS},{O_WINS}\n" * 5)
        self.write("notes.csv", "name,city\nann,Oslo\nbob,Rome\n")
        subprocess.run(["tar", "cf", "d.tar", "d/a.csv", "d/b.csv"], cwd=self.folder, check=True)
        said = self.json("load t.db d.tar missing.csv notes.csv d", status=2)
        self.assertEqual([(log["name"], log["status"]) for log in said["logs"]],
                         [("d.tar/d/a.csv", "undone"), ("d.tar/d/b.csv", "refused"), ("d.tar", "refused"),
                          ("missing.csv", "refused"), ("notes.csv", "refused"), ("d/a.csv", "stored"),
                          ("d/b.csv", "refused")])
        self.assertEqual(said["logs"][4]["rows"][-1], ["bob", "Rome"])
        self.assertEqual(said["tally"]["games"], 1)
        self.assertIn("table or json", self.refusal("load t.db d --format csv"))

    def test_every_role_has_its_words(self):
        self.write("log.csv", f"moves\n{X_WINS}\n")
        for role in self.json("load t.db log.csv --dry-run")["roles"]:
            self.assertNotEqual(role["words"], role["role"])
