"""Critical values and p-values. The site's Python has numpy, and no scipy."""

import math
from collections.abc import Callable
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from rocpr._checking import inputs

_SINES = np.sin((np.arange(500) + 0.5) * math.pi / 1000)


def bisect(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """The point between the two at which `holds` stops being true."""
    for _ in range(50):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside


def normal_critical(level: float) -> float:
    """How many standard errors an interval reaches each way: 1.96 for a level of 0.95."""
    inputs.check_between("level", level, 0, 1)
    return -NormalDist().inv_cdf((1 - level) / 2)


def p_value(t: float, degrees: float = math.inf) -> float:
    """The two-sided p-value of Student's t, as an integral over a quarter circle (Craig)."""
    if degrees == math.inf:
        return math.erfc(abs(t) / math.sqrt(2))  # 1 - cdf would round a tiny p to 0
    return float(np.exp(-degrees / 2 * np.log1p((t / _SINES) ** 2 / degrees)).mean())


@lru_cache
def critical(level: float, degrees: float) -> float:
    """The same as `normal_critical`, for Student's t."""
    return math.tan(bisect(lambda x: p_value(math.tan(x), degrees) > 1 - level, 0, math.pi / 2))
