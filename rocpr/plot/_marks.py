"""The working of an example, written on its curve."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from rocpr._support import display
from rocpr._support.frozen import Array
from rocpr.plot.parts.notes import label_points, write
from rocpr.plot.parts.style import AREA, FONT, GREEN, GREY
from rocpr.ranking import Ranking

_MAX_LABELS = 60


def thresholds(ax: Axes, ranking: Ranking, chosen: Sequence[float] | bool) -> None:
    """Each threshold at its ROC point. True means all of them, or a spread of many."""
    if isinstance(chosen, bool):
        chosen = list(ranking.thresholds[:: -(-len(ranking.thresholds) // _MAX_LABELS)])
    chosen = list(chosen)
    counts = [ranking.at(threshold) for threshold in chosen]
    label_points(ax, [(c.fpr, c.tpr) for c in counts], display.scores(chosen))


def slices(ax: Axes, edges: Array, left: Array, right: Array) -> None:
    """Upright slices of an area, each with its mean height written in it if there is room."""
    wide = np.flatnonzero(np.diff(edges) > 0)
    for i in wide[:: -(-len(wide) // 200)]:  # more outlines than this would be solid ink
        x, top = edges[[i, i + 1, i + 1, i]], [0, 0, right[i], left[i]]
        ax.fill(x, top, fc="none", ec=GREEN, lw=1.2 if len(wide) < 30 else 0.3, gid="slice")
        height, width = (left[i] + right[i]) / 2, edges[i + 1] - edges[i]
        if width > 0.045:
            text = f"{height:.2f}".rstrip("0").rstrip(".")
            turn = 90 if width < 0.033 * len(text) else 0
            at = (x.mean(), max(height / 2, 0.06))
            write(ax, text, at, size=FONT - 1, rotation=turn, gid="height")


def partial_area(ax: Axes, ranking: Ranking, max_fpr: float) -> None:
    """Shade the area left of the limit, and hatch the part that guessing would earn."""
    fpr, tpr = ranking.counts.fpr, ranking.counts.tpr
    end = int(np.searchsorted(fpr, max_fpr))
    height = np.interp(max_fpr, fpr[end - 1 : end + 1], tpr[end - 1 : end + 1])
    ax.fill_between([*fpr[:end], max_fpr], [*tpr[:end], height], color=AREA, lw=0, gid="area")
    triangle = [0, max_fpr, max_fpr], [0, 0, max_fpr]
    ax.fill(*triangle, fc="none", ec=GREY, hatch="////", lw=1, gid="triangle")
    ax.plot([max_fpr, max_fpr], [0, 1], color=GREEN, lw=1.5, gid="limit")
