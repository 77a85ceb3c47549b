"""Warnings about scores that are numbers, and yet may not be what their owner thinks."""

import numpy as np

from rocpr._checking.inputs import warn
from rocpr._support.frozen import Array
from rocpr.language import tr

_CODES = [
    round(sign * code, 2)
    for digits in range(1, 10)
    for nines in [10**digits - 1]
    for code in (
        nines,
        nines - 1,
        nines - 2,
        nines // 9 * 8,
        nines // 9 * 7,
        nines + 0.9,
        nines + 0.99,
    )
    for sign in (1, -1)
    if digits > 1 or code == 9
] + [-1, -2, -3]


def warn_if_hard_labels(scores: Array, name: str) -> None:
    for other in (0, -1):
        # The first few scores nearly always settle it, which saves a pass over them all.
        if all(((s == 1) | (s == other)).all() for s in (scores[:50], scores)):
            return warn(
                "{name} holds only {other} and 1, which look like predicted labels. A curve "
                "needs the scores from before the threshold was applied.",
                name=name,
                other=other,
            )


def warn_of_missing_codes(scores: Array, name: str) -> None:
    """Warn of -99, 999 and their like, where they stand apart from the other scores."""
    ends = scores.min(), scores.max()
    if scores.dtype.kind == "f" and np.isinf(ends).any():
        finite = scores[np.isfinite(scores)]
        ends = finite.min(initial=0), finite.max(initial=0)
    for code in ends:
        if round(float(code), 3) in _CODES and len(coded := _set_apart(code, scores)):
            warn(
                "{name} has {written} in {times:,} of its rows, which looks like a "
                'code, and was used as a number. If it means "not measured", empty '
                'those cells. If it means "off the scale", as in a log-probability, keep it.',
                name=name,
                written=tr(" or ").join(f"{round(float(c), 3):.10g}" for c in np.unique(coded)),
                times=len(coded),
            )


def _set_apart(code: float, scores: Array) -> Array:
    """The scores that are this code or its like, if they stand apart. Otherwise none."""
    alike = [other for other in _CODES if abs(other) >= abs(float(code)) - 2 and abs(other) > 9]
    alike += [-1, -2, -3] if code < 0 else []
    coded = np.isin(scores, [code, *alike])
    others = scores[~coded & np.isfinite(scores)].astype(float)
    if not _is_far(code, others, scores):
        return scores[:0]
    beyond = scores < others.min() if code < others.min() else scores > others.max()
    ordinary = (scores >= -3) & (scores < 0) & (others.min() < 0)  # -1 among negative scores
    return np.asarray(scores[coded & beyond & ~ordinary])


def _is_far(code: float, others: Array, scores: Array) -> bool:
    repeated = (scores == code).sum() > 1
    if len(others) < 3 or np.ptp(others) == 0:
        return False
    low, high = others.min(), others.max()
    if -3 <= code < 0:
        if low == 0 and not (others % 1).any():  # it may be the end of a scale through zero
            return bool(code == -1 and (high > 3 or 3 * (scores < 0).sum() < (scores == 0).sum()))
        return bool(low >= 0 and (repeated or len(scores) >= 20))
    if abs(code) <= 9 and not repeated:
        return False
    if code < 0 <= low:
        return True
    gap = max(low - float(code), float(code) - high)
    return bool(gap > (high - low) * (0.5 if repeated else 5) and (code != 9 or len(scores) >= 20))
