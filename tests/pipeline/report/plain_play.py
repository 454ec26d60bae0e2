"""The 3x3 game by brute force, and seeded logs of it. Run it to write the manual's two sample logs again."""
import csv
import io
import random
from functools import cache
from pathlib import Path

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


def squares(moves):
    return " ".join(str(square) for _, _, square in moves)


def as_csv(header, rows):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([header.split(","), *rows])
    return out.getvalue()


def prompts_log():
    """Two players under three prompts, each against one baseline. Now and then they repeat a square, and lose."""
    dice, rows = random.Random(1), []
    for model, skill in ("small", 0.2), ("large", 0.6):
        for prompt, gain in ("plain", 0), ("rules", 0.05), ("think", 0.35):
            for side in "XO" * 30:
                moves, result = play(dice, {side: skill + gain, OTHER[side]: 0.7})
                if dice.random() < (0.15 if prompt == "plain" else 0.02):
                    moves, result = moves[:2 + (side == "O")] + moves[:1], OTHER[side]
                names = {side: model, OTHER[side]: "baseline"}
                rows.append([len(rows) + 1, prompt, names["X"], names["O"], squares(moves), result])
    return as_csv("game,prompt,player_x,player_o,moves,result", rows)


def new_bot_log():
    dice, rows = random.Random(2), []
    for game in range(200):
        side = "XO"[game % 2]
        moves, result = play(dice, {side: 0.9, OTHER[side]: 0.8})
        names = {side: "new", OTHER[side]: "old"}
        rows.append([game + 1, game // 20 + 1, names["X"], names["O"], squares(moves), result])
    return as_csv("game,batch,player_x,player_o,moves,result", rows)


SAMPLES = {"datasets/prompts.csv": prompts_log, "datasets/new_bot.csv": new_bot_log}

if __name__ == "__main__":
    for path, make in SAMPLES.items():
        Path(path).write_text(make())
