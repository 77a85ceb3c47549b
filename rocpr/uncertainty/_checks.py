"""What the methods need of their samples."""

import math
from typing import Any

import numpy as np

from rocpr._checking import inputs, origins
from rocpr.language import later, refusal, tr
from rocpr.ranking import Ranking
from rocpr.uncertainty._design import Design
from rocpr.uncertainty._distributions import p_value
from rocpr.uncertainty._estimate import Estimate

_SAME_CASES = later("A paired comparison needs the same cases, in the same order.")
_USE_INTERVALS = later("Use intervals(ranking), or compare(a, b), which allow for that.")


def check_rankings(rankings: list[Any], *, paired: bool | None = None) -> None:
    """Refuse what is not a Ranking, and a pair of other cases. `paired=None` always pairs."""
    for name, ranking in zip("ab", rankings):
        if not isinstance(ranking, Ranking):
            raise refusal(
                "{name} must be a Ranking, not {kind}.", name=name, kind=type(ranking).__name__
            )
    if paired is not None:
        inputs.check_flag("paired", paired)
    if len(rankings) == 2 and paired in (True, None):
        a, b = rankings
        check_paired(a, b, tr(" If no case is in both, use paired=False.") if paired else "")
        for name, field in {"weights": "weights", "groups": "group_numbers"}.items():
            if not np.array_equal(getattr(a, field), getattr(b, field)):
                raise refusal(
                    "a and b have different {name}. Give both the same {name}=.", name=name
                )


def check_paired(a: Any, b: Any, otherwise: str = "") -> None:
    first, second = (
        s.y_true if isinstance(s, Ranking) else np.fromiter(s.classes, object)[s.truth]
        for s in (a, b)
    )
    fix = tr(_SAME_CASES) + otherwise
    if len(first) != len(second):
        raise refusal(
            "a has {count} rows but b has {other}. {fix}",
            count=len(first),
            other=len(second),
            fix=fix,
        )
    if (row := origins.first_difference(a.row_ids, b.row_ids)) is not None:
        raise refusal(
            "a and b hold different rows of their tables, or another index, from row {row} on. "
            'Put both scores in one table, drop its incomplete rows once, as in drop_missing("a", '
            '"b"), and make both from that. {fix}',
            row=row,
            fix=fix,
        )
    inputs.refuse_rows(first != second, second, "b", tr("a y_true unlike a's"), fix)


def check_operating_point(threshold: object, fpr: object) -> None:
    if threshold is not None and fpr is not None:
        raise refusal("Give threshold or fpr, not both. Each sets the threshold.")
    if fpr is not None:
        inputs.check_between("fpr", fpr, 0, 1)


def _cases_in_rarer_class(sample: Any) -> float:
    if isinstance(sample, Ranking):
        return min(Design(sample).sizes)
    return float(min(filter(None, np.bincount(sample.truth))))


def check_two_of_each(samples: list[Any]) -> None:
    if min(map(_cases_in_rarer_class, samples)) < 1 + 1e-9:
        raise refusal(
            "This method needs at least two rows of each class, or two groups, and to be trusted "
            "it needs dozens. {use_intervals}",
            use_intervals=tr(_USE_INTERVALS),
        )


def classical(samples: list[Any], value: float, low: float, high: float, error: float) -> Estimate:
    """The estimate, with a warning where simulations show that it is often too narrow."""
    cases = [_cases_in_rarer_class(sample) for sample in samples]
    hard = [n * min(s.auc, 1 - s.auc) for n, s in zip(cases, samples) if isinstance(s, Ranking)]
    if error == 0:
        inputs.warn(
            "The variance is zero, so the interval has no width. That is not certainty: the "
            "sample may have missed the hard cases. {use_intervals}",
            use_intervals=tr(_USE_INTERVALS),
        )
    elif min(cases) < 29.5 or min(hard, default=5) < 5:
        inputs.warn(
            "This interval is likely to be too narrow, since one class has few cases, or few "
            "that are ranked wrongly. {use_intervals}",
            use_intervals=tr(_USE_INTERVALS),
        )
    p = p_value(value / error) if error else math.nan if value else 1.0
    return Estimate(value, float(low), float(high), error, p if len(samples) > 1 else None)
