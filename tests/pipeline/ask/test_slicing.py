"""--where, --by and --distinct, accuracy, mistakes and games, against recounts by brute force."""
import random
from collections import Counter, defaultdict, namedtuple

from tests.pipeline.ask.plain_play import as_csv, canonical, play, sound_moves, squares
from tests.support.tool import DRAWN, EXTENSION, FAULTY, O_WINS, ROOT, X_WINS, ToolTest

Game = namedtuple("Game", "id names first moves result columns")
PROMPTS = ["terse", 'say "why"', "a\\b, é", ""]


def random_games(count):
    dice, games = random.Random(4), []
    for number in range(count):
        first = dice.choice("XXXO")
        moves, result = play(dice, {"X": 0.6, "O": 0.6}, first)
        game = Game(number, dict(zip("XO", dice.choices("pqr", k=2))), first, moves, result, {})
        if games and dice.random() < 0.3:
            game = dice.choice(games)
        games.append(game._replace(id=number, columns={"prompt": dice.choice(PROMPTS),
                                                       "heat": dice.choice(["0.5", "2", "10", "-1", "hot"])}))
    return games


def distinct(games):
    return list({(*game.names.values(), game.first, squares(game.moves)): game for game in games}.values())


def turns_of(games):
    return [(game, *move) for game in games for move in game.moves]


def points_of(games):
    points = Counter()
    for game in games:
        for mark, name in game.names.items() if len(set(game.names.values())) == 2 else ():
            points[name] += 0.5 if game.result == "D" else game.result == mark
    return dict(points)


def accuracy_of(turns):
    counts = defaultdict(lambda: [0, 0])
    for game, board, mark, square in turns:
        counts[game.names[mark]][0] += 1
        counts[game.names[mark]][1] += square not in sound_moves(board, mark)
    return {name: (moves, blunders, round(blunders / moves, 9)) for name, (moves, blunders) in counts.items()}


def mistakes_of(turns):
    blunders = defaultdict(Counter)
    for _, board, mark, square in turns:
        if square not in sound_moves(board, mark):
            board, square = canonical(board, square)
            blunders[board, mark][square] += 1
    rows = sorted((-sum(counts.values()), board, "XO".index(mark), max(sorted(counts), key=counts.get))
                  for (board, mark), counts in blunders.items())
    return [(board, action, -count) for count, board, _, action in rows]


class SlicingTest(ToolTest):
    def assert_moves_counted(self, accuracy, mistakes, turns):
        self.assertEqual({row["player"]: (row["moves"], row["blunders"], round(row["blunder_rate"], 9))
                          for row in accuracy}, accuracy_of(turns))
        self.assertEqual([(row["board"], row["action"], row["count"]) for row in mistakes], mistakes_of(turns))


class WholeGames(SlicingTest):
    GAMES = random_games(400)

    def setUp(self):
        super().setUp()
        self.fresh_load(as_csv("game,x,o,first,moves,result,prompt,heat", [
            [game.id, *game.names.values(), game.first, squares(game.moves), game.result, *game.columns.values()]
            for game in self.GAMES]))

    def assert_counted(self, flags, games, keep=lambda row: True):
        standings, accuracy, mistakes, listed = ([row for row in self.json(f"{command} t.db {flags}") if keep(row)]
                                                 for command in ("standings", "accuracy", "mistakes", "games"))
        self.assertEqual({row["player"]: row["points"] for row in standings}, points_of(games))
        self.assert_moves_counted(accuracy, mistakes, turns_of(games))
        self.assertCountEqual([row["moves"] for row in listed], [squares(game.moves) for game in games])

    def test_each_kind_of_condition(self):
        for conditions, column, values in [
                ("heat=2 heat=hot", "heat", "2 hot"), ("heat!=2 heat!=hot", "heat", "0.5 10 -1"),
                ("heat<2", "heat", "0.5 -1"), ("heat<=2.0", "heat", "0.5 2 -1"), ("heat>2", "heat", "10"),
                ("heat>=2", "heat", "2 10"), ("heat>=-1 heat<=-1", "heat", "-1"), ("heat>-1 heat<10", "heat", "0.5 2"),
                ("heat>=0 heat<1e1", "heat", "0.5 2"), ("heat~*1* heat=hot heat!=10", "heat", "-1 hot"),
                ("prompt~t?rs[a-e] source~*.csv", "prompt", "terse")]:
            with self.subTest(conditions):
                self.assert_counted("".join(f" --where '{condition}'" for condition in conditions.split()),
                                    [game for game in self.GAMES if game.columns[column] in values.split()])

    def test_each_slice_is_the_games_with_its_values(self):
        for prompt in PROMPTS:
            games = [game for game in self.GAMES if game.columns == {"prompt": prompt, "heat": "2"}]
            self.assert_counted(f"--where 'prompt={prompt}' --where heat=2", games)
            for flag, counted in ("", games), ("--distinct", distinct(games)):
                self.assert_counted(f"--by prompt --by heat {flag}", counted,
                                    lambda row: (row["prompt"], row["heat"]) == (prompt or None, "2"))

    def test_a_slice_of_ratings_is_its_own_fit(self):
        for command in "ratings t.db --prior 1", "compare t.db p q", "standings t.db --cross":
            sliced = [row for row in self.json(command + " --by heat") if row.pop("heat") == "10"]
            self.assertEqual(sliced, self.json(command + " --where heat=10"))

    def test_slices_lead_and_come_in_order(self):
        rows = self.json("standings t.db --by heat")
        self.assertEqual(list(rows[0])[:2], ["heat", "rank"])
        self.assertEqual(list(dict.fromkeys(row["heat"] for row in rows)), ["-1", "0.5", "2", "10", "hot"])

    def test_distinct(self):
        self.assertLess(len(distinct(self.GAMES)), 300)
        self.assert_counted("--distinct", distinct(self.GAMES))

    def test_by_mark(self):
        accuracy, mistakes = self.json("accuracy t.db --by mark"), self.json("mistakes t.db --by mark")
        self.assertEqual([row["mark"] for row in accuracy], list("XXXOOO"))
        for mark in "XO":
            self.assert_moves_counted(*([row for row in rows if row["mark"] == mark] for rows in (accuracy, mistakes)),
                                      [turn for turn in turns_of(self.GAMES) if turn[2] == mark])
        for row in mistakes:
            self.assertIn(row["best"], sound_moves(row["board"], row["mark"]))
        self.assertIn("ttt accuracy", self.refusal("standings t.db --by mark"))

    def test_one_player(self):
        self.assertEqual([(row["board"], row["action"], row["count"]) for row in self.json("mistakes t.db --player p")],
                         mistakes_of([turn for turn in turns_of(self.GAMES) if turn[0].names[turn[2]] == "p"]))
        self.assertEqual([int(row["game"]) for row in self.json("games t.db --player p")],
                         [game.id for game in self.GAMES if "p" in game.names.values()])
        self.assertIn("ttt standings lists", self.refusal("games t.db --player nobody"))

    def test_what_is_refused(self):
        for command in "standings", "ratings", "compare", "accuracy", "mistakes", "games", "report -o -":
            for flag in "--by promt", "--where promt!=x":
                self.assertRegex(self.refusal(f"{command} t.db {flag}"), "no column 'promt'.*source.* prompt, heat")
        self.assertIn("'hot' is not one", self.refusal("standings t.db --where heat>hot"))
        self.assertIn("no game fits --where heat=3", self.refusal("standings t.db --where heat=3"))
        self.assertIn("COLUMN=VALUE", self.refusal("standings t.db --where heat"))


class ColumnsThatVary(SlicingTest):
    """A row a move, where each side has its own heat and each move its own effort."""

    def setUp(self):
        super().setUp()
        dice, rows = random.Random(5), []
        self.games, self.turns, self.refused = random_games(150), [], Counter()
        for game in self.games:
            game.columns.update(X=dice.choice("12"), O=dice.choice("12"))
            for board, mark, square in game.moves:
                for status in ["refused"] * dice.choice([0, 0, 0, 1, 2]) + ["ok"]:
                    effort, name = dice.choice("lh"), game.names[mark]
                    rows.append([game.id, name, mark, square, status, game.columns[mark], effort, game.id % 2])
                    if status == "ok":
                        self.turns.append((effort, (game, board, mark, square)))
                    else:
                        self.refused[effort, name] += 1
        self.fresh_load(as_csv("game,player,mark,move,status,heat,effort,half", rows),
                        "--first any --accepted status=ok")

    def test_they_select_moves(self):
        for flags, keep in [("--where heat=1", lambda _, game, mark: game.columns[mark] == "1"),
                            ("--where effort=h --where half=1", lambda effort, game, _: effort == "h" and game.id % 2),
                            ("--where effort=l --where mark=O", lambda effort, _, mark: effort + mark == "lO")]:
            self.assert_moves_counted(self.json("accuracy t.db " + flags), self.json("mistakes t.db " + flags),
                                      [turn for effort, turn in self.turns if keep(effort, turn[0], turn[2])])
        self.assertEqual({(row["effort"], row["player"]): row["rejected_attempts"]
                          for row in self.json("accuracy t.db --by effort")}, self.refused)

    def test_whole_games_are_not_credited_to_one_sides_value(self):
        for command in "standings", "ratings", "compare", "report -o -", "games":
            for flag in "--by heat", "--where heat=1":
                self.assertRegex(self.refusal(f"{command} t.db {flag}"), r"two players.* --map player=player\+heat\n")
        self.assertIn("two players", self.refusal("check t.db --where heat=1"))
        self.assertIn("'effort' changes from move to move", self.refusal("ratings t.db --by effort"))
        self.assertEqual({row["player"]: row["points"] for row in self.json("standings t.db --where half=1")},
                         points_of([game for game in self.games if game.id % 2]))

    def load_moves(self, value_of):
        self.fresh_load(as_csv("game,player,move,it", [
            [game, "ab"[ply % 2], square, value_of(game, ply)] for game in range(250)
            for ply, square in enumerate((O_WINS if game % 2 else X_WINS).split())]), "--map move=move")

    def test_a_value_that_runs_on_or_is_given_once_is_the_games(self):
        for name, value_of, width in [("a step", lambda game, ply: 6 * game + ply, ":750"),
                                      ("one side's", lambda game, ply: "" if ply % 2 else game // 125, ""),
                                      ("the first row's", lambda game, ply: "" if ply else game // 125, "")]:
            with self.subTest(name):
                self.load_moves(value_of)
                self.assertEqual([row["games"] for row in self.json("standings t.db --by it" + width)], [125] * 4)

    def test_sides_that_differ_only_late_in_the_log_are_refused(self):
        self.load_moves(lambda game, ply: ply % 2 if game == 249 else 0)
        self.assertIn("two players", self.refusal("standings t.db --by it"))

    def test_between_takes_the_players_own_value(self):
        between = self.json("compare t.db p --between heat=1,2")
        self.fresh_load(as_csv("x,o,first,result", [
            [*(f"p (heat={game.columns[mark]})" if name == "p" else name for mark, name in game.names.items()),
             game.first, game.result] for game in self.games]))
        self.assertGreater(between[0]["games"], 0)
        self.assertEqual(between, self.json("compare t.db 'p (heat=1)' 'p (heat=2)'"))

    def test_an_illegal_move_is_in_its_own_rows_slice(self):
        self.fresh_load("game,player,move,heat\n1,a,4,7\n1,b,0,2\n1,a,0,9\n", "--base 0 --map move=move")
        self.assertEqual([(row["heat"], row["player"], row["moves"], row["illegal_moves"])
                          for row in self.json("accuracy t.db --by heat")],
                         [("2", "b", 1, 0), ("7", "a", 1, 0), ("9", "a", 0, 1)])


class Bins(ToolTest):
    def bins_of(self, values, by, header="step"):
        self.fresh_load(as_csv("x,o,result," + header, [["a", "b", "X", *value.split(",")] for value in values]),
                        "--map x=x --map o=o --map result=result")
        return [(row[by] if by in row else row["step"], row["games"])
                for row in self.json("standings t.db --by " + by) if row["player"] == "a"]

    def test_each_is_named_by_its_lower_bound(self):
        self.assertEqual(self.bins_of(["1000", "999.5", "-1", "0", "late", "", "1e4", "1999", "-0"], "step:1000"),
                         [("-1000", 1), ("0", 3), ("1000", 2), ("10000", 1), ("late", 1), (None, 1)])
        self.assertEqual(self.bins_of(["0.3", "0.7", "0.39", "0.2999"], "step:0.1"),
                         [("0.2", 1), ("0.3", 2), ("0.7", 1)])

    def test_a_column_of_that_name_wins(self):
        self.assertEqual(self.bins_of(["1,u", "2,v"], "step:10", "step,step:10"), [("u", 1), ("v", 1)])

    def test_where_sees_the_values_and_not_the_bins(self):
        self.assertEqual(self.bins_of(["4", "5", "6"], "step:10 --where step>=5"), [("0", 2)])
        for by, says in [("step:0", "above 0"), ("step:wide", "above 0"), ("stp:10", "no column 'stp'"),
                         ("step:10 --by step", "another width")]:
            self.assertIn(says, self.refusal("standings t.db --by " + by))


class Corners(ToolTest):
    def test_each_cause_of_leaving_a_game_out_is_counted(self):
        rows = ["a,a,4 4"] + [f"{names},{X_WINS}" for names in ["a,b"] * 3 + ["a,a"] * 5 + ["a,"] * 4] + ["a,b,4"] * 3
        self.fresh_load("id,x,o,moves\n" + "".join(f"{i},{row}\n" for i, row in enumerate(rows)) + f"1,{rows[1]}\n")
        self.ttt("rule t.db 2 void --why late")
        self.assertIn("2 games counted, 15 left out: 1 illegal, 1 ruled void, 1 logged twice, 3 with no result, "
                      "4 with a name missing, 5 of self-play.", self.ttt("standings t.db").stdout)

    def test_event_is_the_loads_or_else_the_logs_own_column(self):
        for name, flags in ("a", "--event cup"), ("b", ""):
            self.write(name + ".csv", f"x,o,moves,event\n{name},z,{X_WINS},own\n{name},z,what?,own\n")
            self.ttt(f"load t.db {name}.csv --map moves=moves {flags}", status=1)
        self.assertEqual([(row["event"], row["player_x"]) for row in self.json("games t.db --by event")],
                         [("cup", "a"), ("own", "b")])
        # An unreadable row has the event of its load, but no columns.
        self.assertIn("1 error is unsettled", self.ttt("standings t.db --where event=cup").stdout)
        self.assertNotIn("unsettled", self.ttt("standings t.db --where event=own").stdout)

    def test_a_log_stands_in_for_the_database(self):
        self.fresh_load(FAULTY, "--first any", status=1)
        for command in "standings", "ratings", "compare", "accuracy", "mistakes", "games":
            self.assertEqual(self.json(f"{command} log.csv --first any"), self.json(f"{command} t.db"))

    def test_the_refusal_repeats_the_logs_own_map(self):
        self.fresh_load("game,the x,o,move,heat\n1,a,b,4,1\n1,a,b,0,2\n", "--map 'x=the x' --map o=o --map move=move")
        self.assertRegex(self.refusal("ratings t.db --by heat"), r" --map 'x=the x\+heat' --map o=o\+heat\n")

    def test_awkward_column_names(self):
        self.fresh_load("x,o,result,p<0.05,forfeits\na,b,X,yes,1\na,b,O,no,1\n", "--map result=result")
        self.assertEqual(self.json("standings t.db --where p<0.05=no")[0]["player"], "b")
        self.assertEqual(list(self.json("standings t.db --by forfeits")[0])[0], "by_forfeits")

    def test_distinct_keeps_a_game_that_counts_and_those_with_no_moves(self):
        self.fresh_load("x,o,moves,result\n" + f"a,b,{X_WINS},X\n" * 3 + f"b,a,{X_WINS},X\n" + "a,b,,D\n" * 2)
        self.ttt("rule t.db log.csv:2 void --why late")
        self.assertEqual([row["game"] for row in self.json("games t.db --distinct")], ["2", "4", "5", "6"])
        self.assertNotIn("repeated", self.ttt("ratings t.db --distinct").stdout)

    def test_show_takes_every_name_that_games_lists(self):
        self.fresh_load("game_id,moves\n" + "".join(f"{name},{square}\n" for square, name in enumerate(
            ["7", "7", "g-1", "-x", "log.csv:2", "=a b"])), "--map game=game_id --map moves=moves --base 0")
        rows = self.json("games t.db")
        self.assertEqual(rows[2]["game"], "g-1")
        for square, row in enumerate(rows):
            self.assertIn(f"X on {square}", self.ttt("show t.db", row["game"]).stdout)

    def test_the_rates(self):
        self.fresh_load("x,o,moves,result\na,b,0 3 1 8 7 7,\nc,d,,X\n")
        self.assertEqual(sorted(self.ttt("accuracy t.db --format csv").stdout.split()[1:]), [
            "a,3,0,1,0,0,0,0,0,1,0,0,1,1,,3,1,0", "b,2,1,0,1,1,0,0.5,0,1,0.333333333333333,0,1,,1,2,0,1",
            "c" + "," * 17, "d" + "," * 17])

    def test_the_interval_is_wider_when_blunders_share_games(self):
        """O blunders 60 times in 300 moves: twice in each of 30 games, or once in each of 60."""
        sound, once, twice = "0 4 1 2 6 3", "0 4 1 2 6 5", "0 1 2 3 8 5"
        widths = []
        for games in [once] * 60 + [sound] * 40, [twice] * 30 + [sound] * 70:
            self.fresh_load("x,o,moves\n" + "".join(f"a,b,{game}\n" for game in games))
            row = next(row for row in self.json("accuracy t.db") if row["player"] == "b")
            self.assertEqual((row["moves"], row["blunders"]), (300, 60))
            widths.append(row["blunder_high"] - row["blunder_low"])
        for width, variance in zip(widths, (0.6 * 0.4, 4 * 0.3 * 0.7)):
            self.assertAlmostEqual(width / (2 * 1.96 * (variance / 100) ** 0.5 / 3), 1, delta=0.1)

    def assert_recipe_agrees(self):
        shown = self.shell("t.db", f".load {EXTENSION}", f".read {ROOT}/sql/recipes/blunders_by_player.sql")
        self.assertCountEqual([line.split("|")[:5] for line in shown.stdout.splitlines()],
                              [["" if value is None else str(value) for value in list(row.values())[:5]]
                               for row in self.json("accuracy t.db")], shown.stderr)

    def test_the_recipe_agrees_through_faults_aliases_and_rulings(self):
        self.fresh_load(FAULTY.read_text() + f"70,3,Greedy,BYE,{DRAWN},,D\n71,3,,random,{DRAWN},,D\n", status=1)
        for change in ["alias t.db Greedy greedy", "rule t.db log.csv:58 D --why twin", "rule t.db 16 O --why foul",
                       "rule t.db --player sloppy void --why left"]:
            self.ttt(change)
            self.assert_recipe_agrees()

    def test_a_game_in_two_logs_counts_once_with_the_columns_of_both(self):
        self.write("ann.csv", f"game,x,o,moves,room\n1,a,b,{X_WINS},up\n2,b,a,{DRAWN},down\n3,a,b,{X_WINS},up\n")
        self.write("bob.csv", "game,x,o,result,day\n1,a,b,X,mon\n2,b,a,D,tue\n3,a,b,O,tue\n")
        self.ttt("load t.db ann.csv bob.csv --shared-ids")
        self.assertEqual([row["game"] for row in self.json("games t.db")], ["1", "2", "3"])
        self.assertIn("2 games counted, 1 left out: 1 in dispute", self.ttt("standings t.db").stdout)
        for flags in "", "--where source=bob.csv", "--where source=ann.csv", "--where day~*":
            self.assertEqual([row["points"] for row in self.json("standings t.db " + flags)], [1.5, 0.5])
            self.assertEqual(sum(row["moves"] for row in self.json("accuracy t.db " + flags)), 5 + 9)
            self.assertIn("1 error is unsettled", self.ttt("standings t.db " + flags).stdout)
        self.assertEqual([tuple(row.values())[:3] for row in self.json("games t.db --by room --by day")],
                         [("down", "tue", "2"), ("up", "mon", "1"), ("up", "tue", "3")])
        self.assert_recipe_agrees()
        self.ttt("rule t.db 3 X --why seen")
        self.assert_recipe_agrees()

    def test_results_are_not_sliced_by_a_column_in_which_accounts_differ(self):
        for name in "ab":
            self.write(name + ".csv", f"game,x,o,result,day,prompt\n1,a,b,X,mon,{name}\n2,a,b,X,tue,{name}\n")
        self.ttt("load t.db a.csv b.csv --shared-ids --map x=x --map o=o")
        for flag in "--by prompt", "--where prompt=b":
            self.assertIn("differ in 'prompt'", self.refusal("standings t.db " + flag))
        self.assertEqual(len(self.json("standings t.db --by day --by source --where prompt!=c")), 8)
        self.assertEqual(len(self.json("games t.db --where prompt=b")), 2)

    def test_misses_on_larger_boards_are_those_of_the_extension(self):
        dice = random.Random(6)
        for size, cells, k in ("4x4", 16, 3), ("5x7", 35, 4), ("9x9", 81, 5):
            self.fresh_load("x,o,moves\n" + "".join(
                f"p{i % 7},q{i % 5},{' '.join(map(str, dice.sample(range(cells), cells)))}\n" for i in range(60)),
                f"--size {size} --k {k} --base 0")
            self.assertGreater(sum(row["missed_blocks"] for row in self.json("accuracy t.db")), 20)
            self.assert_recipe_agrees()
            self.assertEqual(sum(row["missed_wins"] for row in self.json("accuracy t.db --by mark")),
                             sum(row["missed_wins"] for row in self.json("accuracy t.db")))
