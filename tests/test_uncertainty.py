import itertools
import math
import warnings

import numpy as np
import pytest
import tqdm.std
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from rocpr import Ranking, bootstrap, delong, wilson

# Most samples here are tiny, so that the arithmetic can be followed.
pytestmark = pytest.mark.filterwarnings("ignore:This interval is likely to be too narrow")


def auc(ranking):
    return ranking.auc


def noisy_pair(size, seed=0):
    rng, y = np.random.default_rng(seed), np.arange(size) % 3 == 0
    shared = rng.normal(size=size)
    return [Ranking(y, (shared + rng.normal(size=size) + d * y).round(1)) for d in (2, 1)]


def test_hanley_and_mcneil():
    """Their Table I (1982). The interval is pROC's."""
    counts = [3, 2, 2, 11, 33, 33, 6, 6, 11, 2]
    r = Ranking(np.repeat([1] * 5 + [0] * 5, counts), np.repeat([1, 2, 3, 4, 5] * 2, counts))
    e = delong(r)
    assert [e.value, e.low, e.high] == approx([0.89317106, 0.83295233, 0.95338980])
    assert e.p_value is None


@given(st.integers(30, 60), st.integers(0, 1000))
def test_delong_agrees_with_the_grid_of_pairs(size, seed):
    a, b = noisy_pair(size, seed)
    grids = [np.sign(r.y_score[r.y_true][:, None] - r.y_score[~r.y_true]) / 2 for r in (a, b)]
    grid = grids[0] - grids[1]
    variance = sum(grid.mean(axis).var(ddof=1) / grid.shape[1 - axis] for axis in (0, 1))
    e = delong(a, b)
    assert [e.value, e.standard_error**2] == approx([grid.mean(), variance])


def test_tiny_p_values_keep_their_precision():
    e = delong(*noisy_pair(10_000))
    z = e.value / e.standard_error
    assert 0 < e.p_value < 1e-50
    assert e.p_value == approx(math.exp(-z * z / 2) / z * (2 / math.pi) ** 0.5, rel=0.01, abs=0)


def test_bootstrap_is_reproducible_and_close_to_delong():
    a, b = noisy_pair(600)
    for rankings in ([a], [a, b]):
        e, formula = bootstrap(auc, *rankings), delong(*rankings)
        assert e.value == formula.value
        assert [e.low, e.high] == approx([formula.low, formula.high], abs=0.006)
        assert e == bootstrap(auc, *rankings) != bootstrap(auc, *rankings, seed=1)
    assert bootstrap(auc, b, a).low == approx(-bootstrap(auc, a, b).high)
    assert bootstrap(auc, Ranking(a.y_true[::-1], a.y_score[::-1])) == bootstrap(auc, a)


@pytest.mark.parametrize("lower", [False, True])
def test_a_resample_is_a_true_ranking(lower):
    a = noisy_pair(30)[1]
    a, seen = Ranking(a.y_true, a.y_score, lower_is_positive=lower), []

    def brier(r):
        seen.append(r)
        return np.mean((r.y_score - r.y_true) ** 2)

    assert bootstrap(brier, a, resamples=50).standard_error > 0
    for r in seen:
        fresh = Ranking(r.y_true, r.y_score, lower_is_positive=lower)
        assert (len(r.y_true), r.y_true.sum()) == (30, 10)
        assert (r.counts, r.at(0.5), r.auc) == (fresh.counts, fresh.at(0.5), fresh.auc)
        assert r.thresholds.tolist() == fresh.thresholds.tolist()
        assert r.average_precision == approx(fresh.average_precision)
        assert delong(r).standard_error == approx(delong(fresh).standard_error)


def test_a_pair_shares_its_rows():
    y, seen = [1, 0] * 10, []
    a, b = Ranking(y, np.arange(20)), Ranking(y, 100 - np.arange(20))
    bootstrap(lambda r: seen.append(r.y_score) or r.auc, a, b, resamples=50)
    assert all((x + z == 100).all() for x, z in zip(seen[::2], seen[1::2]))


@pytest.mark.parametrize("method", [delong, lambda *a, **k: bootstrap(auc, *a, **k)])
def test_refusals_and_zero_variance(method):
    r, perfect = Ranking.from_sequence("PNPN"), Ranking.from_sequence("PPNN")
    for arguments, options, message in [
        ([Ranking.from_sequence("PNN")], {}, "at least two"),
        ([r, perfect], {}, "row 1.*paired"),
        ([r, Ranking.from_sequence("PNPNN")], {}, "paired"),
        ([r, 0.9], {}, "b must be a Ranking"),
        ([r], {"level": 95}, "level"),
        ([r], {"level": 1}, "level"),
        ([Ranking(r.y_true, r.y_score, groups=r.y_true)], {}, "groups.*intervals"),
    ]:
        with pytest.raises(ValueError, match=message):
            method(*arguments, **options)
    with pytest.warns(UserWarning, match="variance"):
        assert method(r, r).p_value == 1
    with pytest.warns(UserWarning, match="variance"):
        assert math.isnan(method(perfect, Ranking(perfect.y_true, [5] * 4)).p_value)


@pytest.mark.parametrize("method", [delong, lambda r: bootstrap(auc, r, resamples=100)])
def test_the_classical_methods_say_where_they_are_too_narrow(method, recwarn):
    for few in ("PNPNN" * 10, "P" * 99 + "NP" + "N" * 99):  # few cases, and few hard cases
        with pytest.warns(UserWarning, match=r"too narrow.*intervals\(ranking\)"):
            method(Ranking.from_sequence(few))
    warnings.simplefilter("error")
    assert method(Ranking.from_sequence("PNPNN" * 30)).standard_error > 0


def test_delong_refuses_weights():
    with pytest.raises(ValueError, match=r"weights.*intervals"):
        delong(Ranking([1, 0, 1, 0], [4, 3, 2, 1], weights=[1, 2, 3, 4]))


def test_the_bootstrap_draws_groups_whole_and_keeps_weights():
    r = noisy_pair(300)[1]
    y, s, who = r.y_true.repeat(8), r.y_score.repeat(8), np.arange(300).repeat(8)
    copied = bootstrap(auc, Ranking(y, s, groups=who), resamples=500)
    assert copied.standard_error == approx(delong(r).standard_error, rel=0.1)
    weighted = Ranking(r.y_true, r.y_score, weights=np.where(r.y_true, 1, 50))
    e = bootstrap(lambda r: r.at(1).precision, weighted, resamples=500)
    assert e.low < weighted.at(1).precision < e.high < r.at(1).precision / 10


def test_an_undefined_statistic():
    r = Ranking.from_sequence("PNPNP" * 6)
    with pytest.raises(ValueError, match="original sample"):
        bootstrap(lambda r: r.at(99).precision, r)
    with pytest.raises(ValueError, match=r"undefined in \d+ of 2,000"):
        bootstrap(lambda r: r.at(30).precision, r)
    with pytest.warns(UserWarning, match=r"undefined in \d+ of 2,000"):
        assert bootstrap(lambda r: r.at(26).precision, r).value == 0.6
    with pytest.raises(ValueError, match="one number"):
        bootstrap(lambda r: r.counts.tpr, r)


@pytest.mark.parametrize(
    ("seconds_each", "progress", "shown"), [(0, True, False), (1, True, True), (1, False, False)]
)
def test_progress_bar_appears_only_when_slow(monkeypatch, capsys, seconds_each, progress, shown):
    clock = itertools.count(step=seconds_each)
    monkeypatch.setattr(tqdm.std, "time", lambda: next(clock))
    bootstrap(auc, noisy_pair(30)[0], resamples=50, progress=progress)
    assert ("Resampling" in capsys.readouterr().err) == shown


def test_dividing_by_zero_is_undefined():
    def likelihood_ratio(threshold):
        return lambda r: r.at(threshold).tpr / r.at(threshold).fpr

    r = Ranking.from_sequence("PNPNP" * 6)
    with pytest.raises(ValueError, match="original sample"):
        bootstrap(likelihood_ratio(30), r)
    with pytest.raises(ValueError, match=r"undefined in \d+ of 2,000"):
        bootstrap(likelihood_ratio(29), r)
    with pytest.warns(UserWarning, match=r"undefined in \d+ of 2,000"):
        assert bootstrap(likelihood_ratio(21), r).value == 1


def test_a_seed_gives_the_results_that_it_gave_in_the_first_release():
    a, b = noisy_pair(300)
    found = [
        bootstrap(auc, a),
        bootstrap(auc, a, b, seed=5),
        bootstrap(lambda r: r.average_precision, b, resamples=500),
        bootstrap(lambda r: r.at(1).precision, b, a, resamples=500),
    ]
    assert [end for e in found for end in (e.low, e.high)] == approx(
        [
            0.773440625,
            0.871175,
            0.133823125,
            0.25755125,
            0.3960539576924,
            0.5549075706142,
            -0.1909875874871,
            -0.0307020321714,
        ],
        abs=1e-12,
    )


@given(st.integers(1, 500), st.floats(0, 1), st.sampled_from([0.8, 0.95]))
def test_wilson_agrees_with_scipy(total, share, level):
    hits = round(share * total)
    e, theirs = wilson(hits, total, level=level), stats.binomtest(hits, total)
    assert [e.value, e.low, e.high] == approx(
        [hits / total, *theirs.proportion_ci(level, "wilson")]
    )
    assert 0 <= e.low <= e.value <= e.high <= 1


def test_wilson_needs_whole_counts():
    assert wilson(np.int8(100), 120.0) == wilson(100, 120)
    assert math.isnan(wilson(0, 0).low)
    for hits, total in [(4, 3), (-1, 3), (0.9, 10), ("9", 10), (1, math.inf)]:
        with pytest.raises(ValueError, match=r"hits|total"):
            wilson(hits, total)
