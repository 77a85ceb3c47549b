"""Four counts, and every metric that is a line of arithmetic on them."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from rocpr._checking import inputs, labels
from rocpr._support import display
from rocpr._support.arithmetic import Value, ratio, rescaled, unbounded_ratio
from rocpr._support.frozen import Frozen
from rocpr.language import refusal, tr

_CELLS = ("tp", "fp", "fn", "tn")


class Confusion(Frozen):
    """A two-class confusion matrix: four counts, or four arrays of counts.

    A metric whose denominator is zero is NaN, and is displayed as "undefined".

    >>> Confusion(tp=3, fp=1, fn=2, tn=4).precision
    0.75
    """

    tp: Value
    fp: Value
    fn: Value
    tn: Value
    # Only counts of separate "cases" can have an interval. Other counts come from "weights",
    # "groups", a change of "prevalence", or "pooling" classes.
    source: str = "cases"

    def __init__(self, *, tp: ArrayLike, fp: ArrayLike, fn: ArrayLike, tn: ArrayLike) -> None:
        self._set(**inputs.counts(tp=tp, fp=fp, fn=fn, tn=tn))

    @classmethod
    def from_predictions(
        cls,
        y_true: ArrayLike,
        y_pred: ArrayLike,
        *,
        positive: object = None,
        weights: ArrayLike | None = None,
    ) -> Self:
        """Count predicted labels against true ones."""
        truth, guess = inputs.column(y_true, "y_true"), inputs.column(y_pred, "y_pred")
        w = inputs.case_weights(weights)
        inputs.check_aligned(y_true=y_true, y_pred=y_pred, weights=weights)
        hint = tr(" For scores use Ranking; for more classes, MulticlassConfusion.")
        positive = labels.positive_label(positive, hint, y_true=truth, y_pred=guess)
        tn, fp, fn, tp = np.bincount(2 * (truth == positive) + (guess == positive), w, minlength=4)
        return cls(tp=tp, fp=fp, fn=fn, tn=tn).with_source("cases" if w is None else "weights")

    def with_source(self, source: str) -> Self:
        return self.from_fields(**{**vars(self), "source": source})

    @property
    def total(self) -> Value:
        """The number of cases."""
        return self.tp + self.fp + self.fn + self.tn

    @property
    def prevalence(self) -> Value:
        """The share of all cases that are positive."""
        return ratio(self.tp + self.fn, self.total)

    @property
    def tpr(self) -> Value:
        """The share of positives that are flagged."""
        return ratio(self.tp, self.tp + self.fn)

    @property
    def fnr(self) -> Value:
        """The share of positives that are missed."""
        return ratio(self.fn, self.tp + self.fn)

    @property
    def fpr(self) -> Value:
        """The share of negatives that are flagged."""
        return ratio(self.fp, self.fp + self.tn)

    @property
    def tnr(self) -> Value:
        """The share of negatives that are not flagged."""
        return ratio(self.tn, self.fp + self.tn)

    recall = sensitivity = tpr
    specificity = tnr

    @property
    def precision(self) -> Value:
        """The share of flagged cases that are positive. NaN when nothing is flagged."""
        return ratio(self.tp, self.tp + self.fp)

    ppv = precision

    @property
    def npv(self) -> Value:
        """The share of unflagged cases that are negative. NaN when everything is flagged."""
        return ratio(self.tn, self.tn + self.fn)

    @property
    def lr_positive(self) -> Value:
        """How many times as likely a flag is for a positive as for a negative. x/0 is infinite."""
        return unbounded_ratio(self.tpr, self.fpr)

    @property
    def lr_negative(self) -> Value:
        """How many times as likely no flag is for a positive as for a negative. x/0 is infinite."""
        return unbounded_ratio(self.fnr, self.tnr)

    @property
    def accuracy(self) -> Value:
        """The share of all cases that are predicted correctly."""
        return ratio(self.tp + self.tn, self.total)

    @property
    def balanced_accuracy(self) -> Value:
        """The mean of TPR and TNR."""
        return (self.tpr + self.tnr) / 2

    @property
    def f1(self) -> Value:
        """The harmonic mean of precision and recall, in a form that needs neither to be defined."""
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    def fbeta(self, beta: float) -> Value:
        """Like F1, with recall counted `beta` times as important as precision."""
        inputs.check_between("beta", beta, 0, 1e150, ends="[]")
        tp, fp, fn = rescaled(self.tp, self.fp, self.fn)
        return ratio((1 + beta**2) * tp, (1 + beta**2) * tp + beta**2 * fn + fp)

    @property
    def mcc(self) -> Value:
        """Matthews correlation between truth and prediction. NaN if either is constant."""
        tp, fp, fn, tn = rescaled(self.tp, self.fp, self.fn, self.tn)
        return ratio(tp * tn - fp * fn, ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5)

    def at_prevalence(self, p: float) -> "Confusion":
        """The same TPR, FPR and total, in a population where a share `p` is positive."""
        p = inputs.check_between(tr("The prevalence p"), p, 0, 1, ends="[]")
        if np.isnan(self.balanced_accuracy).any():
            raise refusal("at_prevalence needs both positive and negative cases to start from.")
        positives, negatives = p * self.total, (1 - p) * self.total
        return Confusion(
            tp=positives * self.tpr,
            fp=negatives * self.fpr,
            fn=positives * self.fnr,
            tn=negatives * self.tnr,
        ).with_source("prevalence")

    def __getitem__(self, index: Any) -> "Confusion":
        if np.ndim(self.tp) == 0:
            raise TypeError(tr("This Confusion is a single matrix, so it has no entries to index."))
        entry = Confusion(**{cell: getattr(self, cell)[index] for cell in _CELLS})
        return entry.with_source(self.source)

    def __iter__(self) -> Iterator["Confusion"]:
        return (self[i] for i in range(np.size(self.tp)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Confusion) and all(
            np.array_equal(getattr(self, cell), getattr(other, cell)) for cell in _CELLS
        )

    def __hash__(self) -> int:
        return hash(tuple(np.ravel([self.tp, self.fp, self.fn, self.tn]).tolist()))

    def __repr__(self) -> str:
        cells = (f"{cell}={display.counts(getattr(self, cell))}" for cell in _CELLS)
        return f"Confusion({', '.join(cells)})"

    def _repr_html_(self) -> str:
        return display.confusion_html(self.tp, self.fp, self.fn, self.tn)
