"""Makes DataFrames from ttt's rows."""
from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, Container, Sequence

if TYPE_CHECKING:
    from pandas import DataFrame

NAME_OR_ID = re.compile(r"(?i:(^|[\W_])(id|name)$)|[a-z](Id|ID|Name)$")
# Not 007, nor more digits than a column of numbers holds.
WHOLE = re.compile(r"-?(0|[1-9][0-9]{0,17})")
NUMBER = re.compile(WHOLE.pattern + r"(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?")


def from_rows(names: Sequence[str], rows: Sequence[Sequence[Any]], logged: Container[int] = ()) -> DataFrame:
    """Whole numbers stay whole even where some are missing. `logged` has the places of the log's own columns."""
    try:
        import pandas
    except ImportError as error:
        raise ImportError("tttext needs pandas for its tables. Install it, as with `pip install pandas`.") from error
    columns = {}
    for place, name in enumerate(names):
        values = [row[place] for row in rows]
        if place in logged and not NAME_OR_ID.search(name):
            values = _as_numbers(values)
        kinds = {type(value) for value in values}
        dtype = "Int64" if kinds == {int, type(None)} else None if rows else object
        columns[place] = pandas.Series(values, dtype=dtype)
    return pandas.DataFrame(columns).set_axis(names, axis="columns")


def _as_numbers(values: list[Any]) -> list[Any]:
    """ttt keeps a log's columns as text. One that has only numbers and gaps becomes numbers."""
    texts = {str(value) for value in values if value not in (None, "")}
    for form, convert in (WHOLE, int), (NUMBER, float):
        if texts and all(map(form.fullmatch, texts)):
            return [None if value in (None, "") else convert(value) for value in values]
    return values
