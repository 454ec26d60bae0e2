"""The steps of an environment: done, boards from the mover's side, and boards as planes."""
from collections import Counter

from tests.pipeline.detect.test_kinds import GAMES, JUDGED, PLAY, lines, steps, table, truth
from tests.support.tool import ToolTest


def cells(moves, signs=(0, 1, -1)):
    return [signs[moves.index(square) % 2 + 1 if square in moves else 0] for square in range(9)]


def from_the_mover(moves):
    return cells(moves, (0, -1, 1) if len(moves) % 2 else (0, 1, -1))


def plane(moves, side):
    """1 where the side has a mark. Side 0 is the free squares."""
    return [int(cell == side) for cell in cells(moves, (0, 1, 2))]


def rows(flat):
    return [flat[at:at + 3] for at in (0, 3, 6)]


def last(planes):
    return [list(square) for square in zip(*planes)]


def is_over(game, ply):
    return ply + 1 == len(game["moves"])


def buffer(show=cells, done=is_over, games=GAMES):
    return lines("episode,state,action,reward,next_state,done", steps(lambda g, ply, s: (
        f"{g['id']},\"{show(g['moves'][:ply])}\",{s},{int(is_over(g, ply) and g['winner'] != 'D')},"
        f"\"{show(g['moves'][:ply + 1])}\",{done(g, ply)}"), games))


SHOWS = {
    "plain": cells,
    "the mover's side": from_the_mover,
    "two flat planes": lambda m: [plane(m, 1), plane(m, 2)],
    "two planes": lambda m: [rows(plane(m, 1)), rows(plane(m, 2))],
    "two planes, last": lambda m: rows(last([plane(m, 1), plane(m, 2)])),
    "three planes": lambda m: [rows(plane(m, side)) for side in (1, 2, 0)],
    "three planes, last": lambda m: rows(last([plane(m, side) for side in (1, 2, 0)])),
    "the free squares first": lambda m: plane(m, 0) + plane(m, 1) + plane(m, 2),
    "a plane for the turn": lambda m: [rows(plane(m, 1)), rows(plane(m, 2)), rows([len(m) % 2] * 9)],
    "the mover's plane first": lambda m: rows(last([plane(m, 1 + len(m) % 2), plane(m, 2 - len(m) % 2)])),
}


class Boards(ToolTest):
    def test_each_way_to_show_them_gives_the_games_and_is_checked(self):
        for name, show in SHOWS.items():
            with self.subTest(name):
                flags = self.fresh_load(buffer(show)).stdout.splitlines()[1]
                self.assertIn("--map before=state --map after=next_state", flags)
                self.assertEqual((Counter(self.games(JUDGED)), self.findings()), (truth(JUDGED), []))
                self.fresh_load(buffer(lambda m: show(m[::-1] if m == GAMES[0]["moves"][:4] else m)), flags)
                self.assertEqual(self.findings(), [(5, "board_mismatch")])

    def test_one_hot_columns(self):
        for names, bits in [
            ([f"sq{i}_{side}" for i in range(9) for side in "xo"], lambda m: sum(last([plane(m, 1), plane(m, 2)]), [])),
            ([f"{side}{i}" for side in "xoe" for i in range(9)], lambda m: plane(m, 1) + plane(m, 2) + plane(m, 0)),
        ]:
            self.fresh_load(table(",".join(names + ["winner"]), lambda g: (
                ",".join(map(str, bits(g["moves"]) + [g["winner"]])))))
            self.assertEqual((Counter(self.games(JUDGED)), self.findings()), (truth(JUDGED), []))


class Done(ToolTest):
    def assert_wrong_in(self, games):
        self.assertEqual(self.sql("SELECT game, code FROM findings JOIN games ON id = game_key ORDER BY id"),
                         [(str(game["id"]), "wrong_done") for game in games])

    def test_it_must_be_true_at_the_end_and_the_game_keeps_its_verdict(self):
        self.fresh_load(buffer(done=lambda g, ply: is_over(g, ply) and g["winner"] != "D"))
        self.assert_wrong_in([game for game in GAMES if game["winner"] == "D"])
        self.assertEqual(Counter(self.games(PLAY)), truth(PLAY))

    def test_it_must_not_be_true_before_and_that_is_one_error_a_game(self):
        self.fresh_load(buffer(done=lambda g, ply: is_over(g, ply) or (g["id"] == 3 and ply > 1)))
        self.assert_wrong_in([GAMES[2]])

    def test_endings_that_are_no_fault_of_done(self):
        header = "episode,action,valid,terminated,truncated\n"
        for name, ending, codes in [
            ("cut off", "2,1,0,1", []),
            ("cut off, and called done", "2,1,1,1", []),
            ("given up", "2,1,0,0", []),
            ("a refused move", "0,0,1,0", ["rejected_attempt"]),
            ("an illegal move", "0,1,1,0", ["occupied_square"]),
            ("ended early", "2,1,1,0", ["wrong_done"]),
        ]:
            with self.subTest(name):
                self.fresh_load(f"{header}1,0,1,0,0\n1,4,1,0,0\n1,{ending}\n", "--base 0")
                self.assertEqual([code for code, in self.findings("code")], codes)

    def test_a_reward_of_0_is_no_draw_until_the_game_is_over(self):
        self.fresh_load(buffer() + "99,\"{}\",4,0,\"{}\",False\n".format(cells([]), cells([4])))
        self.assertEqual((self.games("verdict, claimed")[-1], self.findings()), (("unfinished", None), []))

    def test_a_flag_of_the_whole_game_is_not_taken_for_it(self):
        self.fresh_load(lines("game,move,finished", steps(lambda g, ply, s: f"{g['id']},{s},true")))
        self.assertEqual(self.findings(), [])
