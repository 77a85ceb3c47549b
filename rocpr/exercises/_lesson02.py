"""Drawing a ROC curve."""

from collections.abc import Iterator
from random import Random

import numpy as np

from rocpr._support.frozen import Array
from rocpr.exercises import _messages
from rocpr.exercises._cases import Case, rating_tables
from rocpr.exercises._kinds import ByHand, Exercise, Function, Mistake
from rocpr.ranking import Ranking


def _points(sequence: str) -> Array:
    c = Ranking.from_sequence(sequence).counts
    return np.column_stack([c.fpr, c.tpr])


def _rated(positives: list[int], negatives: list[int], group: str = "({})") -> Array:
    return _points("".join(group.format("P" * p + "N" * n) for p, n in zip(positives, negatives)))


def _walk_from_the_first_case(letters: str) -> list[tuple[float, float]]:
    points = []
    for k in range(1, len(letters) + 1):
        top = letters[:k]
        points.append((top.count("N") / letters.count("N"), top.count("P") / letters.count("P")))
    return points


def _sequences() -> Iterator[Case]:
    for letters in ("PN", "NP", "PPN", "NPNN"):
        yield {"letters": letters}
    random = Random(0)
    for size in [*range(3, 13)] * 2:
        drawn = ["P", "N", *random.choices("PN", k=size - 2)]
        yield {"letters": "".join(random.sample(drawn, size))}


_ALL_CASES = "Divide by the size of each class, not by the number of all cases."

EXERCISES: dict[str, Exercise] = {
    "point_by_hand": ByHand(
        "PPNPPPN predicted positive, out of ten of each class",
        (0.2, 0.5),
        {
            _messages.AT_THE_THRESHOLD: (0.1, 0.5),
            _messages.AXES_SWAPPED: (0.5, 0.2),
            _ALL_CASES: (0.1, 0.25),
            "Those are shares of the top seven. Divide by each class's size.": (2 / 7, 5 / 7),
            "Those are the counts. Divide each by the size of its class.": (2, 5),
        },
        names=["FPR", "TPR"],
    ),
    "walk": Function(
        _points,
        _sequences,
        [
            Mistake(_messages.NO_ORIGIN, _walk_from_the_first_case),
            Mistake(
                "The last point, where everything is flagged, is missing.",
                lambda s: _points(s)[:-1],
            ),
            Mistake(_messages.AXES_SWAPPED, lambda s: _points(s)[:, ::-1]),
        ],
        buggy=_walk_from_the_first_case,
        curve=True,
    ),
    "roc_from_ratings": Function(
        _rated,
        lambda: ({"positives": p, "negatives": n} for p, n in rating_tables()),
        [
            Mistake(_messages.NO_ORIGIN, lambda p, n: _rated(p, n)[1:]),
            Mistake(_messages.AXES_SWAPPED, lambda p, n: _rated(n, p)),
            Mistake(_ALL_CASES, lambda p, n: _rated(p, n) * [sum(n), sum(p)] / sum(p + n)),
            Mistake(
                "Ties are ignored. All the cases with one rating are flagged in one move.",
                lambda p, n: _rated(p, n, group="{}"),
            ),
            Mistake(
                "Those are each rating's own shares. A threshold flags the higher ratings too.",
                lambda p, n: np.diff(_rated(p, n), axis=0, prepend=0),
            ),
            Mistake(
                "That is a list of FPRs and a list of TPRs. Pair them up with zip.",
                lambda p, n: _rated(p, n).T,
            ),
        ],
        curve=True,
    ),
}
