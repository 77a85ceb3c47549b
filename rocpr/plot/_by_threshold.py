"""Metrics against the threshold."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from rocpr._support.choosing import per_point
from rocpr.language import refusal, tr
from rocpr.plot._curves import thin
from rocpr.plot.parts import style
from rocpr.plot.parts.notes import write
from rocpr.plot.parts.text import short_names
from rocpr.ranking import Measure, Ranking


def by_threshold(
    ranking: Ranking, measures: Mapping[str, Measure], *, ax: Axes | None = None
) -> Axes:
    """How each named function of the counts changes with the threshold.

    For example, `{"recall": lambda c: c.recall}`. Each line is named where it is clear of the rest.
    """
    style.require(ranking, Ranking)
    if not isinstance(measures, Mapping) or not measures:
        raise refusal('measures must be a dict, such as {"recall": lambda c: c.recall}.')
    thresholds = ranking.thresholds.astype(float)
    points = np.flatnonzero(np.isfinite(thresholds))[:: 1 if ranking.lower_is_positive else -1]
    if not len(points):
        raise refusal("Every score is infinite, so there is no threshold to draw.")
    x = thresholds[points]
    curves = np.array(
        [
            per_point(tr("Each measure"), m, ranking.counts, "c.recall")[points]
            for m in measures.values()
        ],
        float,
    )
    ax = style.axes(ax, 7, 3.6)
    style.label_axes(ax, tr("Threshold"), "")
    ax.xaxis.set_inverted(not ranking.lower_is_positive)  # strictest on the left, as everywhere
    steps = "steps-post" if ranking.lower_is_positive else "steps-pre"
    spots = np.linspace(x[0], x[-1], 9)[1:-1]
    places = np.searchsorted(x, spots).clip(max=len(x) - 1)
    for i, (name, y) in enumerate(zip(short_names(list(measures)), curves)):
        look = style.model_style(sum(line.get_gid() == "curve" for line in ax.lines))
        marker = "o" if len(x) == 1 else ""
        ax.plot(*thin(x, y), drawstyle=steps, marker=marker, gid="curve", label=name, **look)
        gaps = np.abs(np.delete(curves, i, axis=0) - y)[:, places].min(axis=0, initial=np.inf)
        clear = np.argmax(np.nan_to_num(gaps) >= 0.9 * np.nan_to_num(gaps).max())  # or nearly
        under = [*y[np.abs(x - spots[clear]) <= np.ptp(x) / 18], y[places[clear]]]
        at = spots[clear], np.fmax.reduce(under)
        words = write(ax, name, at, color=look["color"], weight="bold")
        words.set(anncoords="offset points", position=(0, 9))
    return ax
