"""The area under the curve."""

import numpy as np

from rocpr.exercises import _common
from rocpr.exercises._kinds import ByHand, Exercise, Function, Mistake
from rocpr.ranking import Ranking

_RECTANGLES = "Those are rectangles. A sloping strip needs the mean of its two heights."
_COUNTS = [([1], [1]), ([3, 4], [1, 4]), ([2, 2, 3], [0, 1, 1]), ([1, 4, 6, 7], [2, 3, 7, 12])]


def _area(tp: list[int], fp: list[int]) -> float:
    return float(np.trapezoid([0, *tp], [0, *fp]) / (tp[-1] * fp[-1]))


def _pairs(y: list[int], s: list[float], w: list[int] | None, nudge: float = 0) -> float:
    """The AUC after the positives' scores are nudged, which settles every tie one way."""
    return Ranking(y, np.add(s, np.multiply(y, nudge)), weights=w).auc


EXERCISES: dict[str, Exercise] = {
    "area_by_hand": ByHand(
        "(0, 0), (1/4, 3/4), (1, 1)",
        3 / 4,
        {
            _RECTANGLES: 15 / 16,
            "Each strip is taken at its lower side. Use the mean of its two heights.": 9 / 16,
            "The first strip, from the origin, is missing.": 21 / 32,
        },
    ),
    "auc_from_counts": Function(
        _area,
        [{"tp": tp, "fp": fp} for tp, fp in _COUNTS],
        [
            Mistake(
                "These are running totals, so the last of each is the size of its class.",
                lambda tp, fp: _area(tp, fp) * tp[-1] * fp[-1] / (sum(tp) * sum(fp)),
            ),
            Mistake(_common.NO_ORIGIN, lambda tp, fp: np.trapezoid(tp, fp) / (tp[-1] * fp[-1])),
            Mistake(_RECTANGLES, lambda tp, fp: np.diff([0, *fp]) @ tp / (tp[-1] * fp[-1])),
            Mistake(
                "That is the number of right pairs. Divide by the number of all pairs.",
                lambda tp, fp: _area(tp, fp) * tp[-1] * fp[-1],
            ),
            Mistake(
                "That is the area above the curve. FP runs across.", lambda tp, fp: _area(fp, tp)
            ),
        ],
    ),
    "weighted_auc": Function(
        _pairs,
        [{**case, "weights": w} for case, w in _common.scored_cases()],
        [
            Mistake(
                "Ties are ignored. A tied pair earns one half.",
                lambda y, s, w: _pairs(y, s, w, -1e-6),
                explains=_common.has_ties,
            ),
            Mistake(
                "Divide by the total weight of the pairs, not by their number.",
                lambda y, s, w: (
                    _pairs(y, s, w)
                    * np.mean(w, where=np.equal(y, 1))
                    * np.mean(w, where=np.equal(y, 0))
                ),
            ),
            Mistake("A tied pair earns one half, not 1.", lambda y, s, w: _pairs(y, s, w, 1e-6)),
            Mistake(
                "The weights are ignored. A pair counts by the product of its two weights.",
                lambda y, s, w: _pairs(y, s, None),
            ),
        ],
    ),
}
