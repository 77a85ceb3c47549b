"""How sure are you?"""

import math
from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np

from rocpr.exercises._answers import loose, one_of
from rocpr.exercises._cases import Case
from rocpr.exercises._kinds import ByHand, Exercise, Function, Mistake


def _tails_not_halved(values: list[int], level: float) -> tuple[Any, Any]:
    tail = 1 - level
    return np.quantile(values, tail), np.quantile(values, 1 - tail)


def _differences(a: list[int], b: list[int], draws: list[list[int]]) -> list[float]:
    return [np.take(a, rows).mean() - np.take(b, rows).mean() for rows in draws]


def _places(share: float, size: int) -> slice:
    """Where a quantile may lie among sorted values. Its definitions differ by a place or so."""
    return slice(max(math.floor(share * size) - 1, 0), math.ceil(share * size) + 1)


def _quantiles(values: list[float], *shares: float) -> list[float]:
    ordered = sorted(values)
    nearby = [ordered[_places(share, len(values))] for share in shares]
    usual = np.quantile(values, shares)
    return [loose(value, [(around[0], around[-1])]) for value, around in zip(usual, nearby)]


def _middle(values: list[float], tail: float) -> list[float]:
    return _quantiles(values, tail, 1 - tail)


def _unsorted(values: list[float], level: float) -> list[float]:
    return [one_of(values[_places(0.5 + end * level / 2, len(values))]) for end in (-1, 1)]


def _resampled_values() -> Iterator[Case]:
    """No tail is a whole number of values, where floating point would pick the place."""
    random = Random(0)
    levels = {9: [0.5, 0.6], 13: [0.5, 0.7], 19: [0.6, 0.75, 0.8], 203: [0.68, 0.9]}
    levels[1237] = [0.8, 0.95, 0.95, 0.99, 0.975, 0.996]  # only many values tell close levels apart
    for size in levels:
        for level in levels[size]:
            steps, skew = (100 if size < 20 else 10_000), random.choice([0.4, 2])
            values = [round(random.random() ** skew * steps) / steps for _ in range(size)]
            yield {"values": values, "level": level}


def _draws() -> Iterator[Case]:
    yield {"right_a": [1, 1], "right_b": [0, 1], "draws": [[0, 1]]}
    yield {"right_a": [1, 1, 0], "right_b": [0, 1, 0], "draws": [[0, 0, 2]]}
    random = Random(0)
    for size in range(2, 10):
        for count in (1, 2, random.randint(3, 6)):
            a, b = (random.choices([0, 1], k=size) for _ in "AB")
            draws = [random.choices(range(size), k=size) for _ in range(count)]
            yield {"right_a": a, "right_b": b, "draws": draws}


EXERCISES: dict[str, Exercise] = {
    "percentile_interval": Function(
        lambda values, level: _middle(values, (1 - level) / 2),
        _resampled_values,
        [
            Mistake(
                "Too much is left out. Split it between the two ends.",
                lambda values, level: _middle(values, 1 - level),
            ),
            Mistake(
                "That takes 1 - level / 2 as the tail, which halves only the level. "
                "Halve all that is left out: (1 - level) / 2.",
                lambda values, level: _middle(values, 1 - level / 2),
            ),
            Mistake(
                "That runs from level / 2 to 1 - level / 2. "
                "The level is the share that is kept, so halve the share that is left out.",
                lambda values, level: _middle(values, level / 2),
            ),
            Mistake(
                "Both ends are among the very lowest values. "
                "If you used np.percentile, it takes percentages. For shares use np.quantile.",
                lambda values, level: _quantiles(values, (1 - level) / 200, (1 + level) / 200),
            ),
            Mistake(
                "That works only for a level of 0.95. Use the level that is given.",
                lambda values, level: _middle(values, 0.025),
            ),
            Mistake("The values are not sorted. Sort them before you pick the ends.", _unsorted),
        ],
        buggy=_tails_not_halved,
    ),
    "interval_by_hand": ByHand(
        "AUC 0.75, standard error 0.05",
        (0.652, 0.848),
        {
            "That is one standard error each way. A 95% interval needs 1.96.": (0.7, 0.8),
            "That is half the reach. Go 1.96 standard errors on each side.": (0.701, 0.799),
            "That is 0.95 standard errors each way. A 95% interval needs 1.96.": (0.7025, 0.7975),
            "The low end comes first.": (0.848, 0.652),
        },
        names=["low", "high"],
    ),
    "resampled_differences": Function(
        _differences,
        _draws,
        [
            Mistake(
                "The draws are ignored. Look up each drawn row in both lists.",
                lambda a, b, draws: _differences(a, b, [list(range(len(a)))] * len(draws)),
            ),
            Mistake("The sign is reversed. Take B from A.", lambda a, b, d: _differences(b, a, d)),
            Mistake(
                "Repeats are dropped. A row that is drawn twice counts twice.",
                lambda a, b, draws: _differences(a, b, [list(set(rows)) for rows in draws]),
            ),
            Mistake(
                "Those are differences in counts. Divide by the size of the resample.",
                lambda a, b, draws: np.multiply(_differences(a, b, draws), len(a)),
            ),
            Mistake(
                "That divides by the number of resamples. Divide by the size of one resample.",
                lambda a, b, draws: np.multiply(_differences(a, b, draws), len(a) / len(draws)),
            ),
            Mistake(
                "The sign is lost. Where B does better, the difference is negative.",
                lambda a, b, draws: np.abs(_differences(a, b, draws)),
            ),
        ],
    ),
}
