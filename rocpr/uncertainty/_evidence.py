"""A ranking's measures, each with the pull of every group of rows.

The evidence is the groups or, without any, the rows. A weight is never evidence: it only says how
hard its row pulls.
"""

import numpy as np

from rocpr._support.frozen import Array
from rocpr._support.sorting import running_total
from rocpr.ranking import Ranking
from rocpr.uncertainty._reach import Measured


def _heavy(weights: Array) -> float:
    """The weight of those that pull hardest: the mean, with each counted by its squared pull."""
    squares = weights**2
    return float(np.einsum("i,i", squares, weights) / max(squares.sum(), 1e-300))


class Evidence:
    def __init__(self, ranking: Ranking) -> None:
        self.ranking, self.y = ranking._written_out(), ranking.y_true
        given = np.ones(len(self.y)) if ranking.weights is None else ranking.weights
        self.weights = given / given.max()
        # If the classes' weights do not overlap, each class was sampled at rates of its own.
        a, b = (self.weights[rows & (given > 0)] for rows in (self.y, ~self.y))
        self._by_class = a.max() < b.min() or b.max() < a.min()

    def by_group(self, values: Array) -> Array:
        if self.ranking.groups is None:
            return values
        return np.bincount(self.ranking._group_numbers, values)

    def unseen(self, among: Array, *, positive: bool, place: Array | None = None) -> float:
        """The share of the rows `among` that one more group would be, of one class, in one place.

        It weighs as the rows in that place do, whatever their class: a stratum that was sampled
        thinly may hide positives, although it showed none.
        """
        alike = self.y == positive if self._by_class else place
        weight = _heavy(self.weights if alike is None else self.weights * alike)
        own = self.weights * among
        rows_in_a_group = _heavy(self.by_group(own)) / _heavy(own)
        return float((weight or _heavy(self.weights)) * rows_in_a_group / own.sum())

    def share(self, flagged: Array, hits: list[str], misses: list[str]) -> Measured | None:
        """The share that some of the four cells are of those and some others. None for 0/0."""
        sides = {"tp": (True, flagged), "fn": (True, ~flagged)}
        sides |= {"fp": (False, flagged), "tn": (False, ~flagged)}
        hit, miss = (
            np.logical_or.reduce([(self.y == sides[c][0]) & sides[c][1] for c in cells])
            for cells in (hits, misses)
        )
        top, rest, among = self.weights[hit].sum(), self.weights[miss].sum(), hit | miss
        if not (total := top + rest):
            return None
        hard, easy = (
            max(self.unseen(among, positive=sides[c][0], place=sides[c][1]) for c in cells)
            for cells in (misses, hits)
        )
        pulls = self.weights * among * (hit - top / total) / total
        return Measured(top / total, self.by_group(pulls), hard, easy)

    def areas(self) -> dict[str, Measured]:
        positive = self.unseen(self.y, positive=True)
        negative = self.unseen(~self.y, positive=False)
        return {"auc": self._auc(max(positive, negative)), "average_precision": self._ap(positive)}

    def _auc(self, unseen: float) -> Measured:
        """An AUC is the mean placement of either class, so each row pulls by its own."""
        auc, y, w = self.ranking.auc, self.y, self.weights
        share_of_class = w / np.where(y, w[y].sum(), w[~y].sum())
        pulls = share_of_class * (self.ranking._placements() - auc)
        return Measured(auc, self.by_group(pulls), unseen, unseen)

    def _ap(self, unseen: float) -> Measured:
        """A row changes the precision at each positive that it is flagged with.

        A positive also brings a precision of its own to the mean.
        """
        ap, (positives, negatives) = self.ranking.average_precision, self.ranking._classes
        positive_rows, negative_rows = self.ranking._best_first
        share = self.weights / self.weights[self.y].sum()  # all weights are in this unit
        tp = positives.at_or_above(positives) / positives.total
        fp = negatives.at_or_above(positives) / positives.total
        own, precision = share[positive_rows], tp / (tp + fp)
        # For each positive, a sum over it and all that score worse.
        gains, losses = (
            running_total((own * change / (tp + fp))[::-1])[::-1]
            for change in (1 - precision, precision)
        )
        pulls = np.zeros(len(share))
        pulls[positive_rows] = precision - ap + gains[positives.better_than(positives)]
        pulls[negative_rows] = -losses[positives.better_than(negatives)]
        # One unseen negative with the best score would lower every precision. Samples usually miss
        # such a case, which flatters their AP, so the interval starts from half of one.
        alarm = self.unseen(self.y, positive=False)
        flattery, few = (ap - float((own * tp / (tp + fp + n * alarm)).sum()) for n in (0.5, 3.84))
        hard = float((own * precision * alarm / (1 + fp)).sum()) / ap
        pulls = self.by_group(share * pulls)
        return Measured(ap, pulls, max(unseen, hard), unseen, flattery, few / 3.84)
