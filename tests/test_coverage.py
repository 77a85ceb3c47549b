"""`intervals` and `compare` on rankings: their arithmetic, coverage, width and power."""

from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import optimize, special, stats

from rocpr import Ranking, compare, delong, intervals
from rocpr.uncertainty import _distributions, _influence, curves_that_fit
from tools.coverage import STUDIES, Study, simulate

slow = pytest.mark.slow


def ends(estimates):
    return np.array([(e.value, e.low, e.high) for e in estimates.values()])


def drawn(*sizes, seed=0, **options):
    return Study(*sizes, **options).draw(np.random.default_rng(seed))[:2]


@slow
@pytest.mark.parametrize(
    "name",
    [
        "10 positives",
        "50 positives, five ratings",
        "20 positives, thyroid TSH",
        "Strata, 1 in 10",
        "Strata, and those groups",
    ],
)
def test_they_hold_the_truth(name):
    held = {k: r.coverage for k, r in simulate(STUDIES[name], 200).items() if "DeLong" not in k}
    assert min(held.values()) >= 0.9, held  # 0.93, less the simulation's own error


@slow
@pytest.mark.parametrize("name", ["50 positives", "100 in 1,100, AUC 0.98"])
def test_they_are_sharp_and_find_a_gap_nearly_as_often_as_delong(name):
    found = simulate(STUDIES[name], 200)
    assert found["AUC gap"].power > found["DeLong gap"].power - 0.08 > 0.5
    assert max(found[k].width for k in ("AUC", "AP", "AUC gap", "AP gap", "Recall gap")) < 1.45
    assert 0.01 <= found["Equal AUCs"].power <= 0.08 and found["Equal APs"].power <= 0.08


def test_the_standard_errors_are_delongs():
    a, b = drawn(100)
    for ours, theirs in [(intervals(a), delong(a)), (compare(a, b), delong(a, b))]:
        assert ours["auc"].standard_error == approx(theirs.standard_error)


@pytest.mark.filterwarnings("ignore:This interval is likely to be too narrow")
def test_one_auc_has_the_outer_ends_of_newcombes_interval_and_the_logit_one():
    def excess(truth):
        spread = 1 + 64 * (1 - truth) / (2 - truth) + 64 * truth / (1 + truth)
        return abs(r.auc - truth) - 1.959964 * (truth * (1 - truth) * spread / 3000) ** 0.5

    for seed in range(6):
        r = drawn(30, 100, seed=seed)[0]
        step = 1.959964 * delong(r).standard_error / (r.auc * (1 - r.auc))
        low = min(optimize.brentq(excess, 0, r.auc), special.expit(special.logit(r.auc) - step))
        high = max(optimize.brentq(excess, r.auc, 1), special.expit(special.logit(r.auc) + step))
        assert ends(intervals(r))[0] == approx([r.auc, low, high])


def test_a_gap_at_two_thresholds_has_agresti_and_mins_interval():
    pairs = {(7, 6): 30, (7, 0): 12, (0, 6): 3, (0, 0): 5}
    a, b = np.repeat(list(pairs), list(pairs.values()), axis=0).T
    y = [1] * 50 + [0] * 50
    found = compare(Ranking(y, [*a, *a]), Ranking(y, [*b, *b]), threshold=(7, 6))
    reach = 1.959964 * (16 - 9**2 / 52) ** 0.5 / 52
    assert ends(found)[2] == approx([0.18, 9 / 52 - reach, 9 / 52 + reach])
    assert ends(found)[3] == approx([-0.18, -9 / 52 - reach, -9 / 52 + reach])


@pytest.mark.parametrize("degrees", [1, 2.5, 19, 400])
def test_students_t(degrees):
    assert _distributions.critical(0.95, degrees) == approx(stats.t.ppf(0.975, degrees), rel=1e-4)
    assert _distributions.p_value(3, degrees) == approx(2 * stats.t.sf(3, degrees), rel=1e-4)


@pytest.mark.filterwarnings("ignore:Some intervals are wide")
def test_a_weighted_model_differs_from_itself_by_nothing():
    r = drawn(300, 4000, thinning=10)[0]
    assert not ends(compare(r, r)).any()


def test_a_heavy_stratum_with_few_positives_is_named():
    rng, y = np.random.default_rng(0), np.r_[np.arange(300) < 100, np.arange(100) < 1]
    scores, heavy = rng.normal(size=400) + np.r_[3 + y[:300], np.zeros(100)], np.arange(400) >= 300
    with pytest.warns(UserWarning, match="the 100 rows that weigh 50 or more include only 1 of"):
        intervals(Ranking(y, scores, weights=np.where(heavy, 50, 1)))
    intervals(Ranking(y, scores, weights=np.where(y, 1, 50)))  # sampled by class: nothing hides


@pytest.mark.parametrize(
    ("options", "words"),
    [({"threshold": (1, 2, 3)}, "a pair"), ({"threshold": 1, "fpr": 0.1}, "not both")],
)
def test_an_operating_point_is_given_one_way(options, words):
    with pytest.raises(ValueError, match=words):
        compare(*drawn(20), **options)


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


def test_an_influence_is_how_far_a_rows_weight_moves_the_measure():
    r = drawn(40, 600, thinning=10)[0]
    y, scores, weights = r.y_true, r.y_score.round(), r.weights / 10  # with ties
    for name, area in _influence.AREAS.items():
        s = area(Ranking(y, scores, weights=weights))
        for row, influence in enumerate(np.where(y, s.as_positive, s.as_negative)):
            moved = Ranking(y, scores, weights=weights + 1e-6 * (np.arange(len(y)) == row))
            assert (getattr(moved, name) - s.value) / 1e-6 == approx(influence, abs=1e-5)


@pytest.mark.parametrize("at", [{"threshold": (1, 0.5)}, {"fpr": 0.1}])
def test_row_order_does_not_change_a_gap(at):
    pair = drawn(30, 80, rows_each=2)
    turned = (Ranking(r.y_true[::-1], r.y_score[::-1], groups=r.groups[::-1]) for r in pair)
    assert ends(compare(*turned, **at)) == approx(ends(compare(*pair, **at)))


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
    for e in compare(a, b, level=level, paired=paired, threshold=1).values():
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


@slow
@pytest.mark.parametrize(("positives", "share"), [(30, 0.05), (100, 0.02), (100, 0.08)])
def test_two_models_that_seldom_disagree(positives, share):
    rng, y, held = np.random.default_rng(0), np.arange(positives + 300) < positives, []
    truth = share * NormalDist().cdf(0.75 / 2**0.5)
    for _ in range(300):
        a = rng.normal(size=len(y)) + 0.75 * y
        b = np.where(y & (rng.random(len(y)) < share), -6, a)
        e = compare(Ranking(y, a), Ranking(y, b))["auc"]
        held += [e.low <= truth <= e.high] * (a != b).any().item()  # or it is a model and itself
    assert np.mean(held) >= 0.9


def test_two_groups_give_a_wide_interval():
    r = drawn(200, 200)[0]
    assert intervals(Ranking(r.y_true, r.y_score, groups=r.y_true))["auc"].low < 0.25
    a, b = (Ranking(x.y_true, x.y_score, groups=np.arange(400) % 2) for x in drawn(200, 200))
    assert compare(a, b)["auc"].p_value > 0.05


def test_an_fpr_that_the_sample_cannot_show():
    with pytest.warns(UserWarning, match="at least 3,838 independent negatives.*count as 300"):
        assert intervals(drawn(50)[0], fpr=0.001)["sensitivity"].low == 0
    coarse = Ranking.from_sequence(f"({'P' * 50 + 'N' * 100})(P{'N' * 900})")
    with pytest.warns(UserWarning, match="best value already has an FPR of 0.1,"):
        assert intervals(coarse, fpr=0.01)["sensitivity"].value == 0


@slow
def test_the_roc_band_holds_near_the_top():
    normal, held = NormalDist(), []
    truth = normal.cdf(normal.inv_cdf(0.9) * 2**0.5 + normal.inv_cdf(0.7))
    for seed in range(200):
        curves = curves_that_fit(drawn(50, seed=seed)[0], 0.95)
        heights = [np.interp(0.7, fpr, tpr) for fpr, tpr in curves]
        held.append(min(heights) <= truth <= max(heights))
    assert np.mean(held) >= 0.93
