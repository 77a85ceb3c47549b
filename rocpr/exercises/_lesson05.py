"""Precision and recall."""

import numpy as np

from rocpr.exercises import _common
from rocpr.exercises._kinds import ByHand, Exercise, Function, Mistake
from rocpr.ranking import Ranking

_EVERY_PLACE = "That is the mean precision at every place. Average it only at the positives."


def _trapezoids(r: Ranking) -> float:
    return float(np.trapezoid(np.append(1, r.counts.precision[1:]), r.counts.recall))


_BY_HAND = Ranking.from_sequence("NPPNP")

EXERCISES: dict[str, Exercise] = {
    "pr_point_by_hand": ByHand(
        "PNPP flagged, out of five positives",
        (3 / 5, 3 / 4),
        {
            "Precision and recall are swapped. Recall comes first.": (3 / 4, 3 / 5),
            "That is the ROC point. Give recall, then precision.": (1 / 5, 3 / 5),
        },
    ),
    "ap_by_hand": ByHand(
        "NPPNP",
        _BY_HAND.average_precision,
        {
            _common.TRAPEZOIDS: _trapezoids(_BY_HAND),
            "That is the precision at the last positive alone. Average all three.": 3 / 5,
            _EVERY_PLACE: _BY_HAND.counts.precision[1:].mean(),
            "Divide by the number of positives, not of cases.": _BY_HAND.average_precision * 3 / 5,
        },
    ),
    "average_precision": Function(
        lambda y, s: Ranking(y, s).average_precision,
        [case for case, _ in _common.scored_cases()],
        [
            Mistake(_common.TRAPEZOIDS, lambda y, s: _trapezoids(Ranking(y, s))),
            Mistake(_EVERY_PLACE, lambda y, s: Ranking(y, s).counts.precision[1:].mean()),
            Mistake(
                "Tied positives are counted as one. Each has its own place in the mean.",
                lambda y, s: np.mean(
                    [Ranking(y, s).at(t).precision for t in set(np.compress(y, s))]
                ),
            ),
            Mistake(
                "Ties are ignored. Cases with the same score are flagged together.",
                lambda y, s: Ranking(y, s - 1e-6 * np.arange(len(s))).average_precision,
                explains=_common.has_ties,
            ),
        ],
    ),
}
