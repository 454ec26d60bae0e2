"""What perfect play costs on the boards that need a search."""
import json
import random
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.bench.timing import Job, agree, load, output_of, race, run_once, show
from tests.support.tool import EXTENSION, GENERATE, TTT

BASELINE, HUNT = (Path(GENERATE).with_name(name) for name in ("solving_baseline", "solving_hunt"))
MEMORY_LIMIT = 128  # MiB, while the tool solves


def random_games(count, rows, cols, k):
    """Move lists in which both sides play at random until the game ends."""
    chance = random.Random(1)
    with closing(sqlite3.connect(":memory:")) as db:
        db.enable_load_extension(True)
        db.load_extension(EXTENSION)
        orders = (" ".join(map(str, chance.sample(range(rows * cols), rows * cols))) for _ in range(count))
        return [db.execute("SELECT ttt_game(ply, action, ?2) FROM ttt_replay(?1, ?2) WHERE problem IS NULL",
                           (order, f"size={rows}x{cols} k={k}")).fetchone()[0] for order in orders]


def solving(bench):
    """Judging every move of random games, against the usual exact search"""
    count = bench.scaled(1000, least=2)
    games = random_games(count, 5, 5, 4)
    Path("games.txt").write_text("".join(f"{game}\n" for game in games))
    Path("log.csv").write_text("x,o,moves\n" + "".join(f"first,second,{game}\n" for game in games))
    run_once(load("log.csv", "--size", "5x5", "--k", 4))
    ours = race(bench.runs, {"ours": Job([TTT, "accuracy", "ours.db"])})["ours"]
    # Once, since it takes most of a minute.
    theirs = run_once(Job(["sh", "-c", '"$0" 5 5 4 games.txt >counts.txt', BASELINE]))
    rows = sorted(json.loads(output_of(TTT, "accuracy", "ours.db", "--format", "json")), key=lambda row: row["player"])
    agree("the blunders", {"ours": " ".join(f"{row['moves']} {row['blunders']}" for row in rows),
                           "baseline": Path("counts.txt").read_text().strip()})
    work = f"`ttt accuracy` on {count:,} games of 5x5 with k = 4"
    show(work, ours.seconds, theirs.seconds, faster=10)
    show(f"{work}: memory", ours.memory, MEMORY_LIMIT, within=1, unit="MiB")


def slowest_calls(bench):
    """The slowest single calls that a hunt finds, over every size and k, against one second"""
    found = [line.split() for line in output_of(HUNT, bench.scaled(10, least=0)).splitlines()]
    for seconds, function, board in sorted(found, key=lambda row: float(row[0]), reverse=True)[:4]:
        show(f"`{function}` on `{board}`", float(seconds), 1, within=1)
