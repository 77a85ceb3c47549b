"""Explorers in which one threshold slider moves several views of a ranking."""

from collections.abc import Callable

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from rocpr import plot
from rocpr._support.choosing import point_at
from rocpr._support.display import count, names, number
from rocpr.confusion import Confusion
from rocpr.explore._live import Explorer, Scene, dropdown, slider
from rocpr.explore._views import View, matrix_view, pr_view, roc_view, scores_view, threshold_name
from rocpr.language import later, tr
from rocpr.multiclass import MulticlassRanking
from rocpr.plot.parts.classes import class_rankings
from rocpr.plot.parts.style import FONT, marker, require
from rocpr.ranking import Ranking

_FORMULAS = {
    "tpr": (later("TPR (recall)"), "{tp} / ({tp} + {fn})"),
    "fpr": ("FPR", "{fp} / ({fp} + {tn})"),
    "tnr": (later("TNR (specificity)"), "{tn} / ({fp} + {tn})"),
    "precision": (later("precision"), "{tp} / ({tp} + {fp})"),
    "npv": ("NPV", "{tn} / ({fn} + {tn})"),
    "accuracy": (later("accuracy"), "({tp} + {tn}) / {total}"),
    "f1": ("F1", "2×{tp} / (2×{tp} + {fp} + {fn})"),
}


def _slider(ranking: Ranking, start: float | None = None) -> widgets.IntSlider:
    """Sliding right flags more, so the line in the picture follows the hand."""
    require(ranking, Ranking)
    last = len(ranking.thresholds) - 1
    if start is None:
        return slider(tr("Threshold"), last, last // 2)
    point = point_at(ranking.thresholds, start, ranking.lower_is_positive)
    return slider(tr("Threshold"), last, point)


def _scene(
    ranking: Ranking,
    control: widgets.IntSlider,
    views: list[View],
    numbers: Callable[[int, Confusion], dict[str, str]],
) -> Scene:
    """Link the views to the slider, which has a stop for each operating point."""
    control.max = len(ranking.thresholds) - 1

    def move() -> dict[str, str]:
        i = control.value
        counts = ranking.counts[i]
        for view in views:
            view.move(ranking.thresholds[i], counts)
        return {tr("threshold"): threshold_name(ranking, i), **numbers(i, counts)}

    return Scene([artist for view in views for artist in view.moving], move)


def _rates(_: int, c: Confusion) -> dict[str, str]:
    return {
        tr("flagged"): count(c.tp + c.fp),
        "TPR": number(c.tpr),
        "FPR": number(c.fpr),
    }


def _roc_scene(figure: Figure, ranking: Ranking, control: widgets.IntSlider, area: bool) -> Scene:
    left, middle, right = figure.subplots(1, 3, width_ratios=[1.35, 0.85, 1.1])
    views = [scores_view(left, ranking), matrix_view(middle), roc_view(right, ranking, area=area)]
    return _scene(ranking, control, views, _rates)


def threshold(
    ranking: Ranking,
    *,
    start: float | None = None,
    title: str = later("One threshold gives one matrix, and one point on the ROC curve"),
) -> Explorer:
    """The scores, the matrix and the ROC point, moved by one threshold, which opens at `start`."""
    control = _slider(ranking, start)
    return Explorer(
        tr(
            "The scores of both classes cut by a threshold, the confusion matrix, and the ROC "
            "point."
        ),
        {"threshold": control},
        lambda figure: _roc_scene(figure, ranking, control, area=False),
        title=title,
    )


def counts(ranking: Ranking, *, start: float | None = None) -> Explorer:
    """The scores alone, and the four counts that a threshold cuts them into."""
    control = _slider(ranking, start)

    def numbers(_: int, c: Confusion) -> dict[str, str]:
        cells = {tr("hits (TP)"): c.tp, tr("misses (FN)"): c.fn, tr("false alarms (FP)"): c.fp}
        return {name: count(cell) for name, cell in cells.items()}

    return Explorer(
        tr("The scores of both classes, cut by a threshold into four groups."),
        {"threshold": control},
        lambda figure: _scene(ranking, control, [scores_view(_middle(figure), ranking)], numbers),
        height=2.6,
        title=tr("Move the threshold, and one kind of mistake gives way to the other"),
    )


def _middle(figure: Figure) -> Axes:
    """A panel that is narrow enough for a phone."""
    return figure.add_subplot(figure.add_gridspec(1, 3, width_ratios=[1, 2.2, 1])[1])


def metrics(ranking: Ranking, *, start: float | None = None) -> Explorer:
    """The scores and the matrix. Choosing a metric lights up the cells that it divides."""
    control = _slider(ranking, start)
    metric = dropdown(tr("Metric"), [(tr(name), key) for key, (name, _) in _FORMULAS.items()])

    def numbers(_: int, c: Confusion) -> dict[str, str]:
        name, formula = _FORMULAS[metric.value]
        cells = {cell: count(getattr(c, cell)) for cell in ("tp", "fp", "fn", "tn", "total")}
        return {tr("fraction"): formula.format(**cells), tr(name): number(getattr(c, metric.value))}

    def draw(figure: Figure) -> Scene:
        left, right = figure.subplots(1, 2, width_ratios=[1.8, 1])
        views = [scores_view(left, ranking), matrix_view(right, metric.value)]
        key = tr("{metric} uses the coloured cells", metric=tr(_FORMULAS[metric.value][0]))
        right.text(0.5, 1.62, key, ha="center", va="center", size=FONT - 1)
        return _scene(ranking, control, views, numbers)

    return Explorer(
        tr(
            "The scores of both classes cut by a threshold, and the matrix cells that a metric "
            "uses."
        ),
        {"metric": metric, "threshold": control},
        draw,
        redraw_on=["metric"],
        height=3.1,
        title=tr(
            "The classes overlap, so no threshold avoids both misses (FN) and false alarms (FP)"
        ),
    )


def curves(
    ranking: Ranking,
    *,
    start: float | None = None,
    title: str = later("One threshold gives one point on each curve"),
) -> Explorer:
    """The matrix, the ROC point and the precision-recall point, moved by one threshold."""
    control = _slider(ranking, start)

    def numbers(i: int, c: Confusion) -> dict[str, str]:
        return {**_rates(i, c), tr("precision"): number(c.precision)}

    def draw(figure: Figure) -> Scene:
        left, middle, right = figure.subplots(1, 3, width_ratios=[0.8, 1, 1])
        views = [matrix_view(left), roc_view(middle, ranking), pr_view(right, ranking)]
        return _scene(ranking, control, views, numbers)

    return Explorer(
        tr("The confusion matrix at a threshold, and its point on the ROC and the PR curve."),
        {"threshold": control},
        draw,
        title=title,
    )


def pairs(ranking: Ranking) -> Explorer:
    """The grid of pairs, which fills in under the ROC curve as the threshold falls."""
    control = _slider(ranking)

    def draw(figure: Figure) -> Scene:
        left, right = figure.subplots(1, 2, width_ratios=[1.3, 1])
        plot.pairs(ranking, ax=right)
        veil = Rectangle((1.01, 0), 0, 1.01, fc="white", alpha=0.65, clip_on=False)
        right.add_artist(veil)
        point, c = marker(right), ranking.counts
        won = np.append(0, np.cumsum(np.diff(c.fp) * (c.tp[1:] + c.tp[:-1]) / 2))
        all_pairs = c.tp[-1] * c.fp[-1]

        def move(_: float, counts: Confusion) -> None:
            veil.set_width(counts.fpr - 1.01)
            point.set_data([counts.fpr], [counts.tpr])

        def numbers(i: int, counts: Confusion) -> dict[str, str]:
            return {
                tr("negatives passed"): count(counts.fp),
                tr("right pairs so far"): tr(
                    "{part} of {whole}", part=f"{won[i]:.10g}", whole=count(all_pairs)
                ),
                tr("area so far"): number(won[i] / all_pairs),
            }

        views = [scores_view(left, ranking), View([veil, point], move)]
        return _scene(ranking, control, views, numbers)

    return Explorer(
        tr(
            "The scores cut by a threshold, and the grid of pairs filled in as far as its ROC "
            "point."
        ),
        {"threshold": control},
        draw,
        height=3.1,
        title=tr("Each negative that is reached fills one column of pairs"),
    )


def one_vs_rest(ranking: MulticlassRanking, *, start: object = None) -> Explorer:
    """Pick a class, at first `start`, and move a threshold along its column of scores."""
    require(ranking, MulticlassRanking)
    classes = class_rankings(ranking)
    label = dropdown(tr("Positive class"), list(zip(names(list(classes)), classes.values())))
    if start is not None:
        label.value = ranking[start]
    caught_half = np.argmax(label.value.counts.tpr >= 0.5)
    control = _slider(label.value, label.value.thresholds[caught_half])

    def draw(figure: Figure) -> Scene:
        share = control.value / control.max
        scene = _roc_scene(figure, label.value, control, area=True)
        control.value = round(share * control.max)
        return scene

    return Explorer(
        tr(
            "One class against the rest: its scores cut by a threshold, its matrix and its ROC "
            "point."
        ),
        {"class": label, "threshold": control},
        draw,
        redraw_on=["class"],
        height=3.1,
        title=tr(
            "One class against the rest is an ordinary problem: scores, a matrix and a ROC curve"
        ),
    )
