"""Words written on a figure, beside the thing that they name."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox

from rocpr.plot.parts.style import FONT, INK
from rocpr.plot.parts.text import drawable, literal

Point = tuple[float, float]
_SMALL = FONT - 2
_SIDES = ((0, 1), (-1, 0), (1, 0), (0, -1), (-1, 1), (1, -1))


def write(ax: Axes, text: str, at: Point, text_at: Point | None = None, **look: Any) -> Annotation:
    """Text at a point or, given a second point, there with an arrow to the first."""
    look = {"color": INK, "size": FONT - 0.5, "ha": "center", "va": "center", **look}
    arrow = {"arrowstyle": "-|>", "color": look["color"], "lw": 1.2, "shrinkB": 6}
    words = ax.annotate(
        drawable(text),
        at,
        text_at,
        arrowprops=None if text_at is None else arrow,
        path_effects=[withStroke(linewidth=3, foreground="white")],  # legible across a line
        annotation_clip=False,
        zorder=7,
        **look,
    )
    literal(words)
    return words


def label_points(ax: Axes, points: Sequence[Point], texts: Sequence[str], **look: Any) -> None:
    """Write each text on a free side of its point. One for which there is no room is left out."""
    if figure := ax.get_figure(root=True):
        figure.draw_without_rendering()  # settles the size of the axes
    point = ax.figure.dpi / 72
    curves = [x for x in ax.lines if x.get_gid() in ("curve", "hull")]
    paths = [Path(ax.transData.transform(x.get_path().vertices)) for x in curves]
    taken: list[Bbox] = []
    for at, text in zip(points, texts):
        half = np.array([0.31 * len(text), 0.45]) * _SMALL * point
        for side in _SIDES:
            offset = side * (half + (3.5 if all(side) else 6) * point)
            centre = ax.transData.transform(at) + offset
            box = Bbox([centre - half, centre + half])
            inside = box.x0 > ax.bbox.x0 and box.y0 > ax.bbox.y0
            crossed = any(path.intersects_bbox(box, filled=False) for path in paths)
            if inside and not crossed and not box.padded(point).count_overlaps(taken):
                taken.append(box)
                words = write(ax, text, at, size=_SMALL, gid="label", **look)
                words.set(anncoords="offset points", position=offset / point)
                break
