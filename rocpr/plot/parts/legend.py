"""Legends that leave room for their curves."""

from typing import Any
from weakref import WeakKeyDictionary

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import ScaledTranslation

from rocpr import language
from rocpr.plot.parts.style import FONT, OURS
from rocpr.plot.parts.text import literal, short_names

FITS_INSIDE = 4  # entries
_LETTER, _LINE, _HANDLE, _AXIS_LABEL = 0.085, 0.2, 0.6, 0.55  # inches

_ENTRIES: WeakKeyDictionary[Line2D, tuple[object, str]] = WeakKeyDictionary()
_ROOM_BELOW: WeakKeyDictionary[Figure, float] = WeakKeyDictionary()  # added so far, in inches


def enter(line: Line2D, name: object, note: str = "") -> None:
    """Put a line in the legend, by its name, a note such as its area, or both."""
    _ENTRIES[line] = name, note


def _texts(lines: list[Line2D], most: int) -> list[str]:
    entries = [_ENTRIES[line] for line in lines]
    names = short_names([name for name, _ in entries], most)
    return [
        note if name is None else f"{short} ({note})" if note else short
        for short, (name, note) in zip(names, entries)
    ]


def _below(ax: Axes, figure: Figure, texts: list[str], width: float) -> dict[str, Any]:
    """Place the legend under the axes. A figure of ours grows to hold it."""
    columns = max(1, int(width / (_HANDLE + _LETTER * max(map(language.width, texts)))))
    spec = ax.get_subplotspec()
    if figure.get_gid() == OURS and spec:
        needed = spec.get_gridspec().nrows * (_LINE * -(-len(texts) // columns) + 0.1)
        had = _ROOM_BELOW.get(figure, 0)
        figure.set_figheight(figure.get_figheight() + max(0, needed - had))
        _ROOM_BELOW[figure] = max(needed, had)
    ax.set_anchor("S")  # or the layout would count the space under a square panel as room
    under_label = ax.transAxes + ScaledTranslation(0, -_AXIS_LABEL, figure.dpi_scale_trans)
    place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": under_label}
    return {**place, "ncols": columns, "columnspacing": 0.8, "borderaxespad": 0, "frameon": False}


def legend(ax: Axes, place: Any = "best") -> None:
    """A legend of the lines entered: inside the axes if it is small, else beside or under them."""
    lines, figure = [line for line in ax.lines if line in _ENTRIES], ax.get_figure(root=True)
    if not lines or figure is None:
        return
    spec = ax.get_subplotspec()
    panels = spec.get_gridspec().ncols if spec else 1
    width = figure.get_figwidth() / panels
    longest_note = max(len(_ENTRIES[line][1]) for line in lines)
    texts = _texts(lines, max(12, min(28, int((width - _HANDLE) / _LETTER) - longest_note - 5)))
    needed = _HANDLE + _LETTER * max(map(language.width, texts))
    options: dict[str, Any] = {"loc": place}
    if len(lines) > FITS_INSIDE or needed > 3.1:
        if panels == 1 and width - needed > 3.2 and len(lines) * _LINE < figure.get_figheight():
            options = {"loc": "center left", "bbox_to_anchor": (1, 0.5), "frameon": False}
        else:
            options = _below(ax, figure, texts, width - 0.3)
    for line, text in zip(lines, texts):
        line.set_label(text)
    box = ax.legend(lines, texts, fontsize=FONT - 1, labelspacing=0.25, borderpad=0.3, **options)
    literal(*box.get_texts())
