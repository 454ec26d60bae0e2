"""Audits logs with the ttt program, and gives its tables as DataFrames."""
from __future__ import annotations

import html
import json
import os
import re
import shutil
import sqlite3
import tempfile
import warnings
import weakref
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, Iterable, Mapping, Sequence, Union

from . import _frames, _tool
from ._extension import load

if TYPE_CHECKING:
    from pandas import DataFrame

AnyPath = Union[str, "os.PathLike[str]"]


class Audit:
    """Audited games, as `audit` returns them. `Audit("cup.db")` opens a database that ttt made earlier.

    Each table is the one that the ttt command of the same name prints, and takes that command's flags as
    keywords, as `audit` does. The remarks that ttt prints below a table are in its `attrs["notes"]`.
    """

    def __init__(self, db: AnyPath) -> None:
        #: The database's file. Unless `audit` was given `db`, it is deleted along with this object.
        self.db = Path(db).absolute()
        #: What `ttt load --format json` said: how each log was read, what was checked, and the tally.
        self.loaded: dict[str, Any] = {}

    def games(self, **flags: object) -> DataFrame:
        """A row for each game, with its players, moves, verdict and result."""
        return self._table("games", [], flags)

    def findings(self, **flags: object) -> DataFrame:
        """A row for each error or warning, with its file and line. This is `ttt check`."""
        return self._table("check", [], flags)

    def standings(self, **flags: object) -> DataFrame:
        """The players, ranked by points. `by="prompt"` ranks them for each value of that column."""
        return self._table("standings", [], flags)

    def ratings(self, **flags: object) -> DataFrame:
        """Each player's rating, with its 95% interval."""
        return self._table("ratings", [], flags)

    def compare(self, *players: str, **flags: object) -> DataFrame:
        """Whether one player is stronger than another. With one name, than each other one; with none, all pairs.

        With `require`, `attrs["passed"]` says whether the requirement is met.
        """
        return self._table("compare", players, flags)

    def accuracy(self, **flags: object) -> DataFrame:
        """Each player's blunders, misses and illegal moves."""
        return self._table("accuracy", [], flags)

    def mistakes(self, **flags: object) -> DataFrame:
        """The positions with the most blunders."""
        return self._table("mistakes", [], flags)

    def sql(self, query: str, parameters: Sequence[object] | Mapping[str, object] = ()) -> DataFrame:
        """The rows of a query, which may call the ttt_ functions but cannot change the database."""
        with closing(sqlite3.connect(f"{self.db.as_uri()}?mode=ro", uri=True)) as connection:
            if "ttt_" in query.lower() or hasattr(connection, "enable_load_extension"):
                load(connection)  # a Python that cannot load extensions still runs other queries
            cursor = connection.execute(query, parameters)
            return _frames.from_rows([name for name, *_ in cursor.description or ()], cursor.fetchall())

    def report(self, path: AnyPath, **flags: object) -> None:
        """Writes the report, which is one HTML page. With `each_player=True`, `path` is a folder."""
        self._run("report", [], {"output": os.fspath(path), **flags})

    def _repr_html_(self) -> str:
        """The report, for a notebook. A frame keeps its style apart, and the base keeps its links inside it."""
        page = self._run("report", [], {"output": "-"}).stdout.replace("<head>", '<head><base href="about:srcdoc">', 1)
        return (f'<iframe title="The report" sandbox style="width: 100%; height: 40rem; border: 0" '
                f'srcdoc="{html.escape(page)}"></iframe>')

    def __repr__(self) -> str:
        return f"<tttext.Audit: {self.loaded['tally']['words'] if self.loaded else self.db}>"

    def _run(self, command: str, operands: Iterable[str], flags: Mapping[str, object]) -> _tool.Done:
        return _tool.check(_tool.run(command, [*_tool.flags_of(command, flags), "--", str(self.db), *operands]))

    def _table(self, command: str, operands: Sequence[str], flags: Mapping[str, object]) -> DataFrame:
        done = self._run(command, operands, {**flags, "format": "json"})
        rows = json.loads(done.stdout, object_pairs_hook=list)
        if rows:
            table = _frames.from_rows([name for name, _ in rows[0]], [[value for _, value in row] for row in rows])
        else:  # JSON with no rows has no column names either
            table = _frames.from_header(self._run(command, operands, {**flags, "format": "csv"}).stdout)
        table.attrs["notes"] = done.stderr.splitlines()
        if flags.get("require"):
            table.attrs["passed"] = done.returncode == 0
        for warning in re.findall(r"(?im)^(?:ttt: )?warning: (.*)", done.stderr):
            warnings.warn(warning, _tool.AuditWarning, stacklevel=3)
        return table


def audit(logs: DataFrame | AnyPath | Iterable[AnyPath], *, db: AnyPath | None = None, **flags: object) -> Audit:
    """Reads logs, and referees every game. It needs pandas.

    `logs` is a DataFrame, or the path of a log, a folder or an archive, or several paths. In a DataFrame,
    a finding's line is the row's position, counted from 1. `db` is a database to add the games to and to
    keep; without it nothing is left on disk.

    The other keywords are the flags of `ttt load`, which overrule what it detects:

        first="any"                     --first any
        shared_ids=True                 --shared-ids
        header=False                    --no-header
        map={"x": "white", "o": "black"}    --map x=white --map o=black
        pattern=["a", "b"]              --pattern a --pattern b

    Raises AuditError if any log is refused. Gives an AuditWarning if one may have been misread, if a
    row or a file was left out, or if ttt had to learn from the games what a result means.
    """
    folder = None if db else tempfile.mkdtemp(prefix="tttext-")
    result = Audit(db or Path(str(folder), "audit.db"))
    if folder:
        weakref.finalize(result, shutil.rmtree, folder, ignore_errors=True)
    words = [*_tool.flags_of("load", {**flags, "format": "json"}), "--", str(result.db)]
    if isinstance(logs, _frames.pandas().DataFrame):
        name = [] if flags.get("name") else ["--name=DataFrame"]
        done = _tool.run("load", [*name, *words, "-"], _frames.to_json_lines(logs))
    else:
        paths = [Path(path) for path in ([logs] if isinstance(logs, (str, os.PathLike)) else logs)]
        operands = [_link_into(folder, path) if folder else str(path) for path in paths]
        done = _tool.run("load", [*words, *operands], folder=folder)
    result.loaded = json.loads(_tool.check(done).stdout)
    for warning in _warnings_in(result.loaded, done.stderr):
        warnings.warn(warning, _tool.AuditWarning, stacklevel=2)
    return result


def _link_into(folder: str, log: Path) -> str:
    """ttt names a log by its path from the database. A link beside a temporary database keeps that name short."""
    link = Path(folder, log.name)
    if not log.is_file() or link.exists() or log.name == "audit.db":
        return str(log.absolute())
    link.symlink_to(log.absolute())
    return log.name


def _warnings_in(loaded: Mapping[str, Any], stderr: str) -> Iterable[str]:
    yield from (line for line in stderr.splitlines() if ": note: " in line)
    for log in loaded["logs"]:
        yield from (f"{log['name']}: {doubt['message']}" for doubt in log["doubts"])
        found = log["tally"]["findings"] if log["tally"] else {}
        for code, what in ("unreadable_row", "some rows"), ("unknown_result", "some results"):
            if found.get(code):
                yield f"{log['name']}: {what} could not be read; findings(code={code!r}) lists them"
