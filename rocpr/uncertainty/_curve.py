"""The ROC curves that fit a sample: for a band, and for the recall at a fixed FPR."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rocpr._checking import inputs
from rocpr._support.frozen import Array
from rocpr._support.sorting import running_total
from rocpr.ranking import Ranking
from rocpr.uncertainty._design import Design
from rocpr.uncertainty._distributions import normal_critical
from rocpr.uncertainty._estimate import Estimate
from rocpr.uncertainty._resampling import written_out
from rocpr.uncertainty._shares import correlation_of_rates, margin


def _variances(design: Design, rows: Array, flagged: Array, rate: Array) -> Array:
    """The variance of one class's rate at each threshold, given its rows best first.

    A group's influence is its flagged weight less `rate` times its whole weight. Multiplied out,
    the squares of those make three running totals.
    """
    w = design.weights[rows] / design.weights[rows].sum()
    whole, before = w, np.zeros(len(w))  # of each row's group: in all, and ahead of that row
    if design.groups is not None:
        groups = design.groups[rows]
        order, totals = groups.argsort(kind="stable"), np.bincount(groups, w)
        before[order] = running_total(w[order])[:-1] - running_total(totals)[groups[order]]
        whole = totals[groups]
    squares, products = running_total(w * (2 * before.clip(0) + w)), running_total(w * whole)
    variances: Array = squares[flagged] - 2 * rate * products[flagged] + rate**2 * products[-1]
    return variances.clip(0)


class _Rate(NamedTuple):
    """The TPR or the FPR at each threshold, with what its intervals need."""

    values: Array
    variances: Array
    fewer: float  # the share that one unseen case would be, if unflagged
    more: float  # and if flagged

    def moved(self, z: float, end: int | None = None) -> Array:
        values, variances = self.values[:end], self.variances[:end]
        if z > 0:
            return np.maximum.accumulate(values + margin(1 - values, variances, self.more, z))
        return np.maximum.accumulate(values - margin(values, variances, self.fewer, -z))


def _rates(r: Ranking, design: Design, flagged: Array | None = None) -> Iterator[_Rate]:
    places = (None, None) if flagged is None else (~flagged, flagged)
    counts = r.sorted_classes[0].rows_flagged(r.sorted_classes[1])
    for i, (positive, values) in enumerate({True: r.counts.tpr, False: r.counts.fpr}.items()):
        among = r.y_true == positive
        unseen = (design.unseen(among, positive=positive, place=place) for place in places)
        yield _Rate(values, _variances(design, r.best_first[i], counts[i], values), *unseen)


def _splits(z: float, correlation: float = 0) -> Iterator[tuple[float, float]]:
    """Ways to share z standard errors of luck between the FPR and the TPR."""
    lean = math.asin(max(0, -correlation))  # groups that are hard for both classes let both go far
    for angle in np.linspace(0, math.pi / 2 - lean, 7):
        yield z * math.cos(angle), z * math.sin(angle + lean)


def curves_that_fit(ranking: Ranking, level: float) -> Iterator[tuple[Array, Array]]:
    """The FPRs and TPRs of curves whose lowest and highest, at any one FPR, are an interval."""
    tpr, fpr = _rates(written_out(ranking), Design(ranking))
    for across, up in _splits(normal_critical(level)):
        for way in (1, -1):
            yield np.r_[0, fpr.moved(-way * across), 1], np.r_[0, tpr.moved(way * up), 1]


def recall_at(r: Ranking, design: Design, limit: float, z: float) -> Estimate:
    """The recall at a limit on the FPR, allowing for luck in the threshold as well."""
    point = r.point_at_fpr(limit)
    tpr, fpr = _rates(r, design, r.operating_points <= point)
    end = int(np.searchsorted(fpr.moved(-z), limit, "right")) + 1  # the rest are surely too loose
    low = high = value = float(tpr.values[point])
    for across, up in _splits(z, -correlation_of_rates(r, design, point)):
        low = min(low, tpr.moved(-up, end)[fpr.moved(across, end) <= limit].max(initial=0))
        high = max(high, tpr.moved(up, end)[fpr.moved(-across, end) <= limit].max(initial=0))
    warn_if_out_of_reach(r, design, limit, z)
    # Half a case more each way, since a few positives can give only a few different recalls.
    low, high = float(max(low - tpr.fewer / 2, 0)), float(min(high + tpr.more / 2, 1))
    return Estimate(value, low, high, (high - low) / (2 * z))


def warn_if_out_of_reach(r: Ranking, design: Design, limit: float, z: float) -> None:
    flagged = r.operating_points <= r.point_at_fpr(limit)
    unseen = design.unseen(~r.y_true, positive=False, place=flagged)
    if (needed := z**2 * (1 - limit) / limit) > 1 / unseen:
        inputs.warn(
            "To show that an FPR is at most {limit:g} takes at least {needed:,} independent "
            "negatives, and these count as {value:,.0f}. So the sensitivity there could "
            "be as low as 0.",
            limit=limit,
            needed=math.ceil(needed),
            value=1 / unseen,
        )
    elif r.counts.fpr[1] > limit:
        inputs.warn(
            "A score's best value already has an FPR of {fpr:.3g}, so only flagging nothing "
            "meets a limit of {limit:g}. That needs finer scores, or a higher limit.",
            fpr=r.counts.fpr[1],
            limit=limit,
        )
