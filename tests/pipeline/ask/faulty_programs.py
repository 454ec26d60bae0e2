"""Game programs with one bug each, and the layouts in which they log. They share no code with the referee."""
import json
from collections import namedtuple
from functools import cache

from tests.pipeline.ask.plain_play import OTHER, as_csv

Size = namedtuple("Size", "rows cols k")
# `kept` is what was on the board before the game's first move.
Game = namedtuple("Game", "x o moves result kept", defaults=[{}])
CLASSIC = Size(3, 3, 3)
NAMES = ["ada", "brendan", "grace", "linus", "margaret", "niklaus"]
CODES = {"letters": ("X", "O", "D"), "numbers": (1, 2, 0), "signs": (1, -1, 0), "words": ("X wins", "O wins", "tie")}


@cache
def lines_of(size, steps=((0, 1), (1, 0), (1, 1), (1, -1))):
    return frozenset(
        tuple((row + i * down) * size.cols + col + i * right for i in range(size.k))
        for row in range(size.rows) for col in range(size.cols) for down, right in steps
        if row + (size.k - 1) * down < size.rows and 0 <= col + (size.k - 1) * right < size.cols)


def play(dice, size, lines, names=NAMES, first="X"):
    """A random game, which ends when one side holds one of these lines."""
    held, moves, mark = {"X": set(), "O": set()}, [], first
    for square in dice.sample(range(size.rows * size.cols), size.rows * size.cols):
        held[mark].add(square)
        moves.append((mark, square))
        if any(square in line and held[mark].issuperset(line) for line in lines):
            return Game(*dice.sample(names, 2), moves, mark)
        mark = OTHER[mark]
    return Game(*dice.sample(names, 2), moves, "D")


def tournament(dice, size=CLASSIC, count=200, missed=(), false=(), names=NAMES, firsts="X"):
    lines = lines_of(size) - set(missed) | set(false)
    return [play(dice, size, lines, names, dice.choice(firsts)) for _ in range(count)]


def scored(games, score):
    return [game._replace(result=score(game)) for game in games]


def shifted(games, by):
    return [game._replace(result=games[(i + by) % len(games)].result) for i, game in enumerate(games)]


def cut_short(games, results="XOD"):
    return [game._replace(moves=game.moves[:-1]) if game.result in results else game for game in games]


def moves_kept(games, run):
    return [game._replace(moves=[move for earlier in games[i - i % run:i + 1] for move in earlier.moves])
            for i, game in enumerate(games)]


def board_kept(games, run):
    return [game._replace(kept={square: mark for earlier in games[i - i % run:i] for mark, square in earlier.moves})
            for i, game in enumerate(games)]


def with_taken_square(dice, game, marks="XO"):
    ply = dice.choice([ply for ply in range(1, len(game.moves)) if game.moves[ply][0] in marks])
    return game._replace(moves=game.moves[:ply] + [(game.moves[ply][0], dice.choice(game.moves[:ply])[1])], result=None)


def clumsy(dice, games, name):
    return [with_taken_square(dice, game, "XO"[game.o == name]) if name in game[:2] and dice.random() < 0.5 else game
            for game in games]


def slipped(dice, game, size):
    """One slip of any kind, as a person might make."""
    free = [square for square in range(size.rows * size.cols) if square not in dict(map(reversed, game.moves))]
    (last, _), moves = game.moves[-1], game.moves
    return dice.choice([
        game._replace(result=dice.choice([result for result in "XOD" if result != game.result])),
        with_taken_square(dice, game),
        game._replace(moves=moves[:-dice.randint(1, 3)]),
        game._replace(moves=moves + [(OTHER[last], dice.choice(free or [0]))],
                      result=dice.choice([game.result, *"XOD"])),
        game._replace(moves=moves[:-1] + [(last, dice.choice(free or [0]))]),
        game._replace(kept={dice.choice(free or [0]): dice.choice("XO")})])


def cells(game, size, plies=None):
    marks = game.kept | {square: mark for mark, square in game.moves[:plies]}
    return [marks.get(square, ".") for square in range(size.rows * size.cols)]


def write(games, layout, size=CLASSIC, code="letters", done=lambda game: True, shown=(0, 1)):
    """`done` says if a game's last step is marked so, and `shown` which boards a step has, from its own move."""
    words = dict(zip("XOD", CODES[code])) | {None: ""}

    def board(game):
        return "".join(cells(game, size))

    def squares(game, base=0):
        return " ".join(str(square + base) for _, square in game.moves)

    def steps(number, game):
        for ply, (_, square) in enumerate(game.moves):
            is_last = ply + 1 == len(game.moves)
            before, after = ([".XO".index(cell) for cell in cells(game, size, ply + offset)] for offset in shown)
            yield [number, str(before), square, str(after), words[game.result] if is_last else "",
                   is_last and done(game)]

    if layout == "json":
        return "".join(json.dumps({"x": game.x, "o": game.o, "winner": words[game.result],
                                   "moves": [divmod(square, size.cols) for _, square in game.moves]}) + "\n"
                       for game in games)
    header, rows_of = {
        "lists": ("x,o,moves,result", lambda _, game: [[*game[:2], squares(game), words[game.result]]]),
        "from 1": ("moves,winner", lambda _, game: [[squares(game, 1), words[game.result]]]),
        "no results": ("x,o,moves", lambda _, game: [[*game[:2], squares(game)]]),
        "boards": ("board,winner", lambda _, game: [[board(game), words[game.result]]]),
        "both": ("x,o,moves,board,result",
                 lambda _, game: [[*game[:2], squares(game), board(game), words[game.result]]]),
        "a row a move": ("game,player,mark,move,result", lambda number, game: [
            [number, game[mark == "O"], mark, square, words[game.result]] for mark, square in game.moves]),
        "steps": ("episode,state,action,next_state,winner,done", steps)}[layout]
    return as_csv(header, [row for number, game in enumerate(games, 1) for row in rows_of(number, game)])
