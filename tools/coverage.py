"""The coverage, width and power of the 95% intervals: uv run python -m tools.coverage

Each row is a way of making a test set. Its truth is measured on one such set, made far larger.
"""

import argparse
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import rocpr
from rocpr import Estimate, Ranking

Numbers = NDArray[np.float64]
Shape = Callable[[Numbers, NDArray[np.bool_]], Numbers]  # from normal noise and labels, to scores


def bells(noise: Numbers, y: NDArray[np.bool_], auc: float = 0.9, spread: float = 1) -> Numbers:
    return np.where(y, NormalDist().inv_cdf(auc) * np.hypot(1, spread) + spread * noise, noise)


def ratings(noise: Numbers, y: NDArray[np.bool_]) -> Numbers:
    return np.asarray(bells(noise, y).round().clip(-1, 3))


@cache
def _tsh(positive: bool) -> tuple[Numbers, Numbers]:
    table = rocpr.datasets.thyroid()
    scores = table["TSH"][(table["diagnosis"] == "hypothyroid") == positive]
    scores = np.sort(scores[~np.isnan(scores)])
    cuts = [NormalDist().inv_cdf(i / len(scores)) for i in range(1, len(scores))]
    return scores, np.array(cuts)


def thyroid(noise: Numbers, y: NDArray[np.bool_]) -> Numbers:
    """The real TSH results, which are skewed, with a few positives far down among the negatives."""
    positives, negatives = (s[cuts.searchsorted(noise)] for s, cuts in map(_tsh, (True, False)))
    return np.where(y, positives, negatives)


@dataclass(frozen=True)
class Study:
    positives: int
    negatives: int = 300
    shape: Shape = bells
    lead: float = 0.4  # of the first model's positives over the second's, in standard deviations
    rows_each: int = 1  # positives and negatives then count people
    alike: float = 0.64  # the correlation of one person's rows
    thinning: int = 1  # cases that an older filter disliked are kept one time in so many

    def draw(self, rng: np.random.Generator) -> list[Ranking]:
        """Three models' rankings of the same cases. The second is worse, and the third as good."""
        people = self.positives + self.negatives
        who = np.arange(people).repeat(self.rows_each)
        y, weights = who < self.positives, np.ones(len(who))
        own, shared = rng.normal(size=(2, len(who))), rng.normal(size=(2, people))[:, who]
        first, other = self.alike**0.5 * shared + (1 - self.alike) ** 0.5 * own
        second = 0.8 * first + 0.6 * other
        weights[bells((first + second) / 2, y) + 0.6 * rng.normal(size=len(y)) < 1.5] = (
            self.thinning
        )
        kept = rng.random(len(y)) * weights < 1
        return [
            Ranking(
                y[kept],
                self.shape(noise[kept], y[kept]),
                weights=weights[kept] if self.thinning > 1 else None,
                groups=who[kept] if self.rows_each > 1 else None,
            )
            for noise in (first, second - self.lead * y, second)
        ]


STUDIES = {
    "5 positives": Study(5),
    "10 positives": Study(10),
    "20 positives": Study(20),
    "50 positives": Study(50),
    "500 of each": Study(500, 500, lead=0.1),
    "100 in 1,100, AUC 0.98": Study(100, 1000, partial(bells, auc=0.98)),
    "100 in 5,100, AUC 0.7": Study(100, 5000, partial(bells, auc=0.7), lead=0.2),
    "20 positives, twice as spread": Study(20, shape=partial(bells, spread=2)),
    "50 positives, five ratings": Study(50, shape=ratings),
    "20 positives, thyroid TSH": Study(20, shape=thyroid),
    "50 positives, thyroid TSH": Study(50, shape=thyroid),
    "Strata, 1 in 10": Study(300, 4000, thinning=10),
    "Strata, 1 in 50": Study(300, 10_000, thinning=50),
    "20 rows from each of 150 people": Study(40, 110, lead=0.25, rows_each=20),
    "The same, with rows little alike": Study(40, 110, lead=0.1, rows_each=20, alike=0.1),
    "Strata, and those groups": Study(40, 110, rows_each=20, thinning=10),
}


class Result(NamedTuple):
    coverage: float
    width: float  # the median, over 3.92 standard deviations of the estimates
    power: float  # how often the interval leaves out 0

    def __str__(self) -> str:
        return f"{100 * self.coverage:.0f}, {self.width:.1f}"


def _delong(*rankings: Ranking) -> Estimate:
    return rocpr.delong(*(Ranking(r.y_true, r.y_score) for r in rankings))  # the rows as they come


def _estimates(models: list[Ranking], threshold: float) -> Iterator[tuple[str, Estimate]]:
    a, b, equal = models
    found, gaps = rocpr.intervals(a, threshold=threshold), rocpr.compare(a, b, threshold=threshold)
    names = {"AUC": "auc", "AP": "average_precision", "Recall": "sensitivity"}
    yield "DeLong", _delong(a)
    yield from ((name, found[key]) for name, key in names.items())
    yield "Recall at FPR", rocpr.intervals(a, fpr=0.1)["sensitivity"]
    yield "DeLong gap", _delong(a, b)
    yield from ((f"{name} gap", gaps[key]) for name, key in names.items())
    yield "Recall gap at FPR", rocpr.compare(a, b, fpr=0.1)["sensitivity"]
    yield from zip(("Equal AUCs", "Equal APs"), rocpr.compare(a, equal).values())


def simulate(study: Study, runs: int) -> dict[str, Result]:
    """By measure, how the intervals of so many test sets did."""
    rng, times = np.random.default_rng(0), 1000 * runs // (study.positives + study.negatives)
    sizes = study.positives * times, study.negatives * times
    vast = Study(*sizes, study.shape, study.lead).draw(rng)
    threshold = vast[0].best_thresholds(lambda c: c.tpr - c.fpr)[0]
    found = defaultdict(list)
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        truth = {name: e.value for name, e in _estimates(vast, threshold)}
        for _ in range(runs):
            for name, e in _estimates(study.draw(rng), threshold):
                found[name].append((e.value, e.low, e.high))
    results = {}
    for name, rows in found.items():
        (value, low, high), true = np.transpose(rows), 0 if "Equal" in name else truth[name]
        held, needed = (low <= true) & (true <= high), 3.92 * np.nanstd(value)
        results[name] = Result(
            held.mean(), np.nanmedian(high - low) / needed, np.mean((low > 0) | (high < 0))
        )
    return results


def _print_table(rows: dict[str, dict[str, str]]) -> None:
    columns = list(next(iter(rows.values())))
    print("\n| Test set |", " | ".join(columns), "|\n" + "|---" * (len(columns) + 1) + "|")
    for name, row in rows.items():
        print(f"| {name} |", " | ".join(row.values()), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000, help="test sets for each row")
    with ProcessPoolExecutor() as pool:
        found = pool.map(partial(simulate, runs=parser.parse_args().runs), STUDIES.values())
    one, two = defaultdict[str, dict[str, str]](dict), defaultdict[str, dict[str, str]](dict)
    for study, results in zip(STUDIES, found):
        for name, result in results.items():
            power = f"{100 * result.power:.0f}"
            if "gap" in name:
                two[study][name] = f"{result}, {power}"
            elif "Equal" in name:
                two[study][name] = power
            else:
                one[study][name] = str(result)
    _print_table(one)
    _print_table(two)
