"""Confusion matrices."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from rocpr._support.display import listing
from rocpr._support.frozen import Array
from rocpr.confusion import Confusion
from rocpr.language import refusal, tr
from rocpr.multiclass import MulticlassConfusion
from rocpr.plot.parts.matrix import MatrixPanel, cell_colour, name_axes
from rocpr.plot.parts.style import FONT, INK, axes, require
from rocpr.plot.parts.text import literal, short_names

_MAX_NAMED = 60  # classes


def _name_classes(ax: Axes, value: MulticlassConfusion) -> None:
    size = len(value.classes)
    step = -(-size // _MAX_NAMED)
    ticks = range(0, size, step)
    names = short_names(value.classes[::step], 14)
    name_axes(ax)
    if step > 1:
        ax.set_xlabel(
            tr(
                "Predicted ({size:,} classes in order, of which 1 in {step} is named)",
                size=size,
                step=step,
            )
        )
    room = 0.75 * min(ax.bbox.width, ax.bbox.height) * 72 / ax.figure.dpi / len(ticks)  # points
    ax.set_xticks(ticks, names, rotation=90 if sum(map(len, names)) > 24 else 0)
    ax.set_yticks(ticks, names)
    ax.tick_params(labelsize=min(FONT - 1, room))
    literal(*ax.get_xticklabels(), *ax.get_yticklabels())


def _write_counts(ax: Axes, matrix: Array, shares: Array) -> None:
    font = FONT + 3 if len(matrix) <= 4 else FONT - 2
    for (y, x), count in np.ndenumerate(matrix):
        edge, layer = (INK, 2) if x == y else ("white", 1)
        box = Rectangle((x - 0.5, y - 0.5), 1, 1, fill=False, ec=edge, lw=1.5, zorder=layer)
        ax.add_patch(box).set_clip_on(False)
        ink = "white" if shares[y, x] > 0.65 else INK if count else "#555555"
        ax.text(x, y, str(count), ha="center", va="center", size=font, color=ink)


def _colour_as_four_counts(ax: Axes, size: int, own: int) -> None:
    """Each cell in the colour of the count that it adds to, for one class against the rest."""
    is_own = np.arange(size) == own
    palette = np.array([[cell_colour(p, f) for f in (False, True)] for p in (False, True)])
    ax.imshow(palette[is_own[:, None] * 1, is_own * 1], interpolation="nearest")
    if size <= 5:
        for y, x in np.ndindex(size, size):
            name = (("TN", "FP"), ("FN", "TP"))[y == own][x == own]
            ax.text(x - 0.43, y - 0.43, name, ha="left", va="top", size=FONT - 2, color=INK)


def _shade_by_share(ax: Axes, shares: Array, size: int) -> None:
    extent = (-0.5, size - 0.5, size - 0.5, -0.5)
    shades = ax.imshow(shares, cmap="Greens", vmin=0, vmax=1, extent=extent)
    scale = ax.inset_axes((1.04, 0, 0.04, 1))
    ax.figure.colorbar(shades, cax=scale, ticks=[0, 0.5, 1], format=PercentFormatter(1))
    literal(scale.set_ylabel(tr("Share of the row"), size=FONT - 1))


def _many_classes(value: MulticlassConfusion, ax: Axes | None, highlight: object) -> Axes:
    if highlight is not None and highlight not in value.classes:
        raise refusal(
            "highlight must be one of the classes {classes}. To light up a metric, pick one class "
            "first, with value[label].",
            classes=listing(value.classes),
        )
    size, matrix = len(value.classes), value.matrix
    side = 3.4 if size <= 5 else float(np.clip(1.5 + 0.16 * size, 4.6, 10))
    longest = min(20, max(len(str(name)) for name in value.classes))
    side += 0.07 * max(0, longest - 6)
    ax = axes(ax, side + 1.3, side)
    if size > 500:  # more classes than pixels, so neighbours are added together
        starts = np.linspace(0, size, 500, endpoint=False).astype(int)
        matrix = np.add.reduceat(np.add.reduceat(matrix, starts, axis=1), starts, axis=0)
    shares = matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)
    if highlight is None:
        _shade_by_share(ax, shares, size)
    else:
        _colour_as_four_counts(ax, size, value.classes.index(highlight))
        shares = np.zeros_like(shares)
    _name_classes(ax, value)
    if size * len(str(matrix.max())) <= 40 and size <= 16:
        _write_counts(ax, matrix, shares)
    return ax


def confusion(
    value: Confusion | MulticlassConfusion,
    *,
    ax: Axes | None = None,
    highlight: Any = None,
    sized: bool = False,
) -> Axes:
    """The matrix, with actual classes in rows and predicted classes in columns.

    With two classes, `highlight` names a metric: the cells it uses stay coloured, and those on top
    of its fraction are outlined. `sized` gives each cell an area in proportion to its count.
    With more, `highlight` names a class, and the cells are coloured as its TP, FN, FP and TN.
    """
    require(value, Confusion, MulticlassConfusion)
    if isinstance(value, MulticlassConfusion):
        if sized:
            raise refusal("sized needs two classes. Pick one class first, with value[label].")
        return _many_classes(value, ax, highlight)
    if np.ndim(value.tp):
        raise refusal("This Confusion holds many matrices. Pick one with [i] or ranking.at(t).")
    ax = axes(ax, 3.4, 3.2)
    panel = MatrixPanel(ax, highlight)
    (panel.show_as_areas if sized else panel.show)(value)
    return ax
