"""Precision and recall."""

from itertools import combinations

import numpy as np

from rocpr.exercises import _messages
from rocpr.exercises._answers import one_of
from rocpr.exercises._cases import weighted_rows
from rocpr.exercises._kinds import ByHand, Exercise, Function, Mistake
from rocpr.ranking import Ranking

_EVERY_PLACE = "That is the mean precision at every place. Average it only at the positives."


def _trapezoids(r: Ranking) -> float:
    return float(np.trapezoid(np.append(1, r.counts.precision[1:]), r.counts.recall))


def _one_case_at_a_time(y: list[int], s: list[float]) -> float:
    """The AP for every order in which a sort might leave tied cases."""
    totals, flagged, tp = {0.0}, 0, 0
    for threshold in sorted(set(s), reverse=True):
        tie = [label for label, score in zip(y, s) if score == threshold]
        gains = [
            sum((tp + hit) / (flagged + place) for hit, place in enumerate(places, 1))
            for places in combinations(range(1, len(tie) + 1), sum(tie))
        ]
        totals = {total + gain for total in totals for gain in gains}
        flagged, tp = flagged + len(tie), tp + sum(tie)
    return one_of(total / tp for total in sorted(totals, reverse=True))


_BY_HAND = Ranking.from_sequence("NPPNP")

EXERCISES: dict[str, Exercise] = {
    "pr_point_by_hand": ByHand(
        "PNPP predicted positive, out of five positives",
        (3 / 5, 3 / 4),
        {
            "Precision and recall are swapped. Recall comes first.": (3 / 4, 3 / 5),
            "That is the ROC point. Give recall, then precision.": (1 / 5, 3 / 5),
            "Recall divides by the five positives, not by all ten cases.": (3 / 10, 3 / 4),
        },
        names=["recall", "precision"],
    ),
    "ap_by_hand": ByHand(
        "NPPNP",
        _BY_HAND.average_precision,
        {
            _messages.TRAPEZOIDS: _trapezoids(_BY_HAND),
            "That is the precision at the last positive alone. Average all three.": 3 / 5,
            _EVERY_PLACE: _BY_HAND.counts.precision[1:].mean(),
            "Divide by the number of positives, not of cases.": _BY_HAND.average_precision * 3 / 5,
        },
    ),
    "average_precision": Function(
        lambda y, s: Ranking(y, s).average_precision,
        lambda: ({"labels": y, "scores": s} for y, s, _ in weighted_rows()),
        [
            Mistake(_messages.TRAPEZOIDS, lambda y, s: _trapezoids(Ranking(y, s))),
            Mistake(_EVERY_PLACE, lambda y, s: Ranking(y, s).counts.precision[1:].mean()),
            Mistake(
                "Tied positives are counted as one. Each has its own place in the mean.",
                lambda y, s: np.mean(
                    [Ranking(y, s).at(t).precision for t in set(np.compress(y, s))]
                ),
            ),
            Mistake(
                "Ties are ignored. Cases with the same score are flagged together.",
                _one_case_at_a_time,
            ),
        ],
    ),
}
