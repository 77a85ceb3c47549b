"""Shrink one class, and watch the three averages of F1 part."""

import numpy as np
from matplotlib.figure import Figure

from rocpr._support.arithmetic import ratio
from rocpr._support.display import number
from rocpr._support.frozen import Array
from rocpr.explore._live import Explorer, Scene, choice_slider, dropdown
from rocpr.language import refusal, tr
from rocpr.multiclass import MulticlassConfusion
from rocpr.plot.parts import style
from rocpr.plot.parts.legend import enter, legend
from rocpr.plot.parts.text import literal, short_names

_PERCENTS = range(1, 101)
_MAX_CLASSES = 12


def _shrunk(matrix: Array, row: int, percent: int) -> tuple[Array, dict[str, float]]:
    """Each class's F1, and the three averages, with one class's row scaled down."""
    matrix = matrix.astype(float)
    matrix[row] *= percent / 100
    support, flagged = matrix.sum(axis=1), matrix.sum(axis=0)
    f1 = np.nan_to_num(ratio(2 * matrix.diagonal(), support + flagged))
    micro = matrix.trace() / support.sum()
    return f1, {
        tr("macro"): f1.mean(),
        tr("weighted"): np.average(f1, weights=support),
        tr("micro"): micro,
    }


def averages(confusion: MulticlassConfusion) -> Explorer:
    """Keep only a share of one class's cases. Its mistakes keep their proportions."""
    style.require(confusion, MulticlassConfusion)
    if (size := len(confusion.classes)) > _MAX_CLASSES:
        raise refusal(
            "{size:,} classes are too many to draw: the limit is {max_classes}.",
            size=size,
            max_classes=_MAX_CLASSES,
        )
    names = short_names(confusion.classes, 14)
    shrink = dropdown(tr("Class to shrink"), [(name, row) for row, name in enumerate(names)])
    shrink.value = len(names) - 1
    kept = choice_slider(tr("Cases kept"), {f"{p}%": p for p in _PERCENTS}, 10)

    def draw(figure: Figure) -> Scene:
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.4])
        results = {p: _shrunk(confusion.matrix, shrink.value, p) for p in _PERCENTS}
        bars = left.barh(range(len(names)), 0, color=style.AREA, ec=style.INK)
        left.set_yticks(range(len(names)), names)
        literal(*left.get_yticklabels())
        left.set(xlim=(0, 1), ylim=(len(names) - 0.4, -0.6))
        style.label_axes(left, tr("F1 of each class, at the yellow dots"), "")
        for i, name in enumerate(results[100][1]):
            heights = [means[name] for _, means in results.values()]
            enter(right.plot(_PERCENTS, heights, gid="curve", **style.model_style(i))[0], name)
        style.label_axes(
            right, tr("Cases of {name} kept (%)", name=names[shrink.value]), tr("Average F1")
        )
        literal(right.xaxis.label)
        legend(right, "best")
        points = style.marker(right)
        points.set_markersize(9)

        def move() -> dict[str, str]:
            f1, means = results[kept.value]
            for bar, width in zip(bars, f1):
                bar.set_width(width)
            points.set_data([kept.value] * 3, list(means.values()))
            return {f"{name} F1": number(mean) for name, mean in means.items()}

        return Scene([*bars, points], move)

    return Explorer(
        tr("Each class's F1, and the macro, weighted and micro averages as one class shrinks."),
        {"class": shrink, "kept": kept},
        draw,
        redraw_on=["class"],
        height=3.1,
        title=tr("As a class becomes rare, only the macro average still gives it a full vote"),
    )
