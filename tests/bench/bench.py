"""Runs ttt and its peers in turns on the same files, checks that they agree, and prints ratios."""
import argparse
import contextlib
import os
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from tests.bench import loading, querying, scaling, solving
from tests.bench.timing import Failure, output_of, show_heading
from tests.support.tool import ROOT

PARTS = {part.__name__.replace("_", "-"): part for part in (
    loading.loads, loading.variants, querying.scan, querying.reports, querying.causes, querying.bins,
    querying.ratings, loading.small_files, scaling.growth, scaling.big_json, scaling.one_game_files,
    scaling.many_files, scaling.many_rulings, solving.solving, solving.slowest_calls)}


class Bench(NamedTuple):
    """What each part is given. A part runs in an empty folder, and its docstring is its heading."""
    logs: list
    peers: dict  # the programs of those that are installed
    runs: int
    scale: float
    earlier: Path

    def scaled(self, count, least=8):
        return max(least, round(count * self.scale))


def read_arguments():
    parser = argparse.ArgumentParser(prog="make bench BENCH_FLAGS=", description=__doc__)
    parser.add_argument("--part", action="append", choices=PARTS, help="only this part; may be repeated")
    parser.add_argument("--log", action="append", choices=loading.LOGS,
                        help="only this log in loads and growth, which are then the default parts; may be repeated")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every count of games, files and rulings")
    parser.add_argument("--runs", type=int, default=3, help="how many runs each median is of")
    parser.add_argument("--peers", type=Path, default=ROOT / "build/conda/peers/bin",
                        help="a folder with duckdb and the newest sqlite3")
    parser.add_argument("--earlier", type=Path, help="a folder with an earlier ttt and tttext.so, to compare with")
    arguments = parser.parse_args()
    if arguments.runs < 1 or arguments.scale <= 0:
        parser.error("--runs and --scale must be above 0")
    return arguments


def find_peers(folder):
    programs = {"debian": shutil.which("sqlite3"), "newest": shutil.which("sqlite3", path=folder.absolute()),
                "duckdb": shutil.which("duckdb", path=folder.absolute())}
    for peer, program in programs.items():
        print(f"{peer}: {output_of(program, '--version').split()[0] if program else 'not installed, so left out'}")
    return {peer: program for peer, program in programs.items() if program}


def main():
    arguments = read_arguments()
    bench = Bench([loading.LOGS[name] for name in arguments.log or loading.LOGS], find_peers(arguments.peers),
                  arguments.runs, arguments.scale, arguments.earlier and arguments.earlier.absolute())
    print(os.cpu_count(), "cores of", *re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[:1])
    failed, began = [], time.monotonic()
    for name in arguments.part or (["loads", "growth"] if arguments.log else PARTS):
        show_heading(PARTS[name].__doc__)
        with tempfile.TemporaryDirectory(dir=ROOT / "build") as folder, contextlib.chdir(folder):
            try:
                PARTS[name](bench)
            except Failure as failure:
                print(f"\nThe part {name} failed: {failure}", flush=True)
                failed.append(name)
    print(f"\nThat took {time.monotonic() - began:.0f} s.")
    return f"These parts failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
