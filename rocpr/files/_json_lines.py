"""JSON Lines, with an object for each case, to rows of cells."""

import io
import json
from bisect import bisect
from collections.abc import Iterator
from typing import Any

from rocpr.files._header import Source
from rocpr.files.cells import StoredNumber
from rocpr.language import refusal, tr

_LONGEST_LIST = 20  # a longer one, such as an embedding, is no row of scores


def _whole(text: str) -> str:
    """Text that was cut short may end in half an emoji."""
    return text.encode(errors="replace").decode()


def _cells(name: str, value: Any) -> Iterator[tuple[str, str]]:
    """What is nested gets a column of its own, such as doc.label or probabilities.1."""
    if isinstance(value, list) and len(value) <= _LONGEST_LIST:
        value = dict(enumerate(value))
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _cells(_whole(f"{name}.{key}" if name else key), inner)
    elif isinstance(value, list):
        yield name, tr("[{count:,} values]", count=len(value))
    elif isinstance(value, bool):
        yield name, str(value).upper()
    elif type(value) is StoredNumber:
        yield name, value
    else:
        yield name, _whole((value or "").strip())


def rows(text: str) -> tuple[list[str], Source]:
    """The names, and the rows. A key that a line lacks is a missing value there."""
    decoder = json.JSONDecoder(parse_float=StoredNumber, parse_int=StoredNumber, parse_constant=str)
    places: dict[str, int] = {}
    found = []
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        if not line.strip():
            continue
        try:
            case = decoder.decode(line)
            cells = dict(_cells("", case)) if isinstance(case, dict) else None
        except (ValueError, RecursionError):
            cells = None
        if cells is None:
            raise refusal(
                "Line {number} is not a whole JSON object. JSON Lines has one object, such as "
                '{{"label": 1, "score": 0.9}}, on each line, with no commas between them.',
                number=number,
            )
        found.append((number, {places.setdefault(k, len(places)): v for k, v in cells.items()}))
    if not places:
        raise refusal("Its objects are all empty.")
    parents = {name[:i] for name in places for i, letter in enumerate(name) if letter == "."}
    for name in parents & places.keys():  # a null in place of a nested object is no column
        if not any(cells.get(places[name]) for _, cells in found):
            del places[name]
    kept = list(places.values())
    rows = (
        (n, [c.get(i, "") for i in kept[: bisect(kept, max(c, default=0)) or 1]]) for n, c in found
    )
    return list(places), Source(rows, delimiter=None)
