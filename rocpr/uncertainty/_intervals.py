"""The intervals to report: for a share, a table of counts, a ranking, and a difference."""

import math

import numpy as np

from rocpr._checking import inputs
from rocpr._support import choosing
from rocpr.confusion import Confusion
from rocpr.language import later, refusal, tr
from rocpr.ranking import Ranking
from rocpr.uncertainty import _checks
from rocpr.uncertainty._curve import recall_at
from rocpr.uncertainty._estimate import UNDEFINED, Estimate, Estimates, between, standard_errors_for
from rocpr.uncertainty._evidence import Evidence
from rocpr.uncertainty._reach import Measured, difference, quotient, shared_luck

_SHARES = {  # the cells that are right, and the rest of the bottom of the fraction
    "sensitivity": (["tp"], ["fn"]),
    "specificity": (["tn"], ["fp"]),
    "ppv": (["tp"], ["fp"]),
    "npv": (["tn"], ["fn"]),
    "accuracy": (["tp", "tn"], ["fn", "fp"]),
}
_USE_THE_RANKING = later("Use intervals(ranking, threshold=t), which allows for them.")
_NOT_CASES = {
    "weights": later(
        "These counts are sums of weights, and a weight is not evidence. {use_the_ranking} "
        "Predictions of 0 and 1 can be its scores, with threshold=1.",
    ),
    "groups": later(
        "These counts are of rows that come in groups. {use_the_ranking}",
    ),
    "prevalence": later(
        "These counts were rescaled by at_prevalence, so they are not observed cases. Give "
        "intervals the study's own counts. Its sensitivity, specificity and likelihood ratios "
        "hold at any prevalence."
    ),
    "pooling": later(
        "These counts pool several classes, so they hold each case more than once. Use bootstrap "
        "on the multiclass value, with a statistic such as lambda m: m.micro.f1."
    ),
}


def wilson(hits: int, total: int, *, level: float = 0.95) -> Estimate:
    """A share, such as a recall, with the interval of Wilson (1927). 0 of 0 is NaN.

    The interval holds every true share from which the result is within z standard errors.

    >>> wilson(9, 10)
    Estimate(value=0.900, low=0.596, high=0.982, standard_error=0.099)
    """
    z = standard_errors_for(level)
    hits, total = inputs.whole_count("hits", hits), inputs.whole_count("total", total)
    if hits > total:
        raise refusal(
            "hits is {hits} but total is only {total}. The hits come first.", hits=hits, total=total
        )
    if total == 0:
        return UNDEFINED
    middle = (hits + z**2 / 2) / (total + z**2)
    error = math.sqrt(hits * (total - hits) / total + z**2 / 4) / (total + z**2)
    low, high = middle - z * error if hits else 0.0, middle + z * error if hits < total else 1.0
    return between(hits / total, low, high, z)


def _likelihood_ratios(tpr: Measured, tnr: Measured, shared: float, z: float) -> Estimates:
    fnr, fpr = (Measured(1 - m.value, -m.pulls, m.easy, m.hard) for m in (tpr, tnr))
    positive, negative = quotient(tpr, fpr, -shared, z), quotient(fnr, tnr, -shared, z)
    return Estimates(lr_positive=positive, lr_negative=negative)


def _of_counts(c: Confusion, level: float) -> Estimates:
    if c._source != "cases":
        raise refusal(_NOT_CASES[c._source], use_the_ranking=tr(_USE_THE_RANKING))
    n = {cell: inputs.whole_count(cell, getattr(c, cell)) for cell in ("tp", "fn", "fp", "tn")}
    found, z = Estimates(), standard_errors_for(level)
    for name, (hits, misses) in _SHARES.items():
        top, rest = (sum(n[cell] for cell in cells) for cells in (hits, misses))
        found[name] = wilson(top, top + rest, level=level)
    positives, negatives = c.tp + c.fn, c.fp + c.tn

    def by_logs(value: float, top: int, bottom: int) -> Estimate:
        error = math.sqrt(1 / top - 1 / positives + 1 / bottom - 1 / negatives)
        return Estimate(
            value, value / math.exp(z * error), value * math.exp(z * error), value * error
        )

    def plain(share: float, total: int) -> Measured:
        return Measured(share, np.sqrt([share * (1 - share) / total]), 1 / total, 1 / total)

    if min(n.values()) >= 5:  # the method that papers quote, which needs some of every kind
        found["lr_positive"] = by_logs(c.lr_positive, c.tp, c.fp)
        found["lr_negative"] = by_logs(c.lr_negative, c.fn, c.tn)
    elif positives and negatives:
        found |= _likelihood_ratios(plain(c.tpr, positives), plain(c.tnr, negatives), 0, z)
    else:
        found.update(lr_positive=UNDEFINED, lr_negative=UNDEFINED)
    return found


def _at_threshold(evidence: Evidence, threshold: float, level: float) -> Estimates:
    r, z = evidence.ranking, standard_errors_for(level)
    if r.weights is None and r.groups is None:
        return _of_counts(r.at(threshold), level)
    flagged = r._flags(choosing.point_at(r.thresholds, threshold, r.lower_is_positive))
    shares = {name: evidence.share(flagged, *cells) for name, cells in _SHARES.items()}
    found = Estimates({name: m.estimate(z) if m else UNDEFINED for name, m in shares.items()})
    tpr, tnr = shares["sensitivity"], shares["specificity"]
    assert tpr and tnr  # a ranking has both classes
    found |= _likelihood_ratios(tpr, tnr, shared_luck(tpr, tnr), z)
    return found


def intervals(
    confusion: Confusion | Ranking,
    *,
    level: float = 0.95,
    threshold: float | None = None,
    fpr: float | None = None,
) -> dict[str, Estimate]:
    """The measures of a Ranking or of a Confusion, by name, each with its interval.

    A ranking gives its AUC and average precision, allowing for its weights and groups. `threshold`
    adds the seven measures that a Confusion gives. `fpr` adds the sensitivity at that limit.

    >>> intervals(Ranking.from_sequence("PPPPPPPPPPNNNNNNNNNN"))["auc"]
    Estimate(value=1.000, low=0.722, high=1.000, standard_error=0.071)
    """
    value, z = confusion, standard_errors_for(level)
    if isinstance(value, Confusion) and np.ndim(value.tp) == 0:
        if (threshold, fpr) != (None, None):
            raise refusal("A Confusion has had its threshold. Give the Ranking instead.")
        return _of_counts(value, level)
    if not isinstance(value, Ranking):
        raise refusal(
            "Give a Ranking or a single Confusion. Of many classes, give one, such as m['cat']."
        )
    if threshold is not None and fpr is not None:
        raise refusal("Give threshold or fpr, not both. Each sets the threshold.")
    evidence = Evidence(value)
    found = Estimates({name: area.estimate(z) for name, area in evidence.areas().items()})
    if threshold is not None:
        found |= _at_threshold(evidence, threshold, level)
    if fpr is not None:
        inputs.check_between("fpr", fpr, 0, 1)
        found["sensitivity"] = recall_at(evidence, fpr, z)
    return found


def compare(
    a: Ranking, b: Ranking, *, level: float = 0.95, paired: bool = True
) -> dict[str, Estimate]:
    """The differences `a - b` in AUC and in average precision, each with its interval and p-value.

    Give `paired=False` if the two rankings are of different cases.
    """
    z = standard_errors_for(level)
    _checks.check_rankings([a, b], paired=paired)
    first, second = Evidence(a).areas(), Evidence(b).areas()
    return Estimates(
        (name, difference(x, y, shared_luck(x, y) if paired else 0, z))
        for (name, x), y in zip(first.items(), second.values())
    )
