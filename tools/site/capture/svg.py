"""A matplotlib renderer that turns an explorer's moving artists into small pieces of SVG.

matplotlib's own SVG backend writes whole documents. Here each mark is a template, which is stored
once, and a few values that fill its $1, $2 and so on.
"""

import html
import re
from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

Mark = tuple[str, ...]  # a template, and then its values
_CROWD = 30  # more markers than this become one path, which a browser paints far sooner
_COMMANDS = {Path.MOVETO: "m", Path.LINETO: "l", Path.CURVE3: "q", Path.CURVE4: "c"}


def filled(marks: Sequence[Mark]) -> str:
    return "".join(re.sub(r"\$(\d)", lambda n, m=m: m[int(n[1])], m[0]) for m in marks)  # type: ignore[misc]


def _numbers(*values: float) -> str:
    return " ".join(f"{round(value, 1) + 0:g}" for value in values)


def _steps(path: Path, transform: Transform, simplify: bool) -> str:
    """Relative steps, which are short, and let one marker's outline follow any starting point."""
    steps, here, start = [], np.zeros(2), np.zeros(2)
    for vertices, code in path.iter_segments(transform, simplify=simplify):
        if code == Path.CLOSEPOLY:
            steps.append("z")
            here = start
            continue
        points = vertices.reshape(-1, 2).round(1)
        steps.append(_COMMANDS[code] + _numbers(*(points - here).ravel().tolist()))
        here = points[-1]
        start = here if code == Path.MOVETO else start
    return "".join(steps)


class SvgRenderer(RendererBase):
    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self.width, self.height = figure.bbox.size
        self._dpi = figure.dpi
        self._agg: RendererBase = cast(Any, RendererAgg)(1, 1, figure.dpi)  # measures as in Jupyter
        self._flip = Affine2D().scale(1, -1).translate(0, self.height)
        self._marks: list[Mark] = []
        self._outlines: dict[tuple[bytes, bytes], str] = {}
        self._sizes: dict[tuple[str, int, Any], tuple[float, float, float]] = {}
        self._styles: dict[tuple[Any, ...], str] = {}

    def marks(self, artist: Artist) -> tuple[Mark, ...]:
        self._marks = []
        artist.draw(self)
        return tuple(self._marks)

    def _outline(self, path: Path, transform: Transform, simplify: bool = False) -> str:
        key = np.asarray(path.vertices).tobytes(), transform.get_matrix().tobytes()
        if key not in self._outlines:
            self._outlines[key] = _steps(path, transform, simplify)
        return self._outlines[key]

    def _style(self, gc: GraphicsContextBase, face: Any) -> str:
        alpha = gc.get_alpha() if gc.get_forced_alpha() else None
        fill: Any = None if face is None else (*face[:3], alpha or (*face, 1)[3])
        dashes = tuple(cast(Any, gc.get_dashes()[1]) or ())
        key = fill, gc.get_rgb(), gc.get_linewidth(), dashes, gc.get_capstyle(), gc.get_joinstyle()
        if key not in self._styles:
            _, stroke, width, _, cap, join = key
            style = f'fill="{to_hex(fill, keep_alpha=True) if fill else "none"}"'
            if width and stroke[3]:
                style += (
                    f' stroke="{to_hex(stroke, keep_alpha=True)}" stroke-linejoin="{join}"'
                    f' stroke-width="{self.points_to_pixels(width):.2f}"'
                    f' stroke-linecap="{cap.replace("projecting", "square")}"'
                )
            if dashes:
                style += f' stroke-dasharray="{_numbers(*map(self.points_to_pixels, dashes))}"'
            self._styles[key] = style
        return self._styles[key]

    def _add_clipped(self, gc: GraphicsContextBase, marks: list[Mark]) -> None:
        """An inner svg clips what it holds, and unlike a clip path needs no id."""
        if (clip := gc.get_clip_rectangle()) is not None and marks:
            x, y, w, h = clip.bounds
            x, y, w, h = _numbers(x, self.height - y - h, w, h).split()
            place = f'x="{x}" y="{y}" width="{w}" height="{h}" viewBox="{x} {y} {w} {h}"'
            marks = [(f"<svg {place}>",), *marks, ("</svg>",)]
        self._marks += marks

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        outline = self._outline(path, transform + self._flip, simplify=rgbFace is None)
        self._add_clipped(gc, [(f'<path {self._style(gc, rgbFace)} d="$1"/>', outline)])

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        outline = self._outline(marker_path, marker_trans + Affine2D().scale(1, -1))
        points = [(x, y) for x, y in trans.transform(path.vertices).tolist() if np.isfinite(x + y)]
        places = [_numbers(x, self.height - y) for x, y in points]
        start = f'<path {self._style(gc, rgbFace)} d="'
        is_opaque = rgbFace is None or (*rgbFace, 1)[3] == 1  # one path would not darken itself
        if len(places) > _CROWD and is_opaque:
            marks: list[Mark] = [(start,), *((f"M$1{outline}", at) for at in places), ('"/>',)]
        else:
            marks = [(f'{start}M$1{outline}"/>', at) for at in places]
        self._add_clipped(gc, marks)

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        size = self.points_to_pixels(prop.get_size_in_points())
        width, _, _ = self.get_text_width_height_descent(s, prop, ismath)  # hinting changes it
        template = (
            f'<text textLength="$3" font-size="{size:.2f}" font-weight="{prop.get_weight()}" '
            f'fill="{to_hex(gc.get_rgb())}" transform="translate($1) rotate({-angle:g})">$2</text>'
        )
        self._marks.append((template, _numbers(x, y), html.escape(s), _numbers(width)))

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        if (key := (s, hash(prop), ismath)) not in self._sizes:
            self._sizes[key] = self._agg.get_text_width_height_descent(s, prop, ismath)
        return self._sizes[key]

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self._dpi / 72
