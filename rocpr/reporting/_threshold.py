"""A threshold for the main score, and cases that had no say in it."""

import math
import zlib
from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from rocpr._checking import labels
from rocpr._checking.inputs import doubts_collected
from rocpr._support import choosing
from rocpr._support.frozen import Array
from rocpr.files.cells import fold
from rocpr.language import refusal
from rocpr.ranking import Ranking, some_rows
from rocpr.reporting._cases import Cases
from rocpr.uncertainty import intervals


class Trial(NamedTuple):
    threshold: float
    judges: Ranking


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def _units(r: Ranking) -> tuple[Array, Array]:
    """Each row's group, or else its own number, and what each holds: 0 for negatives alone, 1 for
    both classes and 2 for positives alone."""
    unit = np.arange(len(r.y_true)) if r.groups is None else labels.numbered(r.groups)
    positives, negatives = (np.bincount(unit, y) > 0 for y in (r.y_true, ~r.y_true))
    return unit, np.where(positives, 2 - negatives, 0)


def check_goals(
    cases: Cases, cut_off: Any, least_recall: Any, most_fpr: Any = None
) -> float | None:
    """The threshold, if there is none to choose."""
    main, r = cases.main_name, cases.main
    if not _is_number(least_recall) or not 0 < least_recall <= 1:
        raise refusal(
            "least_recall is {least_recall!r}. Type a share: 0.9 means 90%.",
            least_recall=least_recall,
        )
    if most_fpr is not None and not (_is_number(most_fpr) and 0 < most_fpr < 0.5):
        raise refusal(
            "most_fpr is {most_fpr!r}. Type a share above 0 and below 0.5: 0.01 means 1%.",
            most_fpr=most_fpr,
        )
    if cut_off is not None:
        pair = isinstance(cut_off, tuple | list) and len(cut_off) == 2
        name, value = cut_off if pair else (main, cut_off)
        value = int(value) if value is True else value  # for a score that is true or false
        if not pair and not _is_number(value):
            raise refusal(
                "cut_off is {cut_off!r}, but must be a number, with no quotes.", cut_off=cut_off
            )
        if fold(name) != fold(main) or not _is_number(value):
            raise refusal(
                "cut_off is {cut_off!r}. Type cut_off = None, or cut_off = ({main!r}, 10) with "
                "the main score's cut-off, a number with no quotes, in place of 10.",
                cut_off=cut_off,
                main=main,
            )
        return value
    if len(r.thresholds) == 3:  # a yes or no has had its threshold
        return shortest(r, r.thresholds[1])
    kinds = _units(r)[1]
    if min(np.isin(kinds, holding).sum() for holding in ([0, 1], [1, 2])) < 2:
        raise refusal(
            "To choose a threshold on some cases and judge it on others, each class needs at "
            "least two rows, in different groups. Give a cut_off that was fixed in advance."
        )
    return None


def shortest(r: Ranking, threshold: Any) -> float:
    """The number with the fewest digits that flags the same cases as this score does."""

    def point(at: float) -> int:
        return choosing.point_at(r.thresholds, at, r.lower_is_positive)

    exact = threshold.item() if isinstance(threshold, np.generic) else threshold
    for digits in range(1, 18):
        for way in (ROUND_FLOOR, ROUND_CEILING):
            rounded = float(Context(digits, way).create_decimal(repr(exact)))
            if point(rounded) == point(exact):
                return rounded
    return exact  # type: ignore[no-any-return]


def _best(r: Ranking, least_recall: float, most_fpr: float | None) -> Array:
    if most_fpr is None:
        return r.best_thresholds(lambda c: c.precision, where=lambda c: c.recall >= least_recall)
    best = r.best_thresholds(lambda c: c.recall, where=lambda c: c.fpr <= most_fpr)
    return best if r.at(best[0]).tp else r.thresholds[1:]  # to flag nothing is no rule


def _with_a_margin(r: Ranking, most_fpr: float) -> float:
    """The FPR to aim at, so that its interval ends near the limit. A threshold that aims at the
    limit itself breaks it half of the time."""
    with doubts_collected():  # the half that judges raises them too
        e = intervals(r, threshold=_best(r, 0, most_fpr)[0])["specificity"]
    return most_fpr * (1 - e.value) / (1 - e.low)


def split_trials(
    r: Ranking, least_recall: float, count: int, most_fpr: float | None = None
) -> Iterator[Trial]:
    """Deal each class into two halves, keeping groups whole. One half chooses, and one judges."""
    unit, kinds = _units(r)
    ranks = np.unique(r.y_score, return_inverse=True)[1]
    pack = np.lexsort([np.bincount(unit, ranks), kinds])  # so the rows' order does not matter
    # One seed for all data would deal the same ranks to the same half every time.
    values = np.sort(r.y_score) + 0.0  # which turns -0.0, that may sort either way, into 0.0
    rng = np.random.default_rng(zlib.crc32(values.astype("<f8").tobytes()))
    for trial in range(count):
        shuffled = pack[np.lexsort([rng.random(len(pack)), kinds[pack]])]
        chooses = np.isin(unit, shuffled[::2])
        half = some_rows(r, chooses)
        if most_fpr and trial == 0:
            most_fpr = _with_a_margin(half, most_fpr)
        best = _best(half, least_recall, most_fpr)
        yield Trial(shortest(r, best[0]), some_rows(r, ~chooses))
