"""Runs ttt and its peers in turns on the same files, checks that they agree, and prints ratios."""
import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TTT, GENERATE, LOAD = str(ROOT / "ttt"), str(ROOT / "build/generate"), f".load {ROOT}/tttext"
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
db = sqlite3.connect('plain.db')
db.create_function('winner', 1, winner, deterministic=True)
for row in db.execute(sys.argv[1]):
    print(*row, sep='|')
"""


def output_of(*command):
    return subprocess.check_output(command, text=True)


def generate(name, *arguments):
    with open(name, "wb") as file:
        subprocess.run([GENERATE, *map(str, arguments)], stdout=file, check=True)


def race(runs, **jobs):
    """Each job is a command, and the file that it makes or None. Returns their median seconds."""
    times = {name: [] for name in jobs}
    for _ in range(runs):
        for name, (command, made) in jobs.items():
            if made:
                Path(made).unlink(missing_ok=True)
                os.sync()
            start = time.perf_counter()
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(spent) for name, spent in times.items()}


def load(log, database="ours.db"):
    return [TTT, "load", database, log], database


def dot_import(log, shell="sqlite3", database="plain.db"):
    return [shell, database, f".import --csv {log} games"], database


def show(work, ours, theirs, faster=None, within=None, unit="s"):
    ratio, met = (theirs / ours, theirs / ours >= faster) if faster else (
        ours / theirs, within is None or ours / theirs <= within)
    target = f"at least {faster}x faster" if faster else f"at most {within}x" if within else ""
    print(f"| {work} | {ours:.2f} {unit} | {theirs:.2f} {unit} | {ratio:.2f}x{' faster' * bool(faster)} "
          f"| {target}{'' if met else ', **missed**'} |", flush=True)


def agree(*answers):
    if len(set(answers)) != 1:
        sys.exit(f"The answers differ: {answers}")


def loading(games, runs, newest, duckdb):
    generate("games.csv", games)
    jobs = {"ours": load("games.csv"), "debian": dot_import("games.csv")}
    if newest:
        jobs["newest"] = dot_import("games.csv", newest, "newest.db")
    if duckdb:
        jobs["duck"] = [duckdb, "duck.db", "CREATE TABLE games AS FROM read_csv('games.csv')"], "duck.db"
    spent = race(runs, **jobs)
    tally = "SELECT {0}, count(*) FROM games GROUP BY 1 ORDER BY 1"
    agree(output_of("sqlite3", "ours.db", tally.format("verdict")),
          output_of("sqlite3", "ours.db", LOAD, tally.format("ttt_winner(board)")),
          output_of("sqlite3", "plain.db", tally.format(SQL_WINNER)),
          output_of(sys.executable, "-c", PYTHON_WINNER, tally.format("winner(board)")),
          *[output_of(jobs[peer][0][0], "-list", "-noheader", jobs[peer][1], tally.format("result"))
            for peer in jobs if peer != "ours"])
    for peer, label, target in [("debian", "Debian's `.import`", 3), ("newest", "the newest SQLite's", 2),
                                ("duck", "DuckDB making a table", 2.5)]:
        if peer in spent:
            show(f"`ttt load` against {label}", spent["ours"], spent[peer], faster=target)
    show("database size against the imported table's", os.path.getsize("ours.db") / 1e6,
         os.path.getsize("plain.db") / 1e6, within=1, unit="MB")
    return spent["ours"]


def querying(runs, load_time, duckdb):
    count = "SELECT count({}) FROM games".format
    jobs = {"winner": ["sqlite3", "ours.db", LOAD, count("ttt_winner(board)")],
            "length": ["sqlite3", "plain.db", count("length(board)")],
            "sql": ["sqlite3", "plain.db", count(SQL_WINNER)],
            "python": [sys.executable, "-c", PYTHON_WINNER, count("winner(board)")],
            "standings": [TTT, "standings", "ours.db"], "check": [TTT, "check", "ours.db"],
            "report": [TTT, "report", "ours.db", "-o", "report.html"]}
    if duckdb:
        jobs["duck"] = [duckdb, "-readonly", "duck.db", count(SQL_WINNER.replace("GLOB", "LIKE").replace("?", "_"))]
    spent = race(runs, **{name: (command, None) for name, command in jobs.items()})
    show("`ttt_winner` scan against a `length` scan", spent["winner"], spent["length"], within=1.25)
    show("the same against pure SQL", spent["winner"], spent["sql"], faster=4.5)
    show("the same against a Python function", spent["winner"], spent["python"], faster=6)
    if duckdb:
        show("the same against pure SQL in DuckDB", spent["winner"], spent["duck"])
    for command in "standings", "check":
        show(f"`ttt {command}` against the `length` scan", spent[command], spent["length"], faster=1)
    show(f"`ttt report` ({os.path.getsize('report.html') // 1000} kB) against the load", spent["report"],
         load_time, within=5)


def other_logs(games, runs):
    with open("games.gz", "wb") as file:
        subprocess.run(["gzip", "-c", "games.csv"], stdout=file, check=True)
    generate("faults.csv", games, "--fault-every", 10)
    generate("moves.csv", games, "--row-a-move")
    for label, ours, theirs in [("a gzip log", "games.gz", "games.csv"),
                                ("a fault in every tenth game", "faults.csv", "faults.csv"),
                                ("a row a move", "moves.csv", "moves.csv")]:
        spent = race(runs, ours=load(ours), theirs=dot_import(theirs))
        agree(str(games), output_of("sqlite3", "ours.db", "SELECT count(*) FROM games").strip())
        show(f"{label} against `.import`", spent["ours"], spent["theirs"], faster=1)
    show("a row a move: memory", measured_load("moves.csv")[1], 64, within=1, unit="MiB")
    generate("crowd.csv", games, "--players", 2000)
    spent = race(runs, load=load("crowd.csv"), ratings=([TTT, "ratings", "ours.db"], None))
    show("ratings for 2,000 players against their load", spent["ratings"], spent["load"], within=10)


def merging(games, runs):
    logs = [f"part{i}.csv" for i in range(8)]
    for i, log in enumerate(logs):
        generate(log, games // 8, "--seed", i, "--first-id", 1 + i * games)
        output_of(*load(log, log + ".db")[0])
    spent = race(runs, load=([TTT, "load", "ours.db", *logs], "ours.db"),
                 merge=([TTT, "merge", "merged.db", *[log + ".db" for log in logs]], "merged.db"))
    agree(output_of(TTT, "standings", "ours.db"), output_of(TTT, "standings", "merged.db"))
    show("merging 8 shards against loading their logs", spent["merge"], spent["load"], faster=1)


def measured_load(log):
    Path("ours.db").unlink(missing_ok=True)
    os.sync()
    report = subprocess.run(["/usr/bin/time", "-f", "%e %M", *load(log)[0]], capture_output=True,
                            text=True, check=True).stderr.split()
    return float(report[0]), int(report[1]) / 1024


def scaling(games):
    for label, flags in ("", []), (" with random ids", ["--random-ids"]):
        generate("small.csv", games, *flags)
        generate("large.csv", 10 * games, *flags)
        before, (spent, memory), after = map(measured_load, ["small.csv", "large.csv", "small.csv"])
        show(f"ten times the games{label}", spent, (before[0] + after[0]) / 2, within=12)
        show(f"ten times the games{label}: memory", memory, 64, within=1, unit="MiB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000000)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--peers", type=Path, default=ROOT / "build/conda/peers/bin",
                        help="a folder with duckdb and the newest sqlite3")
    arguments = parser.parse_args()
    newest, duckdb = (shutil.which(name, path=arguments.peers.absolute()) for name in ("sqlite3", "duckdb"))
    for program in "sqlite3", newest, duckdb:
        print(f"{program}: {output_of(program, '--version').split()[0]}" if program else "A peer is not installed.")
    print(os.cpu_count(), "cores of", *re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[:1])
    print("\n| work | ours | against | ratio | target |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory(dir=ROOT / "build") as folder:
        os.chdir(folder)
        querying(arguments.runs, loading(arguments.games, arguments.runs, newest, duckdb), duckdb)
        other_logs(arguments.games, min(arguments.runs, 3))
        merging(arguments.games, arguments.runs)
        scaling(arguments.games)


if __name__ == "__main__":
    main()
