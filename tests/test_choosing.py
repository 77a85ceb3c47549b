import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from rocpr import Ranking


@given(st.lists(st.sampled_from(["P", "N", "(PN)", "(PPN)", "(PNN)"]), max_size=15))
def test_hull_corners_are_the_points_above_every_chord(groups):
    r = Ranking.from_sequence("".join(groups) + "(PN)")
    x, y, last = r.counts.fp, r.counts.tp, len(r.thresholds) - 1
    corners = [
        k
        for k in range(last + 1)
        if all(
            (y[k] - y[i]) * (x[j] - x[k]) > (y[j] - y[k]) * (x[k] - x[i])
            for i in range(k)
            for j in range(k + 1, last + 1)
        )
    ]
    assert r.hull.tolist() == corners
    assert Ranking(r.y_true, r.y_score + 1, weights=[0.1] * len(r.y_true)).hull.tolist() == corners


def test_published_example(fawcett):
    corners = fawcett.counts[fawcett.hull]
    assert np.trapezoid(corners.tpr, corners.fpr) == approx(0.755)
    assert fawcett.best_thresholds(lambda c: c.accuracy).tolist() == [0.54]


def test_every_tied_optimum_is_returned_despite_rounding():
    r = Ranking.from_sequence("PN" * 7)
    assert r.best_thresholds(lambda c: c.tpr - c.fpr).tolist() == list(range(14, 0, -2))
    assert r.best_thresholds(lambda c: 1e-20 * c.precision).tolist() == [14]
    assert r.best_thresholds(lambda c: -c.fn, where=lambda c: c.fp <= 1).tolist() == [12]


@pytest.mark.parametrize(
    ("objective", "where", "message"),
    [
        (lambda c: c.f1, lambda c: c.recall > 1, "No threshold satisfies"),
        (lambda c: c.precision, lambda c: c.tp + c.fp == 0, "undefined"),
        (lambda c: min(c.tpr, c.tnr), None, "np.minimum"),
        ("f1", None, "objective must be a function"),
        (lambda c: 1, None, "for each threshold"),
        (lambda c: c.f1, lambda c: c.recall, "where must be"),
    ],
)
def test_refusals(fawcett, objective, where, message):
    with pytest.raises(ValueError, match=message):
        fawcett.best_thresholds(objective, where=where)
