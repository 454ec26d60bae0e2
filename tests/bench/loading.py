"""Loads of five logs, beside three peers that only copy them into a table."""
import json
import os
import sys
from typing import NamedTuple

from tests.bench.timing import Job, agree, generate, load, output_of, race, show, show_memory
from tests.support.tool import TTT

PEERS = {"debian": "Debian's `.import`", "newest": "the newest SQLite's", "duckdb": "DuckDB"}

# Every client must find as many games for each result and each player who moved last, who is X in a draw.
TALLY = "SELECT result, mover, count(*) FROM ({}) GROUP BY 1, 2 ORDER BY 1, 2"
ROW_A_GAME = ("SELECT substr({0}, 1, 1) AS result, CASE WHEN {0} LIKE 'O%' THEN {2} ELSE {1} END AS mover "
              "FROM games").format
CLAIMS = ROW_A_GAME("result", "player_x", "player_o")
VERDICTS = ROW_A_GAME("verdict", "player_x", "player_o")


class Log(NamedTuple):
    label: str
    file: str
    games: int
    flags: list  # for the generator
    targets: tuple  # each peer's time over ours, in the order of PEERS; 0 for none
    claims: str = CLAIMS  # reads a peer's table


LOGS = {
    "plain": Log("the plain log", "plain.csv", 2000000, [], (3.5, 2, 2.5)),
    "pandas": Log("as pandas writes it", "pandas.csv", 1000000, ["--layout", "pandas"], (3, 1, 1)),
    "moves": Log("a row a move", "moves.csv", 400000, ["--layout", "timed-moves"], (2.5, 1, 1),
                 "SELECT winner AS result, player AS mover FROM games WHERE winner <> ''"),
    "crowd": Log("2,000 players", "crowd.csv", 2000000, ["--players", 2000], (2.5, 1, 1)),
    "jsonl": Log("JSON Lines", "games.jsonl", 200000, ["--layout", "jsonl"], (0, 0, 1.5),
                 ROW_A_GAME("winner", "(players ->> 'X')", "(players ->> 'O')")),
}


def peer_load(peer, program, file):
    database = peer + ".db"
    is_json = file.endswith(".jsonl")
    if peer == "duckdb":
        steps = [f"CREATE TABLE games AS FROM read_{'json' if is_json else 'csv'}('{file}')"]
    elif is_json:  # the shell imports no JSON, so it takes whole lines and splits them into the top-level keys
        keys = ", ".join(f"line ->> '{key}' AS {key}" for key in ("game_id", "players", "moves", "winner"))
        steps = ["CREATE TEMP TABLE lines (line)", ".mode ascii", r'.separator "\037" "\n"',
                 f".import --schema temp {file} lines", f"CREATE TABLE games AS SELECT {keys} FROM lines"]
    else:
        steps = [f".import --csv {file} games"]
    return Job([program, database, *steps], database)


def tally(program, database, query):
    return output_of(program, "-list", "-noheader", database, TALLY.format(query))


def count_games(database="ours.db", condition="true"):
    return output_of("sqlite3", database, f"SELECT count(*) FROM games WHERE {condition}").strip()


def check_all_loaded(games, database="ours.db"):
    """The generator's games are sound, so each must be there with the verdict that it claims."""
    agree(f"the sound games in {database}", {"written": str(games), "ttt": count_games(database, "verdict = claimed")})


def earlier_loads(bench, *files):
    return {("earlier", file): Job([bench.earlier / "ttt", "load", "earlier.db", file], "earlier.db")
            for file in files if bench.earlier}


def show_earlier(label, cost, earlier):
    if earlier:
        show(f"{label} against the earlier build", cost.seconds, earlier.seconds, within=1.1)


def loads(bench):
    """Loads with the full audit, against copying the log into a table"""
    for log in bench.logs:
        games = bench.scaled(log.games)
        generate(log.file, games, *log.flags)
        costs = race(bench.runs, {"ours": load(log.file), **earlier_loads(bench, log.file),
                                  **{peer: peer_load(peer, path, log.file) for peer, path in bench.peers.items()}})
        check_all_loaded(games)
        agree(log.label, {"ttt": tally("sqlite3", "ours.db", VERDICTS),
                          **{peer: tally(path, peer + ".db", log.claims) for peer, path in bench.peers.items()}})
        title = f"{log.label} ({games:,} games, {os.path.getsize(log.file) / 1e6:.0f} MB)"
        for peer, target in zip(PEERS, log.targets):
            if peer in costs:
                show(f"{title} against {PEERS[peer]}", costs["ours"].seconds, costs[peer].seconds, faster=target)
                title = log.label
        show_earlier(log.label, costs["ours"], costs.get(("earlier", log.file)))
        show_memory(log.label, costs["ours"])
        show(f"{log.label}: size against the imported table's", os.path.getsize("ours.db") / 1e6,
             os.path.getsize("debian.db") / 1e6, within=1 if log is LOGS["plain"] else None, unit="MB")
        os.remove(log.file)


def variants(bench):
    """The plain log compressed, with faults, and in shards"""
    games = bench.scaled(1000000)
    output_of("gzip", "--keep", "--fast", generate("plain.csv", games))
    generate("faults.csv", games, "--fault-every", 10)
    costs = race(bench.runs, {"gzip": load("plain.csv.gz"), "faults": load("faults.csv", database="faults.db"),
                              "import": peer_load("debian", "sqlite3", "plain.csv"),
                              **earlier_loads(bench, "plain.csv.gz", "faults.csv")})
    check_all_loaded(games)
    agree("the faulty games", {"written": str(games), "ttt": count_games("faults.db")})
    for label, name, file in [("a gzip log", "gzip", "plain.csv.gz"),
                              ("a fault in every tenth game", "faults", "faults.csv")]:
        show(f"{label} ({games:,} games) against `.import`", costs[name].seconds, costs["import"].seconds, faster=1)
        show_earlier(label, costs[name], costs.get(("earlier", file)))
    shards = [generate(f"part{i}.csv", games // 8, "--seed", i, "--first-id", 1 + i * games) for i in range(8)]
    for shard in shards:
        output_of(*load(shard, database=shard + ".db").command)
    merge = Job([TTT, "merge", "merged.db", *[shard + ".db" for shard in shards]], "merged.db")
    costs = race(bench.runs, {"load": load(*shards), "merge": merge})
    agree("the standings", {name: output_of(TTT, "standings", name) for name in ("ours.db", "merged.db")})
    show("merging 8 shards against loading their logs", costs["merge"].seconds, costs["load"].seconds, faster=1)


def small_files(bench):
    """A folder with a JSON file for each game, as arenas write them"""
    games = bench.scaled(10000)
    os.mkdir("arena")
    with open(generate("games.jsonl", games, "--layout", "jsonl")) as lines:
        for number, line in enumerate(lines):
            with open(f"arena/{number:05}.json", "w") as file:
                json.dump(json.loads(line), file, indent=2)
    parse = "import glob, json\nfor name in glob.glob('arena/*'): json.load(open(name))"
    costs = race(bench.runs, {"ours": load("arena"), "python": Job([sys.executable, "-c", parse])})
    check_all_loaded(games)
    show(f"{games:,} one-game JSON files against parsing them in Python", costs["ours"].seconds,
         costs["python"].seconds, within=3)
