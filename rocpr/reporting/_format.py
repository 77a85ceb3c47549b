"""A report's numbers as text. Rounding never makes one mean something else."""

import math
from collections.abc import Iterable

from rocpr._support.display import decimals
from rocpr.language import tr
from rocpr.uncertainty import Estimate


def _with_ends(value: str, low: str, high: str) -> str:
    return tr("{value} ({low} to {high})", value=value, low=low, high=high)


def in_words(e: Estimate) -> str:
    if math.isnan(e.value):
        return tr("undefined")
    values = e.value, e.low, e.high
    digits = decimals(values, [0, 1])
    return _with_ends(*(f"{x:z.{digits}f}" if x < math.inf else tr("infinite") for x in values))


def _percents(shares: list[float], limit: float | None) -> list[str]:
    values = [100 * share for share in shares]
    least = max(1, 1 - math.floor(math.log10(max(map(abs, values)) or 1)))
    over = [100 * share for share in shares if limit and share > limit]
    digits = decimals(over, [100 * (limit or 0)], decimals(values, [0, 100], least))
    return [f"{x:z.{digits}f}%" for x in values]


def percent(share: float, limit: float | None = None) -> str:
    return _percents([share], limit)[0]


def in_percent(e: Estimate, limit: float | None = None) -> str:
    return _with_ends(*_percents([e.value, e.low, e.high], limit))


def goal(share: float | None) -> str:
    """A share as it was typed."""
    return f"{100 * (share or 0):.10g}%"


def p_value(p: float) -> str:
    if not 0.001 <= p <= 0.99:
        return "p < 0.001" if p < 0.001 else "p > 0.99"
    return f"p = {p:.{decimals([p], [0.05], 3 if p < 0.1 else 2)}f}"


def joined(names: Iterable[object]) -> str:
    *others, last = map(str, names)
    return tr(", ").join(others) + tr(" and ") + last if others else last
