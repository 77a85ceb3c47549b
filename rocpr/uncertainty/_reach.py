"""How far an interval reaches: Wilson's idea, for any measure from 0 to 1.

Keep each true value that lies within z standard errors of the result, where the standard error is
the one that would hold *if that value were true*. If the truth is lower than the result, then the
population has hard cases that the sample happened to miss, and those would have added spread. So
the interval allows for the spread that was seen, and for that of the cases that were not.

For a plain share this is exactly Wilson's interval.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rocpr._support.arithmetic import Value
from rocpr._support.frozen import Array
from rocpr.uncertainty._estimate import UNDEFINED, Estimate, between, p_value_of


def reach(room: Value, variance: Value, unseen: float, z: float) -> Value:
    """How far the truth may lie towards one end of the scale, which is `room` away.

    One unseen case at that end would be a share `unseen` of the evidence. If a share f of the
    population were like it, the truth would be f * room away, and the variance would be
    (1 - f) * (variance + f * unseen * room**2). Setting that distance to z standard errors gives
    a quadratic in f.
    """
    seen = variance / np.maximum(room**2, 1e-100)
    root = np.sqrt(z**4 * (unseen + seen) ** 2 + 4 * z**2 * seen)
    return room * np.clip((z**2 * (unseen - seen) + root) / (2 + 2 * z**2 * unseen), 0, 1)


@dataclass(frozen=True)
class Measured:
    """A measure from 0 to 1, with what its interval needs."""

    value: float
    pulls: Array  # how far each group of rows pulls the value. Their squares add to its variance
    hard: float  # the share of the evidence that one unseen case would be, of the worst kind
    easy: float  # and of the best kind
    flattery: float = 0  # how much the value tends to be too high
    upset: float = 0  # what the few worst cases that a sample could lack would cost, over z squared

    @cached_property
    def variance(self) -> float:
        return _product(self.pulls, self.pulls)

    def down(self, z: float, *, seen: bool = True) -> float:
        room = self.value - self.flattery
        return self.flattery + float(reach(room, self.variance * seen, self.hard, z))

    def up(self, z: float, *, seen: bool = True) -> float:
        return float(reach(1 - self.value, self.variance * seen, self.easy, z))

    def estimate(self, z: float) -> Estimate:
        return between(self.value, self.value - self.down(z), self.value + self.up(z), z)


def _product(a: Array, b: Array) -> float:
    return float(np.einsum("i,i", a, b))  # in one thread, unlike a @ b


def shared_luck(a: Measured, b: Measured) -> float:
    """The correlation of two measures of the same rows."""
    spread = math.sqrt(a.variance * b.variance)
    return max(-1, min(1, _product(a.pulls, b.pulls) / spread)) if spread > 1e-26 else 0


def difference(a: Measured, b: Measured, shared: float, z: float) -> Estimate:
    """a - b, by Zou and Donner's rule (2008): a's reach one way joins b's reach the other way.

    Luck that the two share cancels, but an unseen case may be hard for one and easy for the other.
    So the reach is never less than that case's, joined with the spread that was seen.

    The p-value is that of the level at which the interval just touches 0.
    """

    def joined(x: float, y: float) -> float:
        return math.sqrt((x - y) ** 2 + 2 * (1 - shared) * x * y)

    def apart(lower: Measured, higher: Measured, z: float) -> float:
        unseen = lower.down(z, seen=False) + higher.up(z, seen=False)
        seen = z * joined(math.sqrt(a.variance), math.sqrt(b.variance))
        return max(
            joined(lower.down(z), higher.up(z)), math.hypot(seen, unseen), z**2 * lower.upset
        )

    def ends(z: float) -> tuple[float, float]:
        return gap - apart(a, b, z), gap + apart(b, a, z)

    def leaves_out_zero(z: float) -> bool:
        low, high = ends(z)
        return low > 0 or high < 0

    gap = a.value - b.value
    near, far = (z, 38.0) if leaves_out_zero(z) else (0.0, z)
    for _ in range(40):
        middle = (near + far) / 2
        near, far = (middle, far) if leaves_out_zero(middle) else (near, middle)
    low, high = ends(z)
    return between(gap, max(low, -1), min(high, 1), z, p_value_of(near))


def quotient(a: Measured, b: Measured, shared: float, z: float) -> Estimate:
    """a / b, by the same rule: every R for which the interval of a - R * b holds 0."""

    def least(top: Measured, bottom: Measured) -> float:
        x, y, down, up = top.value, bottom.value, top.down(z), bottom.up(z)
        half, last = x * y - shared * down * up, x**2 - down**2  # of a quadratic in R
        return last and last / (half + math.sqrt(max(0, half**2 - (y**2 - up**2) * last)))

    if a.value == b.value == 0:
        return UNDEFINED
    high = 1 / least(b, a) if b.value else math.inf
    return between(a.value / b.value if b.value else math.inf, least(a, b), high, z)
