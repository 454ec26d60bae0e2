"""Finds and runs the ttt program."""
from __future__ import annotations

import functools
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import IO, Iterable, NamedTuple

BUNDLED = Path(__file__).resolve().with_name("ttt")


class AuditError(Exception):
    """ttt refused a log or a request. The message names the cause and the fix."""


class AuditWarning(UserWarning):
    """ttt gave an answer, but doubts it or left something out."""


class Done(NamedTuple):
    status: int
    stdout: str
    stderr: str

    @property
    def is_refusal(self) -> bool:
        return self.status not in (0, 1)  # 1 only says that faults were found


def main() -> None:
    """The command ttt, which the package installs."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and ttt would inherit that
    try:
        os.execv(find(), ["ttt", *sys.argv[1:]])
    except AuditError as error:
        print(error, file=sys.stderr)
        sys.exit(2)


@functools.lru_cache(maxsize=None)
def find() -> str:
    found = str(BUNDLED) if BUNDLED.exists() else shutil.which("ttt")
    if not found:
        raise AuditError("tttext.audit runs the program ttt, which is installed with this package only on Linux. "
                         "On other systems, use the web page that `make page` builds.")
    # With this variable, the system lists a program's libraries, as for ldd. Debian names its packages after them.
    listed = subprocess.run([found], env={**os.environ, "LD_TRACE_LOADED_OBJECTS": "1"}, capture_output=True)
    missing = [name + "-" * name[-1].isdigit() + version for name, version in
               re.findall(r"(\S+)\.so\.(\S+) => not found", os.fsdecode(listed.stdout))]
    if missing:
        raise AuditError("ttt needs libraries that this system lacks. On Debian or Ubuntu, install them with:\n"
                         f"  sudo apt-get install {' '.join(dict.fromkeys(missing))}")
    return os.path.abspath(found)


def run(command: str, words: Iterable[str], stdin: IO[bytes] | None = None, folder: Path | None = None) -> Done:
    done = subprocess.run([find(), command, *words], stdin=stdin or subprocess.DEVNULL, cwd=folder,
                          capture_output=True, encoding="utf-8", errors="replace")
    return Done(done.returncode, done.stdout, done.stderr)
