"""The working of an average, and of a cost."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from rocpr._support.display import number
from rocpr.language import tr
from rocpr.plot._curves import roc
from rocpr.plot.parts import style
from rocpr.plot.parts.notes import write
from rocpr.plot.parts.text import literal, short_names
from rocpr.ranking import Ranking


def votes(
    values: Mapping[Any, float], *, weights: ArrayLike | None = None, ax: Axes | None = None
) -> Axes:
    """Each class's value as a bar as wide as its weight, so that the mean height is the average."""
    ax, heights = style.axes(ax), list(values.values())
    widths = np.ones(len(heights)) if weights is None else np.asarray(weights, float)
    middles, mean = widths.cumsum() - widths / 2, np.average(heights, weights=widths)
    ax.bar(middles, heights, widths, color=style.AREA, edgecolor=style.GREEN)
    ax.axhline(mean, color=style.INK, ls="--", gid="mean")
    write(ax, tr(" mean\n {mean}", mean=number(mean)), (widths.sum(), mean), ha="left")
    for middle, height in zip(middles, heights if len(heights) < 7 else []):
        write(ax, f"{height:.2f}", (middle, 0.07))
    names = short_names(list(values), 12)
    style.label_axes(ax, tr("Class (width shows its vote)"), "")
    ax.set_xticks(middles, names, rotation=90 * (len("".join(names)) > 16))
    literal(*ax.get_xticklabels())
    ax.set(xlim=(0, widths.sum()), ylim=(0, 1.05))
    return ax


def equal_costs(ranking: Ranking, cost_ratio: float, *, ax: Axes | None = None) -> Axes:
    """The ROC curve under lines of equal total cost, where a false alarm costs 1."""
    ax, c = roc(ranking, area=False, cost_ratio=cost_ratio, ax=ax), ranking.counts
    ax.legend([], [], frameon=False)  # the lines are named where they end
    all_missed, all_flagged = cost_ratio * c.tp[-1], c.fp[-1]
    slope, step = all_flagged / all_missed, float(f"{(all_missed + all_flagged) / 9:.1g}")
    for total in (cost_ratio * c.fn + c.fp).min() + step * np.arange(-1, 4):
        if 0 < total < all_missed + all_flagged:
            x = np.clip([(total - all_missed) / all_flagged, total / all_flagged], 0, 1)
            y = 1 - (total - all_flagged * x) / all_missed
            ax.plot(x, y, color=style.PURPLE, lw=0.8, gid="cost")
            at, side = ((1.05, y[1]), "left") if y[1] < 0.97 else ((x[1], 1.08), "center")
            words = (
                f"{total:g}"
                if slope > 1 and side == "center"
                else tr("cost {total:g}", total=total)
            )
            write(ax, words, at, color=style.PURPLE, ha=side)
    key = tr(
        "A miss costs {cost_ratio:g} and a false alarm 1, so the slope is {slope:.3g}",
        cost_ratio=cost_ratio,
        slope=slope,
    )
    ax.set_xlabel(f"{ax.get_xlabel()}\n{key}")
    return ax
