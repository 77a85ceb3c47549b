"""Cases ordered by score: a confusion matrix at every threshold, and the areas under its curves."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from rocpr._checking import inputs, labels, rankings
from rocpr._support import choosing, display, sorting
from rocpr._support.arithmetic import ratio
from rocpr._support.frozen import Array, remembered
from rocpr.confusion import Confusion
from rocpr.language import tr
from rocpr.sample import Sample

Measure = Callable[[Confusion], ArrayLike]


class Ranking(Sample):
    """True labels and scores. A case is flagged when `score >= threshold`.

    With `lower_is_positive` the rule is `score <= threshold`. Only equal scores tie. `groups` gives
    each row's person, user or campaign: it changes no result, but intervals allow for it.

    >>> Ranking([1, 0, 1, 0], [0.9, 0.8, 0.7, 0.1]).auc
    0.75
    """

    y_true: Array
    y_score: Array
    weights: Array | None
    groups: Array | None = None
    positive: Any
    lower_is_positive: bool

    def __init__(
        self,
        y_true: ArrayLike,
        y_score: ArrayLike,
        *,
        positive: object = None,
        weights: ArrayLike | None = None,
        lower_is_positive: bool = False,
        groups: ArrayLike | None = None,
    ) -> None:
        self._set(**rankings.checked(y_true, y_score, positive, weights, lower_is_positive, groups))

    # One threshold at a time

    @property
    @remembered
    def thresholds(self) -> Array:
        """One per operating point: "flag nothing" (infinite), then each score, strictest first."""
        positives, negatives = self.sorted_classes
        scores, _, _ = positives.at_each_score(negatives)
        return sorting.as_thresholds(scores, self.lower_is_positive)

    @property
    @remembered
    def counts(self) -> Confusion:
        """The confusion matrix at each of `thresholds`."""
        positives, negatives = self.sorted_classes
        _, tp, fp = positives.at_each_score(negatives)
        source = (
            "weights" if self.weights is not None else "cases" if self.groups is None else "groups"
        )
        return Confusion.from_fields(
            tp=tp, fp=fp, fn=positives.total - tp, tn=negatives.total - fp, source=source
        )

    def at(self, threshold: float) -> Confusion:
        """The confusion matrix at any threshold."""
        return self.counts[choosing.point_at(self.thresholds, threshold, self.lower_is_positive)]

    def at_fpr(self, limit: float) -> Confusion:
        """The matrix with the most recall whose FPR is at most `limit`. Of equals, the strictest.

        >>> Ranking.from_sequence("PNPNNPN").at_fpr(0.5)
        Confusion(tp=2, fp=1, fn=1, tn=3)
        """
        return self.counts[self.point_at_fpr(limit)]

    def point_at_fpr(self, limit: float) -> int:
        """The index of that matrix in `counts`."""
        limit = inputs.check_between(tr("The limit on the FPR"), limit, 0, 1, ends="[]")
        fpr = self.counts.fpr.view(choosing.Forgiving)  # its comparisons overlook rounding
        return int(np.argmax(self.counts.tp * (fpr <= limit)))

    def top(self, k: float) -> Confusion:
        """The first matrix in which at least k cases are flagged. A tie stays whole.

        >>> Ranking.from_sequence("PPNPN").top(4).precision
        0.75
        """
        flagged = self.counts.tp + self.counts.fp
        k = inputs.check_between(
            tr("k, the number of cases flagged,"), k, 0, flagged[-1], ends="[]"
        )
        return self.counts[np.argmax(flagged.view(choosing.Forgiving) >= k)]

    # Every threshold at once

    @property
    @remembered
    def auc(self) -> float:
        """The share of positive-negative pairs in the right order. A tie earns half.

        Each positive meets every negative, and wins where the negative's score is below its own.
        """
        positives, negatives = self.sorted_classes
        wins = negatives.below(positives)  # for each positive, how many negatives score worse
        ties = negatives.tied_with(positives)
        return positives.mean(wins + ties / 2, out_of=negatives.total)

    def partial_auc(self, max_fpr: float, *, standardized: bool = False) -> float:
        """The area under the ROC curve from FPR 0 to `max_fpr`.

        `standardized` rescales it, after McClish, so that chance is 0.5 and perfect is 1.
        """
        max_fpr = inputs.check_between("max_fpr", max_fpr, 0, 1, ends="(]")
        fpr, tpr = self.counts.fpr, self.counts.tpr
        end = int(np.searchsorted(fpr, max_fpr))  # the first point at or past max_fpr
        height = np.interp(max_fpr, fpr[end - 1 : end + 1], tpr[end - 1 : end + 1])
        area = float(np.trapezoid(np.append(tpr[:end], height), np.append(fpr[:end], max_fpr)))
        chance, perfect = max_fpr**2 / 2, max_fpr
        return (1 + (area - chance) / (perfect - chance)) / 2 if standardized else area

    @property
    @remembered
    def average_precision(self) -> float:
        """The mean, over the positives, of the precision at the threshold that first flags each."""
        positives, negatives = self.sorted_classes
        tp = positives.at_or_above(positives)  # with the threshold at each positive's own score
        fp = negatives.at_or_above(positives)
        return positives.mean(ratio(tp, tp + fp))

    @property
    @remembered
    def interpolated_pr_area(self) -> float:
        """The exact area under the PR curve when counts, not precisions, are interpolated.

        This is the interpolation of Davis and Goadrich (2006). Within a step, TP and FP grow in
        proportion, and integrating TP / (TP + FP) along it gives the logarithm.
        """
        c = self.counts
        steps = np.flatnonzero(np.diff(c.tp) > 0)
        tp, flagged = c.tp[steps], c.tp[steps] + c.fp[steps]
        new_tp, new_fp = np.diff(c.tp)[steps], np.diff(c.fp)[steps]
        share = new_tp / (new_tp + new_fp)  # the precision within each step
        growth = np.log1p((new_tp + new_fp) / np.where(flagged > 0, flagged, np.inf))
        return float((share * (new_tp + (tp - share * flagged) * growth)).sum() / c.tp[-1])

    # Choosing a threshold

    @property
    @remembered
    def hull(self) -> Array:
        """The indices of the corners of the ROC curve's convex hull, both ends included.

        Walk along the curve, and back out of every point that turns out to be a dent.
        """
        x, y, rounding = self.counts.fp, self.counts.tp, 0.0
        if self.weights is not None:  # rates, since products of weights could overflow
            x, y, rounding = self.counts.fpr, self.counts.tpr, 1e-12
        # A corner is reached going up and left going right, which rules out most points at once.
        may_bend = (y[1:-1] > y[:-2]) & (x[2:] > x[1:-1])
        points = np.flatnonzero(np.concatenate([[True], may_bend, [True]]))
        corners: list[tuple[int, float, float]] = []
        for i, x2, y2 in zip(points.tolist(), x[points].tolist(), y[points].tolist()):
            while len(corners) > 1:
                (_, x0, y0), (_, x1, y1) = corners[-2:]
                before, after = (y1 - y0) * (x2 - x1), (y2 - y1) * (x1 - x0)  # the slopes, scaled
                if before - after > rounding * before:
                    break
                corners.pop()
            corners.append((i, x2, y2))
        return np.array([i for i, _, _ in corners])

    def best_thresholds(self, objective: Measure, *, where: Measure | None = None) -> Array:
        """Every threshold at which `objective` is largest, strictest first. NaN is skipped.

        Both functions are called once, with `counts`. `where` says which thresholds are allowed.
        Results that differ only by rounding count as equal.

        >>> Ranking.from_sequence("PNPN").best_thresholds(lambda c: c.tpr - c.fpr)
        array([4., 2.])
        """
        cells = {name: getattr(self.counts, name) for name in ("tp", "fp", "fn", "tn")}
        cells = {name: cell.view(choosing.Forgiving) for name, cell in cells.items()}
        counts = Confusion.from_fields(**cells, source=self.counts.source)
        values = choosing.per_point("objective", objective, counts, "c.tpr - c.fpr")
        allowed = where is None or choosing.per_point("where", where, counts, "c.recall >= 0.9")
        return np.asarray(self.thresholds[choosing.best_points(values, allowed)])

    # Other ways to make one

    @classmethod
    def from_sequence(cls, sequence: str, scores: ArrayLike | None = None) -> Self:
        """Positives and negatives from the best score to the worst. Brackets enclose a tie.

        Given a score for each letter, the letters may come in any order.

        >>> Ranking.from_sequence("P(PN)N").y_score
        array([3, 2, 2, 1])
        """
        groups = rankings.sequence_groups(sequence)
        y_true = np.array([letter == "P" for group in groups for letter in group])
        if scores is not None:
            rankings.check_scores_of_sequence(groups, scores)
            return cls(y_true, scores)
        y_score = np.repeat(np.arange(len(groups), 0, -1), [len(group) for group in groups])
        return cls.unchecked(y_true, y_score, positive=True)

    @classmethod
    def unchecked(cls, y_true: Array, y_score: Array, positive: object, **others: Any) -> Self:
        """A ranking of columns that have been checked already. `y_true` is True or False."""
        plain = {"weights": None, "lower_is_positive": False, **others}
        return cls.from_fields(y_true=y_true, y_score=y_score, positive=positive, **plain)

    def of_rows(self, rows: Array, groups: Array | None = None) -> "Ranking":
        """A ranking of these rows, which must hold both classes. `groups` renames their groups."""
        return Ranking.unchecked(
            self.y_true[rows],
            self.y_score[rows],
            self.positive,
            weights=None if self.weights is None else self.weights[rows],
            groups=None if self.groups is None else self.groups[rows] if groups is None else groups,
            lower_is_positive=self.lower_is_positive,
        )

    # The rows, for figures and intervals

    @property
    @remembered
    def sorted_classes(self) -> list[sorting.SortedScores]:
        """The positives' scores and the negatives', each with the best first."""
        if self.weights is not None:
            return [scores for _, scores in self._sorted_rows]
        y, scores, way = self.y_true, self.y_score, self.lower_is_positive
        return [sorting.sorted_scores(scores.compress(rows), way) for rows in (y, ~y)]

    @property
    def best_first(self) -> list[Array]:
        """The row numbers of the positives and of the negatives, in that same order."""
        return [rows for rows, _ in self._sorted_rows]

    @property
    @remembered
    def _sorted_rows(self) -> list[tuple[Array, sorting.SortedScores]]:
        keys, y = sorting.keys_of(self.y_score, self.lower_is_positive), self.y_true
        return [sorting.sorted_rows(rows, keys, self.weights) for rows in (y, ~y)]

    @property
    @remembered
    def operating_points(self) -> Array:
        """For each row, the index of the first of `thresholds` that flags it."""
        positives, negatives = self.sorted_classes
        points = np.full(len(self.y_true), len(self.thresholds) - 1)  # rows of no weight stay last
        for rows, flagged in zip(self.best_first, positives.rows_flagged(negatives)):
            points[rows] = np.arange(1, len(flagged)).repeat(np.diff(flagged))
        return points

    @property
    @remembered
    def group_numbers(self) -> Any:
        """Each row's group as 0, 1, 2... in order of first appearance. None without groups."""
        return None if self.groups is None else labels.numbered(self.groups)

    def model_outputs(self) -> list[Array]:
        return [self.y_score]

    def _summary(self) -> dict[str, str]:
        positives, negatives = self.sorted_classes
        return {
            "positives": display.count(positives.total),
            "negatives": display.count(negatives.total),
            "auc": display.number(self.auc),
            "average_precision": display.number(self.average_precision),
        }

    def __repr__(self) -> str:
        return f"Ranking({', '.join(f'{k}={v}' for k, v in self._summary().items())})"

    def _repr_html_(self) -> str:
        header = [tr("positives"), tr("negatives"), "AUC", tr("average precision")]
        return display.html_table(header, [list(self._summary().values())], row_names=False)
