"""Where a column came from, so that two results can tell whether they are of the same rows."""

import weakref
from typing import Any, NamedTuple

import numpy as np

from rocpr._support.frozen import Array
from rocpr.language import tr


class Origin(NamedTuple):
    name: str
    rows: Any  # an id for each: its place in the table as first read, or its pandas index


_of_arrays: dict[int, Origin] = {}  # a Table hands out plain arrays, which can carry nothing


def noted(array: Array, origin: Origin) -> Array:
    _of_arrays[id(array)] = origin
    weakref.finalize(array, _of_arrays.pop, id(array), None)
    return array


def name_of(column: Any, otherwise: str) -> str:
    return (
        tr("Column {name!r}", name=_of_arrays[id(column)].name)
        if id(column) in _of_arrays
        else otherwise
    )


def rows_of(*columns: Any) -> Any:
    """The ids of the first of these columns that has any. Lists and most arrays have none."""
    for column in columns:
        if id(column) in _of_arrays:
            return _of_arrays[id(column)].rows
        if hasattr(column, "iloc"):
            return column.index
    return None


def first_difference(a: Any, b: Any) -> int | None:
    """The first place at which two equally long lists of ids disagree, if both are known."""
    if a is None or b is None or a is b or (hasattr(a, "equals") and a.equals(b)):
        return None
    differs = np.flatnonzero(np.asarray(a) != np.asarray(b))
    return int(differs[0]) if len(differs) else None
