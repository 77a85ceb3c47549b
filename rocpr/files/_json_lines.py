"""JSON Lines, or a JSON array, with an object for each case, to columns."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from rocpr._support.frozen import Array
from rocpr.files.cells import StoredNumber
from rocpr.files.column import Column
from rocpr.language import later, refusal

_MOST_KEYS = 200  # of one field: an embedding, or the tokens' log-probabilities, has more
HINT = later(
    " Of a list or an object with over 200 entries, only the first 200 that a tenth of the lines "
    "have are read."
)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.strip().encode(errors="replace").decode()  # it may end in half an emoji
    if isinstance(value, bool):
        return str(value).upper()
    return StoredNumber(value) if isinstance(value, int | float) and value == value else ""


def _cells(values: list[Any], kinds: set[type]) -> Array:
    if kinds <= {int, float} and (numbers := np.array(values)).dtype != object:
        return numbers
    return np.array([*map(_text, values)], object)


def _fields(objects: list[dict[Any, Any]], prefix: str = "") -> Iterator[tuple[str, Array]]:
    """What is nested gets a column of its own, such as doc.label or probabilities.1."""
    times = Counter(chain.from_iterable(objects))
    common = [key for key in times if len(times) <= _MOST_KEYS or 10 * times[key] >= len(objects)]
    for key in common[: _MOST_KEYS if prefix else None]:
        name, values = _text(f"{prefix}{key}"), [case.get(key) for case in objects]
        kinds = set(map(type, values))
        if not kinds & {dict, list} or kinds - {dict, list, type(None)}:
            yield name, _cells(values, kinds)
        if kinds & {dict, list}:
            lists = (dict(enumerate(v[:_MOST_KEYS])) if type(v) is list else v for v in values)
            yield from _fields([v if type(v) is dict else {} for v in lists], f"{name}.")


def _case(line: str, number: int) -> dict[str, Any]:
    try:
        if isinstance(case := json.loads(line), dict):
            return case
    except (ValueError, RecursionError):
        pass
    raise refusal(
        "Line {number} is not a whole JSON object. JSON Lines has nothing but one object, such as "
        '{{"label": 1, "score": 0.9}}, on each line. Correct that line, or delete it.',
        number=number,
    )


def _in_document(whole: Any) -> list[Any]:
    """The array of cases, which may be the only list of objects in an object."""
    parts = whole.values() if isinstance(whole, dict) else [whole]
    lists = [part for part in parts if type(part) is list and set(map(type, part)) == {dict}]
    if len(lists) != 1:
        raise refusal(
            'It is JSON, but not one list of cases, such as [{"label": 1, "score": 0.9}, …]. '
            'Save only that list. From pandas, use orient="records".'
        )
    return lists[0]


def _in_lines(text: str) -> tuple[list[Any], Array]:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    numbers = [number for number, line in enumerate(lines, start=1) if line.strip()]
    try:  # one call is much quicker than one for each line
        cases = json.loads(f"[{','.join(lines[n - 1] for n in numbers)}]")
    except (ValueError, RecursionError):
        cases = []
    if set(map(type, cases)) != {dict} or len(cases) != len(numbers):
        cases = [_case(lines[number - 1], number) for number in numbers]
    return cases, np.array(numbers)


def columns(text: str) -> list[Column]:
    """A column for each key. A case that lacks the key has a missing value there."""
    places = None
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        if text.lstrip().startswith("["):
            raise refusal("It is not a whole JSON array ({error}).", error=error) from None
        cases, places = _in_lines(text)
    else:
        cases = _in_document(whole)
    rows = np.arange(len(cases))
    if not (found := [Column(name, cells, rows, places) for name, cells in _fields(cases)]):
        raise refusal("Its objects are all empty.")
    return found
