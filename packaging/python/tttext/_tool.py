"""Finds and runs the ttt program."""
from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import Iterable, Iterator, Mapping, NamedTuple

BUNDLED = Path(__file__).resolve().with_name("ttt")
NOT_DONE = 2  # the least exit status that is a refusal; 1 only says that faults were found


class AuditError(Exception):
    """ttt refused a log or a request. The message is its own, and names the cause and the fix."""


class AuditWarning(UserWarning):
    """ttt gave an answer, but doubts it or left something out."""


class Done(NamedTuple):
    returncode: int
    stdout: str
    stderr: str


def main() -> None:
    """The command ttt, which the wheel installs."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and ttt would inherit that
    os.execv(BUNDLED, ["ttt", *sys.argv[1:]])


def find() -> str:
    found = str(BUNDLED) if BUNDLED.exists() else shutil.which("ttt")
    if not found:
        raise AuditError("this copy of tttext came without the ttt program, and there is none on the PATH. In the "
                         "project's source, run `sudo make install`, or install the wheel that `make wheel` builds.")
    return os.path.abspath(found)


def flags_of(command: str, keywords: Mapping[str, object]) -> Iterator[str]:
    """Turns keywords into flags, as `audit` describes."""
    for keyword, value in keywords.items():
        name = keyword.replace("_", "-")
        if value is True:
            yield f"--{name}"
        elif value is False:
            if f"--no-{name} " in run(command, ["--help"]).stdout:
                yield f"--no-{name}"
        elif isinstance(value, Mapping):
            yield from (f"--{name}={key}={'' if each is None else each}" for key, each in value.items())
        elif isinstance(value, Iterable) and not isinstance(value, str):
            yield from (f"--{name}={each}" for each in value)
        elif value is not None:
            yield f"--{name}={value}"


def run(command: str, words: Iterable[str], text: str = "", folder: str | None = None) -> Done:
    """Runs ttt in `folder`, with `text` as its standard input."""
    done = subprocess.run([find(), command, *words], input=text, cwd=folder, capture_output=True,
                          encoding="utf-8", errors="replace")
    return Done(done.returncode, done.stdout, done.stderr)


def check(done: Done) -> Done:
    """Raises the tool's message if it refused."""
    if not 0 <= done.returncode < NOT_DONE:
        raise AuditError(done.stderr.strip() or f"ttt stopped with status {done.returncode}")
    return done
