"""The engine under every explorer.

Drawing a whole figure is too slow to follow a hand. So the still parts are drawn once and kept as
pixels, and each move of a slider paints only the moving parts on top and sends one JPEG.
"""

import io
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

import ipywidgets as widgets
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image
from traitlets import Unicode

from rocpr._support.display import escape
from rocpr.language import tr
from rocpr.plot.parts.output import DPI, png_bundle
from rocpr.plot.parts.style import GREEN, headline
from rocpr.plot.parts.text import with_fonts

WIDTH = 10  # inches
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# A click on a slider's track moves the handle, but leaves the keyboard's focus elsewhere. A
# widget's HTML runs no script, so an empty style sheet's onload mends that.
_FOCUS_ON_CLICK = """<link rel="stylesheet" href="data:text/css," onload="
document.rocprFocus ??= document.addEventListener('click', event => event.target
    .closest?.('.rocpr-controls .slider-container')?.querySelector('[role=slider]').focus(),
    true) ?? true">"""


class _Picture(widgets.Image):  # type: ignore[misc]
    # The tooltip is the picture's text alternative. The browser fails on one without this trait.
    description = Unicode("").tag(sync=True)


class Scene(NamedTuple):
    moving: Sequence[Artist]
    move: Callable[[], dict[str, str]]  # follows the controls, and returns the numbers to show


class Explorer:
    """A picture that follows its controls.

    `controls` holds the ipywidgets by name, `numbers` what is shown under the picture, and
    `error` the message that is shown in their place when a control's value cannot be used.
    """

    def __init__(
        self,
        description: str,
        controls: Mapping[str, widgets.ValueWidget],
        draw: Callable[[Figure], Scene],
        *,
        redraw_on: Collection[str] = (),
        height: float = 3.4,
        title: str | None = None,
    ) -> None:
        self.description, self.controls = description, dict(controls)
        self.numbers: dict[str, str] = {}
        self.error = ""
        height += 0.25 * bool(title)
        self._panels, self._title, self._height, self._busy = draw, title, height, False
        self._redraw_on = [controls[name] for name in redraw_on]
        size = {"width": WIDTH * 100, "height": round(height * 100)}
        layout = {"width": "100%", "height": "auto", "margin": "0"}
        self.picture = _Picture(format="jpeg", layout=layout, **size)
        self.picture.tooltip = description
        self._readout = widgets.HTML()
        mend = widgets.HTML(_FOCUS_ON_CLICK, layout={"display": "none"})
        row = widgets.Box([*map(_with_reading, controls.values()), mend])
        row.add_class("rocpr-controls").layout.flex_flow = "row wrap"
        self.widget = widgets.VBox(
            [row, self.picture, self._readout],
            layout={"max_width": f"{WIDTH * 100}px", "overflow": "visible"},
        )
        self.redraw()
        self._move()
        for control in controls.values():
            control.observe(self.changed, "value")

    def draw(self, figure: Figure) -> Scene:
        if self._title:
            headline(figure, tr(self._title))
        return self._panels(figure)

    def redraw(self) -> None:
        figure = Figure((WIDTH, self._height), DPI, facecolor="white")
        figure.set_layout_engine("constrained", w_pad=0.08, h_pad=0.06)
        canvas: Any = FigureCanvasAgg(figure)
        scene = self.draw(figure)
        for artist in scene.moving:
            artist.set(animated=True, in_layout=False)
        with_fonts(*figure.findobj(Text))
        canvas.draw()
        self.figure, self._canvas, self.scene = figure, canvas, scene
        self._still = canvas.copy_from_bbox(figure.bbox)

    def _move(self) -> None:
        self.numbers, self.error = self.scene.move(), ""
        self._canvas.restore_region(self._still)
        for artist in self.scene.moving:
            self.figure.draw_artist(artist)
        file = io.BytesIO()
        self.frame().save(file, "jpeg", quality=90)
        self.picture.value = file.getvalue()
        self._readout.value = _readout(self.numbers)

    def frame(self) -> Image.Image:
        size, pixels = self._canvas.get_width_height(), self._canvas.buffer_rgba()
        return Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1)

    def changed(self, change: Any) -> None:
        self._update(redraw=change.owner in self._redraw_on)

    def _update(self, *, redraw: bool) -> None:
        if self._busy:  # a redraw may itself adjust a slider
            return
        self._busy = True
        try:
            if self.error or redraw:
                self.redraw()
            self._move()
        except Exception as error:  # JupyterLab would swallow it, and the slider would seem dead
            self.numbers, self.error = {}, str(error)
            self._readout.value = f'<b role="alert">⚠ {escape(error)}</b>'
        finally:
            self.picture.layout.visibility = "hidden" if self.error else None  # or it would mislead
            self._busy = False

    def __repr__(self) -> str:
        return self.error or " | ".join(f"{name}: {value}" for name, value in self.numbers.items())

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget where there is a kernel, and a picture everywhere else."""
        data, metadata = png_bundle(self.frame(), self.description)
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return {_WIDGET_VIEW: view, **data, "text/plain": repr(self)}, metadata


def _with_reading(control: widgets.ValueWidget) -> widgets.Widget:
    """A slider's own reading can be typed over, which changes nothing. A label cannot."""
    if not isinstance(control, widgets.SelectionSlider):
        return control
    reading = widgets.Label(layout={"min_width": "6em"})
    widgets.dlink((control, "label"), (reading, "value"))
    return widgets.HBox([control, reading], layout={"width": "100%"})


def _readout(numbers: Mapping[str, str]) -> str:
    # A grid of fixed cells keeps its height as the numbers change.
    cells = "".join(
        f'<div>{escape(name)}<br><b style="font-size:1.1em">{escape(value)}</b></div>'
        for name, value in numbers.items()
    )
    return (
        '<div role="status" style="display:grid;'
        "grid-template-columns:repeat(auto-fit,minmax(9.5em,1fr));"
        f'gap:4px;text-align:center;white-space:nowrap;line-height:1.35;font-size:1.15em">{cells}</div>'
    )


def _look(width: str, **style: str) -> dict[str, Any]:
    style = {"description_width": "9em", **style}
    return {"style": style, "layout": {"width": width, "max_width": "98%"}}


_SLIDER = _look("98%", handle_color=GREEN) | {"readout": False}  # a white handle is hard to see


def slider(name: str, last: int, start: int) -> widgets.IntSlider:
    """A slider over the positions 0 to `last`."""
    return widgets.IntSlider(start, 0, last, description=name, **_SLIDER)


def choice_slider(name: str, options: Mapping[str, Any], start: Any) -> widgets.SelectionSlider:
    pairs = list(options.items())
    return widgets.SelectionSlider(options=pairs, value=start, description=name, **_SLIDER)


def dropdown(name: str, options: Sequence[tuple[str, Any]]) -> widgets.Dropdown:
    return widgets.Dropdown(options=options, description=name, **_look("28em"))


def text_box(name: str, text: str, width: str = "40em") -> widgets.Text:
    return widgets.Text(text, description=name, **_look(width))
