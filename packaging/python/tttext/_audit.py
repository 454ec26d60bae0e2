"""Audits logs with the ttt program, and gives its tables as DataFrames."""
from __future__ import annotations

import csv
import html
import io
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
from typing import IO, TYPE_CHECKING, Any, Iterable, Mapping, Sequence, Union

from . import _frames, _keywords, _logs, _tool
from ._extension import load
from ._tool import AuditError, AuditWarning

if TYPE_CHECKING:
    from pandas import DataFrame

AnyPath = Union[str, "os.PathLike[str]"]
Table = Union["DataFrame", Any]  # or Text, where a format is asked for

MOST_REFUSALS = 10
MOVES = """SELECT game_key, source, game, m.line, ply, mark, player, action, accepted, coalesce(m.extra, g.extra)
           FROM games AS g JOIN logged_moves AS m ON game_key = id"""


class Text(str):
    """A table in the format that was asked for. A notebook shows SVG as the figure."""
    attrs: dict[str, Any]

    def _repr_svg_(self) -> str | None:
        return str(self) if self.startswith(("<svg", "<?xml")) else None


class Audit:
    """Audited games, as `audit` returns them. `Audit("cup.db")` opens a database that ttt made earlier.

    Each table is the one that the ttt command of the same name prints, and takes that command's flags as
    keywords, as `audit` does. It is a DataFrame, or text with a `format` such as "latex" or "svg". The remarks
    that ttt prints below a table are in its `attrs["notes"]`.
    """

    def __init__(self, db: AnyPath) -> None:
        #: The database's file. Unless `audit` was given `db`, it is deleted along with this object.
        self.db = Path(db).absolute()
        #: What `ttt load --format json` said: how each log was read, what was checked, and the tally.
        self.loaded: dict[str, Any] = {}
        self._is_temporary = False

    def causes(self, **flags: object) -> Table:
        """A row for each bug in the logging program that would explain many of the errors."""
        return self._table("causes", [], flags)

    def findings(self, **flags: object) -> Table:
        """A row for each error or warning, with its file and line. This is `ttt check`."""
        return self._table("check", [], flags)

    def games(self, **flags: object) -> Table:
        """A row for each game, with its players, moves, verdict and result."""
        return self._table("games", [], flags)

    def moves(self) -> DataFrame:
        """A row for each logged move or refused attempt, with the other columns of its row in the log."""
        names, rows = self._query(MOVES)
        extras = [json.loads(row[-1] or "{}") for row in rows]
        logged = list({name: None for extra in extras for name in extra})
        own = names[:-1]
        table = _frames.from_rows(own + [f"logged_{name}" if name in own else name for name in logged],
                                  [(*row[:-1], *map(extra.get, logged)) for row, extra in zip(rows, extras)],
                                  range(len(own), len(own) + len(logged)))
        return table.astype({"accepted": bool})

    def standings(self, **flags: object) -> Table:
        """The players, ranked by points. `by="prompt"` ranks them for each value of that column."""
        return self._table("standings", [], flags)

    def ratings(self, **flags: object) -> Table:
        """Each player's rating, with its 95% interval."""
        return self._table("ratings", [], flags)

    def compare(self, *players: str, **flags: object) -> Table:
        """Whether one player is stronger than another. With one name, than each other one; with none, all pairs.

        With `require`, `attrs["passed"]` says whether the requirement is met.
        """
        return self._table("compare", players, flags)

    def accuracy(self, **flags: object) -> Table:
        """Each player's blunders, misses and illegal moves."""
        return self._table("accuracy", [], flags)

    def mistakes(self, **flags: object) -> Table:
        """The positions with the most blunders."""
        return self._table("mistakes", [], flags)

    def sql(self, query: str, parameters: Sequence[object] | Mapping[str, object] = ()) -> DataFrame:
        """The rows of a query, which may call the ttt_ functions but cannot change the database."""
        return _frames.from_rows(*self._query(query, parameters))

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

    def __reduce__(self) -> tuple[object, ...]:
        """A temporary database goes when this object does, so a copy, as for another process, takes one of its own."""
        start = (_temporary_audit, (self.db.read_bytes(),)) if self._is_temporary else (Audit, (self.db,))
        return (*start, {"loaded": self.loaded})

    def _query(self, query: str, parameters: Any = ()) -> tuple[list[str], list[Any]]:
        with closing(sqlite3.connect(f"{self.db.as_uri()}?mode=ro", uri=True)) as connection:
            if "ttt_" in query.lower() or hasattr(connection, "enable_load_extension"):
                load(connection)  # a Python that cannot load extensions still runs other queries
            cursor = connection.execute(query, parameters)
            return [name for name, *_ in cursor.description or ()], cursor.fetchall()

    def _run(self, command: str, operands: Iterable[str], flags: Mapping[str, object]) -> _tool.Done:
        done = _tool.run(command, [*_keywords.flags_of(command, flags), "--", str(self.db), *operands])
        said = _keywords.reworded(done.stderr, command, str(self.db))
        if done.is_refusal:
            raise AuditError(said or f"ttt stopped with status {done.status}")
        return done._replace(stderr=said)

    def _table(self, command: str, operands: Sequence[str], flags: Mapping[str, object]) -> Table:
        done = self._run(command, operands, {**flags, "format": flags.get("format") or "json"})
        table: Any
        if flags.get("format"):
            table = Text(done.stdout)
        elif rows := json.loads(done.stdout, object_pairs_hook=list):
            names = [name for name, _ in rows[0]]
            table = _frames.from_rows(names, [[value for _, value in row] for row in rows],
                                      _sliced(names, flags.get("by"), self.loaded))
        else:  # JSON with no rows has no column names either
            header = self._run(command, operands, {**flags, "format": "csv"}).stdout
            table = _frames.from_rows(next(csv.reader(io.StringIO(header)), []), [])
        table.attrs = {"notes": done.stderr.splitlines()}
        if flags.get("require"):
            table.attrs["passed"] = done.status == 0
        cautions = re.findall(r"(?im)^(?:.*: )?warning: (.*)", done.stderr)
        if command in ("check", "causes") and not self._query("SELECT 1 FROM games WHERE verdict NOTNULL LIMIT 1")[1]:
            cautions.append("nothing was checked, since no moves or boards were read")
        for caution in cautions:
            warnings.warn(caution, AuditWarning, stacklevel=3)
        return table


def _sliced(names: Sequence[str], by: object, loaded: Mapping[str, Any]) -> list[int]:
    """The places of the columns that `by` adds, but for those with a role: they hold names, ids or boards."""
    asked = {word.partition("=")[2].lower() for word in _keywords.flags_of("", {"by": by or None})}
    with_roles = {each["name"].lower() for log in loaded.get("logs", ()) for each in log["columns"] if each["role"]}
    wanted = (asked - with_roles - {"source", "event"}) | {binned.rpartition(":")[0] for binned in asked}
    return [place for place, name in enumerate(names) if name.lower() in wanted]


def audit(logs: DataFrame | AnyPath | Iterable[AnyPath] | Iterable[Mapping[str, object]] | IO[Any], *,
          db: AnyPath | None = None, **flags: object) -> Audit:
    """Reads logs, and referees every game.

    `logs` is the path of a log, a folder or an archive, or a list of paths. Or it is a DataFrame of pandas or
    polars, a list of dicts, or an open file. In a frame or a list, a finding's line is the row's position,
    counted from 1. `db` is a database to add the games to and to keep; without it nothing is left on disk.

    The other keywords are the flags of `ttt load`, which overrule what it detects:

        encoding="utf-16"                   --encoding utf-16
        shared_ids=True                     --shared-ids
        header=False                        --no-header
        map={"x": "white", "o": "black"}    --map x=white --map o=black
        pattern=["a", "b"]                  --pattern a --pattern b

    Raises AuditError if any log is refused. Gives an AuditWarning if one may have been misread, or if a
    row or a file was left out.
    """
    taken = _logs.take(logs)
    result = Audit(db) if db else _temporary_audit(b"")
    done = _load_piped(result, taken, flags) if isinstance(taken, _logs.Piped) else _load_paths(result, taken, flags)
    result.loaded = json.loads(done.stdout or '{"logs": []}')
    if done.is_refusal:
        refusals = [_keywords.advice(log, str(result.db), flags) for log in result.loaded["logs"]
                    if log["status"] == "refused" and log["message"]]
        if len(refusals) > MOST_REFUSALS:
            refusals[MOST_REFUSALS:] = [f"In all, {len(refusals):,} logs were refused."]
        raise AuditError("\n".join(refusals) or _keywords.reworded(done.stderr, "load", str(result.db))
                         or f"ttt stopped with status {done.status}")
    for caution in _cautions(result, done.stderr, flags):
        warnings.warn(caution, AuditWarning, stacklevel=2)
    return result


def _temporary_audit(database: bytes) -> Audit:
    folder, owner = tempfile.mkdtemp(prefix="tttext-"), os.getpid()
    result = Audit(Path(folder, "audit.db"))
    result._is_temporary = True
    # A forked process has the object too, and must leave the folder alone.
    weakref.finalize(result, lambda: shutil.rmtree(folder, ignore_errors=True) if os.getpid() == owner else None)
    if database:
        result.db.write_bytes(database)
    return result


def _load_words(into: Audit, flags: Mapping[str, object]) -> list[str]:
    return [*_keywords.flags_of("load", {**flags, "format": "json"}), "--", str(into.db)]


def _load_piped(into: Audit, log: _logs.Piped, flags: Mapping[str, object]) -> _tool.Done:
    flags = {**flags, "name": flags.get("name") or log.name}
    with tempfile.TemporaryFile() as file:
        for part in log.parts:
            if isinstance(part, str):
                part, flags["encoding"] = part.encode(), None  # whatever it was, it is UTF-8 now
            file.write(part)
        file.seek(0)
        return _tool.run("load", [*_load_words(into, flags), "-"], stdin=file)


def _load_paths(into: Audit, paths: Sequence[Path], flags: Mapping[str, object]) -> _tool.Done:
    folder = into.db.parent if into._is_temporary else None
    operands = [_link_into(folder, path) if folder else str(path) for path in paths]
    return _tool.run("load", [*_load_words(into, flags), *operands], folder=folder)


def _link_into(folder: Path, log: Path) -> str:
    """ttt names a log by its path from the database. A link beside a temporary database keeps that name short."""
    link = folder / log.name
    if not log.is_file() or link.exists() or log.name == "audit.db":
        return str(log.absolute())
    link.symlink_to(log.absolute())
    return log.name


def _cautions(made: Audit, stderr: str, flags: Mapping[str, object]) -> Iterable[str]:
    yield from (_keywords.reworded(line, "load", str(made.db)) for line in stderr.splitlines() if ": note: " in line)
    for log in made.loaded["logs"]:
        yield from (f"{log['name']}: {_keywords.advice(doubt, str(made.db), flags)}" for doubt in log["doubts"])
        found = log["tally"]["findings"] if log["tally"] else {}
        for code, what in ("unreadable_row", "some rows"), ("unknown_result", "some results"):
            if found.get(code):
                yield f'{log["name"]}: {what} could not be read; findings(code="{code}") lists them'
