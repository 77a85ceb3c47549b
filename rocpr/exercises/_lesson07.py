"""Choosing a threshold."""

import math
from collections.abc import Callable, Iterable, Iterator
from operator import ge, gt, le
from random import Random

from rocpr.exercises import _cases, _messages
from rocpr.exercises._answers import one_of
from rocpr.exercises._cases import Case
from rocpr.exercises._kinds import ByHand, Exercise, Function, Mistake

Comparison = Callable[[float, float], bool]


def _downwards(scores: list[float]) -> list[float]:
    return sorted(scores, reverse=True)


def _search(
    order: Callable[[list[float]], Iterable[float]] = _downwards,
    flags: Comparison = ge,
    reaches: Comparison = ge,
) -> Callable[[list[float], float], float | None]:
    """The lesson's search, with any of its three choices made another way."""

    def search(scores: list[float], target: float) -> float | None:
        for threshold in order(scores):
            if reaches(sum(flags(score, threshold) for score in scores) / len(scores), target):
                return threshold
        return None

    return search


def _searching_from_the_bottom(positive_scores: list[float], target: float) -> float:  # type: ignore[return]
    for threshold in sorted(positive_scores):
        caught = sum(score >= threshold for score in positive_scores)
        if caught / len(positive_scores) >= target:
            return threshold


def _targets() -> Iterator[Case]:
    yield {"positive_scores": [0.4, 0.9], "target": 0.5}
    yield {"positive_scores": [0.7, 0.2], "target": 1.0}
    for target in (0.67, 0.666, 0.334):  # so near to 2/3 or 1/3 that rounding changes the answer
        yield {"positive_scores": [0.5, 0.8, 0.3], "target": target}
    random = Random(0)
    for size in range(1, 13):
        for tied in (False, False, False, True, True):
            percent = random.choice([25, 50, 75, 100] if size in (4, 8) else range(5, 100, 5))
            # Right methods disagree on whether 7/10 reaches 0.7. Only halves of halves are exact.
            if size in (2, 4, 8) or percent * size % 100:
                scores = _cases.scores(random, size, tied=tied)
                yield {"positive_scores": scores, "target": percent / 100}


def _totals(
    y: list[int], s: list[float], costs: list[int], flags: Comparison = ge
) -> dict[float, int]:
    """What each threshold costs."""
    return {
        t: sum(cost for label, score, cost in zip(y, s, costs) if flags(score, t) != label)
        for t in [math.inf, *s]
    }


def _cheapest(totals: dict[float, int]) -> list[float]:
    return [threshold for threshold, total in totals.items() if total == min(totals.values())]


def _always_flagging(y: list[int], s: list[float], costs: list[int]) -> float:
    totals = _totals(y, s, costs)
    del totals[math.inf]
    return one_of(_cheapest(totals))


def _priced_rows() -> Iterator[Case]:
    yield {"labels": [1, 0, 0], "scores": [0.2, 0.5, 0.7], "costs": [1.5, 0.9, 0.8]}
    for y, s, costs in _cases.weighted_rows():
        if len(_cheapest(_totals(y, s, costs))) == 1:
            yield {"labels": y, "scores": s, "costs": costs}


EXERCISES: dict[str, Exercise] = {
    "threshold_for_recall": Function(
        _search(),
        _targets,
        [
            Mistake("That is the lowest threshold, not the highest.", _searching_from_the_bottom),
            Mistake("A recall equal to the target is enough: use >=, not >.", _search(reaches=gt)),
            Mistake(_messages.STRICT, _search(flags=gt)),
            Mistake(
                "The scores are reversed, but not sorted. Try them from the highest to the lowest.",
                _search(order=reversed),
            ),
            Mistake(
                "The scores are not sorted. Try them from the highest to the lowest.",
                _search(order=list),
            ),
            Mistake(
                "That counts scores at or below the threshold. Those at or above it are caught.",
                _search(order=sorted, flags=le),
            ),
            Mistake(
                "That is always the highest score, whatever the target. "
                "Check that a case is caught when its score is >= the threshold.",
                _search(flags=le),
            ),
            *(
                Mistake(
                    "That finds a recall at or below the target. It must be at least the target: "
                    "use >=, not <=.",
                    _search(order=order, reaches=le),
                )
                for order in (sorted, _downwards)
            ),
        ],
        buggy=_searching_from_the_bottom,
    ),
    "costs_by_hand": ByHand(
        "6 misses and 3 false alarms; 2 misses and 15 false alarms",
        (27, 23),
        {
            "The costs are swapped. It is the misses, FN, that cost 4.": (18, 62),
            "Those are the numbers of mistakes. A miss costs 4.": (9, 17),
            "The false alarms cost something too.": (24, 8),
            "That prices a miss at 5, as the lesson did. Here it costs 4.": (33, 25),
        },
        names=["strict", "lenient"],
    ),
    "cheapest_threshold": Function(
        lambda *rows: _cheapest(_totals(*rows))[0],
        _priced_rows,
        [
            Mistake(
                "That is the least cost. Return the threshold that gives it.",
                lambda *rows: min(_totals(*rows).values()),
            ),
            Mistake(
                'Flagging nothing can be the cheapest. Try float("inf") too.', _always_flagging
            ),
            Mistake(
                "That counts the mistakes. Add up their costs instead.",
                lambda y, s, costs: one_of(_cheapest(_totals(y, s, [1] * len(y)))),
            ),
            Mistake(
                _messages.STRICT, lambda y, s, costs: one_of(_cheapest(_totals(y, s, costs, gt)))
            ),
        ],
    ),
}
