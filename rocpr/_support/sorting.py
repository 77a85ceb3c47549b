"""Sort each class's scores once, so that every count is a search.

Sorting uses *keys*: the scores, reversed if need be, so that the best score has the smallest key.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Literal

import numpy as np

from rocpr._support.frozen import Array

BLOCK = 16_384  # keys at a time, so that the working arrays stay in the processor's cache


def keys_of(scores: Array, lower_is_positive: bool, out: Array | None = None) -> Array:
    """Scores to keys, or keys back to scores. Nothing is rounded."""
    if lower_is_positive:
        return scores
    return np.asarray((np.negative if scores.dtype.kind == "f" else np.invert)(scores, out=out))


def places_among(others: Array, keys: Array, side: Literal["left", "right"]) -> Array:
    """`others.searchsorted(keys, side)`, for keys that are sorted too."""
    if len(keys) < max(1000, len(others) // 8):
        return others.searchsorted(keys, side)
    is_new = np.append(True, keys[1:] != keys[:-1])
    if np.count_nonzero(is_new) < len(keys) // 8:  # as with ratings: place each value once
        starts = np.flatnonzero(is_new)
        return others.searchsorted(keys[starts], side).repeat(np.diff(starts, append=len(keys)))
    places = np.empty(len(keys), np.intp)
    for start in range(0, len(keys), BLOCK):
        block = keys[start : start + BLOCK]
        low, high = others.searchsorted(block[[0, -1]], side)
        places[start : start + BLOCK] = low + _merged_in(others[low:high], block, side)
    return places


def _merged_in(others: Array, keys: Array, side: str) -> Array:
    """The same by merging, which is all that a stable sort of two sorted runs does."""
    if side == "left":
        is_key = np.concatenate([keys, others]).argsort(stable=True) < len(keys)
    else:
        is_key = np.concatenate([others, keys]).argsort(stable=True) >= len(others)
    return np.flatnonzero(is_key) - np.arange(len(keys))


def running_total(amounts: Array) -> Array:
    """0, then the sum so far. Rounding does not build up, however many there are."""
    running = np.zeros(len(amounts) + 1, np.float64 if amounts.dtype.kind == "f" else np.int64)
    if amounts.dtype.kind != "f":
        np.cumsum(amounts, out=running[1:])
        return running
    total = amounts.sum()
    coarse = (amounts + total) - total  # so few digits are left that these add up exactly
    running[1:] = coarse.cumsum() + (amounts - coarse).cumsum()
    return np.maximum.accumulate(running)


class SortedScores:
    """One class's scores, best first. Each case counts 1, or its weight.

    The methods that take `cases` give a count for each of them. They are this class or the other.
    """

    def __init__(self, keys: Array, weights: Array | None = None) -> None:
        self.keys, self.weights = keys, weights
        self._searches: dict[str, Any] = {}

    @cached_property
    def _running(self) -> Array | None:
        return None if self.weights is None else running_total(self.weights)

    @property
    def total(self) -> Any:
        """The number of cases, or their weight."""
        return len(self.keys) if self._running is None else self._running[-1].item()

    def recounted(self, times: Array) -> "SortedScores":
        """The same cases, each counted so many times. Nothing is sorted or searched again."""
        copy = SortedScores(self.keys, times)
        copy._searches = self._searches
        return copy

    def first(self, k: Array) -> Array:
        """What the best k cases add up to, in 64 bits even where numpy counts in 32."""
        return k.astype(np.int64, copy=False) if self._running is None else self._running.take(k)

    def at_or_above(self, cases: "SortedScores") -> Array:
        """How many of these scores are at least as good as each of those."""
        return self.first(self._own_places() if cases is self else self._places(cases))

    def below(self, cases: "SortedScores") -> Array:
        """How many of these scores are worse than each of those."""
        return np.asarray(self.total - self.at_or_above(cases))

    def tied_with(self, cases: "SortedScores") -> Array:
        """How many of these scores are equal to each of those. With no ties it is a single 0."""

        def starts_of_ties() -> Array | None:
            if not (self.keys.take(self._places(cases) - 1) == cases.keys).any():
                return None
            return places_among(self.keys, cases.keys, "left")

        starts = self._once("ties", starts_of_ties)
        return np.asarray(0 if starts is None else self.at_or_above(cases) - self.first(starts))

    def mean(self, values: Array, out_of: Any = 1) -> float:
        """The mean of values / out_of, given a value for each case."""
        if self.weights is None:
            return float(values.sum() / (self.total * out_of))
        if self.weights.dtype.kind == "i":  # a resample, whose undrawn cases may have no value
            total = np.einsum("i,i", values, self.weights)
            if np.isnan(total):
                total = np.nansum(values * self.weights)
            return float(total / (self.total * out_of))
        return float((values / out_of * self.weights).sum() / self.weights.sum())

    def rows_flagged(self, other: "SortedScores") -> tuple[Array, Array]:
        """How many rows of each class are flagged, whatever their weights: 0, then at each key."""
        _, own, others = self._once("merge", lambda: _merge(self.keys, other.keys))
        return own, others

    def at_each_score(self, other: "SortedScores") -> tuple[Array, Array, Array]:
        """The distinct keys, and how much of each class is flagged: 0, then at each key."""
        keys, own, others = self._once("merge", lambda: _merge(self.keys, other.keys))
        own, others = self.first(own), other.first(others)
        if self.weights is None or self.weights.dtype.kind != "i":
            return keys, own, others
        drawn = np.append(True, np.diff(own + others) > 0)  # a resample lacks some of the scores
        return keys[drawn[1:]], own[drawn], others[drawn]

    def _places(self, cases: "SortedScores") -> Array:
        return np.asarray(self._once("other", lambda: places_among(self.keys, cases.keys, "right")))

    def _own_places(self) -> Array:
        def search() -> Array:
            if (self.keys[1:] == self.keys[:-1]).any():
                return places_among(self.keys, self.keys, "right")
            return np.arange(1, len(self.keys) + 1)

        return np.asarray(self._once("own", search))

    def _once(self, name: str, search: Callable[[], Any]) -> Any:
        if name not in self._searches:
            self._searches[name] = search()
        return self._searches[name]


def _merge(a: Array, b: Array) -> tuple[Array, Array, Array]:
    keys = np.concatenate([a, b])
    order = keys.argsort(kind="stable")  # two sorted runs, so this only merges them
    keys = keys[order]
    last_of_tie = np.flatnonzero(np.append(keys[1:] != keys[:-1], True))
    from_a = np.cumsum(order < len(a))[last_of_tie]
    return keys[last_of_tie], np.append(0, from_a), np.append(0, last_of_tie + 1 - from_a)


def sorted_scores(scores: Array, lower_is_positive: bool) -> SortedScores:
    """One class's scores, which are sorted in place."""
    keys_of(scores, lower_is_positive, out=scores).sort()
    return SortedScores(scores)


def sorted_rows(rows: Array, keys: Array, weights: Array | None) -> tuple[Array, SortedScores]:
    """The marked rows' numbers and their scores, both sorted. Rows of no weight are left out."""
    rows = np.flatnonzero(rows if weights is None else rows & (weights > 0))
    keys = keys.take(rows)
    order = keys.argsort(stable=weights is None)
    rows, keys = rows.take(order), keys.take(order)
    if weights is None:
        return rows, SortedScores(keys)
    if (keys[1:] == keys[:-1]).any():  # ties go by weight, so that sums ignore the rows' order
        rows = rows[np.lexsort((weights[rows], keys))]
    return rows, SortedScores(keys, weights.take(rows))


def as_thresholds(keys: Array, lower_is_positive: bool) -> Array:
    """The infinite threshold that flags nothing, and then the score of each key."""
    scores = keys_of(keys, lower_is_positive)
    if scores.dtype.kind != "f":  # integers have no infinity, and floats round the largest
        fits = max(abs(int(scores[0])), abs(int(scores[-1]))) <= 2**53
        scores = scores.astype(float if fits else object)
    nothing = np.array([-np.inf if lower_is_positive else np.inf], scores.dtype)
    return np.asarray(np.concatenate([nothing, scores]) + 0)  # adding 0 turns -0.0 into 0.0
