"""The classical interval for an AUC."""

import math

import numpy as np

from rocpr._support.frozen import Array
from rocpr.language import refusal
from rocpr.ranking import Ranking
from rocpr.uncertainty import _checks
from rocpr.uncertainty._estimate import Estimate, standard_errors_for


def _variance_of_auc(placements: Array, y_true: Array) -> float:
    classes = placements[y_true], placements[~y_true]
    varies = any(np.ptp(x) > 1e-13 for x in classes)  # anything less is rounding
    return float(sum(x.var(ddof=1) / len(x) for x in classes)) if varies else 0.0


def delong(
    a: Ranking, b: Ranking | None = None, *, level: float = 0.95, paired: bool = True
) -> Estimate:
    """The AUC of `a`, or the difference `a - b`, with the interval of DeLong et al. (1988).

    An AUC is the mean placement of the positives, and of the negatives too, so the spread of the
    placements gives its standard error. The interval is symmetric, then clipped to the range.
    Give `paired=False` if the two rankings are of different cases.
    """
    z, rankings = standard_errors_for(level), [a] if b is None else [a, b]
    _checks.check_rankings(rankings, paired=paired)
    if any(r.weights is not None or r.groups is not None for r in rankings):
        raise refusal(
            "DeLong's method cannot allow for weights, or for groups of rows. Use "
            "intervals(ranking), or compare(a, b), which do."
        )
    _checks.check_two_of_each(rankings)
    if b is not None and paired:
        variance = _variance_of_auc(a._placements() - b._placements(), a.y_true)
    else:  # the variances of separate samples add
        variance = sum(_variance_of_auc(r._placements(), r.y_true) for r in rankings)
    value, error = a.auc - (b.auc if b else 0), math.sqrt(variance)
    low, high = max(value - z * error, -1 if b else 0), min(value + z * error, 1)
    return _checks.classical(rankings, value, low, high, error)
