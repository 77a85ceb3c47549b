"""A captured figure or explorer, and the HTML that shows it."""

from dataclasses import dataclass, field
from html import escape
from typing import Literal, NamedTuple, TypedDict

from rocpr.plot.parts.output import DPI

ROOT = "{to-root}"  # stands for the way from a page to the home page of its language
TOP = "{to-top}"  # and to the top of the site, where the languages share scripts and the manual
_PAIR = 6.8  # inches: two panels this narrow share a row, so that a phone shows all that moves
Box = tuple[int, int, int, int]  # x, y, width and height in pixels, from the top left


class Control(TypedDict):
    kind: Literal["range", "select"]
    name: str
    stops: list[str]  # each stop's label, which is empty where Jupyter shows none
    start: int


@dataclass
class Picture:
    name: str  # its files' common start, inside figures/
    title: str
    alt: str
    width: int
    height: int
    drawing: str
    controls: list[Control] = field(default_factory=list)
    numbers: dict[str, str] = field(default_factory=dict)
    lacks_typing: bool = False  # a dropdown stands in for its text box

    @property
    def shape(self) -> float:
        return self.width / self.height


class Sheet(NamedTuple):
    file: str
    body: Box  # the part of the figure that the file holds
    panels: list[Box]


def drawing(sheet: Sheet, for_phones: Sheet, alt: str, moving: str | None = None) -> str:
    """The picture whole, and cut into panels for a phone. `moving` is SVG to lay over both."""
    x, y, width, height = for_phones.body
    source, alt = f"{ROOT}figures/{for_phones.file}", escape(alt)
    part = f'<image href="{source}" x="{x}" y="{y}" width="{width}" height="{height}"/>'
    x, y, width, height = sheet.body
    whole = f'<img src="{ROOT}figures/{sheet.file}" alt="{alt}" width="{width}" height="{height}">'
    if moving is not None:
        layer = "layer-" + sheet.file.replace("/", "-").removesuffix(".png")
        whole += (
            f'<svg viewBox="{x} {y} {width} {height}" aria-hidden="true">'
            f'<g class="moving" id="{layer}">{moving}</g></svg>'
        )
        part += f'<use href="#{layer}"/>'
    parts = [
        f'<svg viewBox="{x} {y} {w} {h}" style="--inches:{w / DPI:.2f}" aria-hidden="true">'
        f"{part}</svg>"
        for x, y, w, h in for_phones.panels
    ]
    last_two = sum(box[2] for box in for_phones.panels[-2:])
    if moving is not None and len(parts) > 2 and last_two < _PAIR * DPI:
        parts[-2:] = ['<div class="pair">', *parts[-2:], "</div>"]
    return (
        f'<div class="whole" style="--shape:{width / height:.4f}">{whole}</div>'
        f'<div class="panels" role="img" aria-label="{alt}">{"".join(parts)}</div>'
    )


def _control(control: Control) -> str:
    name, stops, start = escape(control["name"]), control["stops"], control["start"]
    if control["kind"] == "select":
        options = "".join(
            f"<option{' selected' * (i == start)}>{escape(stop)}</option>"
            for i, stop in enumerate(stops)
        )
        return f'<label><span>{name}</span><select autocomplete="off">{options}</select></label>'
    labels = f' data-stops="{escape("|".join(stops))}"' if any(stops) else ""
    return (
        f'<label><span>{name}</span><input type="range" min="0" max="{len(stops) - 1}" '
        f'value="{start}" aria-label="{name}" autocomplete="off"{labels}>'
        f'<span class="stop" aria-hidden="true">{escape(stops[start])}</span></label>'
    )


def figure(picture: Picture, *, titled: bool = True) -> str:
    inside = f"<figcaption>{escape(picture.title)}</figcaption>" * bool(titled and picture.title)
    inside += f'<div class="drawing">{picture.drawing}</div>'
    look = f'style="--inches:{picture.width / DPI:.2f}"'
    if not picture.controls:
        return f'<figure class="picture" {look}>{inside}</figure>'
    numbers = "".join(
        f"<div>{escape(name)} <b>{escape(value)}</b></div>"
        for name, value in picture.numbers.items()
    )
    return (
        f'<figure class="picture explorer" data-name="{picture.name}" data-root="{ROOT}" {look}>'
        f'{inside}<div class="console"><div class="numbers" role="status">{numbers}</div>'
        f'<div class="knobs" hidden>{"".join(map(_control, picture.controls))}</div>'
        "</div></figure>"
    )
