"""How sure are you?"""

from typing import Any

import numpy as np

from rocpr.exercises._kinds import ByHand, Exercise, Function, Mistake


def _tails_not_halved(values: list[int], level: float) -> tuple[Any, Any]:
    tail = 1 - level
    return np.quantile(values, tail), np.quantile(values, 1 - tail)


def _differences(a: list[int], b: list[int], draws: list[list[int]]) -> list[float]:
    return [np.take(a, rows).mean() - np.take(b, rows).mean() for rows in draws]


_VALUES = list(range(1001))
_DRAWS = [
    ([1, 1], [0, 1], [[0, 1]]),
    ([1, 1, 0], [0, 1, 0], [[0, 0, 2]]),
    ([1, 0, 1, 1], [1, 1, 0, 0], [[1, 1, 1, 3], [0, 2, 3, 3], [2, 1, 0, 3]]),
]

EXERCISES: dict[str, Exercise] = {
    "percentile_interval": Function(
        lambda values, level: np.quantile(values, [0.5 - level / 2, 0.5 + level / 2]),
        [{"values": _VALUES[::way], "level": x} for way in (1, -1) for x in (0.95, 0.8, 0.6)],
        [
            Mistake("Too much is left out. Split it between the two ends.", _tails_not_halved),
            Mistake(
                "np.percentile takes percentages. For shares use np.quantile.",
                lambda values, level: np.percentile(values, [0.5 - level / 2, 0.5 + level / 2]),
            ),
            Mistake(
                "That works only for a level of 0.95. Use the level that is given.",
                lambda values, level: np.quantile(values, [0.025, 0.975]),
            ),
        ],
        buggy=_tails_not_halved,
        tolerance=1.01,  # ways of defining a quantile differ by up to one place
    ),
    "interval_by_hand": ByHand(
        "AUC 0.75, standard error 0.05",
        (0.652, 0.848),
        {
            "That is one standard error each way. A 95% interval needs 1.96.": (0.7, 0.8),
            "That is half the reach. Go 1.96 standard errors on each side.": (0.701, 0.799),
            "The low end comes first.": (0.848, 0.652),
        },
    ),
    "resampled_differences": Function(
        _differences,
        [{"right_a": a, "right_b": b, "draws": draws} for a, b, draws in _DRAWS],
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
        ],
    ),
}
