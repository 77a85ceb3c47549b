"""More than two classes."""

from collections.abc import Iterator
from random import Random

import numpy as np

from rocpr.exercises import _messages
from rocpr.exercises._cases import Case
from rocpr.exercises._kinds import ByHand, Exercise, Function, Mistake
from rocpr.multiclass import MulticlassConfusion, MulticlassRanking
from rocpr.ranking import Ranking

Matrix = list[list[int]]
_TN_OFF_THE_DIAGONAL = "TN is every case outside the dog row and column, even off the diagonal."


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


def _matrices() -> Iterator[Case]:
    yield {"matrix": [[3, 2], [1, 1]]}
    yield {"matrix": [[0, 2], [1, 4]]}
    random = Random(0)
    for size in (2, 3, 3, 4, 5) * 5:
        matrix = [random.choices([0, *range(3 * size)], k=size) for _ in range(size)]
        if np.all(np.sum(matrix, axis=0)) and np.all(np.sum(matrix, axis=1)):
            yield {"matrix": matrix}


def _scored_rows() -> Iterator[Case]:
    """Every class has a case. Only with one each can rows be taken for columns without an error."""
    yield {"labels": [0, 1, 1], "rows": [[0.504, 0.496], [0.501, 0.499], [0.3, 0.7]]}
    random = Random(0)
    for classes in (2, 3, 4):
        for extra in (0, 0, 0, 1, 1, 2, 3, 4, 6):
            labels = [*range(classes), *random.choices(range(classes), k=extra)]
            random.shuffle(labels)
            steps = 100 if extra > 2 else 10
            rows = [[x / steps for x in random.sample(range(1, steps), classes)] for _ in labels]
            yield {"labels": labels, "rows": rows}


EXERCISES: dict[str, Exercise] = {
    "one_vs_rest_by_hand": ByHand(
        "dog against the rest",
        (5, 1, 3, 11),
        {
            _messages.FP_FN_SWAPPED: (5, 3, 1, 11),
            _TN_OFF_THE_DIAGONAL: (5, 1, 3, 10),
        },
        names=["TP", "FN", "FP", "TN"],
    ),
    "three_precisions": Function(
        _averages,
        _matrices,
        [
            Mistake(_messages.RECALL_FOR_PRECISION, lambda m: _averages(m, "recall")),
            Mistake(
                "The second number is the macro average again. Weight each class by its support.",
                lambda m: [_averages(m)[i] for i in (0, 0, 2)],
            ),
            Mistake(
                "The second number equals the micro average, as it does when the weights are "
                "the column totals. Support is the total of a class's row.",
                lambda m: [_averages(m)[i] for i in (0, 2, 2)],
            ),
        ],
    ),
    "macro_auc": Function(
        lambda y, rows: MulticlassRanking(y, rows).macro.auc,
        _scored_rows,
        [
            Mistake(
                "Every class is ranked by the same scores. Each has its own.", _ranked_by_confidence
            ),
            Mistake(
                "rows[k] holds the scores of case k. Class k needs column k: one score per row.",
                lambda y, rows: np.mean(
                    [Ranking(np.equal(y, k), rows[k]).auc for k in range(len(rows[0]))]
                ),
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
