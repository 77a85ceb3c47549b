"""What can be added to a curve: a band, the convex hull and an iso-cost line."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from rocpr._checking.inputs import check_between
from rocpr._support.frozen import Array
from rocpr.plot.parts import costs
from rocpr.plot.parts.style import GREEN, marker
from rocpr.ranking import Ranking
from rocpr.sketch import GRID, Heights, band_edges


def pr_interpolated_heights(tp: Array, fp: Array) -> Array:
    caught = GRID.clip(min=1e-9) * tp[-1]  # precision is undefined at a recall of exactly 0
    end = np.searchsorted(tp, caught)
    share_of_step = (caught - tp[end - 1]) / (tp[end] - tp[end - 1])
    return np.asarray(caught / (caught + fp[end - 1] + share_of_step * (fp[end] - fp[end - 1])))


def band(ax: Axes, ranking: Ranking, heights: Heights, level: float, colour: str) -> None:
    """At each x on its own, shade the interval for the curve's height."""
    level = 0.95 if level is True else level
    check_between("band", level, 0, 1)
    low, high = band_edges(ranking, heights, level)
    ax.fill_between(GRID, low, high, color=colour, alpha=0.16, lw=0, gid="band")


def hull(ax: Axes, ranking: Ranking) -> Line2D:
    c = ranking.counts[ranking.hull]
    return ax.plot(c.fpr, c.tpr, "s-", color=GREEN, lw=1.5, ms=7, mfc="none", gid="hull")[0]


def cheapest_line(ax: Axes, ranking: Ranking, cost_ratio: float) -> Line2D:
    corners = ranking.counts[ranking.hull]
    prevalence = corners[0].prevalence
    best = corners[costs.cheapest(corners, cost_ratio, prevalence)]
    line = costs.iso_cost_line(ax)
    line.set_data(*costs.same_cost(best, cost_ratio, prevalence))
    marker(ax).set_data([best.fpr], [best.tpr])
    return line
