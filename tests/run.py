"""Runs cmocka programs and unittest files or folders, a few at a time, and adds up their results."""
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SLOWEST = ("test_random_changes", "test_layouts", "test_locks", "test_shapes")  # so they start first


def run(path):
    """Returns the output, and how many tests passed, failed and were skipped."""
    is_python = path.suffix == ".py"
    command = [sys.executable, "-B", "-m", "unittest", "-v", str(path)] if is_python else [path]
    done = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace", timeout=500)
    endings = [r"\.\.\. ok$", r"^(FAIL|ERROR): ", r"\.\.\. skipped "] if is_python else [
        r"^\[ +OK \]", r"^\[ +FAILED +\] \w+$", r"^\[ +SKIPPED \] \w+$"]
    passed, failed, skipped = (len(re.findall(ending, done.stdout, re.M)) for ending in endings)
    return done.stdout, passed, max(failed, done.returncode != 0), skipped


def main():
    paths = []
    for path in map(Path, sys.argv[1:]):
        paths += sorted(path.rglob("test_*.py")) if path.is_dir() else [path]
    paths.sort(key=lambda path: path.stem not in SLOWEST)
    totals = [0, 0, 0]
    with ThreadPoolExecutor(min(8, os.cpu_count() + 1)) as pool:
        for path, (output, *counts) in zip(paths, pool.map(run, paths)):
            print("FAIL" if counts[1] else "ok  ", path, flush=True)
            for reason in sorted(set(re.findall(r"\.\.\. skipped (.*)", output))):
                print("     skipped:", reason)
            if counts[1]:
                print(output)
            totals = [a + b for a, b in zip(totals, counts)]
    print("{} passed, {} failed, {} skipped".format(*totals))
    return totals[1] > 0 or not paths


if __name__ == "__main__":
    sys.exit(main())
