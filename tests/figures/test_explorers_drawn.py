"""Each explorer's picture follows its controls, and agrees with the numbers under it."""

from statistics import NormalDist

import numpy as np
import pytest
from pytest import approx

from rocpr import MulticlassConfusion, MulticlassRanking, Ranking, datasets, explore, plot

pytestmark = pytest.mark.slow

PHI = NormalDist().cdf
AT_054 = 6  # the stop at which the threshold is 0.54


def cells(matrix):
    """The numbers in reading order."""
    numbers = [text for text in matrix.ax.texts if text.get_text().isdigit()]
    return [int(t.get_text()) for t in sorted(numbers, key=lambda t: t.get_position()[::-1])]


def test_threshold(panels, fawcett):
    scores, matrix, roc = panels(explore.threshold(fawcett), threshold=AT_054)
    assert scores.xy("threshold")[0][0] == 0.54
    assert [len(dots.get_xdata()) for dots in scores.all("flagged")] == [5, 1]
    assert cells(matrix) == [5, 5, 1, 9]
    assert roc.xy("point") == [(0.1, 0.5)]
    assert roc.pixel(0.1, 0.5) == approx([0.94, 0.89, 0.26], abs=0.02)  # painted, in yellow


def test_metrics(panels, fawcett):
    _, matrix = panels(explore.metrics(fawcett), metric="precision", threshold=AT_054)
    assert cells(matrix) == [5, 5, 1, 9]
    hues = [matrix.hue(x + 0.3, y + 0.3) for y in (0, 1) for x in (0, 1)]
    assert hues == ["orange", "grey", "blue", "grey"]


def test_curves(panels, fawcett):
    matrix, roc, pr = panels(explore.curves(fawcett), threshold=AT_054)
    assert cells(matrix) == [5, 5, 1, 9]
    assert (roc.xy("point"), pr.xy("point")) == ([(0.1, 0.5)], [(0.5, approx(5 / 6))])


def test_pairs(panels, fawcett):
    _, grid = panels(explore.pairs(fawcett), threshold=10)
    assert grid.xy("point") == [(0.4, 0.6)]
    passed, waiting = grid.pixel(0.32, 0.02), grid.pixel(0.42, 0.02)
    assert grid.hue(0.32, 0.02) == "green"
    assert passed.sum() < waiting.sum() - 0.2


def test_one_vs_rest(panels):
    m = MulticlassRanking(list("abca"), [[9, 2, 5], [3, 8, 5], [7, 4, 6], [5, 6, 5]])
    explorer = explore.one_vs_rest(m)
    explorer.controls["class"].label = "b"
    scores, matrix, roc = panels(explorer, threshold=2)
    assert [dots.get_xdata().tolist() for dots in scores.all("flagged")] == [[8], [6]]
    assert cells(matrix) == [1, 0, 1, 2]
    assert roc.xy("point") == [(approx(1 / 3), 1)]


def test_sequence(panels):
    row, matrix, roc, pr = panels(explore.sequence(), sequence="PNPPNNN", threshold=3)
    assert row.xy("threshold")[0][0] == 3
    assert [row.hue(2.5, 1.2), row.hue(3.5, 1.2)] == ["grey", "white"]
    assert cells(matrix) == [2, 1, 1, 3]
    assert roc.xy("point") == [(0.25, approx(2 / 3))]
    assert pr.xy("point") == [(approx(2 / 3), approx(2 / 3))]


def test_averages(panels):
    m = MulticlassConfusion(list("aaaabbbb"), list("aaaaaabb"))
    bars, means = panels(explore.averages(m), kept=50)  # b: 1 right and 1 wrong
    assert [tick.get_text() for tick in bars.ax.get_yticklabels()] == ["a", "b"]
    assert [bar.get_width() for bar in bars.ax.patches] == approx([8 / 9, 2 / 3])
    expected = {"macro": 7 / 9, "weighted": 22 / 27, "micro": 5 / 6}
    assert {x.get_label(): x.get_ydata()[49] for x in means.all("curve")} == approx(expected)
    assert means.xy("point") == [(50, approx(height)) for height in expected.values()]


def test_imbalance(panels):
    explorer = explore.imbalance()
    explorer.controls["threshold"].label = "1.5"
    scores, roc, pr = panels(explorer, prevalence=0.2, separation=2)
    fpr, tpr = PHI(-1.5), PHI(0.5)
    assert [scores.hue(2.2, 0.15), scores.hue(0, -0.7)] == ["orange", "blue"]
    assert [scores.hue(2.2, 0.25), scores.hue(0, -0.85)] == ["grey", "white"]
    assert scores.xy("threshold")[0][0] == 1.5
    point = (approx(tpr), approx(0.2 * tpr / (0.2 * tpr + 0.8 * fpr)))
    assert (roc.xy("point"), pr.xy("point")) == ([(approx(fpr), approx(tpr))], [point])
    assert roc.xy("point")[0] in roc.xy("curve")
    assert point in pr.xy("curve")
    assert pr.xy("chance") == [(0, 0.2), (1, 0.2)]


def test_costs(panels, fawcett):
    roc, costs = panels(explore.costs(fawcett), cost_ratio=1 / 2, prevalence=0.6)
    assert roc.xy("point") == [(0.1, 0.5)]
    assert np.polyfit(*zip(*roc.xy("iso-cost")), 1) == approx([4 / 3, 0.5 - 0.4 / 3])
    assert costs.xy("point") == [min(costs.xy("curve"), key=lambda point: point[1])]


@pytest.mark.parametrize("letters", ["PN" * 7, "PPNPNPNPNN", "PN" * 10])
def test_the_figure_and_the_explorer_mark_the_same_of_equally_cheap_points(panels, read, letters):
    r = Ranking.from_sequence(letters)
    strictest = r.at(r.best_thresholds(lambda c: c.accuracy)[0])
    roc, _ = panels(explore.costs(r), cost_ratio=1, prevalence=0.5)
    assert roc.xy("point") == read(plot.roc(r, cost_ratio=1)).xy("point")
    assert roc.xy("point") == [approx((strictest.fpr, strictest.tpr))]


def test_sampling(panels):
    roc, histogram = panels(explore.sampling(), cases=500, prevalence=0.2)
    assert np.trapezoid(*np.array(roc.xy("curve")).T[::-1]) == approx(0.8, abs=0.002)
    areas = [np.trapezoid(*curve.T[::-1]) for curve in roc.ax.collections[0].get_segments()]
    assert np.mean(areas) == approx(0.8, abs=0.02)
    heights, edges, _ = histogram.ax.patches[0].get_data()
    assert np.average(edges[1:] - 0.005, weights=heights) == approx(0.8, abs=0.005)


def test_the_coloured_bars_add_up_to_the_rates_at_every_stop(panels):
    r = datasets.breast_cancer().ranking(
        label="diagnosis", score="full_model", positive="malignant"
    )
    explorer = explore.threshold(r)
    for stop in range(0, len(r.thresholds), 61):
        scores, _, roc = panels(explorer, threshold=stop)
        tpr, fpr = (abs(bars.get_data().values.sum()) for bars in scores.all("flagged"))
        assert roc.xy("point") == [approx((fpr, tpr), abs=1e-8)]


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_the_threshold_shown_gives_the_counts_shown(panels, lower, dtype):
    scores = (1 - 10 ** np.random.default_rng(0).uniform(-9, -4, 30)).astype(dtype)
    r = Ranking(np.arange(30) % 2, scores, lower_is_positive=lower)
    explorer = explore.threshold(r)
    for stop in range(1, len(r.thresholds) - 1):
        panels(explorer, threshold=stop)
        c = r.at(float(explorer.numbers["threshold"]))
        assert str(c.tp + c.fp) == explorer.numbers["flagged"]


@pytest.mark.parametrize(("before", "ratio", "after"), [(10, 4, 400 / 13), (50, 0.1, 100 / 11)])
def test_a_result_moves_the_bar_of_the_ill(panels, before, ratio, after):
    explorer = explore.after_a_test()
    bars, chart = panels(explorer, before=before, ratio=ratio)
    assert [bar.get_width() for bar in bars.all("ill")] == pytest.approx([before, after])
    assert [bars.hue(after + step, 1) for step in (-1, 1)] == ["orange", "blue"]
    assert {f"{after:.0f} ill", f"{100 - after:.0f} well"} <= set(bars.words)
    assert chart.labels == ("Probability before (%)", "Probability after (%)")
    assert chart.xy("point") == [(before, round(after, 9))]
    assert chart.xy("point")[0] in chart.xy("curve")
    assert explorer.numbers["odds after"] == ("1 to 2.25" if ratio == 4 else "1 to 10")
