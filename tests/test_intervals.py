"""Intervals for a 2 by 2 table, for two separate groups, and for many classes."""

import math
from statistics import NormalDist

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn import metrics

from rocpr import (
    Confusion,
    MulticlassConfusion,
    MulticlassRanking,
    Ranking,
    bootstrap,
    delong,
    intervals,
    wilson,
)

SCANS = Confusion(tp=44, fn=7, fp=13, tn=45)  # Hanley and McNeil (1982), flagged from 4


def test_likelihood_ratios_agree_with_scikit_learn():
    y, predicted = np.repeat([1, 1, 0, 0], [44, 7, 13, 45]), np.repeat([1, 0] * 2, [44, 7, 13, 45])
    ratios = [SCANS.lr_positive, SCANS.lr_negative]
    assert ratios == approx(metrics.class_likelihood_ratios(y, predicted))
    assert SCANS.ppv == 44 / 57


def test_likelihood_ratios_that_divide_by_zero():
    c = Ranking.from_sequence("PNP").counts
    np.testing.assert_equal(c.lr_positive, [math.nan, math.inf, 0.5, 1])
    np.testing.assert_equal(c.lr_negative, [1, 0.5, math.inf, math.nan])
    np.testing.assert_equal([one.lr_positive for one in c], c.lr_positive)
    assert type(c[1].lr_positive) is float


@pytest.mark.parametrize("level", [0.95, 0.8])
def test_a_published_table_agrees_with_scipy(level):
    found = intervals(SCANS, level=level)
    shares = [(44, 51), (45, 58), (44, 57), (45, 52), (89, 109)]
    expected = [stats.binomtest(*share).proportion_ci(level, "wilson") for share in shares]
    for counts in [(44, 51, 13, 58), (7, 51, 45, 58)]:
        expected.append(stats.contingency.relative_risk(*counts).confidence_interval(level))
    assert np.allclose([(e.low, e.high) for e in found.values()], expected)
    assert [e.value for e in found.values()] == approx([getattr(SCANS, name) for name in found])


def test_a_zero_cell_gives_no_point_interval():
    found = intervals(Confusion(tp=12, fn=3, fp=0, tn=20))
    assert (found["ppv"].low, found["ppv"].high) == approx((0.7575, 1), abs=1e-4)
    assert repr(found).splitlines()[-2].split() == ["lr_positive", "inf", "4.713", "inf"]
    # At that end, TPR - R * FPR is just within reach of 0.
    ratio, down, up = found["lr_positive"].low, 0.8 - wilson(12, 15).low, wilson(0, 20).high
    assert math.hypot(down, ratio * up) == approx(0.8)
    no_misses = intervals(Confusion(tp=10, fn=0, fp=8, tn=32))["lr_negative"]
    assert no_misses.value == no_misses.low == 0 < 0.3 < no_misses.high < 0.4
    nobody_flagged = intervals(Confusion(tp=0, fn=3, fp=0, tn=20))
    assert all(math.isnan(nobody_flagged[n].low) for n in ("ppv", "lr_positive"))
    assert "<td>undefined</td>" in nobody_flagged._repr_html_()


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (MulticlassConfusion([0, 1, 2], [0, 1, 2]), "give one, such as"),
        (Ranking.from_sequence("PN").counts, "single"),
        (SCANS.at_prevalence(0.01), "rescaled by at_prevalence"),
    ],
)
def test_intervals_need_one_table_of_counts(value, words):
    with pytest.raises(ValueError, match=words):
        intervals(value)


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


@pytest.mark.parametrize(
    ("size", "shares"),
    [
        (109, [0.4, 0.07, 0.12, 0.41]),
        (1200, [0.056, 0.002, 0.072, 0.87]),
        (50, [0.3, 0.1, 0.1, 0.5]),
    ],
)
def test_a_tables_intervals_cover_as_often_as_they_claim(size, shares):
    def table(counts):
        return Confusion(**dict(zip(["tp", "fn", "fp", "tn"], np.asarray(counts).tolist())))

    studies = [
        intervals(table(c)) for c in np.random.default_rng(0).multinomial(size, shares, 3000)
    ]
    for name in studies[0]:
        given = [study[name] for study in studies if not math.isnan(study[name].low)]
        assert len(given) > 0.88 * len(studies)
        truth = getattr(table(shares), name)
        assert 0.93 < np.mean([covers(e, truth) for e in given]) < 0.98, name


def bells(rng, positives, negatives, separation):
    y = np.repeat([1, 0], [positives, negatives])
    return Ranking(y, rng.normal(size=len(y)) + separation * y)


def true_auc(separation):
    return NormalDist().cdf(separation / 2**0.5)


@pytest.mark.filterwarnings("ignore:This interval is likely")
@pytest.mark.slow
def test_two_groups_interval_covers_as_often_as_it_claims():
    rng, gap = np.random.default_rng(0), true_auc(1.5) - true_auc(1)
    found = [
        delong(bells(rng, 60, 90, 1.5), bells(rng, 50, 200, 1), paired=False) for _ in range(1500)
    ]
    assert np.mean([covers(e, gap) for e in found]) == approx(0.95, abs=0.015)


def test_two_groups_variances_add_even_if_their_labels_match():
    a, b = (bells(np.random.default_rng(0), 200, 300, d) for d in (2, 1))
    e = delong(a, b, paired=False)
    assert e.standard_error == approx(math.hypot(*(delong(r).standard_error for r in (a, b))))
    assert e.p_value == approx(2 * stats.norm.sf((a.auc - b.auc) / e.standard_error))
    with pytest.raises(ValueError, match="If no case is in both, use paired=False"):
        delong(a, Ranking.from_sequence("PNPN"))


Y = np.repeat([0, 1, 2], [60, 40, 30])


def scores(seed):
    return np.random.default_rng(seed).normal(size=(len(Y), 3)) + np.eye(3)[Y]


def macro_auc(m):
    return m.macro.auc


@pytest.mark.slow
def test_a_macro_aucs_interval_covers_as_often_as_it_claims():
    found = [
        bootstrap(macro_auc, MulticlassRanking(Y, scores(seed)), level=0.8, resamples=100)
        for seed in range(150)
    ]
    assert np.mean([covers(e, true_auc(1)) for e in found]) == approx(0.8, abs=0.07)


def test_a_multiclass_matrix_is_resampled_within_its_true_classes():
    m = MulticlassConfusion(Y, scores(0).argmax(axis=1))

    def macro_recall(resample):
        assert resample.matrix.sum(axis=1).tolist() == [60, 40, 30]
        return resample.macro.recall

    e = bootstrap(macro_recall, m, progress=False)
    variances = [m[k].recall * m[k].fnr / n for k, n in enumerate([60, 40, 30])]
    assert e.value == m.macro.recall
    assert e.standard_error == approx(math.sqrt(sum(variances)) / 3, rel=0.05)


def test_multiclass_pairs_share_their_rows_and_row_order_does_not_matter():
    order = np.random.default_rng(0).permutation(len(Y))
    a, b = scores(0), scores(0) + 0.1 * scores(1)
    gaps = [
        bootstrap(macro_auc, *(MulticlassRanking(Y[rows], s[rows]) for s in (a, b)), resamples=100)
        for rows in (order, slice(None))
    ]
    assert gaps[0] == gaps[1]
    alone = bootstrap(macro_auc, MulticlassRanking(Y, a), resamples=100)
    assert gaps[0].standard_error < alone.standard_error / 4


@pytest.mark.parametrize(
    ("a", "b", "words"),
    [
        (MulticlassConfusion(list("aabbc"), list("aabbc")), None, "only one of 'c'"),
        (MulticlassConfusion(Y, Y), MulticlassConfusion(Y[::-1], Y), "row 0.*same order"),
        (MulticlassConfusion(Y, Y), Ranking.from_sequence("PPNN"), "b must be a MulticlassConf"),
    ],
)
def test_what_a_multiclass_bootstrap_refuses(a, b, words):
    with pytest.raises(ValueError, match=words):
        bootstrap(lambda m: m.accuracy, a, b)
