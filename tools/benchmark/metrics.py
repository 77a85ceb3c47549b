"""The metrics against their peers. Each function yields a header, and then rows."""

import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from statistics import median
from typing import Any

import numpy as np
import polars as pl
import polars_ds
import rapidstats
import scors
from sklearn import metrics

import rocpr
from rocpr import Ranking


def _data(rows: int, prevalence: float) -> tuple[Any, Any]:
    rng = np.random.default_rng(0)
    labels = (rng.random(rows) < prevalence).astype(np.int64)
    return labels, rng.normal(size=rows) + labels


def race(entrants: Mapping[str, Callable[[], Any]], rounds: int) -> dict[str, float]:
    """Median seconds. Entrants take turns, so that a slow spell of the machine hits them all."""
    times: dict[str, list[float]] = {name: [] for name in entrants}
    for _ in range(rounds + 1):
        for name, entrant in entrants.items():
            start = time.perf_counter()
            entrant()
            times[name].append(time.perf_counter() - start)
    return {name: median(seconds[1:]) for name, seconds in times.items()}  # the first warms up


def _area_entrants(y: Any, s: Any) -> dict[str, dict[str, Callable[[], Any]]]:
    # The peers get their input in the form they like best, converted off the clock.
    small, frame = y.astype(np.uint8), pl.DataFrame({"y": y.astype(np.uint32), "s": s})
    flags, scores = pl.Series(y.astype(bool)), pl.Series(s)
    all_metrics = polars_ds.query_binary_metrics("y", "s")
    return {
        "AUC": {
            "rocpr": lambda: Ranking(y, s).auc,
            "scikit-learn": lambda: metrics.roc_auc_score(y, s),
            "scors": lambda: scors.roc_auc(small, s),
            "rapidstats": lambda: rapidstats.metrics.roc_auc(flags, scores),
            "polars-ds": lambda: frame.select(polars_ds.query_roc_auc("y", "s")).item(),
        },
        "AP": {
            "rocpr": lambda: Ranking(y, s).average_precision,
            "scikit-learn": lambda: metrics.average_precision_score(y, s),
            "scors": lambda: scors.average_precision(small, s),
            "rapidstats": lambda: rapidstats.metrics.average_precision(flags, scores),
            "polars-ds": lambda: frame.select(all_metrics).item()["avg_precision"],
        },
    }


def areas() -> Iterator[list[str]]:
    peers = ["scikit-learn", "scors", "rapidstats", "polars-ds"]
    yield ["Metric", "Prevalence", "rocpr", *peers]
    for prevalence in (0.5, 0.01):
        for metric, entrants in _area_entrants(*_data(1_000_000, prevalence)).items():
            results = {name: entrant() for name, entrant in entrants.items()}
            if np.ptp(list(results.values())) > 1e-4:
                raise RuntimeError(f"The entrants disagree: {results}")
            t = race(entrants, rounds=11)
            ratios = [f"{t[peer] / t['rocpr']:.1f}x" for peer in peers]
            yield [metric, f"{prevalence:.0%}", f"{t['rocpr'] * 1000:.0f} ms", *ratios]


def other_shapes() -> Iterator[list[str]]:
    """Inputs that rocpr is not tuned for."""
    yield ["AUC of", "rocpr", "scikit-learn", "scors"]
    y, s = _data(1_000_000, 0.5)
    shapes = {
        "100 rows": (y[:100], s[:100], None),
        "1,000,000 rows, rounded into ties": (y, s.round(1), None),
        "1,000,000 rows with weights": (y, s, np.random.default_rng(1).random(len(y))),
    }

    def ours(y: Any, s: Any, w: Any) -> float:
        return Ranking(y, s, weights=w).auc

    for name, (y, s, w) in shapes.items():
        entrants: dict[str, Callable[[], Any]] = {
            "rocpr": partial(ours, y, s, w),
            "scikit-learn": partial(metrics.roc_auc_score, y, s, sample_weight=w),
            "scors": partial(scors.roc_auc, y.astype(np.uint8), s, weights=w),
        }
        t = race(entrants, rounds=11)
        ratios = [f"{t[peer] / t['rocpr']:.2g}x" for peer in ("scikit-learn", "scors")]
        yield [name, f"{t['rocpr'] * 1000:.3g} ms", *ratios]


def intervals() -> Iterator[list[str]]:
    """Ranking and all, against one weighted AUC that has no interval."""
    yield ["With weights and groups", "rocpr", "Its time over `roc_auc_score`'s"]
    (y, s), rng = _data(1_000_000, 0.5), np.random.default_rng(1)
    w, who = rng.random(len(y)), rng.integers(50_000, size=len(y))

    def ours(**options: float) -> object:
        return rocpr.intervals(Ranking(y, s, weights=w, groups=who), **options)

    entrants: dict[str, Callable[[], Any]] = {"`intervals(r)`": ours}
    entrants["with `threshold=`"] = partial(ours, threshold=1)
    entrants["with `fpr=`"] = partial(ours, fpr=0.001)
    t = race(entrants | {"peer": partial(metrics.roc_auc_score, y, s, sample_weight=w)}, rounds=7)
    for name in entrants:
        yield [name, f"{t[name] * 1000:.0f} ms", f"{t[name] / t['peer']:.1f}x"]
