"""The intervals to report for the difference between two models."""

import math
from dataclasses import replace
from statistics import NormalDist
from typing import Any

import numpy as np

from rocpr._checking import inputs
from rocpr._support import choosing
from rocpr._support.frozen import Array
from rocpr.language import refusal
from rocpr.ranking import Ranking
from rocpr.uncertainty import _checks, _influence, _resampling
from rocpr.uncertainty._curve import warn_if_out_of_reach
from rocpr.uncertainty._design import Design
from rocpr.uncertainty._distributions import bisect, critical, normal_critical, p_value
from rocpr.uncertainty._estimate import Estimate, Estimates
from rocpr.uncertainty._influence import Statistic
from rocpr.uncertainty._resampling import written_out

Samples = list[tuple[Statistic, Design]]  # independent ones: a difference, or else its two sides


def _wald(gap: float, centre: float, variance: float, degrees: float, level: float) -> Estimate:
    error = math.sqrt(variance)
    reach, p = critical(level, degrees) * error, p_value(centre / error, degrees) if error else 1.0
    return Estimate(
        gap, max(min(centre - reach, gap), -1), min(max(centre + reach, gap), 1), error, p
    )


def _areas(samples: Samples, gap: float, level: float) -> Estimate:
    """DeLong's test, with Student's t, and with a floor for samples that hold few hard cases.

    Such samples understate a gap, so the floor is higher at the end that is further from 0.
    """
    variance = sum(d.variance(s, unbiased=True) + d.allowance(s) for s, d in samples)
    floor = sum(d.hard_case(s) for s, d in samples)
    degrees = min(d.degrees_of_freedom for _, d in samples)
    near, far = (_wald(gap, gap, max(variance, n * floor), degrees, level) for n in (1, 4))
    return replace(near, low=(near if gap > 0 else far).low, high=(near if gap < 0 else far).high)


def _shares(samples: Samples, gap: float, differ: Array, kind: int, level: float) -> Estimate:
    """The gap in a share: the plain interval, after adding two made-up cases of this class.

    For a pair, half a case goes in each cell of its 2 by 2 table (Agresti and Min, 2005). Separate
    samples each get a hit and a miss (Agresti and Caffo, 2000).
    """
    middle, squares = (0, 1) if len(samples) == 1 else (0.5, 0.5)  # of the made-up cases
    centre = variance = 0.0
    for sign, (s, d) in zip((1, -1), samples):
        n, value = d.effective_sizes(s, level)[kind], s.value - middle
        mean = n * value / (n + 2)
        mean_square = (n**2 * d.variance(s) + n * value**2 + squares) / (n + 2)
        centre += sign * mean
        variance += (mean_square - mean**2) / (n + 2) + d.allowance(s, differ)
    degrees = min(math.inf if d.is_plain else max(d.sizes[kind] - 1, 0.01) for _, d in samples)
    return _wald(gap, centre, variance, degrees, level)


def _percentiles(
    samples: Samples, gap: float, differ: Array, gaps: Array, level: float
) -> Estimate:
    """The bootstrap's interval, after each resampled gap is blurred by what it cannot show.

    That is half a case each way, and the allowance for a heavy stratum.
    """
    blur = sum(1 / (d.sizes[0] + 2) ** 2 + d.allowance(s, differ) for s, d in samples)
    scale, degrees = math.sqrt(3 * blur) / math.pi, min(d.degrees_of_freedom for _, d in samples)

    def p(end: float, way: int) -> float:
        """From the share beyond the end, under a logistic kernel, as if it were Student's t."""
        beyond = np.exp(-np.logaddexp(0, way * (end - gaps) / scale)).mean()
        return p_value(NormalDist().inv_cdf(beyond.clip(1e-300, 0.5)), degrees)

    low = bisect(lambda end: p(end, -1) >= 1 - level, gap, -1)
    high = bisect(lambda end: p(end, 1) >= 1 - level, gap, 1)
    p_of_zero = p(0, -1 if gap > 0 else 1) if gap else 1.0
    return Estimate(gap, low, high, math.sqrt(gaps.var() + blur), p_of_zero)


@inputs.each_doubt_once()
def compare(
    a: Ranking,
    b: Ranking,
    *,
    level: float = 0.95,
    paired: bool = True,
    threshold: float | tuple[float, float] | None = None,
    fpr: float | None = None,
) -> dict[str, Estimate]:
    """The differences `a - b` in AUC and in average precision, each with its interval and p-value.

    `threshold`, one for both or a pair, adds those in sensitivity and specificity. `fpr` adds that
    in sensitivity, with each model at that limit. Give `paired=False` for different cases.
    """
    inputs.check_between("level", level, 0, 1)
    _checks.check_rankings([a, b], paired=paired)
    _checks.check_operating_point(threshold, fpr)
    a, b = pair = written_out(a), written_out(b)
    designs = [Design(a)] if paired else [Design(a), Design(b)]

    def difference(x: Statistic, y: Statistic) -> tuple[Samples, float]:
        return list(zip([x - y] if paired else [x, y], designs)), x.value - y.value

    def at(points: list[int], name: str) -> tuple[Samples, float, Array]:
        """Also the rows on which the two rules differ, where an unseen case would matter."""
        x, y = (r.operating_points <= point for r, point in zip(pair, points))
        sides = (_influence.share(r, point, name) for r, point in zip(pair, points))
        return *difference(*sides), x != y if paired else np.array(True)

    found = Estimates()
    for name, area in _influence.AREAS.items():
        found[name] = _areas(*difference(area(a), area(b)), level)
    if threshold is not None:
        both: Any = [threshold] * 2 if np.ndim(threshold) == 0 else threshold
        if len(both) != 2:
            raise refusal("threshold must be one number, or a pair with one for each model.")
        points = [
            choosing.point_at(r.thresholds, t, r.lower_is_positive) for r, t in zip(pair, both)
        ]
        for kind, name in enumerate(["sensitivity", "specificity"]):
            found[name] = _shares(*at(points, name), kind, level)
    if fpr is not None:
        first, second = (
            _resampling.recalls_at(pair, designs[0], fpr, seed=0)
            if paired
            else [_resampling.recalls_at([pair[i]], designs[i], fpr, seed=i)[0] for i in (0, 1)]
        )
        points = [r.point_at_fpr(fpr) for r in pair]
        found["sensitivity"] = _percentiles(*at(points, "sensitivity"), first - second, level)
        for r, design in zip(pair, designs * 2):
            warn_if_out_of_reach(r, design, fpr, normal_critical(level))
    return found
