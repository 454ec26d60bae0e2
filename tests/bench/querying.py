"""What it costs to ask questions of a database."""
import random
import sys
from pathlib import Path

from tests.bench.loading import check_all_loaded, peer_load
from tests.bench.timing import Job, agree, generate, load, output_of, race, run_once, show
from tests.support.tool import EXTENSION, TTT

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_line(mark):
    """Whether the mark has a line, in pure SQL."""
    return " OR ".join("board GLOB '{}'".format("".join(mark if i in line else "?" for i in range(9)))
                       for line in LINES)


SQL_WINNER = f"CASE WHEN {has_line('X')} THEN 'X' WHEN {has_line('O')} THEN 'O' ELSE 'D' END"
PYTHON_WINNER = f"""
import sqlite3, sys
def winner(board):
    for a, b, c in {LINES}:
        if board[a] == board[b] == board[c] != '.':
            return board[a]
    return 'D'
db = sqlite3.connect('debian.db')
db.create_function('winner', 1, winner, deterministic=True)
for row in db.execute(sys.argv[1]):
    print(*row, sep='|')
"""


def winner_finders(bench):
    """Each way to find a board's winner: a command that takes a query, and the expression."""
    finders = {"ours": (["sqlite3", "ours.db", f".load {EXTENSION}"], "ttt_winner(board)"),
               "sql": (["sqlite3", "debian.db"], SQL_WINNER),
               "python": ([sys.executable, "-c", PYTHON_WINNER], "winner(board)")}
    if "duckdb" in bench.peers:
        run_once(peer_load("duckdb", bench.peers["duckdb"], "plain.csv"))
        finders["duckdb"] = ([bench.peers["duckdb"], "-readonly", "-list", "-noheader", "duckdb.db"],
                             SQL_WINNER.replace("GLOB", "LIKE").replace("?", "_"))
    if bench.earlier:
        run_once(Job([bench.earlier / "ttt", "load", "earlier.db", "plain.csv"], "earlier.db"))
        finders["earlier"] = (["sqlite3", "earlier.db", f".load {bench.earlier}/tttext"], "ttt_winner(board)")
    return finders


def scan(bench):
    """Scans of the plain log"""
    run_once(load(generate("plain.csv", bench.scaled(2000000))))
    run_once(peer_load("debian", "sqlite3", "plain.csv"))
    finders = winner_finders(bench)
    agree("the winners", {name: output_of(*command, f"SELECT {winner}, count(*) FROM games GROUP BY 1 ORDER BY 1")
                          for name, (command, winner) in finders.items()})
    finders["length"] = (["sqlite3", "debian.db"], "length(board)")
    jobs = {name: Job([*command, f"SELECT count({value}) FROM games"]) for name, (command, value) in finders.items()}
    jobs.update({command: Job([TTT, command, "ours.db"]) for command in ("standings", "check")})
    imported = ["sqlite3", "debian.db", f".load {EXTENSION}"]
    jobs["audit"] = Job([*imported, "SELECT count(*) FROM games AS g, ttt_audit(g.moves, g.board, g.result)"])
    jobs["verdict"] = Job([*imported, "SELECT count(ttt_verdict(moves)) FROM games"])
    spent = {name: cost.seconds for name, cost in race(bench.runs, jobs).items()}
    show("`ttt_audit` against `ttt_verdict`", spent["audit"], spent["verdict"], within=3)
    for name, label, target in [("length", "a `length` scan of the imported table", {"within": 1.25}),
                                ("sql", "pure SQL", {"faster": 4.5}), ("python", "a Python function", {"faster": 6}),
                                ("duckdb", "pure SQL in DuckDB", {}), ("earlier", "the earlier build", {"within": 1})]:
        if name in spent:
            show(f"`ttt_winner` against {label}", spent["ours"], spent[name], **target)
    for command in "standings", "check":
        show(f"`ttt {command}` against the `length` scan", spent[command], spent["length"], faster=1)


def reports(bench):
    """Commands that judge every move, against the load"""
    for board, games, layout, flags in [("3x3", 2000000, "plain", []),
                                        ("15x15", 100000, "gomoku", ["--size", "15x15", "--k", 5])]:
        games = bench.scaled(games)
        commands = {"report": Job([TTT, "report", "ours.db", "-o", "report.html"]),
                    **{command: Job([TTT, command, "ours.db"]) for command in ("accuracy", "mistakes")}}
        costs = race(bench.runs, {"load": load(generate("log.csv", games, "--layout", layout), *flags), **commands})
        check_all_loaded(games)
        for command in commands:
            show(f"`ttt {command}` on {games:,} games of {board}", costs[command].seconds, costs["load"].seconds,
                 within=5)


def causes(bench):
    """Naming the bug, against the load"""
    games = bench.scaled(2000000)
    generate("slips.csv", games, "--fault-every", 10)
    Path("bug.csv").write_bytes(Path(generate("bug.csv", games)).read_bytes().replace(b",D\n", b",O\n"))
    for log, words, count in ("slips.csv", "a slip in every tenth", 0), ("bug.csv", "every draw given to O", 1):
        costs = race(bench.runs, {"load": load(log), "causes": Job([TTT, "causes", "ours.db"])})
        named = output_of(TTT, "causes", "ours.db", "--format", "csv").count("\n") - 1
        agree(f"the causes of {log}", {"planted": str(count), "ttt": str(named)})
        show(f"`ttt causes` on {games:,} games with {words}", costs["causes"].seconds, costs["load"].seconds, within=1)


def shuffled(name):
    header, *rows = Path(name).read_bytes().splitlines(True)
    random.Random(1).shuffle(rows)
    Path(name).write_bytes(header + b"".join(rows))
    return name


def bins(bench):
    """Results in 100 bins, against the load"""
    games = bench.scaled(2000000)
    by = ["--by", f"round:{games / 10000}"]  # A round has 100 games.
    for players, order, words in (4, str, ""), (200, str, ""), (4, shuffled, ", in random order"):
        commands = {"report": Job([TTT, "report", "ours.db", *by, "-o", "report.html"]),
                    **{command: Job([TTT, command, "ours.db", *by]) for command in ("standings", "accuracy")}}
        log = order(generate("log.csv", games, "--players", players))
        costs = race(bench.runs, {"load": load(log), **commands})
        check_all_loaded(games)
        for command in commands:
            show(f"`ttt {command}` on {games:,} games of {players} players{words}", costs[command].seconds,
                 costs["load"].seconds, within=5)


def ratings(bench):
    """Ratings, against the load"""
    log = generate("crowd.csv", bench.scaled(2000000), "--players", bench.scaled(2000, least=20))
    costs = race(1, {"load": load(log), "ratings": Job([TTT, "ratings", "ours.db"])})
    show(f"`ttt ratings` for {bench.scaled(2000, least=20):,} players", costs["ratings"].seconds,
         costs["load"].seconds, within=10)
