"""Comparing a learner's result with ours, whatever container it is in."""

import math
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

from rocpr.language import tr

_NOISE = 1e-9  # of floating point
_LONGEST_SHOWN = 20


class Unordered(list[Any]):
    """The items of a set. It equals no list, since their order could be right only by luck."""


class Loose(float):
    """A number on which methods differ: the usual value, and the spans that any may fall in."""

    spans: list[tuple[float, float]]


def loose(usual: float, spans: Iterable[tuple[float, float]]) -> Loose:
    number = Loose(usual)
    number.spans = list(spans)
    return number


def one_of(options: Iterable[float]) -> Loose:
    spans = [(option, option) for option in options]
    return loose(spans[0][0], spans)


def _spans(number: float) -> list[tuple[float, float]]:
    return number.spans if isinstance(number, Loose) else [(number, number)]


def plain(value: Any) -> Any:
    """Numbers as floats, and lists, tuples, arrays and generators as lists."""
    if hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if isinstance(value, Real | Decimal):
        return value if isinstance(value, Loose) else float(value)
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        items = [plain(item) for item in islice(value, 10_000)]
        return Unordered(sorted(items, key=repr)) if isinstance(value, set | frozenset) else items
    return value


def shape(value: Any) -> Any:
    if isinstance(value, list):
        return [shape(item) for item in value]
    return float if isinstance(value, float) else type(value)


def each(change: Callable[[float], float], value: Any) -> Any:
    if isinstance(value, list):
        return type(value)(each(change, item) for item in value)
    return change(value) if isinstance(value, float) else value


def pairwise(agree: Callable[[float, float], bool], value: Any, target: Any) -> bool:
    """Whether the two have the same shape, and each number agrees with its counterpart."""
    if isinstance(value, list) and isinstance(target, list):
        if isinstance(value, Unordered) or len(value) != len(target):
            return False
        return all(pairwise(agree, a, b) for a, b in zip(value, target))
    return isinstance(value, float) and isinstance(target, float) and agree(value, target)


def near(number: float, target: float, tolerance: float = _NOISE) -> bool:
    if math.isnan(target):  # a known mistake can be to return NaN
        return math.isnan(number)
    return any(low - tolerance <= number <= high + tolerance for low, high in _spans(target))


def shortened(number: float, target: float, decimals: int) -> bool:
    """Whether the number is the target, rounded or cut off to so many decimals."""
    if not math.isfinite(number) or not math.isfinite(target):
        return number == target
    unit = 10.0**-decimals
    rounded = near(number, target, unit / 2 + _NOISE)
    middle_of_what_was_cut = number + math.copysign(unit / 2 - 2 * _NOISE, target)
    cut_off = near(middle_of_what_was_cut, target, unit / 2)
    return near(number, round(number, decimals)) and (rounded or cut_off)


def reordered(agree: Callable[[Any, Any], bool], value: Any, target: Any) -> bool:
    """Whether each item of the target has an item of its own in the value that agrees with it."""
    if not isinstance(target, list) or shape(value) != shape(target):
        return False
    unused = list(value)
    for wanted in target:
        found = [i for i, item in enumerate(unused) if agree(item, wanted)]
        if not found:
            return False
        del unused[found[0]]
    return True


def shown(value: Any) -> str:
    if isinstance(value, list):
        items = [shown(item) for item in value]
        if len(items) > _LONGEST_SHOWN:
            items = [*items[:4], tr("... {value} more ...", value=len(items) - 5), items[-1]]
        return ("{{{}}}" if isinstance(value, Unordered) else "[{}]").format(", ".join(items))
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1000 else f"{value:.8g}"
    return repr(value)[:200]
