import io

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib import font_manager
from matplotlib.text import Text
from pytest import approx

from rocpr import MulticlassConfusion, MulticlassRanking, Ranking, datasets, plot
from rocpr.plot.parts import text as _text


def curves(ax):
    return [line for line in ax.lines if line.get_gid() in ("curve", "hull", "iso-cost")]


def words(ax):
    ax.figure.canvas.draw()
    return [text.get_text() for text in ax.findobj(Text)]


@pytest.mark.parametrize("draw", [plot.roc, plot.pr, plot.scores, plot.ranked, plot.pairs])
def test_draws_on_the_given_axes_and_leaves_rcparams_alone(draw, fawcett):
    _, ax = plt.subplots()
    before = dict(plt.rcParams)
    assert draw(fawcett, ax=ax) is ax
    assert ax.get_xlabel()
    assert dict(plt.rcParams) == before
    assert len(plt.get_fignums()) == 1


def test_drawn_areas_are_the_metrics():
    r = Ranking.from_sequence("NP(PPNNN)PNN")
    for ax, area in [
        (plot.roc(r), r.auc),
        (plot.pr(r), r.average_precision),
        (plot.pr(r, interpolate=True), r.interpolated_pr_area),
    ]:
        x, y = curves(ax)[0].get_path().vertices.T
        assert np.trapezoid(y, x) == approx(area, abs=1e-4)


def test_overlays_differ_without_colour_and_each_has_its_baseline(fawcett):
    ax = plot.pr({"a": fawcett, "b": Ranking.from_sequence("PNNN")})
    plot.pr(fawcett, ax=ax, label="c")
    assert len({str(line._unscaled_dash_pattern) for line in curves(ax)}) == 3
    assert [x.get_ydata()[0] for x in ax.lines if x.get_gid() == "chance"] == [0.5, 0.25]
    assert [t.get_text()[0] for t in ax.get_legend().get_texts()] == ["a", "b", "c"]


def test_multiclass_values():
    m = datasets.yeast().multiclass_ranking(label="site")
    assert len(curves(plot.roc(m))) == len(curves(plot.pr(m))) == 10
    assert "AUC 0.869" in words(plot.roc(m.macro))
    assert sum(bars.get_gid() == "flagged" for bars in plot.scores(m).patches) == 2


def test_names_stay_literal():
    names = ["_a", r"$\broken$", "<b>"]
    m = MulticlassRanking(names, np.eye(3) + 2, classes=names)
    assert set(names) <= set(words(plot.roc(m, area=False)))
    assert set(names) <= set(words(plot.confusion(MulticlassConfusion(names, names))))


@pytest.mark.parametrize(
    "scores", [[5] * 50, [np.inf, -np.inf] * 25, [-1e308, 1e308] * 25, 2**62 + np.arange(50)]
)
def test_awkward_scores_draw(scores):
    ax = plot.scores(Ranking([1, 0] * 25, scores), threshold=5)
    assert {"TP", "FN", "FP", "TN"} <= set(words(ax))


def test_a_million_scores_make_a_small_figure():
    rng = np.random.default_rng(0)
    y = rng.random(1_000_000) < 0.1
    r = Ranking(y, rng.normal(size=len(y)) + y)
    for draw in (plot.roc, plot.pr, plot.scores):
        ax, file = draw(r), io.BytesIO()
        ax.figure.savefig(file, format="svg")
        assert sum(len(line.get_xdata()) for line in ax.lines) < 4000
        assert file.tell() < 200_000
    x, y = curves(plot.pr(r))[0].get_path().vertices.T
    assert np.trapezoid(y, x) == approx(r.average_precision, abs=2e-3)


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plot.ranked(Ranking.from_sequence("PN" * 101)), "limit is 200"),
        (lambda: plot.pairs(Ranking.from_sequence("P" + "N" * 501)), "limit is 500"),
        (lambda: plot.roc([Ranking.from_sequence("PN")] * 21), "1 to 20 curves"),
        (lambda: plot.roc([0.1, 0.9]), "Expected a Ranking"),
        (lambda: plot.confusion(Ranking.from_sequence("PN").counts), "many matrices"),
        (lambda: plot.show("nothing"), "no figure"),
    ],
)
def test_refused_before_anything_is_drawn(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()
    assert not plt.get_fignums()


def test_hull_and_iso_cost_line(fawcett):
    ax = plot.roc(fawcett, hull=True, cost_ratio=2)
    _, hull, line = (curve.get_xydata().T for curve in curves(ax))
    assert np.trapezoid(hull[1], hull[0]) == approx(0.755)
    slope, height = np.polyfit(*line, 1)
    assert slope == approx(1 / 2)
    assert max(fawcett.counts.tpr - slope * fawcett.counts.fpr) == approx(height)


@pytest.mark.parametrize("draw", [plot.roc, plot.pr])
def test_bands_hold_the_curve_and_widen_with_the_level(draw, fawcett):
    narrow, wide = (draw(fawcett, band=b).collections[0].get_paths()[0] for b in (0.5, True))
    on_curve = (0.35, 0.6) if draw is plot.roc else (0.55, 2 / 3)
    assert narrow.contains_point(on_curve)
    outside = (on_curve[0], on_curve[1] + 0.25)
    assert wide.contains_point(outside)
    assert not narrow.contains_point(outside)


def test_reliability():
    r = Ranking([0, 1, 1, 1], [0.1, 0.3, 0.5, 1], weights=[3, 1, 1, 1])
    assert curves(plot.reliability(r, bins=2))[0].get_xydata().ravel() == approx(
        [0.15, 0.25, 0.75, 1]
    )
    with pytest.raises(ValueError, match="outside 0 to 1 at row 0"):
        plot.reliability(Ranking.from_sequence("PN"))


@pytest.fixture
def fonts(monkeypatch):
    """Call it with the fonts that are to count as installed."""

    def forget():
        _text._family_for.cache_clear()
        _text._hint_once.cache_clear()

    forget()
    yield lambda installed: monkeypatch.setattr(_text, "_installed_fonts", lambda: installed)
    forget()


def test_a_character_is_drawn_from_any_font_that_has_it(fonts, fawcett):
    # matplotlib bundles this font, and its default font lacks the character.
    fonts([f for f in font_manager.fontManager.ttflist if f.name == "STIXGeneral"])
    assert "Ⓐ" in words(plot.roc({"Ⓐ": fawcett}, area=False))  # a missing glyph would warn


def test_without_a_font_there_is_one_hint(fonts):
    fonts([])
    with pytest.warns(UserWarning, match="Noto Sans CJK") as caught:
        drawn = words(plot.confusion(MulticlassConfusion(["양성", "阴性"], ["양성", "阴性"])))
    assert len(caught) == 1
    assert r"\uc591\uc131" in drawn and "阴性" in drawn  # Chinese is in the bundled font
