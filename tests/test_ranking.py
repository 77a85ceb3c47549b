import math
import subprocess
import sys
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn import metrics

from rocpr import Confusion, Ranking, bootstrap, datasets


@st.composite
def cases(draw):
    """Labels, heavily tied scores, and perhaps weights, some of them zero."""
    score, weight = st.integers(2, 9), st.sampled_from([0, 0.1, 1, 2.7])
    rows = draw(st.lists(st.tuples(st.booleans(), score, weight), max_size=25))
    y, s, w = map(np.array, zip(*rows, (True, draw(score), 0.3), (False, draw(score), 1.0)))
    dtype = draw(st.sampled_from([np.float64, np.float32, np.uint8, np.int64]))
    return y, s.astype(dtype), w if draw(st.booleans()) else None


@given(cases())
def test_auc_is_the_share_of_pairs(case):
    y, s, w = case
    weight = np.ones(len(y)) if w is None else w
    pairs = list(product(np.flatnonzero(y), np.flatnonzero(~y)))
    credit = [1 if s[p] > s[n] else 0.5 if s[p] == s[n] else 0 for p, n in pairs]
    expected = np.average(credit, weights=[weight[p] * weight[n] for p, n in pairs])
    r = Ranking(y, s, weights=w)
    assert [r.auc, np.trapezoid(r.counts.tpr, r.counts.fpr)] == approx([expected] * 2)
    assert Ranking(y, s, weights=w, lower_is_positive=True).auc == approx(1 - expected)


@given(cases(), st.sampled_from([0.05, 0.5, 1]))
def test_agrees_with_scikit_learn(case, limit):
    y, s, w = case
    r = Ranking(y, s, weights=w)
    fpr, tpr, _ = metrics.roc_curve(y, s, sample_weight=w, drop_intermediate=False)
    assert r.counts.fpr == approx(fpr)
    assert r.counts.tpr == approx(tpr)
    assert r.average_precision == approx(metrics.average_precision_score(y, s, sample_weight=w))
    partial = metrics.roc_auc_score(y, s, sample_weight=w, max_fpr=limit)
    assert r.partial_auc(limit, standardized=True) == approx(partial)


@given(cases())
def test_interpolated_area_is_the_integral(case):
    r = Ranking(case[0], case[1], weights=case[2])
    t, area = (np.arange(4000) + 0.5) / 4000, 0
    for a, b in pairwise(r.counts):
        tp, fp = a.tp + t * (b.tp - a.tp), a.fp + t * (b.fp - a.fp)
        area += (b.recall - a.recall) * np.mean(tp / (tp + fp))
    assert r.interpolated_pr_area == approx(area, abs=1e-4)


@given(cases(), st.randoms())
def test_row_order_never_matters(case, random):
    y, s, w = case
    order = random.sample(range(len(y)), len(y))
    a, b = (
        Ranking(y, s, weights=w),
        Ranking(y[order], s[order], weights=w if w is None else w[order]),
    )
    assert (a.counts, a.auc, a.average_precision) == (b.counts, b.auc, b.average_precision)


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize(
    "scores",
    [
        np.float32([0.1, 0.7, 0.7, 0.3]),
        np.float16([0.1, 0.7, -0.0, 0.0]),
        np.int8([-128, 127, 0, 5]),
        np.int64([2**53, 2**53 + 1, -(2**63), 2**63 - 1]),
        np.uint64([2**64 - 1, 2**64 - 2, 0, 7]),
    ],
)
def test_every_threshold_reaches_its_operating_point(scores, lower):
    y = [1, 0, 0, 1]
    r = Ranking(y, scores, lower_is_positive=lower)
    assert len(r.thresholds) == len(set(scores.tolist())) + 1
    assert r.thresholds[0] == (-math.inf if lower else math.inf)
    assert [r.at(t) for t in r.thresholds] == list(r.counts)
    for t in scores:
        assert r.at(t) == Confusion.from_predictions(y, scores <= t if lower else scores >= t)


@pytest.mark.parametrize(
    "disguise",
    [
        lambda s: s,
        lambda s: s.astype(np.float32),
        lambda s: s * 5e-324,
        lambda s: np.select([s == s.max(), s == s.min()], [math.inf, -math.inf], s * 1e301),
        lambda s: s + 2**62,
    ],
)
@pytest.mark.parametrize("spread", [20, 5000, 10**7])
def test_large_rankings_are_exact_where_floats_would_round(disguise, spread):
    rng = np.random.default_rng(0)
    y, s = rng.random(120_000) < 0.5, rng.integers(-spread, spread, 120_000)
    r = Ranking(y, disguise(s))
    expected = [metrics.roc_auc_score(y, s), metrics.average_precision_score(y, s)]
    assert [r.auc, r.average_precision] == approx(expected, abs=1e-13)


def test_a_python_float_is_compared_in_the_scores_dtype():
    assert Ranking([1, 0], np.float32([0.7, 0.2])).at(0.7).tp == 1


def test_infinite_scores_rank_normally():
    r = Ranking([1, 0, 1, 0], [math.inf, 3, 2, -math.inf])
    assert (r.auc, r.counts.tp[0], r.at(math.inf).tp) == (0.75, 0, 1)


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_extreme_weights(scale):
    r = Ranking([1, 0, 1, 0], [4, 3, 2, 1], weights=[scale] * 4)
    assert [r.auc, r.average_precision] == approx([3 / 4, 5 / 6])


def test_published_example(fawcett):
    assert fawcett.auc == 0.68
    assert fawcett.at(0.7) == Confusion(tp=2, fn=8, fp=1, tn=9)
    assert fawcett.partial_auc(0.2) == approx(0.07)
    assert (
        repr(fawcett) == "Ranking(positives=10, negatives=10, auc=0.680, average_precision=0.736)"
    )


def test_sequences():
    assert Ranking.from_sequence("p (pn) n").auc == 7 / 8
    assert Ranking.from_sequence("(PN)").auc == 1 / 2


def test_keeps_a_read_only_copy():
    scores = np.array([0.9, 0.1])
    r = Ranking([1, 0], scores)
    scores[0] = 0
    assert r.auc == 1
    arrays = [r.y_true, r.y_score, r.thresholds, r.counts.tp, r.counts.tn]
    assert not any(array.flags.writeable for array in arrays)
    assert scores.flags.writeable


def test_import_loads_nothing_heavier_than_numpy():
    code = (
        "import sys, numpy; before = set(sys.modules); import rocpr;"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert set(loaded) - {"numpy"} == {"rocpr"}


def test_counts_have_64_bits_where_numpy_counts_in_32(monkeypatch):
    class Narrow(np.ndarray):
        def searchsorted(self, *arguments):
            return np.asarray(self).searchsorted(*arguments).astype(np.int32)

    y = np.arange(140_000) % 2 == 0  # more pairs than 32 bits can count
    s = (np.random.default_rng(0).normal(size=len(y)) + 2 * y).round(2)
    monkeypatch.setattr(np, "intp", np.int32)
    r = Ranking.unchecked(y, s.view(Narrow), True)
    assert r.auc == approx(metrics.roc_auc_score(y, s), abs=1e-12)
    assert r.counts.tp[-1] * r.counts.fp[-1] == 70_000**2
    assert bootstrap(lambda r: r.auc, r, resamples=40).low == approx(r.auc, abs=0.01)


def test_the_top_of_the_list():
    r = Ranking.from_sequence("P(PN)N")
    assert [(c.tp, c.fp) for c in map(r.top, range(5))] == [(0, 0), (1, 0), (2, 1), (2, 1), (2, 2)]
    assert Ranking([1, 0, 1], [3, 2, 1], weights=[0.7, 0.1, 0.2]).top(0.8).tp == 0.7
    for k in (-1, 5, "2"):
        with pytest.raises(ValueError, match="at least 0 and at most 4"):
            r.top(k)


def test_a_sequence_with_scores(fawcett):
    assert Ranking.from_sequence("n p P", [2, 5, 2]).auc == 0.75
    assert datasets.fawcett().counts == fawcett.counts
    assert datasets.fawcett().thresholds.tolist() == fawcett.thresholds.tolist()
    with pytest.raises(ValueError, match="3 letters but 2 scores"):
        Ranking.from_sequence("PNP", [3, 2])
    with pytest.raises(ValueError, match="brackets"):
        Ranking.from_sequence("(PN)", [3, 2])
