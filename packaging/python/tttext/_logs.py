"""Takes what `audit` is given: paths, or else something that it writes out for ttt to read."""
from __future__ import annotations

import csv
import io
import json
import os
import sys
from collections import Counter
from pathlib import Path
from typing import Any, Iterable, Iterator, Mapping, NamedTuple


class Piped(NamedTuple):
    """A log that is in no file."""
    name: str
    parts: Iterable[str | bytes]


def take(logs: Any) -> list[Path] | Piped:
    if isinstance(logs, (str, os.PathLike)):
        return [Path(logs)]
    if _is_frame_of("pandas", logs):
        return Piped("DataFrame", _json_lines(_rows_of(logs)))
    if _is_frame_of("polars", logs):
        return Piped("DataFrame", (part.write_ndjson() for part in logs.iter_slices()))
    if callable(getattr(logs, "read", None)):
        name = getattr(logs, "name", None)
        return Piped(Path(name).name if name and isinstance(name, str) else "file", _chunks_of(logs))
    kind = type(logs).__name__
    if isinstance(logs, (list, tuple, set, Iterator)):
        items = list(logs)
        if not items:
            raise ValueError(f"tttext.audit was given no logs: the {kind} is empty")
        if all(isinstance(item, (str, os.PathLike)) for item in items):
            return [Path(item) for item in items]
        if all(isinstance(item, Mapping) for item in items):
            return Piped("list", _json_lines(items))
        kind += " of " + " and ".join(sorted({type(item).__name__ for item in items}))
    raise TypeError("tttext.audit takes a path, a list of paths, a DataFrame of pandas or polars, a list of dicts "
                    f"or an open file, not {kind}")


def _is_frame_of(library: str, logs: object) -> bool:
    return isinstance(logs, getattr(sys.modules.get(library), "DataFrame", ()))


def _chunks_of(file: Any) -> Iterator[str | bytes]:
    while chunk := file.read(1 << 20):
        yield chunk


def _rows_of(frame: Any) -> Iterator[dict[str, object]]:
    """An index is kept as a column if it has a name."""
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(named) if named else frame
    names = [str(name) for name in frame.columns]
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"the DataFrame has {count} columns named {name!r}; rename or drop all but one")
    return (dict(zip(names, row)) for row in zip(*(_values_of(column) for _, column in frame.items())))


def _values_of(column: Any) -> Iterable[object]:
    """Floats, dates and times are the text that to_csv writes, so that a frame and its CSV give one answer."""
    if column.dtype.kind in "fmM" or column.dtype.name == "category":
        return (text or None for text, in csv.reader(io.StringIO(column.to_csv(index=False, header=False))))
    return list(column.astype(object).where(column.notna(), None))


def _json_lines(rows: Iterable[Mapping[Any, object]]) -> Iterator[str]:
    encode = json.JSONEncoder(default=_plain, check_circular=False).encode
    return (encode(row) + "\n" for row in rows)


def _plain(value: Any) -> object:
    """What stands in JSON for a value that it has no form for."""
    if isinstance(value, Mapping):
        return dict(value)
    kind = getattr(getattr(value, "dtype", None), "kind", "")
    if kind == "f":  # by way of its text, or a float32 of 0.7 would become 0.699999988
        return value.astype(str).astype(float).tolist()
    if hasattr(value, "tolist") and kind not in ("m", "M"):
        return value.tolist()
    return None if str(value) in ("<NA>", "NaT") else str(value)
