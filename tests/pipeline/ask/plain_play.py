"""The 3x3 game by brute force, and players of a known skill."""
import csv
import io
from functools import cache

EMPTY = "." * 9
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
OTHER = {"X": "O", "O": "X"}


def put(board, square, mark):
    return board[:square] + mark + board[square + 1:]


def free(board):
    return [square for square in range(9) if board[square] == "."]


@cache
def result_of(board):
    won = [board[a] for a, b, c in LINES if board[a] == board[b] == board[c] != "."]
    return won[0] if won else "" if "." in board else "D"


@cache
def worth(board, square, mark):
    """1, 0 or -1 for the side that makes this move."""
    after = put(board, square, mark)
    if result_of(after):
        return int(result_of(after) == mark)
    return -max(worth(after, reply, OTHER[mark]) for reply in free(after))


@cache
def sound_moves(board, mark):
    best = max(worth(board, square, mark) for square in free(board))
    return [square for square in free(board) if worth(board, square, mark) == best]


@cache
def canonical(board, square):
    """The least of the eight images of the board, and the square's least image on it."""
    images, order = [], list(range(9))
    for turn in range(8):
        order = [order[i] for i in (6, 3, 0, 7, 4, 1, 8, 5, 2)]
        order = [order[i] for i in (2, 1, 0, 5, 4, 3, 8, 7, 6)] if turn == 4 else order
        images.append(("".join(board[i] for i in order), order.index(square)))
    return min(images)


def play(dice, skills, first="X"):
    """Each side plays a sound move with the chance that `skills` gives it. Returns (board, mark, square)s."""
    board, mark, moves = EMPTY, first, []
    while not result_of(board):
        square = dice.choice(sound_moves(board, mark) if dice.random() < skills[mark] else free(board))
        moves.append((board, mark, square))
        board, mark = put(board, square, mark), OTHER[mark]
    return moves, result_of(board)


@cache
def expected(x_skill, o_skill, board=EMPTY, mark="X"):
    """The exact means over the games that `play` makes: X's points, X's moves and blunders, and O's."""
    if result_of(board):
        return {"X": 1, "D": 0.5, "O": 0}[result_of(board)], 0, 0, 0, 0
    skill, sound, means = x_skill if mark == "X" else o_skill, sound_moves(board, mark), [0] * 5
    for square in free(board):
        chance = (1 - skill) / len(free(board)) + skill * (square in sound) / len(sound)
        own = 1, square not in sound
        gained = (0, *own, 0, 0) if mark == "X" else (0, 0, 0, *own)
        later = expected(x_skill, o_skill, canonical(put(board, square, mark), 0)[0], OTHER[mark])
        means = [mean + chance * (now + then) for mean, now, then in zip(means, gained, later)]
    return means


def true_score_and_blunder_rate(skill, opponents):
    """For a player who meets each of these skills equally often, as X and as O."""
    as_x, as_o = ([sum(column) for column in zip(*means)] for means in (
        [expected(skill, other) for other in opponents], [expected(other, skill) for other in opponents]))
    return 0.5 + (as_x[0] - as_o[0]) / (2 * len(opponents)), (as_x[2] + as_o[4]) / (as_x[1] + as_o[3])


def squares(moves):
    return " ".join(str(square) for _, _, square in moves)


def as_csv(header, rows):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([header.split(","), *rows])
    return out.getvalue()
