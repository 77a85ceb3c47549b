"""Every control is driven to both ends and the middle, and the numbers shown are checked."""

import re
from statistics import NormalDist

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn import metrics

from rocpr import MulticlassConfusion, MulticlassRanking, Ranking, explore

pytestmark = pytest.mark.slow

PHI = NormalDist().cdf


def drive(explorer, **values):
    """Set the controls, and return the values that the widget then shows."""
    for name, value in values.items():
        explorer.controls[name].value = value
    assert explorer.error == ""
    return re.findall(r"<b [^>]*>(.*?)</b>", explorer.widget.children[-1].value)


def rounded(*values):
    return [f"{value:.3f}" for value in values]


@pytest.mark.parametrize(
    ("make", "everything", "middle", "nothing"),
    [
        (explore.threshold, "20 1.000 1.000", "10 0.600 0.400", "0 0.000 0.000"),
        (explore.curves, "20 1.000 1.000 0.500", "10 0.600 0.400 0.600", "0 0.000 0.000 undefined"),
        (explore.pairs, "10 68 of 100 0.680", "4 18 of 100 0.180", "0 0 of 100 0.000"),
    ],
)
def test_threshold_explorers(fawcett, make, everything, middle, nothing):
    explorer, pictures = make(fawcett), set()
    stops = {
        20: f"lowest {everything}",
        10: f"0.505 {middle}",
        0: f"above all {nothing}",
    }
    for stop, expected in stops.items():
        assert " ".join(drive(explorer, threshold=stop)) == expected
        pictures.add(bytes(explorer.picture.value))
    assert len(pictures) == 3
    assert not plt.get_fignums()


def test_the_slider_has_a_stop_for_every_operating_point_in_either_direction():
    explorer = explore.threshold(Ranking([1, 1, 0, 0], [2, 3, 3, 7], lower_is_positive=True))
    assert explorer.controls["threshold"].max == 3
    shown = [drive(explorer, threshold=stop)[:2] for stop in range(4)]
    assert shown == [["above all", "0"], ["2", "1"], ["3", "3"], ["lowest", "4"]]


def test_metrics(fawcett):
    assert drive(explore.metrics(fawcett, start=0.65)) == ["0.7", "2 / (2 + 8)", "0.200"]
    explorer = explore.metrics(fawcett)
    assert drive(explorer, threshold=20) == ["lowest", "10 / (10 + 0)", "1.000"]
    assert drive(explorer, threshold=0) == ["above all", "0 / (0 + 10)", "0.000"]
    at_054 = {"tpr": 5 / 10, "fpr": 1 / 10, "tnr": 9 / 10, "precision": 5 / 6, "npv": 9 / 14}
    at_054 |= {"accuracy": 14 / 20, "f1": 10 / 16}
    for _, metric in explorer.controls["metric"].options:
        _, fraction, value = drive(explorer, threshold=6, metric=metric)
        assert [value, value] == rounded(at_054[metric], eval(fraction.replace("×", "*")))


def test_one_vs_rest():
    m = MulticlassRanking(list("abca"), [[9, 2, 5], [3, 8, 5], [7, 4, 6], [5, 6, 5]])
    explorer = explore.one_vs_rest(m)
    middles = {
        "a": (2, "7 2 0.500 0.500"),
        "b": (2, "6 2 1.000 0.333"),
        "c": (1, "6 1 1.000 0.000"),
    }
    for name, (stop, expected) in middles.items():
        explorer.controls["class"].label = name
        assert " ".join(drive(explorer, threshold=stop)) == expected
        assert drive(explorer, threshold=0) == ["above all", "0", "0.000", "0.000"]
        last = explorer.controls["threshold"].max
        assert drive(explorer, threshold=last)[1:] == ["4", "1.000", "1.000"]


def test_averages():
    y, guess = np.array([0, 0, 0, 1, 1, 2, 2, 2]), [0, 0, 1, 1, 2, 2, 0, 0]
    explorer = explore.averages(MulticlassConfusion(y, guess))
    for shrunk in range(3):
        for kept in (1, 50, 100):
            weights = np.where(y == shrunk, kept, 100)
            expected = [
                metrics.f1_score(y, guess, sample_weight=weights, average=average)
                for average in ("macro", "weighted", "micro")
            ]
            assert drive(explorer, **{"class": shrunk, "kept": kept}) == rounded(*expected)


def test_sequence():
    explorer = explore.sequence("PNPN")
    assert drive(explorer, threshold=0) == ["0 of 4", "0.000", "0.000", "undefined"]
    assert drive(explorer, threshold=2) == ["2 of 4", "0.500", "0.500", "0.500"]
    assert drive(explorer, threshold=4) == ["4 of 4", "1.000", "1.000", "0.500"]
    assert drive(explorer, sequence="P(PN)") == ["3 of 3", "1.000", "1.000", "0.667"]


@pytest.mark.parametrize(("typed", "message"), [("PN<", "&lt;"), ("PN" * 101, "limit is 200")])
def test_a_mistake_shows_in_the_widget_and_can_be_mended(typed, message):
    explorer = explore.sequence("PNPN")
    explorer.controls["sequence"].value = typed
    assert message in explorer.widget.children[-1].value
    assert drive(explorer, sequence="NP", threshold=1) == ["1 of 2", "1.000", "0.000", "0.000"]


def test_imbalance():
    explorer = explore.imbalance()
    threshold = explorer.controls["threshold"]
    for p, d in [(1 / 2, 0), (1 / 50, 2), (1 / 1000, 4)]:
        auc, fpr, tpr = PHI(d / 2**0.5), PHI(-2), PHI(d - 2)
        threshold.label = "2.0"
        precision = p * tpr / (p * tpr + (1 - p) * fpr)
        assert drive(explorer, prevalence=p, separation=d) == [
            *rounded(auc),
            f"{fpr:.5f}",
            *rounded(tpr, precision),
        ]
        threshold.index = len(threshold.options) - 1
        assert drive(explorer) == [*rounded(auc), "1.00000", *rounded(1, p)]
        threshold.index = 0
        assert drive(explorer) == [*rounded(auc), "0.00000", "0.000", "undefined"]


def test_two_explorers_never_affect_each_other(fawcett):
    first, second = explore.threshold(fawcett), explore.threshold(fawcett)
    before = bytes(second.picture.value)
    drive(first, threshold=0)
    assert bytes(second.picture.value) == before
    drive(second, threshold=3)
    drive(second, threshold=10)
    assert bytes(second.picture.value) == before


def test_displays_as_a_widget_a_picture_and_a_line_of_text(fawcett):
    data, metadata = explore.threshold(fawcett)._repr_mimebundle_()
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert "TPR: 0.600" in data["text/plain"]
    assert "threshold" in metadata["image/png"]["alt"]


@pytest.mark.parametrize(
    ("ratio", "prevalence", "expected"),
    [
        (1, 0.5, "0.54 0.500 0.100 0.300 0.300"),
        (100, 0.5, "0.3 1.000 0.900 0.450 0.009"),
        (1 / 100, 0.5, "0.8 0.200 0.000 0.004 0.008"),
        (1, 0.01, "0.8 0.200 0.000 0.008 0.008"),
        (1, 0.9, "0.3 1.000 0.900 0.090 0.090"),
    ],
)
def test_costs(fawcett, ratio, prevalence, expected):
    shown = drive(explore.costs(fawcett), cost_ratio=ratio, prevalence=prevalence)
    assert " ".join(shown) == expected


def test_sampling():
    explorer = explore.sampling()
    for cases, prevalence in [(200, 0.5), (1000, 0.1), (5000, 0.01)]:
        positives, negatives, span = drive(explorer, cases=cases, prevalence=prevalence)
        m, n = round(cases * prevalence), round(cases * (1 - prevalence))
        assert (positives, negatives) == (f"{m:,}", f"{n:,}")
        reach = 1.96 * (0.049 / m + 0.049 / n) ** 0.5  # placements have this variance at AUC 0.8
        ends = [float(end) for end in span.split(" to ")]
        assert ends == pytest.approx([0.8 - reach, 0.8 + reach], abs=reach / 4)
