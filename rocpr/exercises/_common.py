"""Test inputs and messages that several lessons share."""

from collections.abc import Iterator
from random import Random

from rocpr.exercises._kinds import Case

STRICT = "A score equal to the threshold must be flagged: use >=, not >."
FP_FN_SWAPPED = "FP and FN are swapped. FN is a missed positive, and FP is a false alarm."
PRECISION_FOR_RECALL = "That is precision. Recall divides by all the actual positives."
RECALL_FOR_PRECISION = "That is recall. Precision divides by the flagged cases."
NO_ORIGIN = "The origin is missing. Every ROC curve starts at (0, 0), where nothing is flagged."
AXES_SWAPPED = "The axes are swapped. FPR comes first, then TPR."
TRAPEZOIDS = "That is the trapezoid area. AP uses steps: the precision reached at each positive."


def scored_cases() -> Iterator[tuple[Case, list[int]]]:
    """Labels and scores of 2 to 9 cases, with and without ties, and a small weight for each."""
    yield {"labels": [1, 0], "scores": [0.5, 0.5]}, [1, 1]
    yield {"labels": [0, 1], "scores": [0.5, 0.5]}, [2, 1]
    random = Random(0)
    for size in range(2, 10):
        for tied in (False, False, True):
            labels = random.sample([0, 1, *random.choices([0, 1], k=size - 2)], size)
            tenths = (
                random.choices([2, 5, 8], k=size) if tied else random.sample(range(1, 10), size)
            )
            case = {"labels": labels, "scores": [tenth / 10 for tenth in tenths]}
            yield case, random.choices([1, 2, 3, 7], k=size)


def has_ties(case: Case, _result: object) -> bool:
    return len(set(case["scores"])) < len(case["scores"])
