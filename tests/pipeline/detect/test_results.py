"""What a result's values mean: what they usually do, whatever the games show; or else nothing, with a warning."""
import json
from collections import Counter

from tests.pipeline.detect.test_kinds import GAMES, JUDGED, RESULTS, lines, listed, said, steps, table, truth
from tests.pipeline.read.games import play
from tests.support.tool import ToolTest

DECIDED = [game for game in GAMES if game["winner"] != "D"]


def lying(games, every):
    """The games, with the wrong winner named in every so many of those that have one."""
    liars = [game["id"] for game in games if game["winner"] != "D"][::every]
    return [{**game, "winner": said(game, "O", "X", "D")} if game["id"] in liars else game for game in games], liars


def for_agent(game, win, loss, draw):
    mark = "XO"[game["id"] % 2]
    agent, opponent = (game["x"], game["o"]) if mark == "X" else (game["o"], game["x"])
    result = draw if game["winner"] == "D" else win if game["winner"] == mark else loss
    return f"{agent},{opponent},{mark},{listed(game)},{result}"


class Results(ToolTest):
    def codes(self):
        return Counter(code for code, in self.findings("code"))

    def test_usual_codes_are_read_and_the_few_games_that_disagree_are_wrong(self):
        games, liars = lying(GAMES, 12)
        for kind, header, row in [
            ("points", "moves,points", lambda g: f"{listed(g)},{said(g, 3, 0, 1)}"),
            ("seats from 0", "moves,winner", lambda g: f"{listed(g)},{said(g, 'agent_0', 'agent_1', 'null')}"),
            ("0, 1 and 2", "moves,winner", lambda g: f"{listed(g)},{said(g, 0, 1, 2)}"),
            ("0, 1 and -1", "moves,winner", lambda g: f"{listed(g)},{said(g, 0, 1, -1)}"),
            ("two points", "moves,result", lambda g: f"{listed(g)},{said(g, 2, 0, 1)}"),
            ("at a scale", "moves,reward", lambda g: f"{listed(g)},{said(g, 0.5, -0.5, 0.0)}"),
            ("under a word", "moves,wynik", lambda g: f"{listed(g)},{said(g, 1, -1, 0)}"),
            ("the second player's", "moves,p2_result", lambda g: f"{listed(g)},{said(g, 'lost', 'won', 'tie')}"),
            ("an agent's", "agent,opponent,agent_symbol,moves,return", lambda g: for_agent(g, 1, -1, 0)),
        ]:
            with self.subTest(kind):
                flags = self.fresh_load(table(header, row, games)).stdout.splitlines()[1]
                self.assertEqual(self.findings(), [(liar + 1, "wrong_result") for liar in liars])
                detected = self.contents()
                self.fresh_load(table(header, row, games), flags)
                self.assertEqual(self.contents(), detected)

    def test_a_column_that_became_the_result_can_still_be_sliced_by(self):
        self.fresh_load(table("agent,opponent,agent_symbol,moves,return", lambda g: for_agent(g, 1, -1, 0)))
        self.assertEqual(Counter(self.games(RESULTS)), truth(RESULTS))
        self.assertEqual(self.sql("SELECT DISTINCT key FROM games, json_each(extra) ORDER BY 1"),
                         [("agent",), ("agent_symbol",), ("opponent",), ("return",)])

    def test_a_reward_goes_to_the_mover_even_with_no_marks(self):
        self.fresh_load(lines("episode,action,reward", steps(lambda g, ply, s: (
            f"{g['id']},{s},{int(ply + 1 == len(g['moves']) and g['winner'] != 'D')}"))))
        self.assertEqual(Counter(self.games(JUDGED)), truth(JUDGED))

    def test_a_code_on_every_row_is_not_taken_for_the_movers_which_would_hide_who_it_names(self):
        games, liars = lying(GAMES, 3)
        self.fresh_load(lines("game,move,winner", steps(lambda g, ply, s: f"{g['id']},{s},{said(g, 7, 8, 9)}", games)))
        self.assertEqual(set(self.games("claimed")), {(None,)})
        self.assertEqual(self.codes()["unknown_result"], 3)

    def test_a_setting_of_the_stronger_side_is_no_result(self):
        self.fresh_load(lines("game,move,prompt", steps(lambda g, ply, s: (
            f"{g['id']},{s},{['short', 'long'][(g['winner'] == 'O') == ply % 2]}"))))
        self.assertEqual((set(self.games("claimed")), self.findings()), ({(None,)}, []))

    def advice(self):
        return self.value("SELECT message FROM findings WHERE code = 'doubtful_reading'").split("adding:")[1]

    def test_other_words_are_counted_against_the_verdicts_and_the_flags_find_the_faults(self):
        games, liars = lying(play(200), 4)
        self.fresh_load(table("moves,result", lambda g: f"{listed(g)},{said(g, 'a', 'b', 'c')}", games))
        self.assertEqual(set(self.games("claimed")), {(None,)})
        beside = Counter(true["winner"] for true, game in zip(play(200), games) if game["winner"] == "X")
        self.assertRegex(self.value("SELECT message FROM findings WHERE message LIKE '%''a''%'"),
                         f"{beside['X']} won by X, {beside['O']} won by O.*--result a=X")
        self.fresh_load(self.folder / "log.csv", self.advice())
        self.assertEqual(self.codes()["wrong_result"], len(liars))

    def test_a_mirror_image_of_a_code_is_wrong_and_the_load_gives_the_flags_for_it(self):
        told = self.fresh_load(table("moves,winner", lambda g: f"{listed(g)},{said(g, 2, 1, 0)}")).stderr
        self.assertEqual(self.codes(), {"wrong_result": len(DECIDED)})
        self.fresh_load(self.folder / "log.csv", told.split("read the log with:")[1])
        self.assertEqual((Counter(self.games(JUDGED)), self.findings()), (truth(JUDGED), []))

    def test_a_few_games_are_too_few_to_choose_a_rarer_code(self):
        self.fresh_load("moves,result\n0 3 1 4 2,2\n")
        self.assertEqual(self.codes()["wrong_result"], 1)

    def test_a_faulty_result_is_not_passed_over_for_a_column_that_agrees(self):
        games, liars = lying(play(200), 4)
        true = {game["id"]: game["winner"] for game in play(200)}
        self.fresh_load(table("moves,result,tulos", lambda g: (
            f"{listed(g)},{said(g, 'a', 'b', 'c')},{true[g['id']]}"), games))
        self.fresh_load(self.folder / "log.csv", self.advice())
        self.assertEqual(self.codes()["wrong_result"], len(liars))

    def test_a_blank_is_a_draw_beside_a_finished_game_unless_the_column_can_say_so(self):
        left = [{**game, "moves": game["moves"][:3], "winner": "D"} for game in GAMES[:5]]
        games = GAMES + left + [{**DECIDED[0], "winner": "D"}]
        log = table("moves,winner", lambda g: f"{listed(g)},{said(g, 'X', 'O', '')}", games)
        self.fresh_load(log)
        self.assertEqual(self.games("claimed"), [(game["winner"],) for game in GAMES] + [(None,)] * 5 + [("D",)])
        self.assertEqual(self.codes(), {"wrong_result": 1})
        self.fresh_load(log + "0 1 2 4 3 5 7 6 8,tie\n")
        self.assertEqual(self.findings(), [])

    def test_with_no_play_blanks_are_doubted(self):
        self.fresh_load(table("winner,hall", lambda g: f"{said(g, 'X', 'O', '')},east"))
        self.fresh_load(self.folder / "log.csv", self.advice())
        self.assertEqual(Counter(self.games("claimed")), truth("claimed"))

    def test_a_code_that_may_be_for_either_of_two_sides_is_not_detected(self):
        def row(game):
            mark = "O" if game["id"] == DECIDED[0]["id"] else "X"
            return f"{listed(game)},{mark},{said(game, *('abc' if mark == 'X' else 'bac'))}"
        self.fresh_load(table("moves,agent_symbol,result", row))
        self.assertEqual(set(self.games("claimed")), {(None,)})

    def test_a_log_that_says_win_for_each_loss_is_wrong_throughout(self):
        self.fresh_load(table("me,opponent,my_mark,moves,result", lambda g: for_agent(g, "loss", "win", "draw")))
        self.assertEqual(self.codes(), {"wrong_result": len(DECIDED)})

    def test_a_label_says_whether_x_won_and_both_answers_are_checked(self):
        games, liars = lying(GAMES, 8)
        for name, yes, no in ("class", "positive", "negative"), ("label", 1, 0), ("x_won", True, False):
            self.fresh_load(table("moves," + name, lambda g: f"{listed(g)},{said(g, yes, no, no)}", games))
            self.assertEqual(self.findings(), [(liar + 1, "wrong_result") for liar in liars], name)
            self.assertEqual(set(self.games("claimed")), {("X",), (None,)})

    def test_with_no_play_a_code_is_never_half_read(self):
        self.fresh_load(table("x,o,winner", lambda g: (
            f"{g['x']},{g['o']},{said(g, 0, 1, '')}"), DECIDED))
        self.assertEqual((set(self.games("claimed")), self.codes()["unknown_result"]), ({(None,)}, 2))

    def test_a_score_is_for_the_colour_that_stands_first(self):
        for header in "white,black,result", "black,white,result":
            self.fresh_load(table(header, lambda g: f"{g['x']},{g['o']},{said(g, '1-0', '0-1', '1/2-1/2')}"))
            self.assertEqual(Counter(self.games(RESULTS)), truth(RESULTS), header)
        self.fresh_load(lines("game,white,black,colour,move,result", steps(lambda g, ply, s: (
            f"{g['id']},{g['o']},{g['x']},{['black', 'white'][ply % 2]},{s},{said(g, '0-1', '1-0', 'draw')}"))))
        self.assertEqual((Counter(self.games(RESULTS)), self.findings()), (truth(RESULTS), []))

    def test_the_one_that_a_win_is_against_has_lost(self):
        self.fresh_load("x,o,result\nann,bob,Win against O\nann,bob,bob won vs ann\nann,bob,Won over ann\n")
        self.assertEqual(self.games("claimed"), [("X",), ("O",), ("O",)])

    def test_a_field_that_repeats_one_of_two_others_is_the_winner(self):
        self.fresh_load(table("", lambda g: f"{said(g, g['x'], g['o'], 'Draw')},{g['x']},{g['o']}"))
        self.assertEqual(Counter(self.games(RESULTS)), truth(RESULTS))
        self.fresh_load(table("holder,challenger,moves,winner", lambda g: (
            f"{g['o']},{g['x']},{listed(g)},{said(g, g['x'], g['o'], 'draw')}")))
        self.assertEqual(Counter(self.games(RESULTS)), truth(RESULTS))

    def test_a_sentence_a_game_keeps_its_first_lines(self):
        self.fresh_load("It ended in a draw\n" * 2 + "O is the winner\nX is the winner\n" * 3)
        self.assertEqual(self.games("claimed"), [("D",)] * 2 + [("O",), ("X",)] * 3)

    def test_placeholders_say_nothing_unless_a_flag_names_them(self):
        log = "x,o,result\n" + "".join(f"ann,bob,{word}\n" for word in ["X", "n/a", "None", "null", "?", "-"])
        self.fresh_load(log)
        self.assertEqual((self.games("claimed"), self.codes()), ([("X",)] + [(None,)] * 5, {"no_result": 5}))
        self.fresh_load(log, "--result -=D")
        self.assertEqual(self.games("claimed")[-1], ("D",))

    def test_a_log_that_has_grown_is_read_afresh(self):
        games = sorted(GAMES, key=lambda game: game["winner"] != "O")
        for count in 1, len(games):
            self.write("log.csv", table("x,o,winner", lambda g: f"{g['x']},{g['o']},{said(g, 1, 2, 0)}", games[:count]))
            self.ttt("load t.db log.csv")
        self.assertEqual(Counter(self.games(RESULTS)), truth(RESULTS))

    def test_a_line_that_names_both_marks_is_no_result(self):
        self.fresh_load(table("", lambda g: f"{g['x']} (X) tegen {g['o']} (O), gespeeld"), status=2)

    def test_players_are_known_by_their_marks_in_any_language(self):
        self.fresh_load(table("Pelaaja X,Pelaaja O,result", lambda g: f"{g['x']},{g['o']},{g['winner']}"))
        self.assertEqual(Counter(self.games(RESULTS)), truth(RESULTS))

    def test_a_key_for_the_result_that_is_renamed_is_followed(self):
        self.fresh_load(table("", lambda g: json.dumps(
            {"moves": g["moves"], ["res", "winner"][g["id"] > 9]: g["winner"]})))
        self.assertEqual(Counter(self.games(JUDGED)), truth(JUDGED))

    def test_listed_players_are_doubted_beside_marks_that_vary(self):
        def record(game, keyed):
            marks = "XO"[::game["id"] % 2 * 2 - 1]
            players = [game[mark.lower()] for mark in marks]
            return json.dumps({"players": players, "marks": dict(zip(players, marks)) if keyed else list(marks),
                               "moves": game["moves"], "winner": game["winner"]})
        for keyed in False, True:
            self.fresh_load(table("", lambda g: record(g, keyed)))
            self.assertEqual(self.codes(), {"doubtful_reading": 1})

    def test_points_under_each_players_name_are_doubted(self):
        self.fresh_load(table("", lambda g: json.dumps(
            {"moves": g["moves"], "points": {g["x"]: said(g, 3, 0, 1), g["o"]: said(g, 0, 3, 1)}})))
        self.assertEqual(self.codes(), {"doubtful_reading": 1})
