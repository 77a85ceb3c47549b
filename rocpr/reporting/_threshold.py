"""Each score's threshold: one that was given, or one that is chosen here."""

import math
import zlib
from collections.abc import Iterator, Mapping
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from rocpr._support import choosing
from rocpr.files.cells import fold
from rocpr.language import refusal
from rocpr.ranking import Ranking
from rocpr.reporting._cases import Cases
from rocpr.uncertainty import Design


class Trial(NamedTuple):
    threshold: float
    judges: Ranking


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def _cut_offs(cases: Cases, cut_off: Any) -> Iterator[tuple[str, float]]:
    if isinstance(cut_off, tuple | list) and len(cut_off) == 2 and isinstance(cut_off[0], str):
        cut_off = {cut_off[0]: cut_off[1]}
    by_name = cut_off if isinstance(cut_off, Mapping) else {cases.main_name: cut_off}
    known = {fold(name): name for name in cases.rankings}
    for typed, value in by_name.items():
        name = typed if typed in cases.rankings else known.get(fold(typed))
        if isinstance(value, str) and value in (levels := cases.levels.get(name or "", [])):
            value = levels.index(value)
        value = int(value) if value is True else value  # for a score that is true or false
        if name is None or not (value is None or _is_number(value)):
            raise refusal(
                "cut_off is {cut_off!r}. Type cut_off = None, or use the scores' names, as in "
                "cut_off = {example!r}. Put each one's cut-off, a number with no quotes, in place "
                "of 10.",
                cut_off=cut_off,
                example=dict.fromkeys(cases.rankings, 10),
            )
        if value is not None:
            yield name, value


def check_goals(
    cases: Cases, cut_off: Any, least_recall: Any, most_fpr: Any = None
) -> dict[str, float]:
    """The cut-offs that were fixed in advance, by score."""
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
    fixed, r = dict(_cut_offs(cases, cut_off)), cases.main
    if cases.main_name not in fixed and not most_fpr and not is_yes_or_no(r):
        kinds = Design(r).units(r)[1]
        if min((kinds < 2).sum(), (kinds > 0).sum()) < 2:
            raise refusal(
                "To choose a threshold on some cases and judge it on others, each class needs at "
                "least two rows, in different groups. Give a cut_off that was fixed in advance."
            )
    return fixed


def is_yes_or_no(r: Ranking) -> bool:
    return len(r.thresholds) == 3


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


def split_trials(r: Ranking, least_recall: float, count: int) -> Iterator[Trial]:
    """Deal each class into two halves, keeping groups whole. One half chooses, and one judges."""
    unit, kinds = Design(r).units(r)
    # One seed for all data would deal the same ranks to the same half every time.
    values = np.sort(r.y_score) + 0.0  # which turns -0.0, that may sort either way, into 0.0
    rng = np.random.default_rng(zlib.crc32(values.astype("<f8").tobytes()))
    for _ in range(count):
        chooses = np.isin(unit, np.lexsort([rng.random(len(kinds)), kinds])[::2])
        best = r.of_rows(chooses).best_thresholds(
            lambda c: c.precision, where=lambda c: c.recall >= least_recall
        )
        yield Trial(shortest(r, best[0]), r.of_rows(~chooses))
