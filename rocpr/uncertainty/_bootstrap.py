"""The classical interval for any statistic."""

import math
from collections.abc import Callable, Iterator
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np

from rocpr._checking import inputs
from rocpr._support import display
from rocpr.language import refusal, tr
from rocpr.multiclass import MulticlassConfusion, MulticlassRanking
from rocpr.ranking import Ranking
from rocpr.uncertainty import _checks, _resampling
from rocpr.uncertainty._estimate import Estimate

S = TypeVar("S", Ranking, MulticlassRanking, MulticlassConfusion)


def _resamples(samples: list[Any], count: int, seed: int) -> Iterator[list[Any]]:
    """Check the samples, then draw the same cases from each, `count` times."""
    a, b = samples[0], samples[-1]
    if not isinstance(a, MulticlassRanking | MulticlassConfusion):
        _checks.check_rankings(samples)
        _checks.check_two_of_each(samples)
        plain = a.weights is None and a.groups is None
        return (_resampling.recounted if plain else _resampling.by_group)(samples, count, seed)
    if not isinstance(b, type(a)):
        raise refusal(
            "b must be a {kind}, as a is, not {other}.",
            kind=type(a).__name__,
            other=type(b).__name__,
        )
    _checks.check_paired(a, b)
    if lone := [a.classes[i] for i in np.flatnonzero(np.bincount(a.truth) == 1)]:
        raise refusal(
            "An interval needs at least two rows of each class, and a trustworthy one needs "
            "dozens. There is only one of {lone}.",
            lone=display.listing(lone),
        )
    answers = [column for sample in samples for column in sample.model_outputs()]
    draws = _resampling.rows_by_class(a.truth, answers, count, seed)
    return ([sample.of_rows(rows) for sample in samples] for rows in draws)


def _check_order_is_ignored(
    measure: Callable[[list[Any]], float], samples: list[Any], value: float
) -> None:
    """Refuse a statistic that changes when the rows are sorted, since it uses an outside array."""
    ranks = [
        np.unique(column, return_inverse=True)[1] for s in samples for column in s.model_outputs()
    ]
    for way in (1, -1):  # ties keep their order, which a statistic may use to break them
        rows = np.lexsort([way * rank for rank in ranks])
        try:
            same = math.isclose(
                measure([s.of_rows(rows) for s in samples]), value, rel_tol=1e-5, abs_tol=1e-12
            )
        except ValueError:
            same = False
        if not same:
            raise refusal(
                "The statistic changes when the rows are put in another order, as a resample's "
                "are. It must use only its argument, and no outside array. For a subgroup, make a "
                "Ranking of those rows first. For a second score, pass it as b."
            )


def bootstrap(
    statistic: Callable[[S], float],
    a: S,
    b: S | None = None,
    *,
    level: float = 0.95,
    resamples: int = 2000,
    seed: int = 0,
    progress: bool = True,
) -> Estimate:
    """Any statistic of `a`, or its paired difference `a - b`, with a percentile interval.

    `a` is a Ranking, a MulticlassRanking or a MulticlassConfusion. Each true class is resampled
    separately, so the classes' sizes are taken as fixed. A row keeps its weight, and a group of
    rows is drawn whole.
    """
    if not callable(statistic):
        raise refusal("statistic must be a function of a Ranking, such as lambda r: r.auc.")
    inputs.check_between("level", level, 0, 1)
    if not isinstance(resamples, Integral) or resamples < 2:
        raise refusal(
            "resamples must be a whole number, at least 2, not {resamples!r}.", resamples=resamples
        )
    samples = [a] if b is None else [a, b]
    draws = _resamples(samples, resamples, seed)
    tail = (1 - level) / 2
    if resamples * tail < 0.999:
        inputs.warn(
            "{resamples} resamples are too few for level={level}. Use many more.",
            resamples=resamples,
            level=level,
        )

    def measure(drawn: list[S]) -> float:
        try:
            with np.errstate(divide="ignore", invalid="ignore"):
                results = [statistic(sample) for sample in drawn]
        except ZeroDivisionError:
            return math.nan
        if not isinstance(results[0], float | Real):
            raise refusal(
                "statistic must return one number, not {kind}.", kind=type(results[0]).__name__
            )
        return float(results[0]) - float(results[1] if b else 0)

    value = measure(samples)
    if not math.isfinite(value):
        raise refusal("The statistic is undefined on the original sample, so it has no interval.")
    _check_order_is_ignored(measure, samples, value)
    values = np.array(list(map(measure, _resampling.with_progress(draws, resamples, progress))))
    values = values[np.isfinite(values)]
    if lost := resamples - len(values):
        problem = tr(
            "The statistic is undefined in {lost:,} of {resamples:,} resamples",
            lost=lost,
            resamples=resamples,
        )
        if lost > resamples * tail:  # enough to hold a whole tail of the interval
            raise refusal(
                "{problem}. Use more data, or a threshold that flags more cases.", problem=problem
            )
        inputs.warn(
            "{problem}. The interval leaves them out, and may be too narrow.", problem=problem
        )
    low, high = np.quantile(values, [tail, 1 - tail])
    varies = np.ptp(values) > 1e-13 * np.abs(values).max()
    error = float(values.std(ddof=1)) if varies else 0.0
    return _checks.classical(samples, value, low, high, error)
