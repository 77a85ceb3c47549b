"""The ROC curves that fit a sample: for a band, and for the recall at a fixed FPR."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rocpr._checking import inputs
from rocpr._support.frozen import Array
from rocpr._support.sorting import running_total
from rocpr.language import tr
from rocpr.ranking import Ranking
from rocpr.uncertainty._estimate import Estimate, between, standard_errors_for
from rocpr.uncertainty._evidence import Evidence
from rocpr.uncertainty._reach import reach, shared_luck


def _variances(evidence: Evidence, rows: Array, flagged: Array, rate: Array) -> Array:
    """Of one class's rate at each threshold, given its rows best first and how many are flagged.

    A group's pull is its flagged weight less `rate` times its whole weight. Multiplied out, the
    squares of those make three running totals.
    """
    w = evidence.weights[rows] / evidence.weights[rows].sum()
    whole, before = w, np.zeros(len(w))  # of each row's group: in all, and ahead of that row
    if evidence.ranking.groups is not None:
        groups = evidence.ranking._group_numbers[rows]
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
            return np.maximum.accumulate(values + reach(1 - values, variances, self.more, z))
        return np.maximum.accumulate(values - reach(values, variances, self.fewer, -z))


def _rates(evidence: Evidence, flagged: Array | None = None) -> Iterator[_Rate]:
    r = evidence.ranking
    places = (None, None) if flagged is None else (~flagged, flagged)
    counts = r._classes[0].rows_flagged(r._classes[1])
    for i, (positive, values) in enumerate({True: r.counts.tpr, False: r.counts.fpr}.items()):
        among = evidence.y == positive
        unseen = (evidence.unseen(among, positive=positive, place=place) for place in places)
        yield _Rate(values, _variances(evidence, r._best_first[i], counts[i], values), *unseen)


def _splits(z: float, shared: float = 0) -> Iterator[tuple[float, float]]:
    """Ways to share z standard errors of luck between the FPR and the TPR."""
    lean = math.asin(max(0, -shared))  # groups that are hard for both classes let both go far
    for angle in np.linspace(0, math.pi / 2 - lean, 7):
        yield z * math.cos(angle), z * math.sin(angle + lean)


def curves_that_fit(ranking: Ranking, level: float) -> Iterator[tuple[Array, Array]]:
    """The FPRs and TPRs of curves whose lowest and highest, at any one FPR, are an interval."""
    tpr, fpr = _rates(Evidence(ranking))
    for across, up in _splits(standard_errors_for(level)):
        for way in (1, -1):
            yield np.r_[0, fpr.moved(-way * across), 1], np.r_[0, tpr.moved(way * up), 1]


def recall_at(evidence: Evidence, limit: float, z: float) -> Estimate:
    """Luck moves both the threshold that meets the limit, and the recall at that threshold."""
    r = evidence.ranking
    flagged = r._flags(point := r._point_at_fpr(limit))
    hits, alarms = evidence.share(flagged, ["tp"], ["fn"]), evidence.share(flagged, ["fp"], ["tn"])
    assert hits and alarms  # a ranking has both classes
    tpr, fpr = _rates(evidence, flagged)
    end = int(np.searchsorted(fpr.moved(-z), limit, "right")) + 1  # the rest are surely too loose
    low = high = tpr.values[point]
    for across, up in _splits(z, shared_luck(hits, alarms)):
        low = min(low, tpr.moved(-up, end)[fpr.moved(across, end) <= limit].max(initial=0))
        high = max(high, tpr.moved(up, end)[fpr.moved(-across, end) > limit].min(initial=1))
    _warn_if_out_of_reach(r, limit, alarms.easy, z)
    # Half a case more each way, since a few positives can give only a few different recalls.
    low, high = max(low - tpr.fewer / 2, 0), min(high + tpr.more / 2, 1)
    return between(tpr.values[point], low, high, z)


def _warn_if_out_of_reach(r: Ranking, limit: float, unseen: float, z: float) -> None:
    if (needed := z**2 * (1 - limit) / limit) > 1 / unseen:
        inputs.warn(
            tr(
                "To show that an FPR is at most {limit:g} takes at least {needed:,} independent "
                "negatives, and these count as {value:,.0f}. So the interval for the sensitivity "
                "starts at 0.",
                limit=limit,
                needed=math.ceil(needed),
                value=1 / unseen,
            )
        )
    elif r.counts.fpr[1] > limit:
        inputs.warn(
            tr(
                "The best score already has an FPR of {fpr:.3g}, so only flagging nothing meets a "
                "limit of {limit:g}. That needs finer scores, or a higher limit.",
                fpr=r.counts.fpr[1],
                limit=limit,
            )
        )
