"""--pattern and --set: text that is no table, and columns that the log lacks."""
import json
import re
import shlex

from tests.pipeline.read.games import SEEN, as_csv, as_lines, play, truth
from tests.support.tool import SHARED, X_WINS, ToolTest, needs_shared, read_tsv, offered

GAMES = play(12)


def patterns(*texts):
    return " ".join("--pattern " + shlex.quote(text) for text in texts)


def transcript(game):
    moves = "".join(f"  {'XO'[ply % 2]} takes {move}\n" for ply, move in enumerate(game["moves"]))
    return f"Round {game['id']}: {game['x']} vs {game['o']}\nThinking...\n{moves}Winner: {game['winner']}\n\n"


TRANSCRIPT = "".join(map(transcript, GAMES))
BY_MOVE = patterns("Round {game}: {x} vs {o}", "{mark} takes {move}", "Winner: {result}")


class Patterns(ToolTest):
    def fields(self, text, *texts):
        """The rows that the patterns give, through a query that makes a game of each."""
        query = f"SELECT _line, '{X_WINS}' AS moves, _fields AS f FROM log"
        self.fresh_load(text, f"{patterns(*texts)} --as-given --map moves=moves --query {shlex.quote(query)}")
        return [json.loads(json.loads(extra)["f"]) for extra, in self.games("extra")]

    def test_a_line_a_game(self):
        text = "".join(f"[12:0{g['id']}] {g['x']} vs {g['o']}: {g['winner']} after {g['moves']}\n" for g in GAMES)
        self.fresh_load(text, patterns("{} {x} vs {o}: {result} after {moves}"))
        self.assertEqual(self.games(SEEN), truth(GAMES))

    def test_a_block_a_game_as_people_save_it(self):
        coloured = TRANSCRIPT.replace("Round ", "\x1b[1;31mRound\x1b[0m\xa0")
        for content in TRANSCRIPT, "\ufeff" + TRANSCRIPT.replace("\n", " \r\n"), coloured:
            said = self.fresh_load(content, BY_MOVE).stderr
            self.assertEqual((self.games(SEEN), self.findings()), (truth(GAMES), []))
            self.assertIn("left out 12 lines that no --pattern matches, starting with line 2: Thinking...", said)

    def test_games_with_no_id_stay_apart_however_short(self):
        games = [{**game, "moves": game["moves"][:length]} for game, length in zip(GAMES, [1, 1, 3, 2, 4, 1, 1, 3])]
        self.fresh_load("".join(map(transcript, games)), patterns("Round {}", "{mark} takes {move}", "Winner: {}"))
        self.assertEqual(self.games("moves"), [row[3:4] for row in truth(games)])

    def test_a_line_that_is_seldom_repeated_does_not_make_each_record_a_game(self):
        text = "".join(f"move {move}\n" + "note a\n" * 2 * (move == "4") for move in X_WINS.split())
        self.fresh_load(text, patterns("move {move}", "note {note}") +
                        " --query 'SELECT DISTINCT _part, move FROM log' --map move=move")
        self.assertEqual(self.games("moves"), [(X_WINS,)])

    def test_what_a_hole_takes(self):
        for text, pattern, rows in [
            ("a-b-c-d", "{p}-{q}", [["a", "b-c-d"]]),
            ("a.b.", "{p}.", [["a.b"]]),
            ("\t {a} é1", "{{{p}}} {q}{r}", [["a", "é", "1"]]),
            ("1   2", "{p} {q}", [["1", "  2"]]),
            ("a is ''", "{p} is '{q}'", [["a", ""]]),
            ("a won:", "{p} won: {q}", [["a", ""]]),
            ("say a\nsay a b!\nnot say c", "say {p}", [["a"], ["a b!"]]),
            ("  End:\n  X O\n   X \n  End:\n", r"End:\n{p}\n{p}", [["X O\n X "]]),
            ("a\tb\\n", r"{p}\t{q}\\n", [["a", "b"]]),
        ]:
            with self.subTest(pattern):
                self.assertEqual(self.fields(text, pattern), rows)

    def test_which_lines_make_a_row(self):
        text = "A 1\nm 2\nn 3\nm 4\nend 5\nB 6\nm 7\nA 8\n"
        self.assertEqual(self.fields(text, "A {a}", "B {a}", "m {m}", "n {n}", "end {e}"),
                         [["1", "2", "3", "5"], ["1", "4", "3", "5"], ["6", "7", None, None], ["8", None, None, None]])
        self.assertEqual(self.fields("m 1\n--\nm 2\nn 3\n--\n", "--", "m {m}", "n {n}"), [["1", None], ["2", "3"]])

    def test_drawn_boards_across_the_reader_s_buffer(self):
        games = play(6000)
        cells = [["XO"[g["moves"].index(n) % 2] if n in g["moves"] else " " for n in range(9)] for g in games]
        text = "".join(("-" * 300 + "\nFinal:\n" + " {} | {} | {}\n" * 3).format(*board) for board in cells)
        self.fresh_load(text, patterns(r"Final:\n{board}\n{board}\n{board}"))
        self.assertEqual(self.games("verdict"), [(game["winner"],) for game in games])

    def test_lines_that_may_be_games_are_doubted(self):
        for text, line, words in [(TRANSCRIPT + "ann and bob drew\n", 1, "may be about games"),
                                  (TRANSCRIPT + "X Takes 4\n", 1, "may be about games"),
                                  ("X takes 4\n" + TRANSCRIPT, 0, "came before")]:
            self.fresh_load(text, BY_MOVE)
            (number, code, message), = self.findings("line, code, message")
            self.assertEqual((number, code), (1 + line * TRANSCRIPT.count("\n"), "doubtful_reading"))
            self.assertIn(words, message)
        self.fresh_load(TRANSCRIPT + "ann and bob drew\n", BY_MOVE + " --pattern '{} drew'")
        self.assertEqual(self.findings(), [])

    def test_refusals(self):
        for flags, words in [(patterns("Rund {game}"), "no line matches"), (patterns("Round {game"), "never closed"),
                             (patterns("Round {}"), "names a column"), (patterns("{a}\\n" * 65 + "."), "64 lines"),
                             (patterns(" ".join(f"{{c{i}}}" for i in range(65))), "64 columns"),
                             (patterns("a" * 4097), "4,096 bytes"), (patterns(*["{a}"] * 33), "32 times"),
                             (BY_MOVE + " --delimiter ,", "give only one")]:
            self.assertIn(words, self.fresh_load(TRANSCRIPT, flags, status=2).stderr)
        self.assertIn("no line with a column", self.fresh_load("\n", BY_MOVE, status=2).stderr)
        self.assertIn("4 MiB", self.fresh_load("Round 1: a vs b\n" + "X takes 4\n" * 200000, BY_MOVE, status=2).stderr)

    def test_text_is_refused_with_patterns_that_match_it(self):
        text = "".join(f"Match {{{g['id']}}} of C:\\new\n" + "A bot said hello\n" * (g["id"] % 2) for g in GAMES)
        said = self.fresh_load(text, status=2).stderr
        self.assertIn("it is text, and not a table", said)
        self.assertNotIn("ttt load", said)
        self.assertEqual(self.fields(text, said.splitlines()[-1].strip()), [[str(game["id"])] for game in GAMES])

    def test_the_patterns_that_are_suggested_read_the_games(self):
        def logged(game):
            lines = [f"{'XO'[ply % 2]} picks {divmod(move, 3)}" for ply, move in enumerate(game["moves"])]
            lines.append("It's a tie!" if game["winner"] == "D" else f"Player {game['winner']} wins!")
            return "".join(f"2025-03-04 10:01:07,{110 + n} INFO {line}\n" for n, line in enumerate(lines))
        for text in TRANSCRIPT, "".join(map(logged, GAMES)):
            said = self.fresh_load(text, status=2).stderr
            self.assertIn("it is text, and not a table", said)
            self.fresh_load(text, offered(said)[0])
            self.assertEqual(self.games("moves, verdict, claimed"), [row[3:] for row in truth(GAMES)])

    def test_no_patterns_are_suggested_that_read_false_errors(self):
        text = "".join(f"Winner: {g['winner']}\nMoves:\n" + "".join(
            f"{move // 3 + (g['id'] > 1)} {move % 3 + (g['id'] > 1)}\n" for move in g["moves"]) + "---\n"
            for g in GAMES[:3])
        self.assertNotIn("ttt load", self.fresh_load(text, status=2).stderr)

    def test_a_game_whose_first_line_matches_nothing_counts_for_nobody(self):
        def with_players_apart(game):
            return transcript(game).replace(": ", "\nPlayers: ", 1)
        results = patterns("Round {game}: {x} vs {o}", "Winner: {result}")
        apart = patterns("Round {game}", "Players: {x} vs {o}", "{mark} takes {move}", "Winner: {result}")
        for write, flags in (transcript, BY_MOVE), (transcript, results), (with_players_apart, apart):
            for lost, games in ([2], GAMES[:2 if flags == BY_MOVE else 3]), ([4, 5, 12], GAMES):
                with self.subTest(flags=flags, lost=lost):
                    self.fresh_load("".join(write(game).replace("Round", "Rnd" if game["id"] in lost else "Round")
                                            for game in games), flags, status=1)
                    kept = truth([game for game in games if game["id"] not in lost])
                    self.assertEqual(self.games("game, player_x, player_o, claimed"),
                                     [(*row[:3], row[5]) for row in kept])
                    errors = self.sql("SELECT code FROM findings WHERE severity = 'error'")
                    self.assertEqual(errors, [("unreadable_row",)] * len(lost))

    def test_a_folder_and_a_reload(self):
        for game in GAMES[:-1]:
            self.write(f"logs/{game['id']:02}.txt", transcript(game))
        self.write("logs/notes.txt", "Nothing to see\n")
        self.assertIn("no games were found in logs/notes.txt", self.ttt("load t.db logs " + BY_MOVE).stderr)
        self.write("logs/12.txt", transcript(GAMES[-1]))
        self.ttt("load t.db logs")
        self.assertEqual(self.games(SEEN), truth(GAMES))

    @needs_shared
    def test_published_text_logs(self):
        rebase = "SELECT _line, _part, result, row - min(row) OVER game AS row, col - min(row) OVER game AS col " \
                 "FROM log WINDOW game AS (PARTITION BY _part)"
        flags = {
            "text-key-value": patterns("{} Итог: Победил {result}", "{} Итог: {result}") + " --result Ничья=D",
            "text-blocks": patterns("Winner: {result}", "{row} {col}") + " --query " + shlex.quote(rebase),
            "text-moves-in-sentences": patterns("Player {result} wins!", "It's a {result}!", "{mark} moves to {move}"),
            "text-debug-log": patterns("{}gameID is {game}", "{}Player X is {x}", "{}Player O is {o}",
                                       "{}move('{mark}', {move})", "{}winner is '{result}'",
                                       "{}:root:{refused} move from AI") + " --accepted refused=",
            "text-drawn-boards": patterns(r"{board}\n---+---+---\n{board}\n---+---+---\n{board}"),
        }
        for case in read_tsv(SHARED / "logs/containers.tsv"):
            if found := re.match("text-[^/]*", case["file"]):
                with self.subTest(case["file"]):
                    self.fresh_load(SHARED / "logs" / case["file"], flags[found[0]])
                    verdicts, claims = zip(*self.games("verdict, claimed"))
                    self.assertEqual([str(verdicts.count(side)) for side in ("X", "O", "D", None)],
                                     [case[name] for name in ("X", "O", "D", "no_verdict")])
                    self.assertEqual("/".join(str(claims.count(side)) for side in "XOD"), case["claims"])
                    self.assertEqual(self.value("SELECT count(*) FROM findings WHERE severity = 'error'"), 0)


class Constants(ToolTest):
    def weeks(self):
        return [json.loads(extra)["week"] for extra, in self.games("extra")]

    def test_every_kind_of_log_gets_the_column(self):
        for log, flags in [(as_csv(GAMES), ""), (as_lines(GAMES), ""), (TRANSCRIPT, BY_MOVE),
                           (as_csv(GAMES), "--query 'SELECT * FROM log'")]:
            self.fresh_load(log, flags + " --set week=2 --set Week=0 --set 'week=a=b;%'")
            self.assertEqual((self.games(SEEN), self.weeks()), (truth(GAMES), ["a=b;%"] * 12))

    def test_it_moves_no_field_of_a_log_with_no_header(self):
        log = "".join(",".join(map(str, ["bob", *game["moves"], game["winner"]])) + "\n" for game in GAMES)
        self.fresh_load(log, "--map o=@1 --map moves=@2..@-2 --map result=@-1 --set x=ann --set week=3")
        self.assertEqual(self.games("player_x, player_o, moves, verdict, claimed"),
                         [("ann", "bob", *row[3:]) for row in truth(GAMES)])

    def test_it_can_be_mapped_and_is_kept_for_a_reload(self):
        log = f"opponent,side,moves\nbob,X,{X_WINS}\n"
        self.fresh_load(log, "--set me=dev --set 'week=1;2' --map keeper=me --map opponent=opponent --map side=side")
        self.write("log.csv", log + f"cy,O,{X_WINS}\n")
        self.ttt("load t.db log.csv")
        self.assertEqual(self.games("player_x, player_o"), [("dev", "bob"), ("cy", "dev")])
        self.assertEqual(self.weeks(), ["1;2"] * 2)

    def test_refusals(self):
        for flags, words in [("--set week", "COLUMN=VALUE"), ("--set @1=a", "COLUMN=VALUE"), ("--set ID=1", "already"),
                             (" ".join(f"--set c{i}=1" for i in range(17)), "16 columns")]:
            self.assertIn(words, self.fresh_load(as_csv(GAMES), flags, status=2).stderr)
