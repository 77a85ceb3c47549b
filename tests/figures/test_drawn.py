"""Each figure puts the right thing in the right place, in the right colour."""

from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from rocpr import Confusion, MulticlassConfusion, Ranking, datasets, plot

pytestmark = pytest.mark.slow

SMALL = Ranking.from_sequence("PPN(PN)NN")  # scores 6 down to 1: three positives, four negatives
CELLS = {"tp": (0.3, 0.3), "fn": (1.3, 0.3), "fp": (0.3, 1.3), "tn": (1.3, 1.3)}


def points(*pairs):
    return [(approx(x), approx(y)) for x, y in pairs]


def test_roc(read):
    roc = read(plot.roc(SMALL, threshold=4, fill=True))
    assert roc.labels == ("False positive rate (FPR)", "True positive rate (TPR)")
    assert roc.xy("curve") == points(
        (0, 0), (0, 1 / 3), (0, 2 / 3), (1 / 4, 2 / 3), (1 / 2, 1), (3 / 4, 1), (1, 1)
    )
    assert roc.xy("point") == points((1 / 4, 2 / 3))
    assert roc.xy("chance") == [(0, 0), (1, 1)]
    assert [roc.hue(0.7, 0.9), roc.hue(0.1, 0.9)] == ["green", "white"]
    assert "AUC 0.875" in roc.words


def test_pr(read):
    pr = read(plot.pr(SMALL, threshold=3, fill=True))
    assert pr.labels == ("Recall (TPR)", "Precision")
    assert pr.xy("curve") == points(
        (0, 1), (1 / 3, 1), (2 / 3, 1), (2 / 3, 2 / 3), (1, 3 / 5), (1, 1 / 2), (1, 3 / 7)
    )
    assert pr.xy("point") == points((1, 3 / 5))
    assert pr.xy("chance") == points((0, 3 / 7), (1, 3 / 7))
    assert [pr.hue(0.7, 0.55), pr.hue(0.7, 0.63)] == ["green", "white"]  # steps, not slopes
    assert "AP 0.867" in pr.words


@pytest.mark.parametrize("draw", [plot.roc, plot.pr])
def test_small_curves_have_a_dot_at_each_point(draw, read):
    panel = read(draw(SMALL))
    (dots,) = [line for line in panel.ax.lines if line.get_marker() == "o"]
    assert dots.get_xydata()[1:] == approx(np.array(panel.xy("curve")[1:]))


def test_the_legend_names_each_curve_in_its_own_style(read):
    roc = read(plot.roc({"good": SMALL, "bad": Ranking.from_sequence("NP")}))
    legend = roc.ax.get_legend()
    assert [t.get_text() for t in legend.get_texts()] == ["good (AUC 0.875)", "bad (AUC 0.000)"]
    assert [x.get_color() for x in legend.get_lines()] == [x.get_color() for x in roc.all("curve")]
    assert roc.all("curve")[1].get_xydata().tolist() == [[0, 0], [1, 0], [1, 1]]


@pytest.mark.parametrize("lower", [False, True])
def test_tiles(read, lower):
    scores = -SMALL.y_score if lower else SMALL.y_score
    row = read(plot.ranked(Ranking(SMALL.y_true[::-1], scores[::-1], lower_is_positive=lower)))
    letters = sorted(row.ax.texts, key=lambda text: text.get_position())
    assert "".join(text.get_text() for text in letters) == "PPNPNNN"
    assert [row.hue(i + 0.5, 0.1)[0] for i in range(7)] == list("oobobbb")
    (tie,) = row.ax.lines
    assert np.floor(tie.get_xdata()).tolist() == [3, 4]


def test_pairs(read):
    grid = read(plot.pairs(SMALL))
    assert grid.labels == ("The negative's score", "The positive's score")
    credit = {
        (int(4 * t.get_position()[0]), int(3 * t.get_position()[1])): t for t in grid.ax.texts
    }
    rows = ["".join(credit[x, y].get_text() for x in range(4)) for y in range(3)]
    assert rows == ["1111", "1111", "0½11"]
    assert [t.get_text() for t in grid.ax.get_xticklabels()] == ["4", "3", "2", "1"]
    assert [t.get_text() for t in grid.ax.get_yticklabels()] == ["6", "5", "3"]
    assert [grid.hue(0.05, 0.95), grid.hue(0.55, 0.95)] == ["white", "green"]


def test_close_scores_are_written_differently():
    ax = plot.pairs(Ranking([1, 1, 0], [0.99999991, 0.99999992, 0.5]))
    assert [t.get_text() for t in ax.get_yticklabels()] == ["0.99999992", "0.99999991"]


def test_matrix(read):
    matrix = read(plot.confusion(Confusion(tp=1, fn=2, fp=3, tn=4)))
    assert matrix.labels == ("Predicted", "Actual")
    assert matrix.ax.yaxis_inverted()
    for (cell, (x, y)), count in zip(CELLS.items(), "1234"):
        assert np.round([matrix.place(cell.upper()), matrix.place(count)]).tolist() == 2 * [
            [int(x), int(y)]
        ]
        assert matrix.hue(x, y) == ("orange" if y < 1 else "blue")
    for ticks in (matrix.ax.get_xticklabels(), matrix.ax.get_yticklabels()):
        assert [tick.get_text() for tick in ticks] == ["positive", "negative"]


@pytest.mark.parametrize(
    "metric", ["tpr", "recall", "fpr", "tnr", "fnr", "precision", "npv", "accuracy", "f1"]
)
def test_a_highlight_lights_the_cells_that_the_metric_depends_on(read, metric):
    counts = {"tp": 1, "fn": 2, "fp": 3, "tn": 4}
    matrix = read(plot.confusion(Confusion(**counts), highlight=metric))
    for cell, place in CELLS.items():
        values = [getattr(Confusion(**counts | {cell: n}), metric) for n in (5, 9)]
        assert (matrix.hue(*place) != "grey") == (values[0] != values[1])
        outlined = matrix.all(cell)[0].get_edgecolor()[3] > 0
        assert outlined == (values[1] > values[0])


def test_many_classes(read):
    matrix = read(plot.confusion(MulticlassConfusion(list("aaaab"), list("abbbb"))))
    assert matrix.labels == ("Predicted", "Actual")
    assert [matrix.place("3"), matrix.place("0")] == [(1, 0), (0, 1)]
    darkness = [-matrix.pixel(x + 0.3, y + 0.3).sum() for x, y in [(0, 1), (0, 0), (1, 0), (1, 1)]]
    assert darkness == sorted(set(darkness))  # 0, 1/4, 3/4 and all of a row
    assert {"Share of the row", "0%", "100%"} <= set(matrix.words)


@pytest.mark.parametrize(("size", "named"), [(17, 17), (60, 60), (600, 60)])
def test_every_class_is_named_or_the_axis_says_not(size, named):
    ax = plot.confusion(MulticlassConfusion(range(size), range(size)))
    ax.figure.canvas.draw()
    boxes = [tick.get_window_extent() for tick in ax.get_yticklabels()]
    assert len(boxes) == named
    assert not any(a.overlaps(b) for a, b in pairwise(boxes))
    assert ("1 in 10 is named" in ax.get_xlabel()) == (named < size)


@pytest.mark.parametrize(("lower", "tp", "fp"), [(False, [6, 5], [4]), (True, [3], [1, 2, 3, 4])])
def test_scores_as_dots(read, lower, tp, fp):
    ranking = Ranking(SMALL.y_true, SMALL.y_score, lower_is_positive=lower)
    panel = read(plot.scores(ranking, threshold=4))
    assert [line.get_xdata().tolist() for line in panel.all("flagged")] == [tp, fp]
    assert [panel.hue(x, 1) for x in (3, 5, 6)] == ["orange"] * 3
    assert [panel.hue(x, -1) for x in (1, 2, 3)] == ["blue"] * 3
    assert [x for x, _ in panel.xy("threshold")] == [4, 4]
    assert [panel.hue(2, 3), panel.hue(5, 3)] == ["white", "grey"][:: -1 if lower else 1]
    corners = {name: tuple(np.round(panel.place(name))) for name in ("TP", "FN", "FP", "TN")}
    assert corners == {"TP": (0, 1), "FN": (1, 1), "FP": (0, 0), "TN": (1, 0)}  # as in the matrix
    assert panel.ax.xaxis_inverted() != lower
    names = {tick.get_text(): tick.get_position()[1] > 0 for tick in panel.ax.get_yticklabels()}
    assert names == {"positives": True, "negatives": False}


@pytest.mark.parametrize(
    ("score", "lower", "threshold"), [("TSH", False, 6.1), ("TSH", False, 0.5), ("T3", True, 1.2)]
)
def test_the_bars_on_the_flagged_side_add_up_to_the_rates(read, score, lower, threshold):
    table = datasets.thyroid().drop_missing(score)
    r = table.ranking(
        label="diagnosis", score=score, positive="hypothyroid", lower_is_positive=lower
    )
    panel, c = read(plot.scores(r, threshold=threshold)), r.at(threshold)
    for whole, flagged, rate in zip(panel.ax.patches[::2], panel.all("flagged"), (c.tpr, -c.fpr)):
        heights, edges, _ = whole.get_data()
        middles = (edges[1:] + edges[:-1]) / 2
        assert heights[(middles < threshold) == lower].sum() == approx(rate)
        assert flagged.get_data().values.sum() == approx(rate)
        assert np.abs(heights).max() < 0.4
    assert ("log scale" in panel.labels[0]) == (score == "TSH")
    assert "positives\n(hypothyroid)" in panel.words


def test_reliability_axes(read):
    panel = read(plot.reliability(Ranking([0, 0, 0, 1, 1], [0.4, 0.4, 0.4, 0.4, 0.9]), bins=2))
    assert panel.labels == ("Mean score", "Share that are positive")
    assert panel.xy("curve") == points((0.4, 0.25), (0.9, 1))
    (dots,) = panel.ax.collections
    assert dots.get_offsets().tolist() == [[0.4, 0.25], [0.9, 1]]
    assert dots.get_sizes()[0] > dots.get_sizes()[1]


def test_bins_of_equal_counts(read):
    scores, y = [0.01, 0.02, 0.03, 0.04, 0.05, 0.95], [0, 0, 0, 1, 1, 1]
    panel = read(plot.reliability(Ranking(y, scores), bins=3, equal_counts=True))
    assert panel.xy("curve") == points((0.015, 0), (0.035, 0.5), (0.5, 1))
    assert len(set(panel.ax.collections[0].get_sizes())) == 1


def test_equal_counts_keep_a_tie_whole_and_count_weights(read):
    tied = Ranking([0, 0, 1, 0, 1, 1], [0.1, 0.1, 0.1, 0.1, 0.5, 0.7])
    weighted = Ranking([0, 1, 1, 1], [0.1, 0.1, 0.5, 0.7], weights=[3, 1, 1, 1])
    for r in (tied, weighted):
        panel = read(plot.reliability(r, bins=2, equal_counts=True))
        assert panel.xy("curve") == points((0.1, 0.25), (0.6, 1))


@pytest.mark.parametrize(
    "tenths", [np.float32(np.arange(10) / 10), 1 - np.arange(10, 0, -1) / 10, np.arange(10) * 0.1]
)
def test_a_score_on_a_bins_edge_is_not_moved_by_rounding(read, tenths):
    assert len(read(plot.reliability(Ranking([0, 1] * 5, tenths))).xy("curve")) == 10


@pytest.mark.parametrize("interpolate", [False, True])
def test_a_pr_curve_lies_inside_its_band(read, interpolate):
    r = Ranking.from_sequence("P" * 20 + f"({'P' * 40}{'N' * 300})")
    panel = read(plot.pr(r, band=True, interpolate=interpolate))
    (band,) = panel.all("band")[0].get_paths()
    x, y = band.vertices.T
    low, high = sorted(y[np.isclose(x, 0.5)])
    assert low <= (30 / (30 + 75) if interpolate else 1 / 6) <= high < (0.9 if interpolate else 0.3)


@pytest.mark.parametrize(
    "names",
    [
        [f"Stage {stage} carcinoma" for stage in ("I", "II", "III", "IV")],
        [f"{'the same start ' * 5}{n} {'the same end ' * 5}" for n in (1, 2, 10, 11)],
        [f"{'x' * 40}{a}{'y' * 40}{b}{'z' * 40}" for a in "ab" for b in "ab"],
        ["1", " 1", "1 ", 1],
        ["café", "cafe\u0301", "a b", "a  b"],
    ],
)
def test_different_names_never_look_the_same(names):
    def looks(texts):
        return {" ".join(t.get_text().replace("e\u0301", "é").split()) for t in texts}

    labels = np.array(names, object)
    matrix = plot.confusion(MulticlassConfusion(labels, labels, classes=labels))
    assert len(looks(matrix.get_yticklabels())) == 4
    ax = None
    for name in names:
        ax = plot.roc(SMALL, ax=ax, label=name, area=False)
    assert len(looks(ax.get_legend().get_texts())) == 4


@pytest.mark.parametrize(("models", "columns"), [(2, 3), (6, 1), (6, 2), (20, 1), (20, 2)])
def test_a_legend_leaves_room_for_the_curves(models, columns):
    named = {f"Random forest with {i}00 trees": SMALL for i in range(models)}
    axes = [plot.roc(named, ax=ax) for ax in plot.panels(*"abc"[:columns])]
    figure = axes[0].figure
    figure.canvas.draw()
    boxes = [ax.get_legend().get_window_extent() for ax in axes]
    for ax, box in zip(axes, boxes):
        assert ax.bbox.width / figure.dpi > 2.2  # inches
        assert figure.bbox.padded(1).count_contains(box.corners()) == 4
        assert box.count_overlaps(boxes) == 1
        assert not box.overlaps(ax.xaxis.label.get_window_extent())


def test_a_description_is_alt_text_and_never_visible_text(monkeypatch):
    shown = []
    monkeypatch.setattr("rocpr.plot._notebook.display", lambda data, **_: shown.append(data))
    plot.roc(SMALL)
    plot.show('A "curve" <b>')
    assert shown[1]["text/html"].count("<") == 1
    assert shown[1]["text/html"].endswith('alt="A &quot;curve&quot; &lt;b&gt;">')


def test_a_shortened_name_keeps_what_sets_it_apart():
    name = "Boosting(max_depth={}, learning_rate={}, n_estimators=500)"
    models = {name.format(depth, rate): SMALL for depth in (3, 5) for rate in (0.1, 0.2)}
    texts = plot.roc(models, area=False).get_legend().get_texts()
    assert texts[2].get_text() == "Boosting…depth=5…rate=0.1"
