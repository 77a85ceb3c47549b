"""How the rows were sampled, and what that does to a statistic's variance.

The evidence is the groups or, without any, the rows. A weight only scales its row's influence.
"""

import math

import numpy as np

from rocpr._checking import inputs
from rocpr._support import display
from rocpr._support.frozen import Array
from rocpr.language import tr
from rocpr.ranking import Ranking
from rocpr.uncertainty._distributions import critical, normal_critical
from rocpr.uncertainty._influence import Statistic


def dot(a: Array, b: Array) -> float:
    return float(np.einsum("i,i", a, b))  # in one thread, unlike a @ b


def _kish(weights: Array) -> float:
    """Kish's effective number (1965): how many equal weights would be as good as these."""
    shares = weights / weights.sum()
    return round(1 / dot(shares, shares), 6)


def _heavy(weights: Array) -> float:
    """The mean weight, with each counted by its share of the variance."""
    return dot(weights**2, weights) / max(dot(weights, weights), 1e-300)


class Design:
    """A ranking's classes, weights and groups. Every pair of values has the positives' first."""

    def __init__(self, ranking: Ranking) -> None:
        self.y, self.groups = ranking.y_true, ranking.group_numbers
        self.is_plain = ranking.weights is None and self.groups is None
        self._given = np.ones(len(self.y)) if ranking.weights is None else ranking.weights
        self.weights = self._given / self._given.max()
        self.classes = self.weights * self.y, self.weights * ~self.y
        self._kish_rows = [_kish(own) for own in self.classes]
        self.sizes = [_kish(self.by_group(own)) for own in self.classes]
        self.degrees_of_freedom = max(min(self.sizes) - 1, 0.01)
        # If the classes' weights do not overlap, each class was sampled at rates of its own.
        a, b = (own[own > 0] for own in self.classes)
        self._by_class = a.max() < b.min() or b.max() < a.min()
        self._means = a.mean(), b.mean()

    def by_group(self, values: Array) -> Array:
        return values if self.groups is None else np.bincount(self.groups, values)

    def influences(self, s: Statistic, *, unbiased: bool = False) -> Array:
        """Each row's influence times its weight. `unbiased` is Bessel's correction, by class."""
        a, b = (math.sqrt(n / max(n - 1, 1)) if unbiased else 1 for n in self.sizes)
        return np.asarray(self.weights * np.where(self.y, a * s.as_positive, b * s.as_negative))

    def variance(self, s: Statistic, *, unbiased: bool = False) -> float:
        """The statistic's variance. Unbiased, for an AUC, it is DeLong's or Obuchowski's."""
        sums = self.by_group(self.influences(s, unbiased=unbiased))
        return total if (total := dot(sums, sums)) > 1e-26 else 0.0  # anything less is rounding

    def effective_sizes(self, s: Statistic, level: float) -> list[float]:
        """How many independent cases of each class would measure it as well.

        A group counts as one at least, and as more if its rows differ. That is Korn and Graubard's
        rule (1998), in which few groups also count for less.
        """
        if self.groups is None or not (variance := self.variance(s)):
            return self.sizes
        rows = self.influences(s)
        few = (normal_critical(level) / critical(level, self.degrees_of_freedom)) ** 2
        worth = min(1, few * dot(rows, rows) / variance)
        return [max(size, worth * n) for size, n in zip(self.sizes, self._kish_rows)]

    def hard_case(self, s: Statistic) -> float:
        """The variance from one more case of each class, which scores as the other class does."""
        return sum(
            dot(others, (mean * influence) ** 2) / others.sum()
            for mean, influence, others in zip(
                self._means, (s.as_positive, s.as_negative), self.classes[::-1]
            )
        )

    def allowance(self, s: Statistic, among: Array | bool = True) -> float:
        """The variance that one more case of each class would add, if it were in a heavy stratum.

        A stratum that was sampled thinly may hide positives, although it showed few or none. The
        case scores as the heavy rows `among` do, and weighs their excess over its class's mean.
        There is a warning if this is most of the variance.
        """
        if self._by_class or self.weights.min() == 1:
            return 0.0
        parts = []
        for i, influence in enumerate([s.as_positive, s.as_negative]):
            excess = (self.classes[1 - i] * among - self._means[i] * (1 + 1e-9)).clip(0)
            one_row = dot(excess, (excess * influence) ** 2) / (excess.sum() or 1)
            parts.append(one_row * self._kish_rows[i] / self.sizes[i])  # times the rows in a group
        if max(parts) > max(self.variance(s), 1 / min(self.sizes) ** 2):
            self._warn_of_heavy_rows(parts.index(max(parts)))
        return sum(parts)

    def _warn_of_heavy_rows(self, kind: int) -> None:
        heavy = self.weights > self._means[kind] * (1 + 1e-9)
        inputs.warn(
            "Some intervals are wide because the {rows:,} rows that weigh {weight} or more "
            "include only {found:,} of the {kind}, and could well have missed some. To narrow "
            "them, label more of the cases that those rows stand for.",
            rows=heavy.sum(),
            weight=display.score(self._given[heavy].min(), 3),
            found=np.count_nonzero(self.classes[kind][heavy]),
            kind=tr("negatives") if kind else tr("positives"),
        )

    def unseen(self, among: Array, *, positive: bool, place: Array | None = None) -> float:
        """The share of the rows `among` that one more group would be, of one class, in one place.

        It weighs as the heavy rows in that place do, whatever their class.
        """
        alike = self.y == positive if self._by_class else place
        weight = _heavy(self.weights if alike is None else self.weights * alike)
        own = self.weights * among
        rows_in_a_group = _heavy(self.by_group(own)) / _heavy(own)
        return float((weight or _heavy(self.weights)) * rows_in_a_group / own.sum())

    def units(self, *rankings: Ranking) -> tuple[Array, Array]:
        """Each row's group, or else a number of its own; and for each such unit, a kind.

        The kinds are 0 for negatives alone, 1 for both classes and 2 for positives alone. Units are
        numbered by kind and then by what they hold, so the order of the rows cannot matter.
        """
        unit = np.arange(len(self.y)) if self.groups is None else self.groups
        positives, negatives = (np.bincount(unit, own) > 0 for own in (self.y, ~self.y))
        kinds, codes, ranks = np.where(positives, 2 - negatives, 0), self.weights + 2 * self.y, []
        for seed, r in enumerate(sorted(rankings, key=lambda r: r.auc)):
            codes *= np.random.default_rng(seed).uniform(1, 2, len(r.thresholds))[
                r.operating_points
            ]
            ranks.append(np.bincount(unit, len(r.thresholds) - 1 - r.operating_points))
        fingerprints = np.bincount(unit, (codes * 2**28).round())  # whole, so that sums are exact
        order = np.lexsort([fingerprints, *ranks, kinds])
        return order.argsort()[unit], kinds[order]
