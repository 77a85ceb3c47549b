"""More than two classes: each class against the rest, and averages of the results."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from rocpr._checking import doubts, inputs, origins
from rocpr._checking.classes import (
    check_spellings,
    class_list,
    class_numbers,
    score_columns,
    warn_of_another_order,
)
from rocpr._support import display
from rocpr._support.display import listing, number
from rocpr._support.frozen import Array, Frozen, remembered
from rocpr.confusion import Confusion
from rocpr.language import later, refusal, tr
from rocpr.ranking import Ranking
from rocpr.sample import Sample

_AVERAGES = later("macro average"), later("weighted average"), later("micro average")
_LABEL_METRICS = ("precision", "recall", "f1")


class _Multiclass(Sample):
    """What both multiclass values share: their classes, and a report with a row for each."""

    classes: tuple[Any, ...]
    truth: Array  # each case's position in `classes`

    def _position(self, label: object) -> int:
        if label not in self.classes:
            raise KeyError(
                tr(
                    "{label!r} is not one of the classes {classes}.",
                    label=label,
                    classes=listing(self.classes),
                )
            )
        return self.classes.index(label)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.classes)

    def _report(self) -> tuple[list[str], list[list[object]]]:
        raise NotImplementedError

    def _footnote(self) -> str:
        return ""

    def __repr__(self) -> str:
        return f"{display.text_table(*self._report())}\n{self._footnote()}".rstrip()

    def _repr_html_(self) -> str:
        return display.html_table(*self._report()) + self._footnote()


# From predicted labels


class LabelAverage(Frozen):
    """A weighted mean of per-class metrics. An undefined one counts as 0, with a warning."""

    _classes: tuple[Any, ...]
    _counts: Confusion
    _weights: Array

    def __init__(self, classes: tuple[Any, ...], counts: Confusion, weights: Array) -> None:
        self._set(_classes=classes, _counts=counts, _weights=weights)

    def _mean(self, metric: str, *, warn: bool = True) -> float:
        values = getattr(self._counts, metric)
        undefined = [label for label, value in zip(self._classes, values) if np.isnan(value)]
        if undefined and warn:
            inputs.warn(
                "The {metric} of {undefined} is undefined and counts as 0.",
                metric=tr(metric),
                undefined=listing(undefined),
            )
        return float(np.average(np.nan_to_num(values), weights=self._weights))

    @property
    def precision(self) -> float:
        return self._mean("precision")

    @property
    def recall(self) -> float:
        return self._mean("recall")

    @property
    def f1(self) -> float:
        """The mean of the classes' F1 scores, which is not the F1 of the two means above."""
        return self._mean("f1")

    def __repr__(self) -> str:
        means = (f"{m}={number(self._mean(m))}" for m in _LABEL_METRICS)
        return f"LabelAverage({', '.join(means)})"


class MulticlassConfusion(_Multiclass):
    """True and predicted labels. `matrix` has actual classes in rows and predicted in columns.

    >>> MulticlassConfusion([0, 1, 2, 2, 2], [0, 0, 2, 2, 1])[2]
    Confusion(tp=2, fp=0, fn=1, tn=2)
    """

    _guess: Array

    def __init__(
        self, y_true: ArrayLike, y_pred: ArrayLike, *, classes: ArrayLike | None = None
    ) -> None:
        truth, guess = inputs.column(y_true, "y_true"), inputs.column(y_pred, "y_pred")
        inputs.check_aligned(y_true=y_true, y_pred=y_pred)
        names = class_list(classes, y_true=truth, y_pred=guess)
        if classes is None:
            check_spellings(names, truth)
        rows = class_numbers(truth, names, "y_true")
        columns = class_numbers(guess, names, "y_pred")
        self._set(classes=names, truth=rows, _guess=columns)
        self._set(row_ids=origins.rows_of(y_pred, y_true))

    @property
    @remembered
    def matrix(self) -> Array:
        """How many cases of each actual class (row) got each prediction (column)."""
        matrix = np.zeros((len(self.classes), len(self.classes)), np.int64)
        np.add.at(matrix, (self.truth, self._guess), 1)
        return matrix

    @property
    @remembered
    def _counts(self) -> Confusion:
        """Each class against the rest: its diagonal cell, and the rest of its column and row."""
        tp = self.matrix.diagonal()
        fp, fn = self.matrix.sum(axis=0) - tp, self.matrix.sum(axis=1) - tp
        return Confusion(tp=tp, fp=fp, fn=fn, tn=self.matrix.sum() - tp - fp - fn)

    def __getitem__(self, label: object) -> Confusion:
        """That class against the rest."""
        return self._counts[self._position(label)]

    @property
    def accuracy(self) -> float:
        """The share of cases on the diagonal."""
        return float(self.matrix.trace() / self.matrix.sum())

    @property
    def macro(self) -> LabelAverage:
        """The average in which every class counts the same."""
        return LabelAverage(self.classes, self._counts, np.ones(len(self.classes)))

    @property
    def weighted(self) -> LabelAverage:
        """The average in which each class counts by its support: its number of true cases."""
        return LabelAverage(self.classes, self._counts, self.matrix.sum(axis=1))

    @property
    def micro(self) -> Confusion:
        """The classes' four counts, added up."""
        c = self._counts
        pooled = Confusion(tp=c.tp.sum(), fp=c.fp.sum(), fn=c.fn.sum(), tn=c.tn.sum())
        return pooled.with_source("pooling")

    def model_outputs(self) -> list[Array]:
        return [self._guess]

    def of_rows(self, rows: Array) -> Self:
        truth, guess = self.truth[rows], self._guess[rows]
        return self.from_fields(classes=self.classes, truth=truth, _guess=guess)

    def _report(self) -> tuple[list[str], list[list[object]]]:
        def row(name: object, c: Confusion) -> list[object]:
            return [name, *(number(getattr(c, m)) for m in _LABEL_METRICS), c.tp + c.fn]

        names = display.names(self.classes)
        rows: list[list[object]] = [
            ["..."] * 5 if i is None else row(names[i], self._counts[i])
            for i in display.rows_shown(len(self.classes))
        ]
        for name, average in zip(map(tr, _AVERAGES), (self.macro, self.weighted)):
            means = (number(average._mean(m, warn=False)) for m in _LABEL_METRICS)
            rows.append([name, *means, self.matrix.sum()])
        rows.append(row(tr(_AVERAGES[2]), self.micro))
        return [tr("class"), tr("precision"), tr("recall"), "F1", tr("support")], rows

    def _footnote(self) -> str:
        if np.isnan([getattr(self._counts, m) for m in _LABEL_METRICS]).any():
            return tr("The macro and weighted averages count an undefined value as 0.")
        return ""


# From scores


class ScoreAverage(Frozen):
    """A weighted mean of per-class rankings: their areas, and their mean ROC curve."""

    _rankings: list[Ranking]
    _weights: Array

    def __init__(self, rankings: list[Ranking], weights: Array) -> None:
        self._set(_rankings=rankings, _weights=weights)

    @property
    def auc(self) -> float:
        return float(np.average([r.auc for r in self._rankings], weights=self._weights))

    @property
    def average_precision(self) -> float:
        areas = [r.average_precision for r in self._rankings]
        return float(np.average(areas, weights=self._weights))

    @property
    @remembered
    def fpr(self) -> Array:
        """Each FPR at which any curve bends, twice: for the foot and the top of a step."""
        bends = [np.array([0.0, 1.0])]
        for ranking in self._rankings:
            rises, fpr = np.diff(ranking.counts.tp) > 0, ranking.counts.fpr
            bends += [fpr[:-1][rises], fpr[1:][rises]]
        return np.repeat(np.unique(np.concatenate(bends)), 2)

    @property
    @remembered
    def tpr(self) -> Array:
        """The mean height of the curves. Keeping their steps makes its area the mean AUC."""
        grid, height = self.fpr[::2], np.zeros(len(self.fpr))
        for ranking, weight in zip(self._rankings, self._weights):
            fpr, tpr = ranking.counts.fpr, ranking.counts.tpr
            # At a step, interp takes the last point: the top going forwards, the foot going back.
            height[::2] += weight * np.interp(-grid, -fpr[::-1], tpr[::-1])
            height[1::2] += weight * np.interp(grid, fpr, tpr)
        return np.asarray(height / self._weights.sum())

    def __repr__(self) -> str:
        auc, ap = number(self.auc), number(self.average_precision)
        return f"ScoreAverage(auc={auc}, average_precision={ap})"


class MulticlassRanking(_Multiclass):
    """True labels, and a column of scores for each class.

    Columns follow `classes`, or their own names in a data frame, or else the sorted labels.
    A class with no true cases is left out of every average, with a warning.
    """

    _rankings: dict[Any, Ranking]

    def __init__(
        self, y_true: ArrayLike, y_score: Any, *, classes: ArrayLike | None = None
    ) -> None:
        labels = inputs.column(y_true, "y_true")
        names, columns = score_columns(y_score, labels, classes)
        inputs.check_aligned(y_true=y_true, y_score=y_score)
        truth = class_numbers(labels, names, "y_true")
        rows = origins.rows_of(y_score, y_true)
        rankings = {
            names[i]: Ranking.unchecked(truth == i, columns[i], names[i], row_ids=rows)
            for i in np.unique(truth)
        }
        if len(rankings) < 2:
            raise refusal(
                "y_true has only the class {rankings}. Give two or more.",
                rankings=listing(list(rankings)),
            )
        if absent := [label for label in names if label not in rankings]:
            inputs.warn(
                "y_true has no cases of {absent}: left out of the averages.",
                absent=listing(absent),
            )
        if classes is None and not hasattr(y_score, "columns"):
            warn_of_another_order(y_true, names, truth, columns)
        doubts.warn_if_hard_labels(np.concatenate(columns), "y_score")
        doubts.warn_of_missing_codes(np.concatenate(columns), "y_score")
        self._set(classes=names, truth=truth, _rankings=rankings, row_ids=rows)

    def __getitem__(self, label: object) -> Ranking:
        """That class against the rest, ranked by its own column."""
        if self.classes[self._position(label)] not in self._rankings:
            raise refusal(
                "y_true has no cases of {label!r}, so that class has no ranking.", label=label
            )
        return self._rankings[label]

    @property
    @remembered
    def macro(self) -> ScoreAverage:
        """The average in which every class counts the same."""
        return ScoreAverage(list(self._rankings.values()), np.ones(len(self._rankings)))

    @property
    @remembered
    def weighted(self) -> ScoreAverage:
        """The average in which each class counts by its support: its number of true cases."""
        rankings = list(self._rankings.values())
        return ScoreAverage(rankings, np.array([r.y_true.sum() for r in rankings]))

    @property
    @remembered
    def micro(self) -> Ranking:
        """Every score in one ranking. It is positive if its column is the case's true class."""
        y_true = np.column_stack([r.y_true for r in self._rankings.values()])
        y_score = np.column_stack([r.y_score for r in self._rankings.values()])
        cases = np.arange(len(y_true)).repeat(len(self._rankings))
        return Ranking.unchecked(y_true.ravel(), y_score.ravel(), positive=True, groups=cases)

    @property
    @remembered
    def one_vs_one_auc(self) -> float:
        """The mean AUC of each class against each other class alone (Hand and Till, 2001)."""
        present, group, support = np.unique(self.truth, return_inverse=True, return_counts=True)
        means = []
        for own, ranking in enumerate(self._rankings.values()):
            tpr, point = ranking.counts.tpr, ranking.operating_points
            placements = (tpr[point] + tpr[point - 1]) / 2  # the positives ahead; a tie is half
            auc_against = np.bincount(group, placements, len(present)) / support
            means.append(np.delete(auc_against, own).mean())
        return float(np.mean(means))

    def model_outputs(self) -> list[Array]:
        return [r.y_score for r in self._rankings.values()]

    def of_rows(self, rows: Array) -> Self:
        rankings = {
            name: Ranking.unchecked(r.y_true[rows], r.y_score[rows], name)
            for name, r in self._rankings.items()
        }
        return self.from_fields(classes=self.classes, truth=self.truth[rows], _rankings=rankings)

    def _report(self) -> tuple[list[str], list[list[object]]]:
        def row(name: object, r: Ranking | ScoreAverage, support: object) -> list[object]:
            return [name, number(r.auc), number(r.average_precision), support]

        names = display.names(self.classes)
        rows: list[list[object]] = []
        for i in display.rows_shown(len(self.classes)):
            if i is None:
                rows.append(["..."] * 4)
            elif ranking := self._rankings.get(self.classes[i]):
                rows.append(row(names[i], ranking, ranking.y_true.sum()))
            else:
                rows.append([names[i], *[number(np.nan)] * 2, 0])
        averages: list[Ranking | ScoreAverage] = [self.macro, self.weighted, self.micro]
        for name, average in zip(map(tr, _AVERAGES), averages):
            rows.append(row(name, average, len(self.truth)))
        return [tr("class"), "AUC", tr("average precision"), tr("support")], rows
