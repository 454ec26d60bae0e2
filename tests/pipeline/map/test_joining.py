"""How rows with one move each are joined into games: where a game starts, and rows that lie far apart."""
from tests.support.tool import DRAWN, O_WINS, X_WINS, ToolTest

PLAYS = [X_WINS, O_WINS, DRAWN]


def rows_of(game, moves, form="{game},{ply},{move}"):
    """The rows of a game that X starts. A form may also use {mark} and the board {before}."""
    board, rows = ["."] * 9, []
    for ply, move in enumerate(moves.split()):
        mark = "XO"[ply % 2]
        rows.append(form.format(game=game, ply=ply + 1, turn=ply // 2 + 1, move=move, mark=mark,
                                mover=("ann", "bob")[ply % 2], before="".join(board)))
        board[int(move)] = mark
    return rows


class JoiningTest(ToolTest):
    def load_rows(self, header, rows, flags=""):
        self.fresh_load("\n".join([header, *rows]) + "\n", "--base 0 " + flags)
        return [moves for moves, in self.games("moves")]


class WhereAGameStarts(JoiningTest):
    """The first game of each log is unfinished, so only the sign under test can end it."""

    def test_at_a_move_number_that_starts_again(self):
        for header, form in ("ply,move", "{ply},{move}"), ("game,ply,move", "g,{ply},{move}"):
            rows = rows_of(1, "8 7", form) + rows_of(2, X_WINS, form)
            self.assertEqual(self.load_rows(header, rows, "--map ply=ply"), ["8 7", X_WINS], header)

    def test_not_at_a_reply_that_shares_the_first_number(self):
        for who, form in ("mark", "g,{turn},{mark},{move}"), ("player", "g,{turn},{mover},{move}"):
            rows = rows_of(1, "8 7", form) + rows_of(2, "6", form) + rows_of(3, X_WINS, form)
            self.assertEqual(self.load_rows(f"game,ply,{who},move", rows, f"--map ply=ply --map {who}={who}"),
                             ["8 7", "6", X_WINS], who)

    def test_at_an_empty_board(self):
        for header, form in ("before,move", "{before},{move}"), ("game,before,move", "g,{before},{move}"):
            rows = rows_of(1, "8 7", form) + rows_of(2, X_WINS, form)
            self.assertEqual(self.load_rows(header, rows, "--map before=before --map move=move"),
                             ["8 7", X_WINS], header)

    def test_not_at_an_empty_board_in_a_numbered_row_out_of_order(self):
        rows = rows_of(1, X_WINS, "g,{ply},{before},{move}")[::-1]
        self.assertEqual(self.load_rows("game,ply,before,move", rows), [X_WINS])

    def test_when_the_size_changes(self):
        rows = rows_of(1, "8 7", "3,3,{move}") + [f"4,4,{move}" for move in (15, 14, 13)]
        self.assertEqual(self.load_rows("size,k,move", rows, "--map size=size --map k=k --map move=move"),
                         ["8 7", "15 14 13"])

    def test_when_either_player_changes(self):
        rows = (rows_of(1, "8 7", "ann,bob,{move}") + rows_of(2, "6 5", "ann,cat,{move}")
                + rows_of(3, X_WINS, "dan,cat,{move}"))
        self.assertEqual(self.load_rows("x,o,move", rows, "--map x=x --map o=o --map move=move"),
                         ["8 7", "6 5", X_WINS])

    def test_after_a_result(self):
        rows = ["8,", "7,X"] + rows_of(2, X_WINS, "{move},")
        self.assertEqual(self.load_rows("move,winner", rows, "--map move=move --map result=winner"),
                         ["8 7", X_WINS])

    def test_after_a_win_unless_an_id_says_that_play_went_on(self):
        self.assertEqual(self.load_rows("move", f"{X_WINS} {O_WINS}".split(), "--map move=move"), [X_WINS, O_WINS])
        self.load_rows("game,move", rows_of(1, X_WINS + " 8", "g,{move}"), "--map game=game --map move=move")
        self.assertEqual(self.games("verdict"), [("illegal",)])


class RowsFarApart(JoiningTest):
    """Each log starts with more rows in order than detection looks at."""

    def games_in_order(self, count, form="{game},{ply},{move}"):
        return [rows_of(game, PLAYS[game % 3], form) for game in range(count)]

    def assert_whole(self, header, games):
        self.load_rows(header, [row for game in games for row in game])
        self.assertCountEqual(self.sql("SELECT CAST(game AS INTEGER), moves FROM games"),
                              [(game, PLAYS[game % 3]) for game in range(len(games))])
        self.assertEqual(self.findings(), [])

    def test_a_last_move_that_comes_many_games_later(self):
        for count, distance in (700, 50), (700, 100), (3000, 2500):
            games = self.games_in_order(count)
            games[400 + distance].append(games[400].pop())
            self.assert_whole("game,ply,move", games)

    def test_a_first_move_that_comes_last(self):
        games = self.games_in_order(700)
        games[-1].append(games[400].pop(0))
        self.assert_whole("game,ply,move", games)

    def test_a_late_move_is_told_by_its_board_if_it_has_no_number(self):
        games = self.games_in_order(700, "{game},{before},{move}")
        games[-1].append(games[400].pop())
        self.assert_whole("game,before,move", games)

    def test_a_result_in_a_late_row_of_its_own(self):
        games = self.games_in_order(700, "{game},{ply},{move},")
        for number, game in enumerate(games):
            game.append(f"{number},,,{('X', 'O', 'draw')[number % 3]}")
        games[-1].append(games[400].pop())
        self.assert_whole("game,ply,move,winner", games)
        self.assertEqual(self.value("SELECT count(*) FROM games WHERE claimed = verdict"), 700)

    def test_two_whole_games_with_one_id_stay_two(self):
        rows = [row for game in self.games_in_order(700) for row in game] + rows_of(400, "8 7")
        moves = self.load_rows("game,ply,move", rows)
        self.assertEqual((len(moves), moves[400], moves[-1]), (701, O_WINS, "8 7"))
        self.assertEqual(self.findings("code"), [("reused_id",)])
