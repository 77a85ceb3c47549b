"""Recording every state of an explorer from its own Python.

A scene is one choice in the dropdown. Its still parts are one picture. Its script holds a column
for each moving artist and each number, which says what that is at every stop of the sliders.
"""

import json
from collections.abc import Hashable, Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np

from rocpr.explore import Explorer
from tools.site.capture.panels import as_box, panel_bounds, save
from tools.site.capture.svg import Mark, SvgRenderer, filled
from tools.site.picture import Box, Control, Picture, Sheet, drawing

Choice = tuple[Any, str, Any]  # a control, one of its traits, and a value for it


class _Column:
    """Each different value once, and which of them every state has."""

    def __init__(self) -> None:
        self.values: dict[Any, int] = {}
        self._states: list[int] = []

    def add(self, value: Hashable) -> None:
        self._states.append(self.values.setdefault(value, len(self.values)))

    def steps(self) -> list[int]:
        """Differences, which are mostly 0 or 1, and so compress well."""
        return list(np.diff(self._states, prepend=0).tolist())


def _stops(slider: Any) -> list[str]:
    if isinstance(slider, widgets.IntSlider):
        return [""] * (slider.max + 1)
    return [label for label, _ in slider.options]


def _position(control: Any) -> str:
    return "value" if isinstance(control, widgets.IntSlider) else "index"


def _states(sliders: list[Any]) -> Iterator[None]:
    """Set the sliders to each combination of stops. The last slider changes fastest."""
    for stops in product(*(range(len(_stops(slider))) for slider in sliders)):
        for slider, stop in zip(sliders, stops):
            if getattr(slider, _position(slider)) != stop:
                setattr(slider, _position(slider), stop)
        yield


def _drawing(explorer: Explorer, figures: Path, name: str) -> tuple[str, Box]:
    """The scene that the controls now choose, as HTML, and its place in the figure."""
    explorer.redraw()
    figure, still = explorer.figure, explorer.frame().copy()
    panels = [as_box(bounds, figure) for bounds in panel_bounds(figure)]
    title = next(text for text in figure.texts if text.get_text() == figure.get_suptitle())
    _, y, _, height = as_box(title.get_window_extent(), figure)
    top = y + height + 2
    save(still.crop((0, top, *still.size)), figures / f"{name}.png")
    explorer.scene.move()
    renderer = SvgRenderer(figure)
    moving = "".join(filled(renderer.marks(artist)) for artist in explorer.scene.moving)
    sheet = Sheet(f"{name}.png", (0, top, still.width, still.height - top), panels)
    return drawing(sheet, sheet, explorer.description, moving), sheet.body


def _record(explorer: Explorer, sliders: list[Any]) -> dict[str, Any]:
    scene, renderer = explorer.scene, SvgRenderer(explorer.figure)
    artists = [_Column() for _ in scene.moving]
    numbers = {name: _Column() for name in scene.move()}
    for _ in _states(sliders):
        for name, value in scene.move().items():
            numbers[name].add(value)
        for column, artist in zip(artists, scene.moving):
            column.add(renderer.marks(artist))
    templates: dict[str, int] = {}

    def packed(marks: Iterable[Mark]) -> list[list[object]]:
        return [[templates.setdefault(mark[0], len(templates)), *mark[1:]] for mark in marks]

    return {
        "stops": [len(_stops(slider)) for slider in sliders],
        "artists": [{"values": list(map(packed, c.values)), "steps": c.steps()} for c in artists],
        "templates": list(templates),
        "numbers": [
            {"name": name, "values": list(c.values), "steps": c.steps()}
            for name, c in numbers.items()
        ],
    }


def _menu(explorer: Explorer, typed: list[str]) -> tuple[str, dict[str, list[Choice]], int]:
    """The dropdown's name, its choices, and the opening one. A text box offers what is `typed`."""
    for control in explorer.controls.values():
        if isinstance(control, widgets.Dropdown):
            choices = {stop: [(control, "index", i)] for i, stop in enumerate(_stops(control))}
            return control.description, choices, control.index
        if isinstance(control, widgets.Text):
            texts = [control.value, *typed]
            return control.description, {text: [(control, "value", text)] for text in texts}, 0
    return "", {"": []}, 0


def record(explorer: Explorer, figures: Path, name: str, typed: list[str]) -> Picture:
    controls = list(explorer.controls.values())
    for control in controls:
        control.unobserve(explorer.changed, "value")  # painting each state would take hours
    sliders = [c for c in controls if isinstance(c, widgets.IntSlider | widgets.SelectionSlider)]
    label, choices, start = _menu(explorer, typed)
    shown = [Control(kind="select", name=label, stops=list(choices), start=start)] * bool(label)
    shown += [
        Control(kind="range", name=s.description, stops=_stops(s), start=getattr(s, _position(s)))
        for s in sliders
    ]
    opening, body = _drawing(explorer, figures, f"{name}-{start}")
    for number, settings in enumerate(choices.values()):
        for setting in settings:
            setattr(*setting)
        scene_name = f"{name}-{number}"
        html, _ = _drawing(explorer, figures, scene_name)
        scene = {"drawing": html, **_record(explorer, sliders)}
        # A script, since a page that was opened from disk may not fetch data.
        script = f"rocprScene({json.dumps([scene_name, scene], separators=(',', ':'))})"
        (figures / f"{scene_name}.js").write_text(script, encoding="ascii")
    typing = any(isinstance(control, widgets.Text) for control in controls)
    title, alt = explorer.figure.get_suptitle(), explorer.description
    return Picture(name, title, alt, *body[2:], opening, shown, explorer.numbers, typing)
