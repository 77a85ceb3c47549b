"""Intervals for a confusion matrix: Wilson's for its shares, and those of its likelihood ratios."""

import math
from bisect import bisect_left

import numpy as np

from rocpr._checking import inputs
from rocpr._support.arithmetic import Value
from rocpr.confusion import Confusion
from rocpr.language import later, refusal, tr
from rocpr.ranking import Ranking
from rocpr.uncertainty._design import Design, dot
from rocpr.uncertainty._distributions import normal_critical
from rocpr.uncertainty._estimate import UNDEFINED, Estimate, Estimates, complement
from rocpr.uncertainty._influence import SHARES, share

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


def margin(room: Value, variance: Value, unseen: float, z: float) -> Value:
    """How far a share's interval reaches towards an end of the scale that is `room` away.

    One unseen case at that end would be a part `unseen` of the total. If a part f of the population
    were like it, the truth would be f * room away, with a variance of
    (1 - f) * (variance + f * unseen * room**2). Setting that distance to z standard errors gives a
    quadratic in f. For plain counts, its root is Wilson's.
    """
    seen = variance / np.maximum(room**2, 1e-100)
    root = np.sqrt(z**4 * (unseen + seen) ** 2 + 4 * z**2 * seen)
    return room * np.clip((z**2 * (unseen - seen) + root) / (2 + 2 * z**2 * unseen), 0, 1)


def _score_interval(value: float, variance: float, miss: float, hit: float, z: float) -> Estimate:
    """A share's score interval. `miss` and `hit` are what one more of each would add."""
    down, up = float(margin(value, variance, miss, z)), float(margin(1 - value, variance, hit, z))
    return Estimate(value, value - down, value + up, math.sqrt(variance))


def wilson(hits: int, total: int, *, level: float = 0.95) -> Estimate:
    """A share, such as a recall, with the interval of Wilson (1927). 0 of 0 is NaN.

    The interval holds every true share from which the result is within z standard errors.

    >>> wilson(9, 10)
    Estimate(value=0.900, low=0.596, high=0.982, standard_error=0.095)
    """
    z = normal_critical(level)
    hits, total = inputs.whole_count("hits", hits), inputs.whole_count("total", total)
    if hits > total:
        raise refusal(
            "hits is {hits} but total is only {total}. The hits come first.", hits=hits, total=total
        )
    if total == 0:
        return UNDEFINED
    return _score_interval(hits / total, hits * (total - hits) / total**3, 1 / total, 1 / total, z)


def _ratio(a: Estimate, b: Estimate, correlation: float) -> Estimate:
    """a / b, by MOVER: every R for which the joined interval of a - R * b holds 0."""

    def least(top: Estimate, bottom: Estimate) -> float:
        x, y, down, up = top.value, bottom.value, top.value - top.low, bottom.high - bottom.value
        half, last = x * y - correlation * down * up, x**2 - down**2  # of a quadratic in R
        return last and last / (half + math.sqrt(max(0, half**2 - (y**2 - up**2) * last)))

    if not b.value:
        return Estimate(math.inf, least(a, b), math.inf, math.nan) if a.value else UNDEFINED
    value = a.value / b.value
    x, y = a.standard_error, value * b.standard_error
    error = math.sqrt(max(0, x**2 + y**2 - 2 * correlation * x * y)) / b.value
    return Estimate(value, least(a, b), 1 / least(b, a), error)


def _likelihood_ratios(found: Estimates, correlation: float = 0) -> Estimates:
    """LR+ and LR−. `correlation` is that of the sensitivity and the specificity."""
    tpr, tnr = found["sensitivity"], found["specificity"]
    return Estimates(
        lr_positive=_ratio(tpr, complement(tnr), -correlation),
        lr_negative=_ratio(complement(tpr), tnr, -correlation),
    )


def of_counts(c: Confusion, level: float) -> Estimates:
    if c.source != "cases":
        raise refusal(_NOT_CASES[c.source], use_the_ranking=tr(_USE_THE_RANKING))
    n = {cell: inputs.whole_count(cell, getattr(c, cell)) for cell in ("tp", "fn", "fp", "tn")}
    found, z = Estimates(), normal_critical(level)
    for name, cells in SHARES.items():
        hits, misses = (sum(n[cell] for cell in side) for side in cells)
        found[name] = wilson(hits, hits + misses, level=level)
    for name, e in _likelihood_ratios(found).items():
        found[name] = UNDEFINED if math.isnan(c.tpr + c.tnr) else e
        if min(n.values()) >= 5:  # the log method, which papers quote, needs some of every kind
            factor = math.exp(z * e.standard_error / e.value)
            found[name] = Estimate(e.value, e.value / factor, e.value * factor, e.standard_error)
    return found


def correlation_of_rates(r: Ranking, design: Design, point: int) -> float:
    """The correlation of the sensitivity and the specificity, from groups with both classes."""
    rates = (share(r, point, name) for name in ("sensitivity", "specificity"))
    a, b = (design.by_group(design.influences(rate)) for rate in rates)
    spread = math.sqrt(dot(a, a) * dot(b, b))
    return max(-1, min(1, dot(a, b) / spread)) if spread > 1e-26 else 0


def share_at(r: Ranking, design: Design, point: int, name: str, z: float) -> Estimate:
    if math.isnan((s := share(r, point, name)).value):
        return UNDEFINED
    flagged, (hits, misses) = r.operating_points <= point, SHARES[name]
    cells = {"tp": (True, flagged), "fn": (True, ~flagged)}
    cells |= {"fp": (False, flagged), "tn": (False, ~flagged)}
    among = np.any([(r.y_true == cells[c][0]) & cells[c][1] for c in hits + misses], axis=0)
    miss, hit = (
        max(design.unseen(among, positive=cells[c][0], place=cells[c][1]) for c in side)
        for side in (misses, hits)
    )
    return _score_interval(s.value, design.variance(s), miss, hit, z)


def at_point(r: Ranking, design: Design, point: int, level: float) -> Estimates:
    """The same measures as `of_counts`, allowing for weights and groups."""
    if design.is_plain:
        return of_counts(r.counts[point], level)
    z = normal_critical(level)
    design.allowance(share(r, point, "sensitivity"))  # only to warn: `unseen` does the widening
    found = Estimates({name: share_at(r, design, point, name, z) for name in SHARES})
    return Estimates(found | _likelihood_ratios(found, correlation_of_rates(r, design, point)))


def loosest_within(r: Ranking, limit: float) -> float:
    """The loosest threshold whose FPR has its 95% interval within the limit.

    Failing that, it is the loosest with the fewest false alarms that any threshold has.
    """
    design, z, fp = Design(r), normal_critical(0.95), r.counts.fp

    def too_loose(point: int) -> bool:
        return fp[point] > fp[1] and 1 - share_at(r, design, point, "specificity", z).low > limit

    return r.thresholds[bisect_left(range(1, len(fp)), True, key=too_loose)]  # type: ignore[no-any-return]
