"""Make the positives rare, and watch ROC stand still while PR falls."""

import numpy as np
from matplotlib.figure import Figure

from rocpr._support.display import number
from rocpr.confusion import Confusion
from rocpr.explore import _bell_curves
from rocpr.explore._live import Explorer, Scene, choice_slider
from rocpr.language import tr
from rocpr.plot.parts import style
from rocpr.plot.parts.cut import Cut
from rocpr.plot.parts.frames import name_diagonal, pr_frame, roc_frame
from rocpr.plot.parts.scores import class_axis

_THRESHOLDS = np.array([np.inf, *np.arange(80, -41, -1) / 10, -np.inf])


def _counts(prevalence: float, separation: float) -> Confusion:
    fpr, tpr = _bell_curves.rates(_THRESHOLDS, separation)
    p, n = prevalence, 1 - prevalence
    return Confusion(tp=p * tpr, fn=p * (1 - tpr), fp=n * fpr, tn=n * (1 - fpr))


def imbalance() -> Explorer:
    """Two bell curves of scores, with sliders for prevalence, separation and threshold."""
    one_in = {tr("1 in {n}", n=n): 1 / n for n in (1000, 500, 200, 100, 50, 20, 10, 5, 2)}
    prevalence = choice_slider(tr("Prevalence"), one_in, 1 / 20)
    separation = choice_slider(tr("Separation"), {f"{d / 4:.2f}": d / 4 for d in range(17)}, 2)
    names = [tr("highest"), *(f"{t:.1f}" for t in _THRESHOLDS[1:-1]), tr("lowest")]
    stops = {name: i for i, name in enumerate(names)}
    threshold = choice_slider(tr("Threshold"), stops, stops["1.0"])

    def draw(figure: Figure) -> Scene:
        left, middle, right = figure.subplots(1, 3)
        positives, negatives = (left.fill([0], [0], c)[0] for c in (style.POSITIVE, style.NEGATIVE))
        class_axis(left, 1.05)
        left.set_xlim(8, -4)
        share = left.text(7.7, 0.75, "", color=style.POSITIVE, size=style.FONT, weight="bold")
        cut = Cut(left)
        roc_frame(middle)
        name_diagonal(middle)
        middle.set_title(tr("the same at any prevalence"), size=style.FONT - 1)
        pr_frame(right)
        roc, pr = (
            ax.plot([], [], gid="curve", **style.model_style(0))[0] for ax in (middle, right)
        )
        (baseline,) = right.plot([], [], color=style.GREY, lw=1, ls="--", gid="chance")
        (balanced,) = right.plot([], [], color=style.GREEN, lw=1.5, ls=":", gid="balanced")
        right.set_title(
            tr("dotted: at 1 in 2"), color=style.GREEN, size=style.FONT - 1, loc="right"
        )
        roc_point, pr_point = style.marker(middle), style.marker(right)

        def move() -> dict[str, str]:
            p, d = prevalence.value, separation.value
            counts = _counts(p, d)
            c = counts[threshold.value]
            positives.set_xy(_bell_curves.outline(d, p))
            negatives.set_xy(_bell_curves.outline(0, p - 1))
            share.set_text(prevalence.label)
            cut.move(_THRESHOLDS[threshold.value])
            roc.set_data(counts.fpr, counts.tpr)
            pr.set_data(counts.recall, counts.precision)
            even = _counts(1 / 2, d)
            balanced.set_data(even.recall, even.precision)
            baseline.set_data([0, 1], [p, p])
            roc_point.set_data([c.fpr], [c.tpr])
            pr_point.set_data([c.recall], [c.precision])
            return {
                "AUC": number(_bell_curves.auc(d)),
                "FPR": f"{c.fpr:.5f}",
                tr("recall (TPR)"): f"{c.tpr:.3f}",
                tr("precision"): number(c.precision),
            }

        curves = [roc, balanced, pr, baseline, roc_point, pr_point]
        return Scene([positives, negatives, share, *cut.artists, *curves], move)

    return Explorer(
        tr("Two bell curves of scores, sized by their class, with the ROC curve and the PR curve."),
        {"prevalence": prevalence, "separation": separation, "threshold": threshold},
        draw,
        height=3.1,
        title=tr("Rarer positives leave the ROC curve where it is, and sink the PR curve"),
    )
