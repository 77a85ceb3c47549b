"""Intervals as bars."""

import math
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes

from rocpr._support.display import number
from rocpr.language import tr
from rocpr.plot.parts import style
from rocpr.plot.parts.notes import write
from rocpr.plot.parts.style import GREEN, INK, PURPLE
from rocpr.plot.parts.text import literal, short_names
from rocpr.uncertainty import Estimate


def intervals(estimates: Mapping[str, Estimate], *, ax: Axes | None = None) -> Axes:
    """Each estimate as a dot on its interval, between its name and its numbers."""
    ax = style.axes(ax, 8, 0.9 + 0.5 * len(estimates))
    for row, e in enumerate(estimates.values()):
        style.require(e, Estimate)
        ax.plot([e.low, e.high], [row, row], color=GREEN, lw=7, solid_capstyle="butt", gid="bar")
        ax.plot(e.value, row, "o", color=INK, clip_on=False)
        ends = (
            ""
            if math.isnan(e.value)
            else tr(" ({low} to {high})", low=number(e.low), high=number(e.high))
        )
        write(
            ax, number(e.value) + ends, (1.02, row), ha="left", xycoords=("axes fraction", "data")
        )
    style.label_axes(ax, tr("Value, and its interval"), "")
    ax.set_yticks(range(len(estimates)), short_names(list(estimates), 60))
    ax.set_ylim(len(estimates) - 0.5, -0.5)
    literal(*ax.get_yticklabels())
    return ax


def coverage(estimates: Sequence[Estimate], truth: float, *, ax: Axes | None = None) -> Axes:
    """Many samples' intervals, stacked against the truth. Those that miss it are marked."""
    ax, count = style.axes(ax), len(estimates)
    misses = {row: e for row, e in enumerate(estimates) if not e.low <= truth <= e.high}
    for row, e in enumerate(estimates):
        look = (PURPLE, 2) if row in misses else (style.pale(GREEN, 0.6), 1.3)
        ax.plot([e.low, e.high], [row, row], color=look[0], lw=look[1], gid="bar")
    far_ends = [e.low if e.high < truth else e.high for e in misses.values()]
    ax.plot(far_ends, list(misses), "X", color=PURPLE, ms=5, gid="misses")
    ax.axvline(truth, ymax=0.94, color=INK, lw=1.5)
    side, edge = ("left", "right") if truth < 0.3 else ("right", "left")  # where there is room
    write(ax, tr(" the truth: {truth:g} ", truth=truth), (truth, 1.04 * count), ha=side)
    words, corner = (
        tr("✖ {wrong} of {count} are wrong", wrong=len(misses), count=count),
        (0.02 if edge == "left" else 0.98, 0.97),
    )
    write(ax, words, corner, color=PURPLE, ha=edge, xycoords="axes fraction")
    style.label_axes(ax, tr("Value"), tr("One interval for each test set"))
    ax.set(yticks=[], ylim=(-0.02 * count, 1.15 * count))
    return ax
