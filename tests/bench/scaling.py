"""How time and memory grow with the games, the files and the rulings."""
import os
from pathlib import Path

from tests.bench.loading import LOGS, check_all_loaded
from tests.bench.timing import Job, agree, generate, load, output_of, race, run_once, show, show_memory
from tests.support.tool import GENERATE, TTT

PLAYERS = ["--players", 50]
GAMES_A_FILE = 20


def growth(bench):
    """Ten times the games"""
    for log in bench.logs:
        games = bench.scaled(log.games if log is LOGS["plain"] else log.games // 4)
        small = load(generate("small-" + log.file, games, *log.flags), database="small.db")
        large = load(generate("large-" + log.file, 10 * games, *log.flags))
        before, cost, after = map(run_once, (small, large, small))
        check_all_loaded(10 * games)
        work = f"{log.label}, {10 * games:,} games"
        show(f"{work} against {games:,}", cost.seconds, (before.seconds + after.seconds) / 2, within=12)
        show_memory(work, cost)
        os.remove("large-" + log.file)


def big_json(bench):
    """One large JSON list"""
    bytes_a_game = len(output_of(GENERATE, 10000, "--layout", "json")) / 10000
    games = bench.scaled(round(1e9 / bytes_a_game))
    cost = run_once(load(generate("list.json", games, "--layout", "json")))
    check_all_loaded(games)
    show_memory(f"a JSON list of {os.path.getsize('list.json') / 1e6:,.0f} MB, in {cost.seconds:.1f} s", cost)


def write_files(folder, texts, suffix):
    os.mkdir(folder)
    for number, text in enumerate(texts):
        Path(f"{folder}/{number:06}.{suffix}").write_text(text)


def one_game_files(bench):
    """A folder with a file for each game"""
    few = bench.scaled(5000)
    for layout, suffix in ("jsonl", "json"), ("plain", "csv"):
        lines = output_of(GENERATE, 10 * few, "--layout", layout).splitlines(True)
        header = lines.pop(0) if suffix == "csv" else ""
        for count in few, 10 * few:
            write_files(f"{suffix}{count}", (header + line for line in lines[:count]), suffix)
        costs = race(1, {count: load(f"{suffix}{count}") for count in (few, 10 * few)})
        check_all_loaded(10 * few)
        show(f"{10 * few:,} {suffix.upper()} files against {few:,}", costs[10 * few].seconds, costs[few].seconds,
             within=12)


def on_copy(database, command, *arguments):
    return Job([TTT, command, "copy.db", *arguments], "copy.db", database, (0, 1))


def common_commands(database, source):
    """Commands whose cost could depend on all that a database holds. `source` is one of its logs."""
    generate("one-more.csv", GAMES_A_FILE, "--seed", 2, "--first-id", 10 ** 9, *PLAYERS)
    names = output_of("sqlite3", database, "SELECT player_x, player_o FROM games LIMIT 1").strip().split("|")
    return {"one more `load`": on_copy(database, "load", "one-more.csv"),
            "one `rule`": on_copy(database, "rule", f"{source}:2", "void", "--why", "withdrawn"),
            "`alias`": on_copy(database, "alias", *names),
            "`unload`": on_copy(database, "unload", source),
            "`merge`": Job([TTT, "merge", "copy.db", database], "copy.db"),
            "`report`": on_copy(database, "report", "-o", "report.html"),
            **{f"`{command}`": on_copy(database, command) for command in ("check", "standings", "ratings")}}


def show_tenfold(bench, what, few, jobs_for):
    """Races the jobs that `jobs_for(count)` sets up, at a count and at ten times that."""
    jobs = {count: jobs_for(count) for count in (few, 10 * few)}
    for name in jobs[few]:
        costs = race(bench.runs, {count: jobs[count][name] for count in jobs})
        show(f"{name} with {10 * few:,} {what} against {few:,}", costs[10 * few].seconds, costs[few].seconds, within=15)


def jobs_with_files(count):
    """Every file ends with the same game, which is the worst case for comparing sources."""
    header, shared, *rows = output_of(GENERATE, 1 + count * GAMES_A_FILE, *PLAYERS).splitlines(True)
    write_files(f"logs{count}", (header + "".join(rows[i::count]) + shared for i in range(count)), "csv")
    logs = sorted(map(str, Path(f"logs{count}").iterdir()))
    database = f"files{count}.db"
    run_once(load(*logs, database=database))
    check_all_loaded(count * (GAMES_A_FILE + 1), database)
    return {"`load`": load(*logs), "`load --shared-ids`": load(*logs, "--shared-ids"),
            "the same `load` again": on_copy(database, "load", *logs), **common_commands(database, logs[0])}


def many_files(bench):
    """Ten times the files"""
    show_tenfold(bench, "files", bench.scaled(300), jobs_with_files)


def jobs_with_rulings(count):
    """The log grows with the rulings: there is one on every other game."""
    log = generate(f"log{count}.csv", 2 * count, *PLAYERS)
    sheet, unruled, database = f"rulings{count}.csv", f"unruled{count}.db", f"ruled{count}.db"
    Path(sheet).write_text("source,line,game,player,result,reason,ruled_at\n" + "".join(
        f"{log},{game + 1},{game},,{'XOD'[game % 3]},on appeal,\n" for game in range(2, 2 * count + 1, 2)))
    run_once(load(log, database=unruled))
    run_once(Job([TTT, "rule", database, "--from", sheet], database, unruled))
    ruled = output_of("sqlite3", database, "SELECT count(*) FROM games WHERE basis = 'ruling'").strip()
    agree("the rulings", {"written": str(count), "ttt": ruled})
    jobs = common_commands(database, log)
    with open(log, "a") as file:
        file.write(Path("one-more.csv").read_text().splitlines(True)[1])
    return {"`rule --from`": on_copy(unruled, "rule", "--from", sheet),
            "`load` of the grown log": on_copy(database, "load", log), **jobs}


def many_rulings(bench):
    """Ten times the rulings"""
    show_tenfold(bench, "rulings", bench.scaled(1000), jobs_with_rulings)
