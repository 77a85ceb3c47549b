"""The cases themselves: along the score axis, in rank order, and in pairs."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from rocpr._checking import inputs
from rocpr._support import display
from rocpr._support.sorting import keys_of
from rocpr.language import refusal, tr
from rocpr.multiclass import MulticlassRanking
from rocpr.plot.parts.cut import RowCut
from rocpr.plot.parts.row import row_order
from rocpr.plot.parts.scores import ScorePanel
from rocpr.plot.parts.style import AREA, FONT, INK, NEGATIVE, POSITIVE, axes, label_axes, require
from rocpr.ranking import Ranking

_MAX_SEQUENCE = 200
_MAX_GRID_SIDE = 500


def scores(
    value: Ranking | MulticlassRanking, *, ax: Axes | None = None, threshold: float | None = None
) -> Axes:
    """Positives' scores above a line and negatives' below it.

    A few cases are drawn as dots. More are drawn as histograms, each scaled to its own class.
    A multiclass ranking is pooled, as in `.micro`.
    """
    require(value, Ranking, MulticlassRanking)
    ranking = value.micro if isinstance(value, MulticlassRanking) else value
    counts = None if threshold is None else ranking.at(threshold)
    ax = axes(ax, 6, 3)
    panel = ScorePanel(ax, ranking, edge_at=threshold)
    if threshold is not None and counts is not None:
        panel.add_threshold()
        panel.move(threshold, counts)
    return ax


def _first(ranking: Ranking) -> str:
    return tr("lowest") if ranking.lower_is_positive else tr("highest")


def ranked(
    ranking: Ranking, *, ax: Axes | None = None, scores: bool = False, flagged: int | None = None
) -> Axes:
    """The cases as a row of P and N tiles, best score first. A bar joins tied cases.

    `scores` writes each score under its tile, and `flagged` cuts the row after so many cases,
    or at the end of their tie. A long row has no room for letters, so its positives stand above
    its negatives.
    """
    require(ranking, Ranking)
    size = len(ranking.y_true)
    if size > _MAX_SEQUENCE:
        raise refusal(
            "A sequence of {size:,} cases is too long to draw: the limit is {max_sequence}. Use "
            "plot.scores or plot.roc.",
            size=size,
            max_sequence=_MAX_SEQUENCE,
        )
    if flagged is not None:
        inputs.check_between("flagged", flagged, 0, size, ends="[]")
    ax = axes(ax, 9, 1.4 if scores else 1.1)
    order = row_order(ranking)
    room = ax.bbox.width * 72 / ax.figure.dpi / size  # points for each tile
    lettered = room > 8
    for place, positive in enumerate(ranking.y_true[order]):
        letter, colour = ("P", POSITIVE) if positive else ("N", NEGATIVE)
        bottom, height = (0, 1) if lettered else (0.5 * positive, 0.5)
        ax.add_patch(Rectangle((place + 0.05, bottom), 0.9, height, fc=colour))
        if lettered:
            look = {"ha": "center", "va": "center", "color": "white", "weight": "bold"}
            ax.text(place + 0.5, 0.48, letter, look, size=min(FONT + 2, room))
    own = ranking.y_score[order]
    for joint in np.flatnonzero(own[1:] == own[:-1]) + 1:
        ax.plot([joint - 0.9, joint + 0.9], [1.18, 1.18], color=INK, lw=2.5)
    ax.set(xlim=(0, size), ylim=(-0.15, 1.3), xticks=[], yticks=[])
    label_axes(ax, tr("Cases, with the {first} score on the left", first=_first(ranking)), "")
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0, labelsize=FONT - 2)
    if not lettered:
        ax.set_yticks([0.75, 0.25], ["P", "N"])
    if scores:
        texts = display.scores(list(own))
        step = int(np.ceil(5 * max(map(len, texts)) / room))
        ax.set_xticks(np.arange(size)[::step] + 0.5, texts[::step])
    if flagged is not None:
        RowCut(ax).move(flagged and np.flatnonzero(own == own[int(flagged) - 1])[-1] + 1)
    return ax


def pairs(ranking: Ranking, *, ax: Axes | None = None) -> Axes:
    """A cell for each positive-negative pair, shaded if it is in the right order.

    The ROC curve is drawn on top: it is the border of the shaded part.
    """
    require(ranking, Ranking)
    classes = ranking.sorted_classes
    rows, columns = (cases.keys for cases in classes)
    longest_side = max(len(rows), len(columns))
    if longest_side > _MAX_GRID_SIDE:
        raise refusal(
            "A grid of {rows:,} by {columns:,} pairs is too large to draw: the limit is {most} "
            "cases of each class. Use plot.roc(ranking, fill=True).",
            rows=len(rows),
            columns=len(columns),
            most=_MAX_GRID_SIDE,
        )
    ax = axes(ax, 4.8, 4.4)
    y, x = (cases.first(np.arange(len(cases.keys) + 1)) / cases.total for cases in classes)
    ax.fill_between(ranking.counts.fpr, ranking.counts.tpr, color=AREA, lw=0, gid="area")
    grid: dict[str, Any] = {"color": "#999999", "linewidth": min(0.7, 12 / longest_side)}
    ax.vlines(x, 0, 1, **grid)
    ax.hlines(y, 0, 1, **grid)
    ax.plot(
        ranking.counts.fpr,
        ranking.counts.tpr,
        color=INK,
        lw=2.5,
        clip_on=False,
        zorder=3,
        gid="curve",
    )
    ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal", xticks=[], yticks=[])
    first = _first(ranking)
    label_axes(
        ax, tr("Negatives, {first} first", first=first), tr("Positives, {first} first", first=first)
    )
    if longest_side <= 12:  # there is room to write in the cells
        half_points = (rows[:, None] < columns).astype(int) + (rows[:, None] <= columns)
        x, y = (x[1:] + x[:-1]) / 2, (y[1:] + y[:-1]) / 2
        for (i, j), points in np.ndenumerate(half_points):
            text = ax.text(x[j], y[i], "0½1"[points], ha="center", va="center", size=FONT - 1)
            if points == 1:  # the curve runs through a tie
                text.set(zorder=4, bbox={"fc": "white", "ec": "none", "pad": 1.5})
        for axis, places, keys in ((ax.xaxis, x, columns), (ax.yaxis, y, rows)):
            axis.set_ticks(places, display.scores(list(keys_of(keys, ranking.lower_is_positive))))
        label_axes(ax, tr("The negative's score"), tr("The positive's score"))
        ax.tick_params(axis="x", rotation=90 if len(columns) > 6 else 0)
    return ax
