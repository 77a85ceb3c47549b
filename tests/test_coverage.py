"""`intervals` and `compare` on rankings: their arithmetic, and how often they hold the truth."""

from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from rocpr import Ranking, compare, delong, intervals, wilson
from rocpr.uncertainty import curves_that_fit
from rocpr.uncertainty._evidence import Evidence
from tools.coverage import STUDIES, Study, coverage

pytestmark = pytest.mark.slow


def ends(estimates):
    return np.array([(e.value, e.low, e.high) for e in estimates.values()])


def drawn(*sizes, seed=0, **options):
    return Study(*sizes, **options).draw(np.random.default_rng(seed))


@pytest.mark.parametrize(
    "name",
    [
        "10 positives",
        "20 positives, five ratings",
        "20 positives, thyroid TSH",
        "Strata",
        "Strata, and those groups",
    ],
)
def test_they_hold_the_truth(name):
    held = coverage(STUDIES[name], runs=250)
    del held["DeLong"]
    assert min(held.values()) >= 0.9, held  # 0.93, less the simulation's own error


@pytest.mark.parametrize("size", [(1000, 1000), (500, 5000)])
def test_a_large_sample_is_nearly_as_sharp_as_delong(size):
    a, b = drawn(*size)
    for ours, theirs in [(intervals(a), delong(a)), (compare(a, b), delong(a, b))]:
        assert 1 <= ours["auc"].standard_error / theirs.standard_error <= 1.25


def test_perfect_separation_proves_what_catching_every_positive_proves():
    e = intervals(Ranking.from_sequence("P" * 5 + "N" * 200))["auc"]
    assert (e.low, e.high) == approx((wilson(5, 5).low, 1))


def test_even_weights_and_groups_of_one_change_nothing():
    r = drawn(60, 80)[0]
    plain = intervals(r, threshold=1)
    for same in ({"weights": np.full(140, 1e6)}, {"groups": np.arange(140)}):
        found = intervals(Ranking(r.y_true, r.y_score, **same), threshold=1)
        assert ends(found)[:7] == approx(ends(plain)[:7])


@pytest.mark.parametrize("at", [{"threshold": 1}, {"fpr": 0.2}])
def test_copies_of_a_row_are_no_more_evidence_than_the_row(at):
    r, who = drawn(30, 80)[0], np.arange(110)
    once, often = (
        Ranking(r.y_true.repeat(n), r.y_score.repeat(n), groups=who.repeat(n).astype(str))
        for n in (1, 7)
    )
    assert ends(intervals(often, **at)) == approx(ends(intervals(once, **at)))


def test_a_pull_is_how_far_a_rows_weight_moves_the_measure():
    r = drawn(40, 60, strata=True)[0]
    scores = r.y_score.round()  # with ties
    areas = Evidence(Ranking(r.y_true, scores, weights=r.weights)).areas()
    for row in range(len(scores)):
        nudged = r.weights * (1 + 1e-6 * (np.arange(len(scores)) == row))
        moved = Ranking(r.y_true, scores, weights=nudged)
        for name, area in areas.items():
            assert (getattr(moved, name) - area.value) / 1e-6 == approx(area.pulls[row], abs=1e-6)


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.integers(0, 1000), st.integers(2, 30), st.booleans())
def test_row_order_and_direction_do_not_matter(seed, positives, coarse):
    r, rng = drawn(positives, 30, seed=seed, rows_each=2)[0], np.random.default_rng(seed)
    y, s, who = r.y_true, r.y_score.round(0 if coarse else 9), r.groups
    w, order = rng.integers(1, 5, len(y)), rng.permutation(len(y))
    a = Ranking(y, s, weights=w, groups=who)
    b = Ranking(y[order], -s[order], weights=w[order], groups=who[order], lower_is_positive=True)
    found = ends(intervals(a, fpr=0.3))
    assert found == approx(ends(intervals(b, fpr=0.3)), abs=1e-7)
    assert all(0 <= low <= value + 1e-12 and value <= high <= 1 for value, low, high in found)


@given(st.integers(0, 1000), st.integers(2, 60), st.sampled_from([0.8, 0.95]), st.booleans())
def test_p_is_small_exactly_when_the_interval_leaves_out_zero(seed, positives, level, paired):
    a, b = drawn(positives, 60, seed=seed)
    for e in compare(a, b, level=level, paired=paired).values():
        assert (e.p_value < 1 - level) == (e.low > 0 or e.high < 0)
    assert ends(compare(a, b)) == approx(-ends(compare(b, a))[:, [0, 2, 1]])


@pytest.mark.parametrize("kind", ["weights", "groups"])
def test_counts_cut_from_such_a_ranking_give_no_naive_interval(kind):
    r = Ranking([1, 0, 1, 0], [4, 3, 2, 1], **{kind: [1, 2, 2, 3]})
    for counts in (r.at(2), r.top(2), r.at_fpr(0.5), r.counts[2], next(iter(r.counts))):
        with pytest.raises(ValueError, match=r"intervals\(ranking, threshold=t\)"):
            intervals(counts)
    with pytest.raises(ValueError, match=f"different {kind}"):
        compare(r, Ranking(r.y_true, r.y_score))


@pytest.mark.parametrize(("positives", "share"), [(30, 0.05), (100, 0.02), (100, 0.08)])
def test_two_models_that_seldom_disagree(positives, share):
    rng, y, held = np.random.default_rng(0), np.arange(positives + 300) < positives, []
    truth = share * NormalDist().cdf(0.75 / 2**0.5)
    for _ in range(300):
        a = rng.normal(size=len(y)) + 0.75 * y
        b = np.where(y & (rng.random(len(y)) < share), -6, a)
        e = compare(Ranking(y, a), Ranking(y, b))["auc"]
        held.append(e.low <= truth <= e.high)
    assert np.mean(held) >= 0.93


def test_a_gap_in_ap_allows_for_unseen_false_alarms_at_the_top():
    y = np.arange(250) < 50
    a = np.random.default_rng(0).normal(size=250) + 2 * y
    a, three, five = (Ranking(y, np.r_[a[: 250 - n], 6 + np.arange(n)]) for n in (0, 3, 5))
    least = a.average_precision - compare(a, a)["average_precision"].high
    assert five.average_precision < least < three.average_precision


def test_two_groups_give_a_wide_interval():
    r = drawn(200, 200)[0]
    assert intervals(Ranking(r.y_true, r.y_score, groups=r.y_true))["auc"].low < 0.25
    a, b = (Ranking(x.y_true, x.y_score, groups=np.arange(400) % 2) for x in drawn(200, 200))
    assert compare(a, b)["auc"].p_value > 0.5


def test_an_fpr_that_the_sample_cannot_show():
    with pytest.warns(UserWarning, match="at least 3,838 independent negatives.*count as 300"):
        assert intervals(drawn(50)[0], fpr=0.001)["sensitivity"].low == 0
    coarse = Ranking.from_sequence(f"({'P' * 50 + 'N' * 100})(P{'N' * 900})")
    with pytest.warns(UserWarning, match="best score already has an FPR of 0.1,"):
        assert intervals(coarse, fpr=0.01)["sensitivity"].value == 0


def test_the_roc_band_holds_near_the_top():
    normal, held = NormalDist(), []
    truth = normal.cdf(normal.inv_cdf(0.9) * 2**0.5 + normal.inv_cdf(0.7))
    for seed in range(200):
        curves = curves_that_fit(drawn(50, seed=seed)[0], 0.95)
        heights = [np.interp(0.7, fpr, tpr) for fpr, tpr in curves]
        held.append(min(heights) <= truth <= max(heights))
    assert np.mean(held) >= 0.93
