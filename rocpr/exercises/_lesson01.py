"""The confusion matrix."""

from collections.abc import Iterator
from random import Random

import numpy as np

from rocpr.confusion import Confusion
from rocpr.exercises import _messages
from rocpr.exercises._cases import Case, weighted_rows
from rocpr.exercises._kinds import ByHand, Exercise, Function, Mistake


def _counts(y: list[int], s: list[float], w: list[int] | None, t: float) -> list[float]:
    c = Confusion.from_predictions(y, np.array(s) >= t, weights=w)
    return [c.tp, c.fn, c.fp, c.tn]


def _read_the_wrong_row(matrix: list[list[int]]) -> float:
    tp, fn = matrix[0][0], matrix[0][1]
    return tp / (tp + fn)


def _rows_and_thresholds() -> Iterator[Case]:
    random = Random(0)
    for labels, scores, weights in weighted_rows():
        for threshold in (random.choice(scores), random.randint(0, 20) / 20):
            yield {"labels": labels, "scores": scores, "weights": weights, "threshold": threshold}


def _matrices() -> Iterator[Case]:
    for matrix in ([[4, 2], [1, 3]], [[9, 0], [3, 1]], [[2, 5], [0, 4]], [[6, 1], [2, 0]]):
        yield {"matrix": matrix}
    random = Random(0)
    for most in (9, 60, 400) * 6:
        yield {"matrix": [random.choices(range(1, most), k=2) for _ in range(2)]}


EXERCISES: dict[str, Exercise] = {
    "counts_by_hand": ByHand(
        "the ten messages, at a threshold of 0.3",
        (4, 0, 3, 3),
        {
            _messages.AT_THE_THRESHOLD: (3, 1, 3, 3),
            _messages.FP_FN_SWAPPED: (4, 3, 0, 3),
            "Those are the counts at 0.5. Lower the threshold to 0.3.": (3, 1, 2, 4),
        },
        names=["TP", "FN", "FP", "TN"],
    ),
    "precision_by_hand": ByHand(
        "21 predicted positive, of which 14 are fraud",
        14 / 21,
        {
            _messages.RECALL_FOR_PRECISION: 14 / 16,
            "Divide by the predicted positives, not by all the payments.": 14 / 100,
            "Only 14 of the 16 frauds were caught.": 16 / 21,
            "That is accuracy. Precision looks only at the predicted positives.": 91 / 100,
        },
    ),
    "weighted_counts": Function(
        _counts,
        _rows_and_thresholds,
        [
            Mistake(_messages.STRICT, lambda y, s, w, t: _counts(y, s, w, t + 1e-9)),
            Mistake(_messages.FP_FN_SWAPPED, lambda *a: [_counts(*a)[i] for i in (0, 2, 1, 3)]),
            Mistake(
                "The weights are ignored. Add each row's weight, not 1.",
                lambda y, s, w, t: _counts(y, s, None, t),
            ),
        ],
    ),
    "recall_from_matrix": Function(
        lambda m: Confusion(tn=m[0][0], fp=m[0][1], fn=m[1][0], tp=m[1][1]).recall,
        _matrices,
        [
            Mistake("That is specificity. The first row holds the negatives.", _read_the_wrong_row),
            Mistake(_messages.PRECISION_FOR_RECALL, lambda m: m[1][1] / (m[1][1] + m[0][1])),
            Mistake(
                "That is the share missed. TP is the last cell of the second row.",
                lambda m: m[1][0] / sum(m[1]),
            ),
        ],
        buggy=_read_the_wrong_row,
    ),
}
