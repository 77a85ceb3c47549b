"""With scikit-learn."""

import math
from collections.abc import Iterator
from random import Random

from rocpr.exercises._cases import Case
from rocpr.exercises._kinds import ByHand, Exercise, Function, Mistake


def _second_column(
    classes: list[str], probabilities: list[list[float]], positive: str
) -> list[float]:
    return [row[1] for row in probabilities]


def _tables() -> Iterator[Case]:
    yield {"classes": ["ill", "well"], "probabilities": [[0.9, 0.1]], "positive": "ill"}
    random = Random(0)
    for classes in (["eight", "other"], ["spam", "ham"], ["low", "mid", "high"]):
        for positive in classes:
            for size, steps in ((2, 10), (3, 10), (5, 1000)):
                cuts = [sorted(random.sample(range(steps), len(classes) - 1)) for _ in range(size)]
                rows = [[(b - a) / steps for a, b in zip([0, *c], [*c, steps])] for c in cuts]
                yield {"classes": classes, "probabilities": rows, "positive": positive}


def _guarded(tp: int, fp: int, fn: int, floor: float) -> float:
    return tp / (tp + fn) if tp and tp / (tp + fp) >= floor else -10


def _counts() -> Iterator[Case]:
    yield {"tp": 3, "fp": 1, "fn": 2, "floor": 0.5}
    yield {"tp": 1, "fp": 3, "fn": 1, "floor": 0.5}
    yield {"tp": 2, "fp": 2, "fn": 6, "floor": 0.5}
    # So near to the floor that rounding, to any number of decimals, changes the answer.
    for floor in (0.7, 0.67, 0.667, 0.666):
        yield {"tp": 2, "fp": 1, "fn": 3, "floor": floor}
    for flagged in (2_001, 2_000_001):
        yield {"tp": flagged // 2, "fp": flagged // 2 + 1, "fn": 500, "floor": 0.5}
    random = Random(0)
    for most in (9, 9, 9, 9, 30, 30, 30, 99, 99, 99):
        for floor in (0.25, 0.5, 0.75):
            tp, fp, fn = random.choices(range(1, most), k=3)
            yield {"tp": tp, "fp": fp, "fn": fn, "floor": floor}


EXERCISES: dict[str, Exercise] = {
    "scores_for": Function(
        lambda classes, rows, positive: [row[classes.index(positive)] for row in rows],
        _tables,
        [
            Mistake(
                "That is always the second column. Look `positive` up in `classes`.", _second_column
            ),
            Mistake(
                "That is always the first column. Look `positive` up in `classes`.",
                lambda classes, rows, positive: [row[0] for row in rows],
            ),
            Mistake(
                "That is the confidence in whichever class was predicted. Take the same column "
                "from every row.",
                lambda classes, rows, positive: [max(row) for row in rows],
            ),
            Mistake(
                "That works for two classes only. Use the place of `positive` in `classes`.",
                lambda classes, rows, positive: [row[positive != classes[0]] for row in rows],
            ),
        ],
        buggy=_second_column,
    ),
    "folds_by_hand": ByHand(
        "fold 1: positive 0.9, negative 0.7; fold 2: positive 0.4, negative 0.2",
        (1, 0.75),
        {
            "Pooling adds pairs that cross the folds, and one of them is in the wrong order.": (
                1,
                1,
            ),
            "The pooled AUC is right. Within each fold, the only pair is in the right order.": (
                0.75,
                0.75,
            ),
            "That pools only the pairs that cross the folds. Count all four pairs.": (1, 0.5),
        },
        names=["the mean of the folds", "pooled"],
    ),
    "guarded_recall": Function(
        _guarded,
        _counts,
        [
            Mistake(
                "A precision equal to the floor meets it: use >=.",
                lambda tp, fp, fn, floor: tp / (tp + fn) if tp / (tp + fp) > floor else -10,
            ),
            Mistake(
                "The roles are swapped. The floor is on precision, and the score is recall.",
                lambda tp, fp, fn, floor: _guarded(tp, fn, fp, floor),
            ),
            Mistake(
                "The floor is ignored. A threshold that misses it must score −10.",
                lambda tp, fp, fn, floor: tp / (tp + fn),
            ),
            Mistake(
                "That returns the precision. Check the precision, then return the recall.",
                lambda tp, fp, fn, floor: tp / (tp + fp) if tp / (tp + fp) >= floor else -10,
            ),
            Mistake(
                "A penalty of 0 is so mild that other folds can make up for it. Return −10.",
                lambda tp, fp, fn, floor: max(_guarded(tp, fp, fn, floor), 0),
            ),
            Mistake(
                "The search takes NaN for the best score of all. Return −10.",
                lambda tp, fp, fn, floor: tp / (tp + fn) if tp / (tp + fp) >= floor else math.nan,
            ),
        ],
    ),
}
