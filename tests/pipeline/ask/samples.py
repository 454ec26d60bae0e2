"""The simulated logs of the manual's walk-throughs, and the truths planted in them.

To write them again, run: python3 -m tests.pipeline.ask.samples
"""
import random
from collections import namedtuple
from itertools import permutations
from pathlib import Path

from tests.pipeline.ask.faulty_programs import tournament
from tests.pipeline.ask.plain_play import OTHER, as_csv, play, squares

# `refused` is the chance that a try is at a taken or missing square, and `tokens` the mean cost of a try.
Entrant = namedtuple("Entrant", "skill refused tokens")
ENTRANTS = {("small", "plain"): Entrant(0.1, 0.15, 10), ("small", "cot"): Entrant(0.6, 0.05, 200),
            ("large", "plain"): Entrant(0.4, 0.05, 20), ("large", "cot"): Entrant(0.9, 0.01, 400)}


def benchmark_log():
    """A round robin of two models under two prompts, with a row for each try."""
    dice, rows = random.Random(1), []
    for game, pair in enumerate(list(permutations(ENTRANTS, 2)) * 20, 1):
        seats = dict(zip("XO", pair))
        moves, _ = play(dice, {mark: ENTRANTS[seat].skill for mark, seat in seats.items()})
        for board, mark, square in moves:
            entrant, is_made = ENTRANTS[seats[mark]], False
            while not is_made:
                is_made = dice.random() >= entrant.refused
                tried = square if is_made else dice.choice([i for i in range(9) if board[i] != "."] or [9])
                tokens = dice.randint(entrant.tokens // 2, entrant.tokens * 3 // 2) if dice.random() < 0.99 else "n/a"
                rows.append([game, *seats[mark], tried, "yes" if is_made else "no", tokens])
    return as_csv("game,model,prompt,move,valid,tokens", rows)


BASELINE_SKILL = 0.5


def agent_skill(step):
    """It learns, forgets between steps 6,000 and 7,000, and recovers."""
    return [0.0, 0.2, 0.4, 0.6, 0.75, 0.85, 0.3, 0.9, 0.95, 0.98][step // 1000]


def training_log():
    """Every tenth step the agent meets a fixed baseline, and every hundredth it plays itself, once illegally."""
    dice, rows = random.Random(3), []
    for step in range(0, 10000, 10):
        side = "XO"[step // 10 % 2]
        moves, _ = play(dice, {side: agent_skill(step), OTHER[side]: BASELINE_SKILL})
        rows.append([step, *(("agent", "baseline") if side == "X" else ("baseline", "agent")), squares(moves)])
        if step % 100 == 0:
            moves, _ = play(dice, dict.fromkeys("XO", agent_skill(step)))
            rows.append([step + 5, "agent", "agent", "4 0 4" if step == 6500 else squares(moves)])
    return as_csv("step,player_x,player_o,moves", rows)


NEW_SKILL, OLD_SKILL = 0.9, 0.8


def new_bot_log():
    dice, rows = random.Random(2), []
    for game in range(200):
        side = "XO"[game % 2]
        moves, result = play(dice, {side: NEW_SKILL, OTHER[side]: OLD_SKILL})
        names = {side: "new", OTHER[side]: "old"}
        rows.append([game + 1, game // 20 + 1, names["X"], names["O"], squares(moves), result])
    return as_csv("game,batch,player_x,player_o,moves,result", rows)


def my_game_log():
    """Random games, from a program whose list of lines lacks one diagonal."""
    games = tournament(random.Random(4), missed=[(2, 4, 6)])
    return as_csv("game,moves,winner", [[number, " ".join(str(square) for _, square in game.moves), game.result]
                                        for number, game in enumerate(games, 1)])


SAMPLES = {"datasets/benchmark.csv": benchmark_log, "datasets/training.csv": training_log,
           "datasets/new_bot.csv": new_bot_log, "datasets/my_game.csv": my_game_log}

if __name__ == "__main__":
    for path, make in SAMPLES.items():
        Path(path).write_text(make())
