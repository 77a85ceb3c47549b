"""The intervals to report for one model."""

import math

import numpy as np

from rocpr._checking import inputs
from rocpr._support import choosing
from rocpr.confusion import Confusion
from rocpr.language import refusal
from rocpr.ranking import Ranking
from rocpr.uncertainty import _checks, _influence, _shares
from rocpr.uncertainty._curve import recall_at
from rocpr.uncertainty._design import Design
from rocpr.uncertainty._distributions import bisect, critical, normal_critical
from rocpr.uncertainty._estimate import Estimate, Estimates
from rocpr.uncertainty._influence import Statistic
from rocpr.uncertainty._resampling import written_out


def _logit_end(value: float, reach: float) -> float:
    """Where `value + reach` lands if the step is taken on the logit scale."""
    if not 0 < value < 1:
        return value
    logit = math.log(value / (1 - value)) + reach / (value * (1 - value))
    return (1 + math.tanh(logit / 2)) / 2


def _widened_to_logit(s: Statistic, design: Design, low: float, high: float, z: float) -> Estimate:
    """The outer ends of the given interval and of the logit one. An unseen case would be hard."""
    variance = design.variance(s, unbiased=True)
    low = min(low, _logit_end(s.value, -z * math.sqrt(variance + design.allowance(s))))
    high = max(high, _logit_end(s.value, z * math.sqrt(variance)))
    return Estimate(s.value, low, high, math.sqrt(variance))


def _auc(r: Ranking, design: Design, level: float) -> Estimate:
    """The AUC's estimate, from Newcombe's score interval (2006, method 5) and the logit one."""
    s, z = _influence.auc(r), normal_critical(level)
    m, n = design.effective_sizes(s, level)

    def fits(truth: float) -> bool:
        spread = 1 + ((m + n) / 2 - 1) * ((1 - truth) / (2 - truth) + truth / (1 + truth))
        return (s.value - truth) ** 2 <= z**2 * truth * (1 - truth) * spread / (m * n)

    return _widened_to_logit(s, design, bisect(fits, s.value, 0), bisect(fits, s.value, 1), z)


def _average_precision(r: Ranking, design: Design, level: float) -> Estimate:
    """AP's estimate. It reaches down at least as far, in proportion, as Wilson's at no misses."""
    s = _influence.average_precision(r)
    n = design.effective_sizes(s, level)[0]
    low = s.value * n / (n + normal_critical(level) ** 2)
    return _widened_to_logit(s, design, low, s.value, critical(level, design.degrees_of_freedom))


@inputs.each_doubt_once()
def intervals(
    ranking: Ranking | Confusion,
    *,
    level: float = 0.95,
    threshold: float | None = None,
    fpr: float | None = None,
) -> dict[str, Estimate]:
    """The measures of a Ranking or of a Confusion, by name, each with its interval.

    A ranking gives its AUC and average precision, allowing for its weights and groups. `threshold`
    adds the seven measures that a Confusion gives. `fpr` adds the sensitivity at that limit.

    >>> intervals(Ranking.from_sequence("PPPPPPPPPPNNNNNNNNNN"))["auc"]
    Estimate(value=1.000, low=0.800, high=1.000, standard_error=0.000)
    """
    if isinstance(ranking, Confusion) and np.ndim(ranking.tp) == 0:
        if (threshold, fpr) != (None, None):
            raise refusal("A Confusion has had its threshold. Give the Ranking instead.")
        return _shares.of_counts(ranking, level)
    if not isinstance(ranking, Ranking):
        raise refusal(
            "Give a Ranking or a single Confusion. Of many classes, give one, such as m['cat']."
        )
    _checks.check_operating_point(threshold, fpr)
    r, design = written_out(ranking), Design(ranking)
    found = Estimates(
        auc=_auc(r, design, level), average_precision=_average_precision(r, design, level)
    )
    if threshold is not None:
        point = choosing.point_at(r.thresholds, threshold, r.lower_is_positive)
        found |= _shares.at_point(r, design, point, level)
    if fpr is not None:
        found["sensitivity"] = recall_at(r, design, fpr, normal_critical(level))
    return found
