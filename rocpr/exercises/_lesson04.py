"""More than two classes."""

from random import Random

import numpy as np

from rocpr.exercises import _common
from rocpr.exercises._kinds import ByHand, Exercise, Function, Mistake
from rocpr.multiclass import MulticlassConfusion, MulticlassRanking
from rocpr.ranking import Ranking

Matrix = list[list[int]]
_MATRICES = [[[3, 2], [1, 1]], [[7, 2, 1], [1, 5, 0], [0, 1, 3]], [[9, 0, 4], [2, 0, 1], [0, 3, 1]]]


def _averages(matrix: Matrix, metric: str = "precision") -> list[float]:
    cells = np.repeat(np.arange(np.size(matrix)), np.ravel(matrix))
    m = MulticlassConfusion(*np.divmod(cells, len(matrix)))
    return [getattr(average, metric) for average in (m.macro, m.weighted, m.micro)]


def _ranked_by_confidence(labels: list[int], rows: list[list[float]]) -> float:
    areas = []
    for k in range(len(rows[0])):
        is_k = [label == k for label in labels]
        areas.append(Ranking(is_k, [max(row) for row in rows]).auc)
    return sum(areas) / len(areas)


def _scores(labels: list[int]) -> list[list[float]]:
    random, classes = Random(len(labels)), range(max(labels) + 1)
    return [[(random.randint(1, 7) + 2 * (k == y)) / 10 for k in classes] for y in labels]


EXERCISES: dict[str, Exercise] = {
    "one_vs_rest_by_hand": ByHand(
        "dog against the rest",
        (5, 1, 3, 11),
        {
            _common.FP_FN_SWAPPED: (5, 3, 1, 11),
            "TN is every case outside the dog row and column, even off the diagonal.": (
                5,
                1,
                3,
                10,
            ),
        },
    ),
    "three_precisions": Function(
        _averages,
        [{"matrix": matrix} for matrix in _MATRICES],
        [
            Mistake(_common.RECALL_FOR_PRECISION, lambda m: _averages(m, "recall")),
            Mistake(
                "The second number is the macro average again. Weight each class by its support.",
                lambda m: [_averages(m)[i] for i in (0, 0, 2)],
            ),
            Mistake(
                "The weights are the column totals. Support is the total of a class's row.",
                lambda m: [_averages(m)[i] for i in (0, 2, 2)],
            ),
        ],
    ),
    "macro_auc": Function(
        lambda y, rows: MulticlassRanking(y, rows).macro.auc,
        [
            {"labels": y, "rows": _scores(y)}
            for y in ([0, 1, 1], [0, 0, 1, 2], [2, 0, 0, 1, 0, 1, 0])
        ],
        [
            Mistake(
                "Every class is ranked by the same scores. Each has its own.", _ranked_by_confidence
            ),
            Mistake(
                "That is the weighted average. In the macro average every class counts the same.",
                lambda y, rows: MulticlassRanking(y, rows).weighted.auc,
            ),
            Mistake(
                "Those are predicted labels. A ROC curve needs the scores themselves.",
                lambda y, rows: (
                    MulticlassRanking(y, np.eye(max(y) + 1)[np.argmax(rows, 1)]).macro.auc
                ),
            ),
        ],
        buggy=_ranked_by_confidence,
    ),
}
