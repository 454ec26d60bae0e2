"""Audits many logs on Spark: executors run `ttt load` into shards, and the driver merges them.

    spark-submit audit_logs.py all.db /shared/logs --shards /shared/shards [-- FLAGS for ttt load]

The logs, the shards folder and ttt must be at the same paths on every machine.
Exit status, as for ttt load: 0 done, 1 some rows were unreadable, 2 some file was refused.
"""
import argparse
import hashlib
import os
import re
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import NamedTuple, Optional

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


def name_says(name: str) -> Optional[str]:
    """Gives "log", "maybe" or None, by the rule that ttt has for a folder."""
    stem, ending = os.path.splitext(name.lower())
    if ending in (".gz", ".zst", ".xz", ".bz2"):
        stem, ending = os.path.splitext(stem)
    if ending in (".csv", ".tsv", ".json", ".jsonl", ".ndjson"):
        return "log"
    if stem in ("readme", "license", "licence", "notice", "copying"):
        return None
    return "maybe" if re.fullmatch(r"(\.(|[0-9].*|txt|log|dat|data|psv|db|sqlite3?))?", ending) else None


def fail(error: OSError) -> None:
    raise error


def find_logs(paths: list[Path]) -> tuple[dict[Path, str], int]:
    """The files to load, in name order and each with what its name says; and how many were skipped."""
    logs = {path.absolute(): "log" for path in paths if not path.is_dir()}
    skipped = 0
    for top in filter(Path.is_dir, paths):
        for folder, folders, files in os.walk(top.absolute(), onerror=fail):
            skipped += len(folders) + len(files)
            folders[:] = [name for name in folders if name[0] not in "._" and not Path(folder, name).is_symlink()]
            found = {Path(folder, name): says for name in files
                     if name[0] not in "._" and (says := name_says(name)) and Path(folder, name).is_file()}
            skipped -= len(folders) + len(found)
            logs.update((path, logs.get(path, says)) for path, says in found.items())
    return dict(sorted(logs.items(), key=lambda log: os.fsencode(log[0]))), skipped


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
    logs, skipped = find_logs(arguments.logs)
    if not logs:
        parser.error("there are no logs in the folders given")
    ttt = os.path.abspath(arguments.ttt) if os.sep in arguments.ttt else arguments.ttt
    arguments.shards.mkdir(parents=True, exist_ok=True)

    task = partial(load_shard, ttt, arguments.shards.absolute(), argv[split + 1:])
    with SparkContext(appName="ttt audit") as spark:
        outcomes: list[Outcome] = spark.parallelize(list(logs), min(len(logs), 10000)).map(task).collect()

    for outcome in outcomes:
        print(outcome.messages, end="", file=sys.stderr)
    outcomes = [outcome for outcome, says in zip(outcomes, logs.values()) if outcome.status != REFUSED or says == "log"]
    if skipped := skipped + len(logs) - len(outcomes):
        print(f"skipped {skipped} file{'s' * (skipped > 1)}, hidden or not logs", file=sys.stderr)
    status = merge(ttt, arguments.database, [o.shard for o in outcomes if o.status != REFUSED])
    return max([status if outcomes else REFUSED, *(outcome.status for outcome in outcomes)])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
