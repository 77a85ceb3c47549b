"""The classical interval for an AUC."""

import math

from rocpr.language import refusal
from rocpr.ranking import Ranking
from rocpr.uncertainty import _checks, _influence
from rocpr.uncertainty._design import Design
from rocpr.uncertainty._distributions import normal_critical
from rocpr.uncertainty._estimate import Estimate
from rocpr.uncertainty._resampling import written_out


def delong(
    a: Ranking, b: Ranking | None = None, *, level: float = 0.95, paired: bool = True
) -> Estimate:
    """The AUC of `a`, or the difference `a - b`, with the interval of DeLong et al. (1988).

    An AUC is the mean placement of the positives, and of the negatives too, so the spread of the
    placements gives its standard error. The interval is symmetric, then clipped to the range.
    Give `paired=False` if the two rankings are of different cases.
    """
    z, rankings = normal_critical(level), [a] if b is None else [a, b]
    _checks.check_rankings(rankings, paired=paired)
    if any(r.weights is not None or r.groups is not None for r in rankings):
        raise refusal(
            "DeLong's method cannot allow for weights, or for groups of rows. Use "
            "intervals(ranking), or compare(a, b), which do."
        )
    _checks.check_two_of_each(rankings)
    areas = [_influence.auc(written_out(r)) for r in rankings]
    areas = [areas[0] - areas[1]] if b is not None and paired else areas
    variance = sum(Design(r).variance(s, unbiased=True) for r, s in zip(rankings, areas))
    value, error = a.auc - (b.auc if b else 0), math.sqrt(variance)
    low, high = max(value - z * error, -1 if b else 0), min(value + z * error, 1)
    return _checks.classical(rankings, value, low, high, error)
