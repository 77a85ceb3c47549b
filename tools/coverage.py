"""How often a 95% interval holds the truth: uv run python -m tools.coverage

Each row is a way of making a test set. Its truth is measured on one such set, made far larger.
"""

import argparse
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial
from statistics import NormalDist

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
    rows_each: int = 1  # positives and negatives then count people, whose rows are much alike
    strata: bool = False  # cases that an older filter disliked are kept one time in ten

    def draw(self, rng: np.random.Generator) -> list[Ranking]:
        """Two models' rankings of the same cases. The second is worse."""
        people = self.positives + self.negatives
        who = np.arange(people).repeat(self.rows_each)
        noise = 0.8 * rng.normal(size=people)[who] + 0.6 * rng.normal(size=len(who))
        y, weights = who < self.positives, np.ones(len(who))
        if self.strata:
            weights[bells(noise, y) + rng.normal(size=len(y)) < 2] = 10
        kept = rng.random(len(y)) * weights < 1
        other = 0.7 * noise + 0.71 * rng.normal(size=len(y)) - 0.5 * y
        return [
            Ranking(
                y[kept],
                self.shape(z, y)[kept],
                weights=weights[kept] if self.strata else None,
                groups=who[kept] if self.rows_each > 1 else None,
            )
            for z in (noise, other)
        ]


STUDIES = {
    "5 positives": Study(5),
    "10 positives": Study(10),
    "20 positives": Study(20),
    "50 positives": Study(50),
    "500 of each": Study(500, 500),
    "20 positives, AUC 0.7": Study(20, shape=partial(bells, auc=0.7)),
    "20 positives, twice as spread": Study(20, shape=partial(bells, spread=2)),
    "20 positives, five ratings": Study(20, shape=ratings),
    "20 positives, thyroid TSH": Study(20, shape=thyroid),
    "50 positives, thyroid TSH": Study(50, shape=thyroid),
    "Strata": Study(150, 2000, strata=True),
    "20 rows from each of 150 people": Study(40, 110, rows_each=20),
    "Strata, and those groups": Study(40, 110, rows_each=20, strata=True),
}
COLUMNS = ["DeLong", "Bootstrap", "AUC", "AP", "Recall", "PPV", "Recall at FPR"]
COLUMNS += ["AUC gap", "AP gap", "AUC gap, unpaired"]


def estimates(a: Ranking, b: Ranking, apart: Ranking, threshold: float) -> Iterator[Estimate]:
    """In the order of the last columns. `apart` is like b, but of other cases."""
    found = rocpr.intervals(a, threshold=threshold)
    yield from (found[name] for name in ("auc", "average_precision", "sensitivity", "ppv"))
    yield rocpr.intervals(a, fpr=0.1)["sensitivity"]
    yield from rocpr.compare(a, b).values()
    yield rocpr.compare(a, apart, paired=False)["auc"]


def coverage(study: Study, runs: int, resamples: int = 0) -> dict[str, float]:
    """By column, the share of `runs` test sets whose interval holds the truth."""
    rng = np.random.default_rng(0)
    times = 2000 * runs // (study.positives + study.negatives)
    vast = replace(
        study, positives=study.positives * times, negatives=study.negatives * times, rows_each=1
    )
    a, b = vast.draw(rng)
    threshold = a.best_thresholds(lambda c: c.tpr - c.fpr)[0]
    truth = {name: e.value for name, e in zip(COLUMNS[2:], estimates(a, b, b, threshold))}
    truth |= dict.fromkeys(COLUMNS[:2], a.auc)
    held: dict[str, list[bool]] = {}
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        for _ in range(runs):
            a, b = study.draw(rng)
            found = dict(zip(COLUMNS[2:], estimates(a, b, study.draw(rng)[1], threshold)))
            found["DeLong"] = rocpr.delong(Ranking(a.y_true, a.y_score))  # the rows as they come
            if resamples:
                found["Bootstrap"] = rocpr.bootstrap(lambda r: r.auc, a, resamples=resamples)
            for name, e in found.items():
                held.setdefault(name, []).append(e.low <= truth[name] <= e.high)
    return {name: float(np.mean(hits)) for name, hits in held.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000, help="test sets for each row")
    measure = partial(coverage, runs=parser.parse_args().runs, resamples=400)
    print("| Test set |", " | ".join(COLUMNS), "|\n" + "|---" * (len(COLUMNS) + 1) + "|")
    with ProcessPoolExecutor() as pool:
        for name, row in zip(STUDIES, pool.map(measure, STUDIES.values())):
            print(f"| {name} |", " | ".join(f"{100 * row[c]:.0f}" for c in COLUMNS), "|")
