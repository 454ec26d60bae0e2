"""Runs commands in turns, and prints what they cost as rows of a Markdown table."""
import os
import shutil
import statistics
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from tests.support.tool import GENERATE, TTT

MEMORY_LIMIT = 64  # MiB


class Failure(Exception):
    """A command failed, or the answers differ, so the times would mean nothing."""


class Job(NamedTuple):
    """A command. The file that it `writes` is removed before each run, or else set to a copy of `start`."""
    command: list
    writes: str = None
    start: str = None
    statuses: tuple = (0,)


class Cost(NamedTuple):
    seconds: float  # the median
    memory: float  # the highest peak, in MiB


def output_of(*command, statuses=(0,), stdout=subprocess.PIPE):
    done = subprocess.run(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=stdout, stderr=subprocess.PIPE,
                          text=True)
    if done.returncode not in statuses:
        raise Failure(f"{' '.join(map(str, command))[:300]} exited with {done.returncode}: {done.stderr[:1000]}")
    return done.stdout


def generate(name, *arguments):
    with open(name, "wb") as file:
        output_of(GENERATE, *arguments, stdout=file)
    return name


def load(*arguments, database="ours.db"):
    return Job([TTT, "load", database, *arguments], database)


def run_once(job):
    if job.writes:
        Path(job.writes).unlink(missing_ok=True)
        if job.start:
            shutil.copy(job.start, job.writes)
        os.sync()
    began = time.perf_counter()
    output_of("/usr/bin/time", "-q", "-f", "%M", "-o", "peak", *job.command, statuses=job.statuses,
              stdout=subprocess.DEVNULL)
    return Cost(time.perf_counter() - began, int(Path("peak").read_text()) / 1024)


def race(runs, jobs):
    """Runs the jobs of a dict in turns, and returns the Cost of each under its key."""
    rounds = [{name: run_once(job) for name, job in jobs.items()} for _ in range(runs)]
    return {name: Cost(statistics.median(costs[name].seconds for costs in rounds),
                       max(costs[name].memory for costs in rounds)) for name in jobs}


def agree(what, answers):
    """Checks that all the values of a dict are one answer, and not an empty one."""
    if len(set(answers.values())) != 1 or not all(answers.values()):
        raise Failure(f"the answers differ on {what}: { {name: text[:200] for name, text in answers.items()} }")


def show_heading(title):
    print(f"\n### {title}\n\n| work | ours | against | ratio | target |\n| --- | --- | --- | --- | --- |", flush=True)


def show(work, ours, theirs, faster=None, within=None, unit="s"):
    """One row. `faster` is the least for theirs over ours, 0 if any will do; `within` the most for ours over theirs."""
    if faster is None:
        ratio, target = f"{ours / theirs:.2f}x", f"at most {within}x" if within else ""
        met = not within or ours / theirs <= within
    else:
        ratio, target = f"{theirs / ours:.2f}x faster", f"at least {faster}x faster" if faster else ""
        met = theirs / ours >= faster
    amounts = " | ".join(f"{amount:.{3 if amount < 0.1 else 2}f} {unit}" for amount in (ours, theirs))
    print(f"| {work} | {amounts} | {ratio} | {target}{'' if met else ', **missed**'} |", flush=True)


def show_memory(work, cost):
    show(f"{work}: memory", cost.memory, MEMORY_LIMIT, within=1, unit="MiB")
