"""The two-class confusion matrix."""

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from rocpr._support import display
from rocpr.confusion import Confusion
from rocpr.language import refusal, tr
from rocpr.plot.parts.style import FONT, GREY, INK, NEGATIVE, POSITIVE, label_axes, pale
from rocpr.plot.parts.text import literal

_PLACES = {"tp": (0, 0), "fn": (1, 0), "fp": (0, 1), "tn": (1, 1)}

# The cells on top of each metric's fraction, and the cells that it uses in all.
_CELLS_USED = {
    "tpr": ("tp", "tp fn"),
    "fpr": ("fp", "fp tn"),
    "tnr": ("tn", "fp tn"),
    "fnr": ("fn", "tp fn"),
    "precision": ("tp", "tp fp"),
    "npv": ("tn", "fn tn"),
    "accuracy": ("tp tn", "tp fn fp tn"),
    "f1": ("tp", "tp fn fp"),
}
_CELLS_USED["recall"] = _CELLS_USED["sensitivity"] = _CELLS_USED["tpr"]
_CELLS_USED["specificity"] = _CELLS_USED["tnr"]


def cell_colour(positive: bool, flagged: bool) -> tuple[float, float, float]:
    """A cell's colour: the actual class's hue, and stronger for the flagged cases."""
    return pale(POSITIVE if positive else NEGATIVE, 0.5 if flagged else 0.18)


def name_axes(ax: Axes) -> None:
    label_axes(ax, tr("Predicted"), tr("Actual"))
    ax.xaxis.set_label_position("top")
    ax.xaxis.tick_top()
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


class MatrixPanel:
    """A two-class matrix whose numbers can be changed."""

    def __init__(self, ax: Axes, highlight: str | None = None) -> None:
        if highlight is not None and highlight not in _CELLS_USED:
            raise refusal(
                "highlight must be one of {cells_used}, not {highlight!r}.",
                cells_used=", ".join(_CELLS_USED),
                highlight=highlight,
            )
        top, used = _CELLS_USED[highlight] if highlight else ("", " ".join(_PLACES))
        self._ax = ax
        self._cells: dict[str, Rectangle] = {}
        self._names: dict[str, Text] = {}
        self.numbers: dict[str, Text] = {}
        for cell, (x, y) in _PLACES.items():
            tint = cell_colour(positive=y == 0, flagged=x == 0)
            fill, ink = (tint, INK) if cell in used else ("#F7F7F7", GREY)
            edge = INK if cell in top else "none"
            square = Rectangle((x - 0.47, y - 0.47), 0.94, 0.94, fc=fill, ec=edge, lw=3, gid=cell)
            self._cells[cell] = square
            ax.add_patch(square)
            look = {"ha": "center", "va": "center", "size": FONT + 1, "color": ink}
            self._names[cell] = ax.text(x, y - 0.22, cell.upper(), look)
            self.numbers[cell] = ax.text(x, y + 0.13, "", ha="center", va="center", color=ink)
        ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5))
        name_axes(ax)
        ax.set_xticks([0, 1], [tr("positive"), tr("negative")])
        ax.set_yticks([0, 1], [tr("positive"), tr("negative")], rotation=90, va="center")
        literal(*ax.get_xticklabels(), *ax.get_yticklabels())

    def show(self, counts: Confusion) -> None:
        size = 22 if len(display.count(counts.total)) <= 4 else 13
        for cell, text in self.numbers.items():
            text.set(text=display.count(getattr(counts, cell)), size=size)

    def show_as_areas(self, counts: Confusion) -> None:
        """Four squares that meet in the middle. One that held every case would fill its corner."""
        self._ax.set_aspect("equal")
        for cell, (x, y) in _PLACES.items():
            count, (across, down) = getattr(counts, cell), (2 * x - 1, 2 * y - 1)
            side = 0.98 * (count / (counts.total or 1)) ** 0.5
            corner = Rectangle((x - 0.49, y - 0.49), 0.98, 0.98, fc="#F6F6F6", zorder=0.5)
            self._ax.add_patch(corner)
            square = self._cells[cell]
            square.set_bounds(0.5 + 0.01 * across, 0.5 + 0.01 * down, across * side, down * side)
            square.set(ec=(POSITIVE, NEGATIVE)[y], lw=1 if count else 0)
            away = side / 2 if side > 0.5 else side + 0.16  # a small square has its words outside
            text = display.count(count)
            middle = 0.5 + across * max(side / 2, 0.1 + 0.04 * len(text)), 0.5 + down * away
            self._names[cell].set(position=(middle[0], middle[1] - 0.08), size=FONT - 1)
            self.numbers[cell].set(position=(middle[0], middle[1] + 0.08), text=text, size=FONT + 2)
