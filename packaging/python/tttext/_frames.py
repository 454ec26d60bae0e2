"""Takes DataFrames apart for ttt, and makes them from its rows. Only this file uses pandas."""
from __future__ import annotations

import csv
import io
from typing import TYPE_CHECKING, Any, Sequence

if TYPE_CHECKING:
    from pandas import DataFrame


def pandas() -> Any:
    try:
        import pandas
    except ImportError as error:
        raise ImportError("tttext.audit needs pandas. Install it, as with `pip install pandas`.") from error
    return pandas


def to_json_lines(frame: DataFrame) -> str:
    """A line for each row, with its lists, arrays and dicts. An index is kept as a column if it has a name."""
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(named) if named else frame.copy(deep=False)
    # One missing value makes pandas hold whole numbers as floats, and game 7 would become game 7.0.
    for name in frame.select_dtypes("float").columns:
        frame[name] = frame[name].convert_dtypes()
    return str(frame.to_json(orient="records", lines=True, date_format="iso", double_precision=15, default_handler=str))


def from_rows(names: Sequence[str], rows: Sequence[Sequence[object]]) -> DataFrame:
    """Text stays text, and whole numbers stay whole even where some are missing."""
    columns = {}
    for place in range(len(names)):
        values = [row[place] for row in rows]
        kinds = {type(value) for value in values}
        dtype = "Int64" if kinds == {int, type(None)} else None if rows else object
        columns[place] = pandas().Series(values, dtype=dtype)
    return pandas().DataFrame(columns).set_axis(names, axis="columns")


def from_header(text: str) -> DataFrame:
    """An empty table, from the first row of a CSV."""
    return from_rows(next(csv.reader(io.StringIO(text)), []), [])
