"""A threshold, drawn as a line across scores or ranked cases."""

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from rocpr.plot.parts.style import INK


class Cut:
    """A threshold line, shaded to its left. It stays `inset` away from the ends."""

    def __init__(self, ax: Axes, inset: float = 0) -> None:
        to_data = ax.transAxes + ax.transData.inverted()
        self._low, self._high = sorted(to_data.transform([(inset, 0), (1 - inset, 0)])[:, 0])
        self._edge = ax.get_xlim()[0]
        self._shade = Rectangle((self._edge, 0), 0, 1, fc="black", alpha=0.08, zorder=0.5)
        self._shade.set(transform=ax.get_xaxis_transform(), gid="flagged side")
        ax.add_artist(self._shade)
        self._line = ax.axvline(self._edge, color=INK, lw=2.5, clip_on=False, gid="threshold")
        self.artists: list[Artist] = [self._shade, self._line]

    def move(self, x: float) -> None:
        x = min(max(float(x), self._low), self._high)
        self._line.set_xdata([x, x])
        self._shade.set_width(x - self._edge)


class RowCut(Cut):
    """A threshold along a row of cases, best first. Those not flagged are faded."""

    def __init__(self, ax: Axes) -> None:
        super().__init__(ax)
        self._veil = Rectangle((ax.get_xlim()[1], 0), 0, 1, fc="white", alpha=0.33, zorder=1.5)
        self._veil.set_transform(ax.get_xaxis_transform())
        ax.add_artist(self._veil)
        self.artists.insert(0, self._veil)

    def move(self, x: float) -> None:
        super().move(x)
        self._veil.set_width(x - self._veil.get_x())
