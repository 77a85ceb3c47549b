"""A ranking's measures, each with its influence function.

A row's influence is how far the measure moves for each unit of weight that is added to the row. It
depends only on the row's class, and on the operating point that first flags it.
"""

from dataclasses import dataclass

import numpy as np

from rocpr._support.frozen import Array
from rocpr.ranking import Ranking


@dataclass(frozen=True)
class Statistic:
    """A value, and the influence that each row would have as a positive, and as a negative."""

    value: float
    as_positive: Array
    as_negative: Array

    def __sub__(self, other: "Statistic") -> "Statistic":
        positive, negative = other.as_positive, other.as_negative
        return Statistic(
            self.value - other.value, self.as_positive - positive, self.as_negative - negative
        )


def _counts(r: Ranking) -> tuple[Array, Array]:
    """TP and FP at each operating point. As in `Design`, the heaviest row weighs 1."""
    unit = 1 if r.weights is None else r.weights.max()
    return r.counts.tp / unit, r.counts.fp / unit


def auc(r: Ranking) -> Statistic:
    """The AUC and its influences, from each row's placement: the share of its pairs won."""
    (tp, fp), point = _counts(r), r.operating_points - 1
    of_positive = 1 - (fp[1:] + fp[:-1]) / 2 / fp[-1]
    of_negative = (tp[1:] + tp[:-1]) / 2 / tp[-1]
    return Statistic(
        r.auc, ((of_positive - r.auc) / tp[-1])[point], ((of_negative - r.auc) / fp[-1])[point]
    )


def average_precision(r: Ranking) -> Statistic:
    """AP and its influences. A row changes the precision at each positive at or below it.

    A positive also brings a precision of its own to the mean.
    """
    (tp, fp), point, value = _counts(r), r.operating_points - 1, r.average_precision
    flagged = (tp + fp)[1:]
    precision, steps = tp[1:] / flagged, np.diff(tp) / flagged
    gain, loss = ((steps * change)[::-1].cumsum()[::-1] for change in (1 - precision, precision))
    return Statistic(value, ((precision - value + gain) / tp[-1])[point], (-loss / tp[-1])[point])


AREAS = {"auc": auc, "average_precision": average_precision}
SHARES = {  # the cells on top of the fraction, and the rest of those under it
    "sensitivity": (["tp"], ["fn"]),
    "specificity": (["tn"], ["fp"]),
    "ppv": (["tp"], ["fp"]),
    "npv": (["tn"], ["fn"]),
    "accuracy": (["tp", "tn"], ["fn", "fp"]),
}


def share(r: Ranking, point: int, name: str) -> Statistic:
    """One of SHARES at an operating point. Its value is NaN for 0/0."""
    c, (hits, misses) = r.counts[point], SHARES[name]
    value, total = getattr(c, name), sum(getattr(c, cell) for cell in hits + misses)
    total = total / (1 if r.weights is None else r.weights.max()) or 1
    tp, fn, fp, tn = (
        ((cell in hits) - value) / total if cell in hits + misses else 0.0
        for cell in ("tp", "fn", "fp", "tn")
    )
    flagged = r.operating_points <= point
    return Statistic(value, np.where(flagged, tp, fn), np.where(flagged, fp, tn))
