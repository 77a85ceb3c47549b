"""The ROC curve as a walk, with each step in the colour of the cases that make it."""

import numpy as np
from matplotlib.axes import Axes

from rocpr.confusion import Confusion
from rocpr.plot.parts.style import INK, NEGATIVE, POSITIVE


class Walk:
    def __init__(self, ax: Axes, counts: Confusion) -> None:
        up, right = np.diff(counts.tp) > 0, np.diff(counts.fp) > 0
        self._kinds = [up & ~right, right & ~up, up & right]
        points = np.column_stack([counts.fpr, counts.tpr])
        gaps = np.full((len(up), 2), np.nan)  # they lift the pen between steps
        self._steps = np.stack([points[:-1], points[1:], gaps], axis=1)
        self.lines = [
            ax.plot([], [], color=colour, lw=4, solid_capstyle="round", zorder=3, gid=role)[0]
            for role, colour in (("up", POSITIVE), ("right", NEGATIVE), ("tie", INK))
        ]

    def show(self, steps: int) -> None:
        """Draw the first so many steps."""
        for line, own in zip(self.lines, self._kinds):
            line.set_data(*self._steps[:steps][own[:steps]].reshape(-1, 2).T)
