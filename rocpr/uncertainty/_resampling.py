"""Drawing cases with replacement.

A draw changes only how many times each case counts. So a resample of a ranking is the same sorted
scores, recounted, and needs no new sort.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np

from rocpr._support.frozen import Array, read_only
from rocpr.language import tr
from rocpr.ranking import Ranking
from rocpr.uncertainty._design import Design

T = TypeVar("T")
_MOST_UNITS = 1000  # of one kind


class _Resample(Ranking):
    """A true Ranking, whose rows are built only if a statistic asks for them."""

    _original: Ranking

    def _drawn(self, column: Array) -> Array:
        times = np.empty(len(column), np.intp)
        for rows, cases in zip(self._original.best_first, self.sorted_classes):
            times[rows] = np.asarray(cases.weights)
        return read_only(np.repeat(column, times))

    @cached_property
    def y_true(self) -> Array:  # type: ignore[override]
        return self._drawn(self._original.y_true)

    @cached_property
    def y_score(self) -> Array:  # type: ignore[override]
        return self._drawn(self._original.y_score)


def written_out(r: Ranking) -> Ranking:
    """The ranking with a row for each case. A resample only counts its repeats."""
    return r.of_rows(np.arange(len(r.y_true))) if isinstance(r, _Resample) else r


def _times_drawn(size: int, count: int, rng: "np.random.Generator") -> Iterator[Array]:
    """`count` times over: draw `size` of `size` cases, and say how often each came up."""
    block = max(1, 100_000 // size)  # changing this could change the results of a seed
    for done in range(0, count, block):
        for draw in rng.integers(size, size=(min(block, count - done), size), dtype=np.intp):
            yield np.bincount(draw, minlength=size)


def _drawer(r: Ranking, paired: bool) -> Callable[[Sequence[Array]], Ranking]:
    """A function from the times that each class's cases were drawn to that resample."""
    # A pair must draw the same rows. Alone, a sample takes the draws in its sorted order, so that
    # the order of its rows cannot matter.
    r = written_out(r)
    orders = [rows.argsort().argsort() if paired else slice(None) for rows in r.best_first]
    same = {"weights": None, "positive": r.positive, "lower_is_positive": r.lower_is_positive}

    def draw(times: Sequence[Array]) -> Ranking:
        classes = [c.recounted(t[o]) for c, t, o in zip(r.sorted_classes, times, orders)]
        return _Resample.from_fields(_original=r, sorted_classes=classes, **same)

    return draw


def recounted(samples: Sequence[Ranking], count: int, seed: int) -> Iterator[list[Ranking]]:
    """`count` resamples of rankings that share their cases. Each class is drawn separately."""
    drawers = [_drawer(sample, paired=len(samples) > 1) for sample in samples]
    sizes = int(samples[0].y_true.sum()), int((~samples[0].y_true).sum())
    streams = np.random.default_rng(seed).spawn(2)
    for times in zip(*(_times_drawn(size, count, rng) for size, rng in zip(sizes, streams))):
        yield [draw(times) for draw in drawers]


def by_group(samples: Sequence[Ranking], count: int, seed: int) -> Iterator[list[Ranking]]:
    """The same for rankings with weights or groups. Each copy of a group is a group of its own."""
    a = samples[0]
    kept = np.arange(len(a.y_true)) if a.weights is None else np.flatnonzero(a.weights)
    groups = kept if a.group_numbers is None else a.group_numbers[kept]
    _, groups, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    members, ends = kept[groups.argsort(kind="stable")], sizes.cumsum()
    positives = np.bincount(groups, a.y_true[kept])
    kinds = (positives > 0) * 1 + (positives == sizes)  # all negative, mixed or all positive
    totals = [np.bincount(groups, s.y_score[kept].clip(-1e300, 1e300)) for s in samples]
    for drawn in rows_by_class(kinds, totals, count, seed):
        copy = np.repeat(np.arange(len(drawn)), sizes[drawn])
        rows = members[np.arange(len(copy)) + (ends[drawn] - sizes[drawn].cumsum())[copy]]
        yield [sample.of_rows(rows, copy) for sample in samples]


def rows_by_class(truth: Array, answers: Sequence[Array], count: int, seed: int) -> Iterator[Array]:
    """`count` resamples of row numbers, for any number of classes. Each is drawn separately."""
    order = np.lexsort([*answers, truth])  # so that the order of the rows cannot matter
    _, starts, sizes = np.unique(truth[order], return_index=True, return_counts=True)
    start, size, rng = starts.repeat(sizes), sizes.repeat(sizes), np.random.default_rng(seed)
    return (order[start + rng.integers(size)] for _ in range(count))


def recalls_at(rankings: Sequence[Ranking], design: Design, limit: float, seed: int) -> Array:
    """For each ranking, its recall at a limit on the FPR in each of 2,000 shared resamples.

    Two things keep it quick for any number of rows. Many units are dealt into a few random groups,
    which are drawn whole. And thresholds that no resample could choose are merged.
    """
    unit, kinds = design.units(*rankings)
    for kind in range(3):
        own = kinds == kind
        kinds[own] = 3 * (np.random.default_rng(seed).permutation(own.sum()) % _MOST_UNITS) + kind
    names, batch = np.unique(kinds, return_inverse=True)
    reach = 8 * (np.sqrt(limit / design.sizes[1]) + 1 / design.sizes[1])
    tables = []
    for r in rankings:
        first, last = r.counts.fpr.searchsorted([limit - reach, limit + reach])
        step = r.operating_points.clip(first - 1, last) - (first - 1)
        cells, cell = np.unique(
            (2 * step + r.y_true) * len(names) + batch[unit], return_inverse=True
        )
        tables.append((*np.divmod(cells, len(names)), np.bincount(cell, design.weights)))
    recalls = []
    for drawn in rows_by_class(names % 3, [], 2000, seed):
        times = np.bincount(drawn, minlength=len(names))
        for place, owner, weight in tables:
            totals = np.bincount(place, weight * times[owner], minlength=place[-1] // 2 * 2 + 2)
            fp, tp = totals[::2].cumsum(), totals[1::2].cumsum()
            allowed = fp.searchsorted(limit * fp[-1] * (1 + 1e-12), "right")
            recalls.append(tp[allowed - 1] / tp[-1] if allowed and tp[-1] else 0)
    return np.reshape(recalls, (-1, len(rankings))).T


def with_progress(steps: Iterable[T], total: int, shown: bool) -> Iterable[T]:
    """The same steps, with a progress bar once they have taken two seconds."""
    if not shown:
        return steps
    from tqdm import tqdm  # here, so that `import rocpr` loads only numpy

    return tqdm(steps, tr("Resampling"), total=total, delay=2, leave=False)
