"""Judging a language model."""

from collections.abc import Iterator
from random import Random

from rocpr.exercises._cases import Case
from rocpr.exercises._kinds import ByHand, Exercise, Function, Mistake
from rocpr.ranking import Ranking


def _weights(flagged: list[int], all_flagged: float, all_unflagged: float) -> list[float]:
    totals = {1: all_flagged, 0: all_unflagged}
    return [totals[flag] / flagged.count(flag) for flag in flagged]


def _samples() -> Iterator[Case]:
    yield {"flagged": [1, 1, 0], "all_flagged": 10, "all_unflagged": 90}
    random = Random(0)
    for size in (3, 4, 5, 6, 7, 9, 11, 14):
        flagged = random.sample([0, 1, *random.choices([0, 1], k=size - 2)], size)
        totals = random.randint(15, 60), random.randint(100, 900)
        yield {"flagged": flagged, "all_flagged": totals[0], "all_unflagged": totals[1]}


def _recall(labels: list[int], ratings: list[int], limit: float) -> float:
    return float(Ranking(labels, ratings).at_fpr(limit).recall)


def _one_row_at_a_time(labels: list[int], ratings: list[int], limit: float) -> float:
    caught = false_alarms = 0
    for _, label in sorted(zip(ratings, labels), reverse=True):
        false_alarms += 1 - label
        if false_alarms / labels.count(0) > limit:
            break
        caught += label
    return caught / labels.count(1)


def _of_all_rows(labels: list[int], ratings: list[int], limit: float) -> float:
    return _recall(labels, ratings, min(1, limit * len(labels) / labels.count(0)))


def _rated() -> Iterator[Case]:
    yield {"labels": [1, 1, 0, 0], "ratings": [5, 4, 4, 2], "limit": 0.25}
    yield {"labels": [1, 1, 0, 0], "ratings": [5, 3, 4, 2], "limit": 0.5}
    yield {"labels": [1, 0, 0], "ratings": [5, 5, 2], "limit": 0.25}
    random = Random(0)
    for negatives in (4, 5, 8, 10, 16, 20):
        for limit in (0, 0.1, 0.25, 0.5):
            labels = random.sample([1] * 7 + [0] * negatives, 7 + negatives)
            ratings = [max(random.choices(range(1, 6), k=1 + 2 * label)) for label in labels]
            yield {"labels": labels, "ratings": ratings, "limit": limit}


EXERCISES: dict[str, Exercise] = {
    "negatives_needed": ByHand(
        "an FPR below 0.2%, by the rule of 4 / n",
        2000,
        {
            "That many would hold one false alarm on average, so they could easily hold none. "
            "You need four times as many.": 500,
            "0.2% is 0.002, not 0.2.": 20,
            "0.2% is 0.002, not 0.02.": 200,
            "That uses 3 / n, which allows 5% at this end. Our intervals allow 2.5%.": 1500,
        },
    ),
    "sampling_weights": Function(
        _weights,
        _samples,
        [
            Mistake(
                "Those are the chances of being labelled. A weight is 1 over that chance.",
                lambda *given: [1 / weight for weight in _weights(*given)],
            ),
            Mistake(
                "The two totals are swapped. A flagged row stands for flagged messages.",
                lambda flagged, a, b: _weights(flagged, b, a),
            ),
            Mistake(
                "Divide each total by the labelled rows of its own kind, not by all the rows.",
                lambda flagged, a, b: [(a if flag else b) / len(flagged) for flag in flagged],
            ),
            Mistake(
                "That gives each row the whole total. Share it among the rows of that kind.",
                lambda flagged, a, b: [a if flag else b for flag in flagged],
            ),
        ],
    ),
    "recall_at_fpr": Function(
        _recall,
        _rated,
        [
            Mistake(
                "A tie is split. Messages with the same rating are all flagged, or none is.",
                _one_row_at_a_time,
            ),
            Mistake(
                "An FPR equal to the limit is allowed.",
                lambda labels, ratings, limit: _recall(labels, ratings, max(limit - 1e-6, 0)),
            ),
            Mistake(
                "The FPR divides by the ham alone, and not by all the messages.",
                _of_all_rows,
            ),
        ],
        buggy=_one_row_at_a_time,
    ),
}
