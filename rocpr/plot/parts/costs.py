"""The cheapest operating point, and the line of points that cost the same."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from rocpr._support.choosing import best_points
from rocpr._support.frozen import Array
from rocpr.confusion import Confusion
from rocpr.plot.parts.style import PURPLE


def cost_per_case(c: Confusion, cost_ratio: float, prevalence: float) -> Array:
    """The expected cost, when a false alarm costs 1 and a miss costs `cost_ratio`."""
    return np.asarray(cost_ratio * prevalence * c.fnr + (1 - prevalence) * c.fpr)


def cheapest(c: Confusion, cost_ratio: float, prevalence: float) -> int:
    """Which of these operating points costs least. Of equals, it is the strictest."""
    return int(best_points(-cost_per_case(c, cost_ratio, prevalence))[0])


def iso_cost_line(ax: Axes) -> Line2D:
    """A line in the style of equal cost, not yet placed."""
    return ax.plot([], [], color=PURPLE, lw=2, ls="-.", gid="iso-cost")[0]


def same_cost(point: Confusion, cost_ratio: float, prevalence: float) -> tuple[Array, Array]:
    """The ends of the line across the ROC square on which everything costs as much as `point`."""
    slope = (1 - prevalence) / (prevalence * cost_ratio)
    x = np.clip(point.fpr + (np.array([-0.03, 1.03]) - point.tpr) / slope, -0.03, 1.03)
    return x, point.tpr + slope * (x - point.fpr)
