"""Sort once, count once: the machinery under a Ranking.

Each class's scores are sorted separately, which is several times faster than sorting the rows.
Sorting uses *keys*: the scores, reversed if need be, so that the smallest key is flagged first.
"""

from functools import cached_property
from typing import Any

import numpy as np

from rocpr._frozen import Array


def reverse(scores: Array) -> Array:
    """Reverse the order of the scores without rounding. Doing it twice gives them back."""
    return -scores if scores.dtype.kind == "f" else ~scores


class Tally:
    """How much each of one class's sorted cases counts: 1, or its weight."""

    def __init__(self, size: int, weights: Array | None = None) -> None:
        self.weights = weights
        self.total: Any = size
        if weights is not None:
            self.running = np.zeros(size + 1, weights.dtype)
            np.cumsum(weights, out=self.running[1:])
            self.total = self.running[-1].item()

    def first(self, k: Array) -> Array:
        """What the first k cases add up to."""
        return k if self.weights is None else self.running.take(k)

    def mean(self, values: Array, out_of: Any = 1) -> float:
        """The mean of values / out_of, given a value for each case. Exact for integers."""
        if self.weights is None:
            return float(values.sum().item() / (self.total * out_of))
        if values.dtype.kind == "i":
            return float((values @ self.weights).item() / (self.total * out_of))
        return float((values / out_of * self.weights).sum() / self.weights.sum())


class Order:
    """Where the positives and negatives stand among each other. Weights play no part."""

    def __init__(self, positives: Array, negatives: Array) -> None:
        self.positives, self.negatives = positives, negatives  # sorted keys

    @cached_property
    def negatives_ahead(self) -> Array:
        """For each positive, how many negatives come strictly before it."""
        return np.searchsorted(self.negatives, self.positives, "left")

    @cached_property
    def negatives_flagged(self) -> Array:
        """For each positive, how many negatives come before it or tie with it."""
        return np.searchsorted(self.negatives, self.positives, "right")

    @cached_property
    def positives_flagged(self) -> Array:
        """For each positive, how many positives come before it or tie with it, itself included."""
        return np.searchsorted(self.positives, self.positives, "right")

    @cached_property
    def cuts(self) -> tuple[Array, Array, Array]:
        """The distinct keys, and how many positives and negatives are flagged: 0, then at each."""
        keys = np.concatenate([self.positives, self.negatives])
        merge = keys.argsort(kind="stable")  # two sorted runs, so this only merges them
        keys = keys[merge]
        last_of_tie = np.flatnonzero(np.append(keys[1:] != keys[:-1], True))
        positives = np.cumsum(merge < len(self.positives))[last_of_tie]
        return keys[last_of_tie], np.append(0, positives), np.append(0, last_of_tie + 1 - positives)


def sort_class(
    scores: Array, rows: Array, weights: Array | None, lower_is_positive: bool
) -> tuple[Array, Tally]:
    """The sorted keys and the tally of the rows marked True. Rows of zero weight are left out."""
    if weights is not None:
        rows = rows & (weights > 0)
    keys = scores.compress(rows)
    keys = keys if lower_is_positive else reverse(keys)
    if weights is None:
        keys.sort()
        return keys, Tally(len(keys))
    weights = weights[rows]
    order = np.lexsort((weights, keys))  # tied rows by weight, so sums ignore the row order
    return keys[order], Tally(len(keys), weights[order])


def share_ahead(sorted_keys: Array, tally: Tally, keys: Array) -> Array:
    """For each of `keys`, the share of a sorted class that comes before it. A tie counts half."""
    left, right = (tally.first(np.searchsorted(sorted_keys, keys, s)) for s in ("left", "right"))
    return np.asarray((left + right) / (2 * tally.total))
