"""Audits many logs on Spark: executors run `ttt load` into shards, and the driver merges them.

    spark-submit audit_logs.py all.db /shared/logs --shards /shared/shards [-- FLAGS for ttt load]

The logs, the shards folder and ttt must be at the same paths on every machine.
Exit status, as for ttt load: 0 done, 1 some rows were unreadable, 2 some file was refused.
"""
import argparse
import hashlib
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pyspark import SparkContext

REFUSED = 2
SHARDS_A_MERGE = 2000  # keeps a command line well within the system's limit


class Outcome(NamedTuple):
    shard: Path
    status: int
    messages: str


def load_shard(ttt: str, shards: Path, flags: list[str], log: Path) -> Outcome:
    """Runs on an executor. A shard appears whole, by a rename, so a retry cannot add to it."""
    shard = shards / f"{hashlib.sha256(os.fsencode(log)).hexdigest()[:24]}.db"
    handle, draft = tempfile.mkstemp(dir=shards, suffix=".part")
    os.close(handle)
    try:
        done = subprocess.run([ttt, "load", *flags, "--", draft, log], capture_output=True,
                              text=True, errors="replace", check=False)
        if not 0 <= done.returncode <= REFUSED:  # ttt was killed, so Spark should try again
            raise RuntimeError(f"{log}: ttt ended with status {done.returncode}: {done.stderr}")
        if done.returncode != REFUSED:
            os.chmod(draft, 0o644)
            os.replace(draft, shard)
        return Outcome(shard, done.returncode, done.stderr)
    finally:
        Path(draft).unlink(missing_ok=True)
        Path(draft + "-journal").unlink(missing_ok=True)


def find_logs(paths: list[Path]) -> list[Path]:
    logs: set[Path] = set()
    for path in paths:
        found = [p for p in path.rglob("[!.]*") if p.is_file()] if path.is_dir() else [path]
        logs.update(p.absolute() for p in found)
    return sorted(logs)


def merge(ttt: str, database: Path, shards: list[Path]) -> int:
    groups = (shards[at:at + SHARDS_A_MERGE] for at in range(0, len(shards), SHARDS_A_MERGE))
    failures = [subprocess.call([ttt, "merge", "--", database, *group]) for group in groups]
    return REFUSED if any(failures) else 0


def main(argv: list[str]) -> int:
    split = argv.index("--") if "--" in argv else len(argv)
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("database", type=Path, help="the database to merge into")
    parser.add_argument("logs", type=Path, nargs="+", help="logs, or folders of them")
    parser.add_argument("--shards", type=Path, required=True, help="a folder that all can write to")
    parser.add_argument("--ttt", default="ttt", help="the ttt program (default: found on PATH)")
    arguments = parser.parse_args(argv[:split])
    logs = find_logs(arguments.logs)
    if not logs:
        parser.error("there are no files in the folders given")
    ttt = os.path.abspath(arguments.ttt) if os.sep in arguments.ttt else arguments.ttt
    arguments.shards.mkdir(parents=True, exist_ok=True)

    task = partial(load_shard, ttt, arguments.shards.absolute(), argv[split + 1:])
    with SparkContext(appName="ttt audit") as spark:
        outcomes: list[Outcome] = spark.parallelize(logs, min(len(logs), 10000)).map(task).collect()

    for outcome in outcomes:
        print(outcome.messages, end="", file=sys.stderr)
    status = merge(ttt, arguments.database, [o.shard for o in outcomes if o.status != REFUSED])
    return max(status, *(outcome.status for outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
