"""The ROC and PR squares, and their lines of chance."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox

from rocpr import language
from rocpr.language import tr
from rocpr.plot.parts.notes import Point
from rocpr.plot.parts.style import FONT, GREY, label_axes
from rocpr.plot.parts.text import literal


def unit_square(ax: Axes, x: str, y: str) -> None:
    label_axes(ax, x, y)
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), aspect="equal")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_ticks([0, 0.2, 0.4, 0.6, 0.8, 1], ["0", "0.2", "0.4", "0.6", "0.8", "1"])
    ax.grid(True, color="#E8E8E8")
    ax.set_axisbelow(True)


def _chance_lines(ax: Axes) -> list[Line2D]:
    return [line for line in ax.lines if line.get_gid() == "chance"]


def _chance_levels(ax: Axes) -> list[float]:
    return [np.asarray(line.get_ydata())[0] for line in _chance_lines(ax)]


def roc_frame(ax: Axes) -> None:
    unit_square(ax, tr("False positive rate (FPR)"), tr("True positive rate (TPR)"))
    if not _chance_levels(ax):
        ax.plot([0, 1], [0, 1], color=GREY, lw=1, ls="--", gid="chance")


def pr_frame(ax: Axes) -> None:
    unit_square(ax, tr("Recall (TPR)"), tr("Precision"))


def pr_baseline(ax: Axes, prevalence: float, colour: str) -> None:
    """Draw the line of chance: the first in grey, and any other in its curve's colour."""
    if not np.isclose(_chance_levels(ax), prevalence).any():
        colour = colour if _chance_lines(ax) else GREY
        ax.plot([0, 1], [prevalence] * 2, color=colour, lw=1, ls="--", gid="chance")


def _covered_by(note: Annotation) -> Path:
    """Roughly where a note's words and its arrow lie in the unit square."""
    lines = note.get_text().splitlines() or [""]
    x, y = note.xyann if note.arrow_patch else note.xy
    width, up = 0.033 * max(map(language.width, lines)), 0.035 * len(lines)
    left = x - width * {"left": 0, "center": 0.5, "right": 1}[note.get_horizontalalignment()]
    across = [(left, y + up), (left + width, y + up), (left + width, y - up), (left, y - up)]
    return Path([note.xy, (x, y), *across, across[0]])


def _remove_names(ax: Axes) -> None:
    for old in [text for text in ax.texts if text.get_gid() == "chance"]:
        old.remove()


def _name_chance(ax: Axes, places: list[Point], rotation: int, colour: Any = GREY) -> None:
    """Write "chance" at the first of the places that nothing crosses, if there is one."""
    paths = [
        line.get_path() for line in ax.lines if line.get_gid() in ("curve", "hull", "iso-cost")
    ]
    paths += [_covered_by(text) for text in ax.texts if isinstance(text, Annotation)]
    turn = np.exp(-1j * np.radians(rotation))
    for x, y in places:
        turned = [(np.asarray(path.vertices) @ [1, 1j] - complex(x, y)) * turn for path in paths]
        lines = [Path(np.column_stack([z.real, z.imag])) for z in turned]
        word = Bbox.from_extents(-0.13, -0.04, 0.13, 0.04)
        if y > 0.01 and not any(line.intersects_bbox(word, filled=False) for line in lines):
            style = {"color": colour, "size": FONT - 1, "ha": "center", "va": "center"}
            literal(ax.text(x, y, tr("chance"), style, rotation=rotation, gid="chance"))
            return


def name_diagonal(ax: Axes) -> None:
    _remove_names(ax)
    off = 0.06 if language.width(tr("chance")) > len(tr("chance")) else 0.045  # tall characters
    _name_chance(ax, [(t + d, t - d) for d in (off, -off) for t in (0.58, 0.45, 0.8, 0.3)], 45)


def name_baseline(ax: Axes) -> None:
    """Name the first baseline, and each other that is well apart from those before it."""
    _remove_names(ax)
    levels = _chance_levels(ax)
    for i, (level, line) in enumerate(zip(levels, _chance_lines(ax))):
        if all(abs(level - other) > 0.15 for other in levels[:i]):
            places = [(x, level + d) for d in (-0.055, 0.055) for x in (0.15, 0.5, 0.8)]
            _name_chance(ax, places, 0, line.get_color())


def make_way_for_notes(ax: Axes) -> None:
    """Move the word "chance", if it is there, out from under any new note."""
    for word in [text for text in ax.texts if text.get_gid() == "chance"][:1]:
        (name_diagonal if word.get_rotation() else name_baseline)(ax)


def hide_chance(ax: Axes) -> None:
    for line in _chance_lines(ax):
        line.set_visible(False)
