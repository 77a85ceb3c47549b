"""Every equivalent that a recap gives is run, and agrees with the rocpr call beside it."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from sklearn import calibration, linear_model, metrics, model_selection

import rocpr
from rocpr import Confusion, MulticlassConfusion, MulticlassRanking, Ranking, datasets, plot

FOLDER = Path(__file__).parents[2] / "notebooks"
LESSONS = [path for path in sorted(FOLDER.glob("*.ipynb")) if b'"equivalents"' in path.read_bytes()]
LIBRARIES = (metrics, calibration, model_selection, stats, pd)


def data(multiclass):
    rng = np.random.default_rng(0)
    y = rng.integers(3 if multiclass else 2, size=300)
    X = rng.normal(size=(300, 3)) + np.eye(3)[y]
    model = linear_model.LogisticRegression()
    s = model.fit(X, y).predict_proba(X)
    names = {"y": y, "X": X, "model": model, "predicted": s.argmax(axis=1), "np": np}
    if multiclass:
        m = MulticlassConfusion(y, names["predicted"])
        return names | {"s": s, "m": m, "r": MulticlassRanking(y, s)}
    s = s[:, 1].round(2)  # with ties
    names |= {"s": s, "r": Ranking(y, s), "c": Confusion.from_predictions(y, names["predicted"])}
    names |= {"t": 0.4, "limit": 0.2, "w": rng.random(300), "hits": 9, "total": 10}
    return names | {"path": datasets.path("thyroid")}


def same_picture(ax, display):
    theirs = {tuple(point) for point in display.line_.get_xydata().round(9)}
    ours = {
        tuple(point)
        for point in ax.lines[1 if "FPR" in ax.get_xlabel() else 0].get_xydata().round(9)
    }
    return len(theirs - ours) <= 1 < len(theirs)  # they start a PR curve at 1


def ends(interval):
    return [interval.low, interval.high]


# How to compare, where the two results do not have the same form.
AGREES = {
    "roc_curve": lambda ours, theirs: np.allclose(ours, theirs),
    "confusion_matrix(y, s": lambda c, m: m.tolist() == [[c.tp, c.fn], [c.fp, c.tn]],
    "RocCurveDisplay": same_picture,
    "plot_chance_level": lambda ax, display: (
        same_picture(ax, display)
        and display.chance_level_.get_ydata() == approx(ax.lines[1].get_ydata())
    ),
    "PrecisionRecallDisplay": same_picture,
    "classification_report": lambda m, text: f"{m.weighted.f1:.2f}" == text.split()[-2],
    "precision_recall_curve": lambda ours, theirs: np.allclose(
        np.nan_to_num(ours, nan=1)[:, ::-1], theirs[:2]
    ),
    "TunedThreshold": lambda ours, theirs: ours[0] == approx(theirs, abs=0.1),
    "CalibrationDisplay": lambda ax, display: np.allclose(
        ax.lines[1].get_xydata(), display.line_.get_xydata(), atol=0.04
    ),  # a score on a bin's edge goes the other way
    "binomtest": lambda ours, theirs: ends(ours) == approx(ends(theirs)),
    "bootstrap": lambda ours, theirs: (
        ends(ours) == approx(ends(theirs.confidence_interval), abs=0.02)
    ),
    "read_csv": lambda table, frame: np.allclose(table["TSH"], frame["TSH"], equal_nan=True),
    "dropna": lambda table, frame: len(table) == len(frame) == 2695,
}


def run(cell, names):
    """The value of the code in a table's cell, which may also name its result."""
    if not cell.startswith("`"):
        return None
    name, code = re.fullmatch(r"`(?:(\w+) = )?([^`]*)`", cell).groups()
    names[name] = eval(code, names)
    return names[name]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_the_equivalents_agree(path):
    (recap,) = [c.source for c in nbformat.read(path, 4).cells if c.id == "equivalents"]
    rows = [line.strip("| ").split(" | ") for line in recap.splitlines() if line.startswith("|")]
    rows = [row[-2:] for row in rows[2:] if row[-1] != "none"]
    assert rows
    shared = data(multiclass="multiclass" in path.name)
    ours = vars(rocpr) | {"plot": plot, "f1": lambda c: c.f1, "auc": lambda r: r.auc} | shared
    theirs = {name: value for m in LIBRARIES for name, value in vars(m).items()} | shared
    theirs["bootstrap"] = lambda *a, **k: stats.bootstrap(*a, **k, n_resamples=400, rng=0)
    for left, right in rows:
        agrees = next((test for key, test in AGREES.items() if key in right), np.allclose)
        assert agrees(run(left, ours), run(right, theirs)), right


def test_what_the_lessons_say_of_scikit_learns_conventions():
    assert metrics.confusion_matrix([1, 0, 0], [1, 0, 0])[0, 0] == 2  # TN first
    assert metrics.confusion_matrix(["ill", "well", "well"], ["ill", "well", "well"])[0, 0] == 1
    assert metrics.matthews_corrcoef([1, 0], [1, 1]) == 0
    assert np.isnan(Confusion.from_predictions([1, 0], [1, 1]).mcc)
