import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn import metrics

from rocpr import Confusion

ROWS = st.lists(st.tuples(st.booleans(), st.booleans(), st.integers(1, 5)), max_size=20)
ONE_OF_EACH = [(True, True, 1), (True, False, 1), (False, True, 1), (False, False, 1)]


@given(ROWS, st.booleans())
def test_agrees_with_scikit_learn(rows, weighted):
    y, guess, w = zip(*rows, *ONE_OF_EACH)
    w = w if weighted else None
    c = Confusion.from_predictions(y, guess, weights=w)
    assert isinstance(c.tp, float if weighted else int)
    for ours, theirs in [
        (c.precision, metrics.precision_score),
        (c.recall, metrics.recall_score),
        (c.f1, metrics.f1_score),
        (c.accuracy, metrics.accuracy_score),
        (c.balanced_accuracy, metrics.balanced_accuracy_score),
        (c.mcc, metrics.matthews_corrcoef),
    ]:
        assert ours == approx(theirs(y, guess, sample_weight=w))
    assert c.fbeta(2) == approx(metrics.fbeta_score(y, guess, beta=2, sample_weight=w))
    assert c.npv == approx(metrics.precision_score(y, guess, pos_label=0, sample_weight=w))
    assert [c.tpr + c.fnr, c.fpr + c.tnr] == approx([1, 1])


def test_zero_over_zero_is_nan():
    c = Confusion.from_predictions(["A"] * 3, ["A"] * 3, positive="B")
    assert (c.tn, c.accuracy) == (3, 1)
    assert all(map(math.isnan, [c.precision, c.recall, c.f1, c.mcc]))
    many = Confusion(tp=[0, 1], fp=[0, 1], fn=[1, 0], tn=[1, 0])
    np.testing.assert_equal(many.precision, [np.nan, 0.5])
    assert many[1] == Confusion(tp=1, fp=1, fn=0, tn=0)


@pytest.mark.parametrize("unit", [np.uint8([50]), np.int64([2**60]), 10**30, 1e200, 1e-200])
def test_nothing_overflows(unit):
    c = Confusion(tp=4 * unit, fp=unit, fn=unit, tn=4 * unit)
    assert np.ravel([c.mcc, c.f1, c.accuracy]) == approx([0.6, 0.8, 0.8])


def test_at_prevalence_keeps_the_rates_and_the_total():
    c = Confusion(tp=90, fn=10, fp=10, tn=90).at_prevalence(0.01)
    assert [c.tpr, c.fpr, c.total, c.precision] == approx([0.9, 0.1, 200, 1 / 12])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Confusion(tp=-1, fp=0, fn=0, tn=0), "tp has a negative"),
        (lambda: Confusion(tp=1, fp=math.nan, fn=0, tn=0), "fp has a missing"),
        (lambda: Confusion(tp=[1, 2], fp=[1], fn=[1], tn=[1]), "equal length"),
        (lambda: Confusion(tp=1, fp=1, fn=1, tn=1).at_prevalence(5), "at most 1"),
        (lambda: Confusion(tp=1, fp=0, fn=1, tn=0).at_prevalence(0.5), "both"),
        (lambda: Confusion(tp=1, fp=1, fn=1, tn=1).fbeta(-1), "beta"),
        (lambda: Confusion.from_predictions([0, 1], [0.2, 0.9]), "y_pred.*row 0.*Ranking"),
        (lambda: Confusion.from_predictions(["a", "b"], ["a", "a"], positive="c"), "'a', 'b'"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_is_immutable_and_keeps_its_own_copy():
    cells = np.array([1, 2])
    c = Confusion(tp=cells, fp=cells, fn=cells, tn=cells)
    cells[0] = 9
    assert c.tp[0] == 1
    with pytest.raises(AttributeError):
        c.tp = 3
    with pytest.raises(ValueError, match="read-only"):
        pickle.loads(pickle.dumps(c)).tp[0] = 3


def test_display_names_every_cell_with_positives_first():
    page = Confusion(tp=1, fn=2, fp=3, tn=4)._repr_html_()
    words = ["predicted positive", "actual positive", "TP = 1", "FN = 2", "FP = 3", "TN = 4"]
    assert sorted(words, key=page.index) == words
